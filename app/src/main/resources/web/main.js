import { get } from "./api.js";
import { el, fill, problem } from "./dom.js";
import { fabricOf } from "./fabric.js";
import { Shell } from "./shell.js";
import { mapView } from "./views/map.js";

/** @type {import("./shell.js").Tab[]} */
const TABS = [{ name: "map", title: "Map", create: mapView }];

try {
  new Shell(fabricOf(await get("/api/fabric")), TABS).open();
} catch (error) {
  fill(document.body, el("div", { class: "sheet" }, problem(error)));
}
