// Rates, sizes and shares, to four digits as on the command line.

/**
 * @param {number} value
 * @param {number} [digits]
 */
export function figure(value, digits = 4) {
  const isWhole = Math.abs(value) >= 10 ** digits;
  return value.toLocaleString("en", isWhole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
}

/**
 * @param {number} value
 * @param {number} [digits]
 */
export function gbps(value, digits) {
  if (value >= 1 || value === 0) {
    return `${figure(value, digits)} Gb/s`;
  }
  return value >= 1e-3 ? `${figure(value * 1e3, digits)} Mb/s` : `${figure(value * 1e6, digits)} kb/s`;
}

/**
 * Uses binary units for a whole number of them, unless decimal ones fit as well.
 * @param {number} value
 */
export function bytes(value) {
  const fits = (/** @type {number} */ base) => value % base ** stepOf(value, base) === 0;
  return fits(1024) && !fits(1000)
    ? binaryBytes(value)
    : `${figure(value / 1000 ** stepOf(value, 1000))} ${["B", "kB", "MB", "GB", "TB"][stepOf(value, 1000)]}`;
}

/** @param {number} value */
export function binaryBytes(value) {
  return `${figure(value / 1024 ** stepOf(value, 1024))} ${["B", "KiB", "MiB", "GiB", "TiB"][stepOf(value, 1024)]}`;
}

/** @param {number} value */
export function watts(value) {
  return value < 1000 ? `${figure(value)} W` : `${figure(value / 1000)} kW`;
}

/** @param {number} share 1 for all */
export function percent(share) {
  return `${figure(100 * share, 3)}%`;
}

/**
 * Returns `+12.5%`, or `×2,090` where a percentage would be hard to read.
 * @param {number} ratio of the new to the old
 */
export function change(ratio) {
  if (ratio >= 2 || (ratio > 0 && ratio <= 0.1)) {
    return ratio >= 2 ? `×${figure(ratio)}` : `÷${figure(1 / ratio)}`;
  }
  return (ratio - 1).toLocaleString("en", { style: "percent", maximumFractionDigits: 1, signDisplay: "exceptZero" });
}

/**
 * @param {number} value
 * @param {number} base
 */
function stepOf(value, base) {
  return [4, 3, 2, 1].find((step) => base ** step <= value) ?? 0;
}
