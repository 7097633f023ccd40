/** Which part of a map is in view, whatever the map's size. Maps that share a camera move together. */
export class Camera extends EventTarget {
  /** 1 shows all. */
  zoom = 1;
  /** The middle of the view, from 0 to 1 across the whole map. */
  x = 0.5;
  y = 0.5;

  /** @param {{zoom: number, x: number, y: number}} view */
  moveTo({ zoom, x, y }) {
    Object.assign(this, { zoom, x, y });
    this.dispatchEvent(new Event("move"));
  }
}
