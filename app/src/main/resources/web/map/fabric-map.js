import { download, el, fill, styled } from "../dom.js";
import { linkName } from "../fabric.js";
import { count } from "../format.js";
import { onThemeChange, presentColours } from "../theme.js";
import { Camera } from "./camera.js";
import { plainColouring, readingOf } from "./colouring.js";
import { Frame } from "./frame.js";
import { listen, ZOOM_STEP } from "./gestures.js";
import { legend } from "./legend.js";
import { CanvasPen } from "./pen.js";
import { Picture } from "./picture.js";
import { foldedAt, nodeTowards, pickAt } from "./pointing.js";
import { svgFile } from "./still-map.js";

/** @import { Fabric, FabricNode } from "../fabric.js" */
/** @import { Colouring } from "./colouring.js" */
/** @import { Highlight } from "./draw-marks.js" */
/** @import { Drawn } from "./picture.js" */
/** @import { Pick } from "./pointing.js" */

const KEYS = "Arrows move, + and - zoom, 0 shows all, Shift with an arrow picks the next node, Escape picks nothing.";

/** The map that pans and zooms, with its legend. It fills `element`, to which the view must give a height. */
export class FabricMap {
  #picture;
  #camera;
  #onPick;
  #canvas = el("canvas", { tabindex: 0, role: "application", "aria-label": `Map. ${KEYS}` });
  #tip = el("div", { class: "tip", hidden: true });
  #stage = el("div", { class: "stage" }, this.#canvas, this.#tip);
  #legend = el("div", { class: "legend" });
  #colours = presentColours();
  #drawRequested = false;
  /** @type {Drawn | undefined} */
  #drawn;
  /** @type {FabricNode[]} What to bring into view, once the map has a size. */
  #toReveal = [];

