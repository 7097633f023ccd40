import { get } from "./api.js";
import { el, fill, problem } from "./dom.js";
import { fabricOf } from "./fabric.js";
import { Shell } from "./shell.js";
import { designView } from "./views/design.js";
import { historyView } from "./views/history.js";
import { mapView } from "./views/map.js";
import { whatIfView } from "./views/whatif.js";

/** @type {import("./shell.js").Tab[]} */
const TABS = [
  { name: "map", title: "Map", create: mapView },
  { name: "whatif", title: "What if", create: whatIfView },
  { name: "history", title: "History", create: historyView },
  { name: "design", title: "Design", create: designView },
];

try {
  new Shell(fabricOf(await get("/api/fabric")), TABS).open();
} catch (error) {
  fill(document.body, el("div", { class: "sheet" }, problem(error)));
}
