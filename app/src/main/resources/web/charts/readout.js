import { el, svg } from "../dom.js";
import { d3 } from "./d3.js";

/** @import { LineChart, Plot, Point } from "./lines.js" */

/** Tells a chart's values under the pointer, or where the arrow keys have led. */
export class Readout {
  element = el("p", { class: "readout", "aria-live": "polite" });
  #hairline = svg("line", { class: "hairline", visibility: "hidden" });
  #chart;
  #canvas;
  #stops;
  #stop = -1;
  /** @type {Plot | undefined} */
  #plot;

  /**
   * @param {LineChart} chart
   * @param {SVGSVGElement} canvas
   */
  constructor(chart, canvas) {
    this.#chart = chart;
    this.#canvas = canvas;
    this.#stops = d3.sort(new Set(chart.series.flatMap((series) => series.points.map(middle))));
    canvas.addEventListener("pointermove", (event) => this.#show(this.#nearest(d3.pointer(event)[0])));
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("pointerleave", () => this.#show(-1));
    canvas.addEventListener("blur", () => this.#show(-1));
  }

  /** @param {Plot} plot the chart as it has just been drawn */
  follow(plot) {
    this.#plot = plot;
    this.#canvas.append(this.#hairline);
    this.#show(this.#stop);
  }

  /** @param {number} px */
  #nearest(px) {
    return d3.minIndex(this.#stops, (x) => Math.abs((this.#plot?.x.at(x) ?? 0) - px));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const last = this.#stops.length - 1;
    const target = { ArrowLeft: this.#stop - 1, ArrowRight: this.#stop + 1, Home: 0, End: last }[event.key];
    if (target !== undefined) {
      event.preventDefault();
      this.#show(Math.min(last, Math.max(0, target)));
    }
  }

  /** @param {number} stop or -1 for none */
  #show(stop) {
    this.#stop = stop;
    this.#hairline.setAttribute("visibility", stop < 0 ? "hidden" : "visible");
    this.element.textContent = stop < 0 ? "" : this.#describe(this.#stops[stop]);
    if (stop >= 0 && this.#plot) {
      const { x, top, bottom } = this.#plot;
      const px = x.at(this.#stops[stop]);
      d3.select(this.#hairline).attr("x1", px).attr("x2", px).attr("y1", top).attr("y2", bottom);
    }
  }

  /** @param {number} x */
  #describe(x) {
    const { series } = this.#chart;
    const values = series.flatMap(({ name, points }) => {
      const y = points.findLast((point) => point.x <= x && x <= (point.toX ?? point.x))?.y ?? null;
      return y === null ? [] : `${series.length > 1 ? `${name} ` : ""}${this.#chart.y.format(y)}`;
    });
    return `${this.#chart.x.format(x)}: ${values.join(", ") || "unknown"}`;
  }
}

/** @param {Point} point */
function middle({ x, toX = x }) {
  return (x + toX) / 2;
}