  /**
   * @param {Fabric} fabric
   * @param {{camera?: Camera, onPick?: (pick: Pick) => void}} [options] `onPick` hears of each click, even on nothing
   */
  constructor(fabric, { camera = new Camera(), onPick = () => {} } = {}) {
    this.#picture = new Picture(fabric);
    this.#camera = camera;
    this.#onPick = onPick;
    this.element = el("figure", { class: "map" }, this.#stage, el("figcaption", {}, this.#legend, this.#buttons()));
    listen(this.#canvas, {
      pan: (dx, dy) => camera.moveTo(this.#frame().panned(dx, dy)),
      zoom: (factor, x, y) => this.#zoom(factor, x, y),
      click: (x, y) => this.#click(x, y),
      hover: (place) => this.#hover(place),
      step: (dx, dy) => this.#step(dx, dy),
      escape: () => onPick({}),
    });
    camera.addEventListener("move", () => this.#requestDraw());
    new ResizeObserver(() => this.#draw()).observe(this.#stage);
    onThemeChange(() => {
      this.#colours = presentColours();
      this.#draw();
    });
  }

  /** @param {Colouring} [colouring] none, to draw all links alike */
  colour(colouring = plainColouring(this.#picture.scene.fabric.links.length)) {
    this.#picture.colouring = colouring;
    fill(this.#legend, legend(this.#picture));
    this.#requestDraw();
  }

  /** @param {Highlight} [highlight] none, to light all again */
  highlight(highlight) {
    this.#picture.highlight = highlight;
    this.#requestDraw();
  }

  /**
   * Moves to where these nodes are all in view, or with none the whole fabric.
   * @param {number[]} nodes
   */
  reveal(nodes) {
    const { scene } = this.#picture;
    this.#toReveal = nodes.length > 0 ? nodes.map((index) => scene.fabric.nodes[index]) : [...scene.nodes];
    this.#requestDraw();
  }

  #buttons() {
    /** @type {(text: string, title: string, onclick: () => void) => HTMLElement} */
    const button = (text, title, onclick) =>
      el("button", { type: "button", title, "aria-label": title, onclick }, text);
    return el(
      "div",
      { class: "buttons" },
      button("−", "Zoom out", () => this.#zoom(1 / ZOOM_STEP)),
      button("+", "Zoom in", () => this.#zoom(ZOOM_STEP)),
      button("Fit", "Fit the whole fabric", () => this.#zoom(0)),
      button("SVG", "Download this picture as SVG", () => download("map.svg", svgFile(this.#picture, this.#frame()))),
    );
  }

  #frame() {
    return new Frame(this.#picture.scene, this.#camera, this.#stage.clientWidth, this.#stage.clientHeight);
  }

  #requestDraw() {
    if (!this.#drawRequested) {
      this.#drawRequested = true;
      requestAnimationFrame(() => {
        this.#draw();
        this.#drawRequested = false;
      });
    }
  }

  #draw() {
    const canvas = this.#canvas;
    const context = canvas.getContext("2d", { alpha: false });
    if (!context || this.#stage.clientWidth === 0 || this.#stage.clientHeight === 0) {
      return;
    }
    if (this.#toReveal.length > 0) {
      this.#camera.moveTo(this.#frame().around(this.#toReveal.splice(0)));
    }
    const frame = this.#frame();
    const [width, height] = [frame.width, frame.height].map((px) => Math.round(px * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      // Stretching by even a fraction of a pixel would blur the names.
      Object.assign(styled(canvas, { width: `${frame.width}px`, height: `${frame.height}px` }), { width, height });
    }
    context.setTransform(width / frame.width, 0, 0, height / frame.height, 0, 0);
    this.#drawn = this.#picture.draw(new CanvasPen(context, this.#colours), frame);
    canvas.dataset.zoom = frame.viewpoint.zoom.toFixed(2);
  }

  /**
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  #zoom(factor, x, y) {
    this.#tip.hidden = true;
    this.#camera.moveTo(this.#frame().zoomed(factor, x, y));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #click(x, y) {
    const { pick, folded } = this.#pointedAt(x, y);
    if (folded) {
      this.reveal(folded.nodes.map((node) => node.index));
    } else {
      this.#onPick(pick);
    }
  }

  /** @param {{x: number, y: number}} [place] */
  #hover(place) {
    const text = place && this.#describe(place.x, place.y);
    this.#tip.hidden = !text;
    this.#canvas.classList.toggle("pointing", Boolean(text));
    if (place && text) {
      const left = Math.min(place.x + 12, this.#canvas.clientWidth - fill(this.#tip, text).offsetWidth);
      styled(this.#tip, { translate: `${Math.max(0, left)}px ${place.y - 34}px` });
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #describe(x, y) {
    const { pick, folded } = this.#pointedAt(x, y);
    if (folded) {
      const [one, many] = folded.isHosts ? ["adapter", "adapters"] : ["switch", "switches"];
      return `${count(folded.nodes.length, one, many)}; click to unfold`;
    }
    if (pick.link) {
      const { colouring } = this.#picture;
      const words = new Set([
        linkName(pick.link),
        pick.link.rate,
        colouring.title && readingOf(colouring, pick.link.index),
      ]);
      return [...words].filter(Boolean).join(" · ");
    }
    return pick.node?.name;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pointedAt(x, y) {
    const drawn = this.#drawn;
    const pick = drawn && x > drawn.frame.gutter ? pickAt(drawn, x, y) : {};
    return { pick, folded: drawn && !pick.node && !pick.link ? foldedAt(drawn.frame, x, y) : undefined };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #step(dx, dy) {
    const frame = this.#frame();
    const start = frame.scene.fabric.nodes[this.#picture.highlight?.nodes[0] ?? -1];
    const node = nodeTowards(frame, start, dx, dy);
    if (node && !frame.showsNode(node)) {
      const { x, y } = frame.boxOf(node);
      this.#camera.moveTo(frame.panned(frame.width / 2 - x, frame.height / 2 - y));
    }
    this.#onPick({ node });
  }
}
