import { plainColouring } from "./colouring.js";
import { drawGroups, labelGroups, labelTiers } from "./draw-groups.js";
import { LinkLayer } from "./draw-links.js";
import { drawGap, drawHighlight, drawMarks } from "./draw-marks.js";
import { drawNodes } from "./draw-nodes.js";
import { Scene } from "./scene.js";

/** @import { Fabric, FabricNode } from "../fabric.js" */
/** @import { Colouring } from "./colouring.js" */
/** @import { Course } from "./draw-links.js" */
/** @import { Highlight } from "./draw-marks.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Pen } from "./pen.js" */

/** @typedef {{frame: Frame, nodes: FabricNode[], courses: Course[]}} Drawn What can be pointed at. */

/** @type {WeakMap<Fabric, Scene>} */
const scenes = new WeakMap();

/** A fabric, coloured and perhaps with a highlight, that any pen can draw. */
export class Picture {
  /** @type {Highlight | undefined} */
  highlight;
  #colouring;
  #links;

  /**
   * @param {Fabric} fabric
   * @param {Colouring} [colouring]
   */
  constructor(fabric, colouring = plainColouring(fabric.links.length)) {
    this.scene = scenes.get(fabric) ?? new Scene(fabric);
    scenes.set(fabric, this.scene);
    this.#colouring = colouring;
    this.#links = new LinkLayer(this.scene, colouring);
  }

  get colouring() {
    return this.#colouring;
  }

  set colouring(colouring) {
    this.#colouring = colouring;
    this.#links = new LinkLayer(this.scene, colouring);
  }

  /**
   * @param {Pen} pen
   * @param {Frame} frame
   * @returns {Drawn}
   */
  draw(pen, frame) {
    const { width, height } = frame;
    pen.box({ x: width / 2, y: height / 2, width, height }, 0, { colour: "page" });
    drawGroups(pen, frame);
    const courses = this.#links.draw(pen, frame);
    const { gaps = [], inks } = this.#colouring;
    gaps.forEach((gap) => drawGap(pen, frame, gap.nodes, inks[gap.ink]));
    const nodes = drawNodes(pen, frame);
    labelGroups(pen, frame);
    // A mark would lie just where a walk has its arrow.
    const walked = new Set(this.highlight?.directed ? this.highlight.links : []);
    drawMarks(
      pen,
      frame,
      this.#colouring,
      courses.filter(({ link }) => !walked.has(link.index)),
    );
    const lit = this.highlight ? drawHighlight(pen, frame, this.#colouring, this.highlight) : [];
    labelTiers(pen, frame);
    return { frame, nodes, courses: [...courses, ...lit] };
  }
}
