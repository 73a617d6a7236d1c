// Draws the blocks that a view is made of. Python decides what they are and what they say.

import { drawButton, drawForm, drawLabelled, drawSpinner } from "./builder-controls.js";
import { drawnFrom, element, nextId } from "./builder-dom.js";
import { drawSearchBox } from "./builder-search.js";
import { drawShare } from "./builder-share.js";

/** The only tags that prose may have. Any other is drawn as its text. */
const PROSE_TAGS = ["p", "em", "strong", "ul", "ol", "li", "code", "br", "blockquote"];

/**
 * Draw some blocks.
 * @param {Block[] | undefined} blocks
 * @param {Page} page
 * @param {number} level of the headings among them
 * @returns {HTMLElement[]}
 */
export function drawBlocks(blocks, page, level = 2) {
  return (blocks ?? []).map((block) => drawBlock(block, page, level));
}

/**
 * @param {Block} block
 * @param {Page} page
 * @param {number} level
 */
function drawBlock(block, page, level) {
  switch (block.kind) {
    case "button":
      return drawButton(block, page);
    case "input":
      return drawLabelled(block, page);
    case "entryform":
      return drawForm(block, page);
    case "listing":
      return drawListing(block, page, level);
    case "optioncard":
      return drawOptionCard(block, page);
    case "panel":
      return drawPanel(block, page, level);
    case "paragraph":
      return element("div", { class: `words ${block.look ?? ""}` }, drawProse(block.text));
    case "readouts":
      return drawReadouts(block);
    case "matrix":
      return drawMatrix(block);
    case "portrait":
      return drawPortrait(block, page);
    case "searchbox":
      return drawSearchBox(block, page);
    case "share":
      return drawShare(block, page);
    case "pdf":
      return element("iframe", { class: "pdf", src: block.address, title: block.label });
  }
}

/**
 * Draw text that may have emphasis, lists and paragraphs.
 * @param {Prose | undefined} prose
 * @returns {(Node | string)[]}
 */
export function drawProse(prose) {
  if (!Array.isArray(prose)) return [prose ?? ""];
  return prose.map((piece) => {
    if (typeof piece === "string") return piece;
    return element(PROSE_TAGS.includes(piece.tag) ? piece.tag : "span", {}, drawProse(piece.children));
  });
}

/**
 * Draw blocks that belong together, under a title if they have one.
 * @param {Panel} group
 * @param {Page} page
 * @param {number} level
 */
function drawPanel(group, page, level) {
  const attributes = { class: `group as-${group.look}`, "data-key": group.key };
  const inner = group.title && !group.folded ? level + 1 : level;
  const content = [
    group.about && element("div", { class: "about" }, drawProse(group.about)),
    element("div", { class: "blocks" }, drawBlocks(group.blocks, page, inner)),
  ];
  if (group.folded) return element("details", attributes, element("summary", {}, group.title), content);
  return element("div", attributes, group.title && element(`h${level}`, { class: "title" }, group.title), content);
}

/**
 * Draw a name, a line about it, and its number or its buttons.
 * @param {Listing} row
 * @param {Page} page
 * @param {number} level
 */
function drawListing(row, page, level) {
  const noteId = nextId();
  const tags = (row.tags ?? []).flatMap((tag) => [
    element("span", { class: `tag colour-${tag.colour}` }, tag.name),
    " ",
  ]);
  const words = element(
    "div",
    { class: "naming" },
    element("b", { class: "name" }, row.name),
    element("div", { class: "note", id: row.spinner && noteId }, drawProse(row.note)),
  );
  const about = row.warning ?? row.about ?? (row.tags && " ");
  const aboutAttributes = { class: row.warning ? "note wide warning" : "note wide", id: `${noteId}-about` };
  const line = element(
    "div",
    { class: "line", "data-key": row.key, "data-name": row.name, "data-filters": row.filters?.join("\n") },
    row.tick && drawButton(row.tick, page),
    words,
    row.figure && element("b", { class: "figure" }, row.figure),
    row.spinner && drawSpinner(row.spinner, page, about ? `${noteId} ${noteId}-about` : noteId),
    row.beside && element("div", { class: "beside" }, drawBlocks(row.beside, page, level)),
    about && element("div", aboutAttributes, tags, drawProse(about)),
    row.below && element("div", { class: "below" }, drawBlocks(row.below, page, level)),
  );
  return drawnFrom(line, [row, noteId]);
}

/**
 * Draw something to choose. Its button is stretched over the whole card.
 * @param {OptionCard} card
 * @param {Page} page
 */
function drawOptionCard(card, page) {
  return element(
    "div",
    { class: "card", "data-key": card.key, "data-name": card.button.label },
    element("div", { class: "card-head" }, drawButton(card.button, page), card.badge && element("b", {}, card.badge)),
    card.about && element("div", { class: "about" }, drawProse(card.about)),
    card.details && element("div", { class: "details" }, drawProse(card.details)),
    card.button.off && element("div", { class: "note warning" }, card.button.off),
  );
}

/** @param {Readouts} block */
function drawReadouts(block) {
  const boxes = (block.boxes ?? []).map(({ label, value, note }) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", {}, element("b", {}, value || "–"), note && element("small", {}, note)),
    ),
  );
  return element("dl", { class: "figures" }, boxes);
}

/**
 * Draw a table. A wide one scrolls, and so must be able to take the focus.
 * @param {Matrix} grid
 */
function drawMatrix(grid) {
  const head = grid.head.map((text) => (text ? element("th", { scope: "col" }, text) : element("td")));
  const rows = grid.rows.map(([name, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      cells.map((text) => element("td", {}, text)),
    ),
  );
  const table = element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, rows));
  return element("div", { class: "grid", tabindex: 0, role: "group", "aria-label": grid.label }, table);
}

/**
 * Draw the picture that this browser keeps, or the one that the server has, or else an empty frame.
 * @param {Portrait} portrait
 * @param {Page} page
 */
function drawPortrait(portrait, page) {
  const address = page.picture(portrait.picture ?? "") ?? portrait.address;
  const picture = address && element("img", { src: address, alt: portrait.label });
  return element("div", { class: address ? "portrait" : "portrait empty" }, picture);
}
