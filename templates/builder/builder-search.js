// A search box and filters that hide rows and cards. They change nothing in the character.

import { element, part } from "./builder-dom.js";

const wanted = { words: "", filter: "" };

/** Show everything again, as on a new screen. */
export function clearSearch() {
  wanted.words = "";
  wanted.filter = "";
}

/**
 * Draw the search box, and a button for each filter.
 * @param {SearchBox} box
 * @param {Page} page
 */
export function drawSearchBox(box, page) {
  const { labels } = page.setup;
  const filters = box.filters ? ["", ...box.filters] : [];
  if (!filters.includes(wanted.filter)) wanted.filter = "";
  const search = element("input", {
    type: "search",
    value: wanted.words,
    placeholder: labels.search,
    "aria-label": box.label,
    /** @param {Event} event */
    oninput(event) {
      wanted.words = /** @type {HTMLInputElement} */ (event.currentTarget).value;
      applySearch();
    },
  });
  const buttons = filters.map((filter) => {
    function onclick() {
      wanted.filter = filter;
      applySearch();
    }
    const attributes = { type: "button", class: "button chip", "data-filter": filter, onclick };
    return element("button", attributes, filter || labels.all);
  });
  return element("div", { class: "search" }, search, buttons);
}

/** Hide what doesn't match, and any group that has nothing left. */
export function applySearch() {
  const main = part("main");
  if (!main.querySelector(".search")) return;
  for (const button of main.querySelectorAll("[data-filter]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-filter") === wanted.filter));
  }
  for (const item of main.querySelectorAll(".group:not(.as-list) > .blocks > [data-name]")) {
    const isNamed = plain(item.getAttribute("data-name") ?? "").includes(plain(wanted.words));
    const passes = !wanted.filter || item.getAttribute("data-filters")?.split("\n").includes(wanted.filter);
    item.toggleAttribute("hidden", !(isNamed && passes));
  }
  for (const group of main.querySelectorAll(":is(.as-lines, .as-cards)")) {
    group.toggleAttribute("hidden", !group.querySelector("[data-name]:not([hidden])"));
  }
}

/**
 * Return text without its capitals and accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
