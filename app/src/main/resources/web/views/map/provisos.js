// What an answer rests on, where the fabric's own tables were not given.

import { el } from "../../dom.js";
import { remark } from "../../parts.js";

/** @import { Check } from "../../report/findings.js" */

/** @param {Check | undefined} check */
export function uncheckedRoutes(check) {
  return (
    check?.routes_checked === false && remark("Routes were not checked; give today's with ", option("tables"), ".")
  );
}

/**
 * Says where the tables come from.
 * @param {string | undefined} engine none if they were given
 */
export function routedBy(engine) {
  return engine
    ? remark(`By the tables of the ${engine} engine. For your fabric's own, add `, option("tables"), ".")
    : remark("By the tables given.");
}

/** @param {string} name */
function option(name) {
  return el("code", { class: "word" }, `--${name}`);
}
