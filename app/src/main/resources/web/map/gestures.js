// Turns the mouse, fingers and keys into what they mean on a map.

/**
 * @typedef {object} Gestures Distances and places are in pixels.
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {(x: number, y: number) => void} click
 * @property {(place?: {x: number, y: number}) => void} hover
 * @property {(dx: number, dy: number) => void} step to the next node in a direction
 * @property {() => void} escape
 */

export const ZOOM_STEP = 1.6;

const KEY_PAN_PX = 90;
const CLICK_SLIP_PX = 4;
const WHEEL_LINE_PX = 32;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0, Home: 0 };

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
export function listen(surface, gestures) {
  listenToPointers(surface, gestures);
  surface.addEventListener("dblclick", (event) => gestures.zoom(ZOOM_STEP ** 2, event.offsetX, event.offsetY));
  surface.addEventListener("wheel", (event) => onWheel(event, gestures), { passive: false });
  surface.addEventListener("keydown", (event) => onKey(event, gestures));
}

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
function listenToPointers(surface, gestures) {
  /** @type {Map<number, {x: number, y: number}>} */
  const down = new Map();
  let travelledPx = 0;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      surface.setPointerCapture(event.pointerId);
      down.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
      travelledPx = 0;
    }
  });
  surface.addEventListener("pointermove", (event) => {
    const now = { x: event.offsetX, y: event.offsetY };
    const before = down.get(event.pointerId);
    gestures.hover(before ? undefined : now);
    if (!before) {
      return;
    }
    down.set(event.pointerId, now);
    travelledPx += Math.hypot(now.x - before.x, now.y - before.y);
    const other = [...down.values()].find((finger) => finger !== now);
    if (other) {
      const spread = (/** @type {typeof now} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      gestures.zoom(spread(now) / spread(before), other.x, other.y);
    } else {
      gestures.pan(now.x - before.x, now.y - before.y);
    }
  });
  surface.addEventListener("lostpointercapture", (event) => down.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => gestures.hover());
  surface.addEventListener("click", (event) => {
    if (travelledPx < CLICK_SLIP_PX && event.detail < 2) {
      gestures.click(event.offsetX, event.offsetY);
    }
  });
}

/**
 * @param {WheelEvent} event
 * @param {Gestures} gestures
 */
function onWheel(event, gestures) {
  event.preventDefault();
  const unitPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX;
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    gestures.pan(-event.deltaX * unitPx, 0);
  } else {
    // A pinch on a touchpad arrives as small turns with Ctrl.
    gestures.zoom(Math.exp((-event.deltaY * unitPx) / (event.ctrlKey ? 100 : 400)), event.offsetX, event.offsetY);
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {Gestures} gestures
 */
function onKey(event, gestures) {
  const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  if (arrow && event.shiftKey) {
    gestures.step(...arrow);
  } else if (arrow) {
    gestures.pan(-arrow[0] * KEY_PAN_PX, -arrow[1] * KEY_PAN_PX);
  } else if (zoom !== undefined) {
    gestures.zoom(zoom);
  } else if (event.key === "Escape") {
    gestures.escape();
  } else {
    return;
  }
  event.preventDefault();
}
