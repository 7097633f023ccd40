import { get } from "./api.js";
import { el, fill, problem } from "./dom.js";
import { fabricOf } from "./fabric.js";
import { Shell } from "./shell.js";
import { designView } from "./views/design.js";
import { FindingsView } from "./views/findings.js";
import { historyView } from "./views/history.js";
import { MapView } from "./views/map.js";
import { PathView } from "./views/path.js";
import { whatIfView } from "./views/whatif.js";

/** @type {import("./shell.js").Tab[]} */
const TABS = [
  { name: "map", title: "Map", create: (fabric) => new MapView(fabric) },
  { name: "findings", title: "Findings", create: (fabric) => new FindingsView(fabric) },
  { name: "path", title: "Path", create: (fabric) => new PathView(fabric) },
  { name: "whatif", title: "What if", create: whatIfView },
  { name: "history", title: "History", create: historyView },
  { name: "design", title: "Design", create: designView },
];

try {
  new Shell(fabricOf(await get("/api/fabric")), TABS).open();
} catch (error) {
  fill(document.body, el("div", { class: "sheet" }, problem(error)));
}
