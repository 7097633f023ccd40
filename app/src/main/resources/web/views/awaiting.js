import { Slot } from "../slot.js";

/** @import { View } from "../shell.js" */

/**
 * Stands in for a view that needs an answer from the server before it can be made.
 * @param {() => Promise<View>} create
 * @returns {View}
 */
export function awaiting(create) {
  const slot = new Slot();
  slot.element.className = "split";
  /** @type {View | undefined} */
  let view;
  let latest = new URLSearchParams();
  slot.load("Loading…", create, (made) => {
    view = made;
    queueMicrotask(() => made.show(latest));
    return made.element;
  });
  return {
    element: slot.element,
    show(parameters) {
      latest = parameters;
      view?.show(parameters);
    },
  };
}
