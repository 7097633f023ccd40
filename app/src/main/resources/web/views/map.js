import { get } from "../api.js";
import { el } from "../dom.js";
import { measureColouring } from "../map/colouring.js";
import { FabricMap } from "../map/fabric-map.js";

/**
 * @param {import("../fabric.js").Fabric} fabric
 * @returns {import("../shell.js").View}
 */
export function mapView(fabric) {
  const map = new FabricMap(fabric);
  return {
    element: el("section", { class: "split" }, map.element),
    show: async () => map.colour(measureColouring("speed", await get("/api/links/speed"))),
  };
}
