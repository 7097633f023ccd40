import { el } from "../dom.js";
import { isCable } from "../fabric.js";
import { number } from "../format.js";
import { isStep } from "./colouring.js";
import { drawMark } from "./draw-marks.js";
import { LETTER_PX } from "./frame.js";
import { SvgPen } from "./pen.js";

/** @import { Ink } from "./colouring.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Picture } from "./picture.js" */

const SWATCH_PX = 28;
const BADGE_PX = 20;
const ROW_PX = 22;

/**
 * Returns the inks in use, each with the number of its links.
 * @param {Picture} picture
 */
export function legend(picture) {
  const { title, about } = picture.colouring;
  const entries = entriesOf(picture).map(({ ink, links }) =>
    el("span", {}, swatch(ink), ink.label, links > 0 && el("span", { class: "muted" }, ` (${number(links)})`)),
  );
  return title ? [el("strong", {}, title), entries, about && el("span", { class: "muted about" }, about)] : [];
}

/**
 * Returns an ink's mark by itself, or a dot where it has none.
 * @param {Ink} ink
 */
export function badge(ink) {
  const pen = new SvgPen(BADGE_PX, BADGE_PX);
  const middle = BADGE_PX / 2;
  pen.box({ x: middle, y: middle, width: 9, height: 9 }, middle, ink);
  drawMark(pen, ink, middle, middle);
  pen.picture.ariaHidden = "true";
  return pen.picture;
}

/** @param {Ink} ink */
function swatch(ink) {
  const pen = new SvgPen(SWATCH_PX, ROW_PX);
  drawSwatch(pen, ink, 0, ROW_PX / 2);
  pen.picture.ariaHidden = "true";
  return pen.picture;
}

/**
 * Lays out the legend for a file, which has no page around it.
 * @param {Picture} picture
 * @param {number} width
 * @returns {{height: number, draw: (pen: Pen, top: number) => void}}
 */
export function drawnLegend(picture, width) {
  const { title } = picture.colouring;
  let [x, y] = [10 + (title.length + 3) * LETTER_PX, ROW_PX / 2];
  const placed = (title ? entriesOf(picture) : []).map(({ ink, links }) => {
    const text = `${ink.label} (${number(links)})`;
    const span = SWATCH_PX + (text.length + 4) * LETTER_PX;
    [x, y] = x + span > width ? [10 + span, y + ROW_PX] : [x + span, y];
    return { ink, text, x: x - span, y };
  });
  const height = y + ROW_PX;
  return {
    height,
    draw(pen, top) {
      pen.box({ x: width / 2, y: top + height / 2, width, height }, 0, { colour: "page" });
      pen.text(title, 10, top + ROW_PX / 2, { colour: "text", align: "start", bold: true });
      for (const entry of placed) {
        drawSwatch(pen, entry.ink, entry.x, top + entry.y);
        pen.text(entry.text, entry.x + SWATCH_PX + 5, top + entry.y, { colour: "text", align: "start" });
      }
    },
  };
}

/**
 * @param {Pen} pen
 * @param {Ink} ink
 * @param {number} left
 * @param {number} y
 */
function drawSwatch(pen, ink, left, y) {
  pen.line([left, y, left + SWATCH_PX, y], {
    ...ink,
    width: ink.mark || ink.dash ? Math.max(2, ink.width) : ink.width + 2.5,
  });
  drawMark(pen, ink, left + SWATCH_PX / 2, y);
}

/** @param {Picture} picture */
function entriesOf({ scene, colouring }) {
  const entries = colouring.inks.map((ink) => ({ ink, links: 0 }));
  scene.fabric.links.filter(isCable).forEach((link) => entries[colouring.links[link.index]].links++);
  colouring.gaps?.forEach((gap) => entries[gap.ink].links++);
  const onNodes = new Set(colouring.nodes?.values());
  // A scale keeps its unused steps, so that it holds still while its values change.
  return entries.filter(({ ink, links }, i) => links > 0 || onNodes.has(i) || isStep(ink));
}
