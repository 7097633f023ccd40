// The map is drawn by one piece of code, with a pen for the screen or one for SVG.

import { svg } from "../dom.js";

/** @import { Box } from "./frame.js" */

/** @typedef {{colour: string, alpha?: number}} Paint `colour` is a name in theme.css. */
/** @typedef {Paint & {width: number, dash?: number[]}} Stroke */
/** @typedef {{colour: string, align?: "start" | "center" | "end", angle?: number, bold?: boolean}} Lettering */

/**
 * @typedef {object} Pen Points are x then y, and a text's `y` is its middle.
 * @property {(points: number[], stroke: Stroke) => void} line
 * @property {(points: number[], paint: Paint) => void} polygon
 * @property {(box: Box, radius: number, paint: Paint) => void} box
 * @property {(text: string, x: number, y: number, lettering: Lettering) => void} text
 */

const FONT_PX = 11;
const FONT = 'system-ui, "Segoe UI", Roboto, Arial, sans-serif';

/** @implements {Pen} */
export class CanvasPen {
  #context;
  #colourOf;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {(name: string) => string} colourOf
   */
  constructor(context, colourOf) {
    this.#context = context;
    this.#colourOf = colourOf;
    context.textBaseline = "middle";
  }

  /** @type {Pen["line"]} */
  line(points, { colour, alpha = 1, width, dash = [] }) {
    const context = this.#trace(points);
    context.strokeStyle = this.#colourOf(colour);
    context.globalAlpha = alpha;
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke();
  }

  /** @type {Pen["polygon"]} */
  polygon(points, paint) {
    this.#trace(points);
    this.#filling(paint).fill();
  }

  /** @type {Pen["box"]} */
  box({ x, y, width, height }, radius, paint) {
    const context = this.#filling(paint);
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, radius);
    context.fill();
  }

  /** @type {Pen["text"]} */
  text(text, x, y, { colour, align = "center", angle = 0, bold = false }) {
    const context = this.#filling({ colour });
    context.font = `${bold ? 600 : 400} ${FONT_PX}px ${FONT}`;
    context.textAlign = align;
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.fillText(text, 0, 0.5);
    context.restore();
  }

  /** @param {Paint} paint */
  #filling({ colour, alpha = 1 }) {
    this.#context.fillStyle = this.#colourOf(colour);
    this.#context.globalAlpha = alpha;
    return this.#context;
  }

  /** @param {number[]} points */
  #trace(points) {
    this.#context.beginPath();
    for (let i = 0; i < points.length; i += 2) {
      this.#context.lineTo(points[i], points[i + 1]);
    }
    return this.#context;
  }
}

/** @implements {Pen} */
export class SvgPen {
  #colourOf;

  /**
   * @param {number} width
   * @param {number} height
   * @param {(name: string) => string} [colourOf] by default the picture follows the theme of the page that holds it
   */
  constructor(width, height, colourOf = (name) => `var(--${name})`) {
    this.#colourOf = colourOf;
    const viewBox = `0 0 ${width} ${height}`;
    this.picture = svg("svg", { width, height, viewBox, "font-family": FONT, "font-size": FONT_PX });
  }

  /** @type {Pen["line"]} */
  line(points, { colour, alpha, width, dash }) {
    const stroke = { stroke: this.#colourOf(colour), "stroke-width": short(width), "stroke-dasharray": dash?.join() };
    this.picture.append(svg("polyline", { points: listed(points), fill: "none", opacity: alpha, ...stroke }));
  }

  /** @type {Pen["polygon"]} */
  polygon(points, { colour, alpha }) {
    this.picture.append(svg("polygon", { points: listed(points), fill: this.#colourOf(colour), opacity: alpha }));
  }

  /** @type {Pen["box"]} */
  box({ x, y, width, height }, radius, { colour, alpha }) {
    const place = { x: short(x - width / 2), y: short(y - height / 2), width: short(width), height: short(height) };
    this.picture.append(svg("rect", { ...place, rx: short(radius), fill: this.#colourOf(colour), opacity: alpha }));
  }

  /** @type {Pen["text"]} */
  text(text, x, y, { colour, align = "center", angle = 0, bold = false }) {
    const attributes = {
      transform: `translate(${listed([x, y])})${angle ? ` rotate(${short((angle * 180) / Math.PI)})` : ""}`,
      dy: "0.35em",
      fill: this.#colourOf(colour),
      "text-anchor": align === "center" ? "middle" : align,
      "font-weight": bold && 600,
    };
    // XML has no way to write most control characters, or half a surrogate pair.
    this.picture.append(svg("text", attributes, text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")));
  }
}

/** @param {number} value */
function short(value) {
  return Math.round(value * 10) / 10;
}

/** @param {number[]} points */
function listed(points) {
  return points.map(short).join(" ");
}
