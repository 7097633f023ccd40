// The map as SVG: in a report, or as a file.

import { el, svg } from "../dom.js";
import { presentColours } from "../theme.js";
import { Camera } from "./camera.js";
import { Frame } from "./frame.js";
import { drawnLegend, legend } from "./legend.js";
import { SvgPen } from "./pen.js";
import { Picture } from "./picture.js";

/** @import { Fabric } from "../fabric.js" */
/** @import { Colouring } from "./colouring.js" */
/** @import { Highlight } from "./draw-marks.js" */

/**
 * Returns a map of the whole fabric with its legend. It scales with the page, follows its theme and prints sharply.
 * @param {Fabric} fabric
 * @param {{colouring?: Colouring, highlight?: Highlight, width?: number, height?: number}} [options]
 */
export function stillMap(fabric, { colouring, highlight, width = 960, height = 480 } = {}) {
  const picture = new Picture(fabric, colouring);
  picture.highlight = highlight;
  const pen = new SvgPen(width, height);
  picture.draw(pen, new Frame(picture.scene, new Camera(), width, height));
  pen.picture.role = "img";
  pen.picture.prepend(svg("title", {}, "Map of the fabric"));
  return el("figure", { class: "still-map" }, pen.picture, el("figcaption", { class: "legend" }, legend(picture)));
}

/**
 * Returns what a frame shows, with the legend and in the present theme, as a file.
 * @param {Picture} picture
 * @param {Frame} frame
 */
export function svgFile(picture, frame) {
  const key = drawnLegend(picture, frame.width);
  const pen = new SvgPen(frame.width, frame.height + key.height, presentColours());
  picture.draw(pen, frame);
  key.draw(pen, frame.height);
  return new Blob([new XMLSerializer().serializeToString(pen.picture)], { type: "image/svg+xml" });
}
