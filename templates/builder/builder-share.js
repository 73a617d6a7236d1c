// Shows a character's link, with ways to copy it and to send it.

import { element } from "./builder-dom.js";
import { recall, remember } from "./builder-store.js";

/**
 * Draw the link and its buttons. This computer's own address is no use to a player, so `sheetgen edit`
 * also asks where the builder is published.
 * @param {Share} share
 * @param {Page} page
 */
export function drawShare(share, page) {
  const { labels, runtime, store } = page.setup;
  const addressKey = `${store} published at`;
  const box = /** @type {HTMLTextAreaElement} */ (element("textarea", { readonly: true, rows: 4, id: "link" }));

  function showLink() {
    const published = runtime ? "" : recall(addressKey);
    box.textContent = (published || location.origin + location.pathname).split("#")[0] + share.fragment;
  }

  /** @param {Event} event */
  function noteAddress(event) {
    remember(addressKey, /** @type {HTMLInputElement} */ (event.currentTarget).value.trim());
    showLink();
  }

  async function copy() {
    box.select(); // where the clipboard is barred, the user can still copy it
    await navigator.clipboard?.writeText(box.value);
    if (navigator.clipboard) page.say([labels.copied]);
  }

  function send() {
    navigator.share({ url: box.value }).catch(() => {}); // it fails when the user thinks better of it
  }

  showLink();
  const address = element("input", { type: "url", value: recall(addressKey), oninput: noteAddress });
  return element(
    "div",
    { class: "share" },
    !runtime && element("label", { class: "field" }, element("span", {}, labels.publishedAt), address),
    element("label", { class: "field" }, element("span", {}, labels.link), box),
    element("button", { type: "button", class: "button main", onclick: copy }, labels.copy),
    "share" in navigator && element("button", { type: "button", class: "button", onclick: send }, labels.share),
  );
}
