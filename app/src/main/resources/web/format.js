// Numbers as the command line writes them.

/**
 * Groups thousands, and keeps three significant digits of a fraction.
 * @param {number} value
 */
export function number(value) {
  return value.toLocaleString(
    "en",
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/**
 * @param {number} amount
 * @param {string} one
 * @param {string} [many]
 */
export function count(amount, one, many = `${one}s`) {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

/**
 * @param {number} ns
 * @param {number} [digits]
 */
export function duration(ns, digits = 4) {
  const units = ["ns", "µs", "ms", "s"];
  const step = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, Math.abs(ns))) / 3));
  return `${(ns / 1000 ** step).toLocaleString("en", { maximumSignificantDigits: digits })} ${units[step]}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Returns runs of consecutive numbers, as `1-4` and `9`.
 * @param {number[]} numbers in order
 */
export function runs(numbers) {
  const firsts = numbers.filter((each, i) => numbers[i - 1] !== each - 1);
  const lasts = numbers.filter((each, i) => numbers[i + 1] !== each + 1);
  return firsts.map((first, i) => (first === lasts[i] ? `${first}` : `${first}-${lasts[i]}`));
}
