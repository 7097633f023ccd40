// d3 comes from its WebJar, whose bundle sets a global and exports nothing.

import "../webjars/d3/7.9.0/dist/d3.min.js";

/** @type {typeof import("d3")} */
export const d3 = /** @type {any} */ (globalThis).d3;
