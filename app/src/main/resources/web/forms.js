// Forms whose values live in the URL.

import { el, field } from "./dom.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {string} [placeholder] what holds if it is left empty
 */
export function textField(label, name, placeholder) {
  return field(label, el("input", { name, placeholder, autocomplete: "off", spellcheck: "false" }));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string[]} values
 * @param {string} [blank] the words for leaving it open, if it may be
 */
export function selectField(label, name, values, blank) {
  const options = values.map((value) => el("option", { value }, value));
  return field(label, el("select", { name }, blank && el("option", { value: "" }, blank), options));
}

/**
 * @param {string} label
 * @param {string} name
 */
export function checkField(label, name) {
  return el("label", { class: "check" }, el("input", { type: "checkbox", name, value: "true" }), label);
}

/**
 * Returns the named controls that are not empty.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form) {
  const values = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/**
 * Sets each named control, and unfolds those that have a value.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | undefined>} values
 */
export function setValues(form, values) {
  for (const control of form.querySelectorAll("input, select")) {
    if ((control instanceof HTMLInputElement || control instanceof HTMLSelectElement) && control.name) {
      setValue(control, values[control.name] ?? "");
    }
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} value
 */
export function setValue(control, value) {
  if (control instanceof HTMLSelectElement) {
    // A URL may hold a value that the list lacks. Showing another would misname the result.
    if (value && ![...control.options].some((option) => option.value === value)) {
      control.append(el("option", { value }, value));
    }
    control.value = value || control.options[0].value;
  } else if (control.type === "checkbox") {
    control.checked = value === control.value;
  } else if (control.value.trim() !== value) {
    control.value = value;
  }
  if (value) {
    control.closest("details")?.setAttribute("open", "");
  }
}
