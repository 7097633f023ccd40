// Builds elements. A string always becomes text, never markup, since any host can set its own description.

/** @typedef {Node | string | number | false | null | undefined | Children} Child What is false or missing is left out. */
/** @typedef {Child[]} Children */
/**
 * Attributes by name. One that is false or missing is left out, and a function under `onclick` or the like listens.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

/**
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  append(element, children);
  return element;
}

/**
 * Sets style properties, which the content security policy forbids as an attribute.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, string>} properties
 */
export function styled(element, properties) {
  Object.entries(properties).forEach(([name, value]) => element.style.setProperty(name, value));
  return element;
}

/**
 * @template R
 * @typedef {{title: string, cell: (row: R, index: number) => Child, numeric?: boolean}} Column
 */

/**
 * @template R
 * @param {readonly R[]} rows
 * @param {Column<R>[]} columns
 */
export function table(rows, columns) {
  const align = (/** @type {Column<R>} */ column) => ({ class: column.numeric && "number" });
  const heads = columns.map((column) => el("th", { scope: "col", ...align(column) }, column.title));
  const lines = rows.map((row, index) => columns.map((column) => el("td", align(column), column.cell(row, index))));
  const body = lines.map((cells) => el("tr", {}, cells));
  return el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, body));
}

/**
 * Lists names and values, leaving out those with no value.
 * @param {Record<string, Child>} values
 */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value || value === 0);
  const pairs = known.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
  return el("dl", { class: "facts" }, pairs);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** @param {unknown} error */
export function problem(error) {
  return el("p", { class: "problem", role: "alert" }, error instanceof Error ? error.message : String(error));
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/**
 * @param {Element} element
 * @param {Child} child
 */
function append(element, child) {
  if (Array.isArray(child)) {
    child.forEach((each) => append(element, each));
  } else if (child || child === 0) {
    element.append(child instanceof Node ? child : String(child));
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}
