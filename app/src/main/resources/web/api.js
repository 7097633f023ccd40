// The only module that talks to the server. docs/api.md describes the routes.

import { queryOf } from "./router.js";

/** @import { Parameters } from "./router.js" */

/**
 * @param {string} route such as `/api/path`
 * @param {Parameters} [parameters]
 * @param {AbortSignal} [signal]
 */
export function get(route, parameters = {}, signal) {
  return ask(url(route, parameters), { signal });
}

/**
 * @param {string} route
 * @param {unknown} body
 */
export function post(route, body) {
  return ask(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

/** @param {string} route */
export function remove(route) {
  return ask(route, { method: "DELETE" });
}

/**
 * Returns the address of a route, for a link that downloads it.
 * @param {string} route
 * @param {Parameters} [parameters]
 */
export function url(route, parameters = {}) {
  return route + queryOf(parameters);
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<any>} the answer; a refusal is an error whose message is the server's reason
 */
async function ask(address, request) {
  const response = await fetch(address, request).catch((cause) => {
    throw new Error("The server does not answer; see whether ibtwin serve is still running.", { cause });
  });
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({}));
    throw new Error(refusal.error ?? `The server answered ${response.status} ${response.statusText}.`);
  }
  return response.json();
}
