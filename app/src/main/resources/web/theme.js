import { el } from "./dom.js";

const KEY = "ibtwin-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Returns the button that changes between light and dark. Until it is pressed, the page follows the system. */
export function themeButton() {
  const root = document.documentElement;
  const button = el("button", { id: "theme", onclick: toggle });
  const other = () => ((root.dataset.theme ?? (systemIsDark.matches ? "dark" : "light")) === "dark" ? "light" : "dark");
  const label = () => (button.textContent = other() === "dark" ? "Dark theme" : "Light theme");

  function toggle() {
    root.dataset.theme = other();
    localStorage.setItem(KEY, root.dataset.theme);
  }

  const stored = localStorage.getItem(KEY);
  if (stored) {
    root.dataset.theme = stored;
  }
  onThemeChange(label);
  label();
  return button;
}

/**
 * For what is painted, and so does not follow the style sheet by itself.
 * @param {() => void} repaint
 * @param {AbortSignal} [signal] ends the listening
 */
export function onThemeChange(repaint, signal) {
  systemIsDark.addEventListener("change", repaint, { signal });
  matchMedia("print").addEventListener("change", repaint, { signal });
  const observer = new MutationObserver(repaint);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  signal?.addEventListener("abort", () => observer.disconnect());
}

/**
 * Returns a function from the name of a colour in theme.css, such as `accent`, to its value in the present theme.
 * @returns {(name: string) => string}
 */
export function presentColours() {
  /** @type {Record<string, string>} */
  const known = {};
  return (name) => (known[name] ??= resolve(name));
}

/** @param {string} name */
function resolve(name) {
  const probe = document.body.appendChild(el("span", { hidden: true }));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
