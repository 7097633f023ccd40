import { el, fill } from "./dom.js";
import { currentRoute, go, href } from "./router.js";
import { themeButton } from "./theme.js";

/** @import { Fabric } from "./fabric.js" */

/**
 * @typedef {object} View Made when first opened and then kept, so that a run goes on behind another view.
 * @property {HTMLElement} element
 * @property {(parameters: URLSearchParams) => unknown} show called whenever the URL names the view anew
 */

/** @typedef {{name: string, title: string, create: (fabric: Fabric) => View}} Tab */

/** The bar of tabs, and below it the view that the URL names. */
export class Shell {
  #fabric;
  #tabs;
  #main = el("main");

  /**
   * @param {Fabric} fabric
   * @param {Tab[]} tabs the first is shown where the URL names none
   */
  constructor(fabric, tabs) {
    this.#fabric = fabric;
    this.#tabs = tabs.map((tab) => ({
      ...tab,
      link: el("a", { href: href(tab.name) }, tab.title),
      view: /** @type {View | undefined} */ (undefined),
    }));
  }

  open() {
    const { title } = this.#fabric;
    const links = this.#tabs.map((tab) => tab.link);
    const nav = el("nav", { "aria-label": "Views" }, links);
    const header = el("header", {}, el("strong", {}, "ibtwin"), nav, el("h1", { title }, title), themeButton());
    fill(document.body, header, this.#main);
    addEventListener("hashchange", () => this.#route());
    this.#route();
  }

  #route() {
    const { view, parameters } = currentRoute();
    const chosen = this.#tabs.find((tab) => tab.name === view);
    if (!chosen) {
      go(href(this.#tabs[0].name), { replace: true });
      return;
    }
    chosen.view ??= chosen.create(this.#fabric);
    chosen.link.href = location.hash; // The tab leads back to where the user left it.
    this.#tabs.forEach((tab) => (tab.link.ariaCurrent = tab === chosen ? "page" : null));
    if (!chosen.view.element.isConnected) {
      fill(this.#main, chosen.view.element);
    }
    document.title = `${chosen.title} · ${this.#fabric.title} · ibtwin`;
    chosen.view.show(parameters);
  }
}
