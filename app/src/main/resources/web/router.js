// The URL holds the view and all that is chosen in it, as in #/path?from=node01&to=node32.

/** @typedef {Record<string, string | number | undefined>} Parameters One that is missing or empty is left out. */

/** @returns {{view: string, parameters: URLSearchParams}} */
export function currentRoute() {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view, parameters: new URLSearchParams(query) };
}

/**
 * @param {string} view
 * @param {Parameters} [parameters]
 */
export function href(view, parameters = {}) {
  return `#/${view}${queryOf(parameters)}`;
}

/**
 * Returns the present URL with some parameters changed.
 * @param {Parameters} changes
 */
export function hrefWith(changes) {
  const { view, parameters } = currentRoute();
  return href(view, { ...Object.fromEntries(parameters), ...changes });
}

/**
 * Goes to a URL of this page, whose view is then shown.
 * @param {string} target from {@link href} or {@link hrefWith}
 * @param {{replace?: boolean}} [options] `replace` keeps the step out of the history, as befits a slider
 */
export function go(target, { replace = false } = {}) {
  if (replace) {
    location.replace(target);
  } else {
    location.assign(target);
  }
}

/**
 * Returns `?a=1&b=2`, or nothing.
 * @param {Parameters} parameters
 */
export function queryOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query && `?${query}`;
}
