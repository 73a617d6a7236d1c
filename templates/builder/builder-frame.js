// Draws a whole view into the page's fixed parts, and shows messages and dialogs.

import { drawBlocks, drawProse } from "./builder-blocks.js";
import { drawButton } from "./builder-controls.js";
import { element, part, restartIds, update } from "./builder-dom.js";
import { applySearch, clearSearch } from "./builder-search.js";

/** How long a message stays, in milliseconds: a moment to notice it, and then time to read each letter. */
const MESSAGE_TIME = { least: 3000, eachLetter: 60 };

/** @type {ReturnType<typeof setTimeout> | undefined} */
let messageTimer;
let placeShown = "";

/**
 * Bring the page up to date with a view. On a new screen, go to its top and have its heading read out.
 * @param {View} view
 * @param {Page} page
 * @param {Button[]} tools for the top bar
 */
export function drawView(view, page, tools) {
  const place = page.addressOf(view.screen);
  const hasMoved = place !== placeShown;
  if (hasMoved) {
    clearSearch();
    part("blocks").replaceChildren();
  }
  restartIds();
  document.title = `${view.title} · ${view.heading}`;
  document.body.className = `is-${view.layout ?? "making"}`;
  part("who").textContent = view.title;
  part("heading").textContent = view.heading;
  part("status").textContent = view.status ?? "";
  const drawButtons = (/** @type {Button[]} */ buttons) => buttons.map((button) => drawButton(button, page));
  update(part("tools"), drawButtons(tools));
  update(part("steps"), drawSteps(view, page));
  update(part("about"), [...drawProse(view.about), " ", drawRulesLink(view, page)]);
  update(part("meters"), (view.meters ?? []).map(drawMeter));
  update(part("blocks"), drawBlocks(view.blocks, page));
  update(part("summary"), drawBlocks(view.summary, page));
  update(part("onward"), drawButtons(view.footer ?? []));
  applySearch();
  if (hasMoved && placeShown) part("heading").focus({ preventScroll: true });
  if (hasMoved) {
    part("steps").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    scrollTo(0, 0);
  }
  placeShown = place;
}

/**
 * @param {View} view
 * @param {Page} page
 */
function drawSteps(view, page) {
  return (view.steps ?? []).map((step, index) => {
    const attributes = { href: page.addressOf(step.id), "aria-current": step.id === view.screen && "step" };
    const mark = element("i", { "aria-hidden": "true" }, step.state === "wrong" ? "!" : String(index + 1));
    const link = element("a", attributes, mark, element("b", {}, step.name), " ", element("small", {}, step.note));
    return element("li", { class: step.state, "data-key": step.id }, link);
  });
}

/**
 * Draw a link to what the rules say about this screen, if they have been published with it.
 * @param {View} view
 * @param {Page} page
 */
function drawRulesLink(view, { setup }) {
  const href = view.topic && (setup.rules[view.topic] ?? setup.rules[""]?.replace("*", encodeURIComponent(view.topic)));
  return href && element("a", { href, target: "rules", class: "rules" }, setup.labels.rules);
}

/**
 * Draw what is left of a budget.
 * @param {Meter} meter
 */
function drawMeter(meter) {
  const share = meter.points ? Math.min(1, Math.max(0, (meter.spent ?? 0) / meter.points)) : 1;
  return element(
    "div",
    { class: `meter colour-${meter.colour} ${meter.over ? "over" : ""}` },
    element("span", {}, meter.name),
    " ",
    element("b", {}, meter.text),
    element("i", { style: `--share: ${share}` }),
  );
}

/**
 * Show some lines for a while, and have them read out. A dialog has its own place for them.
 * @param {string[]} lines
 * @param {boolean} isRefusal
 */
export function showMessage(lines, isRefusal = false) {
  const boxes = [part("dialog-message"), part("message")];
  const box = boxes[part("dialog").hasAttribute("open") ? 0 : 1];
  for (const each of boxes) each.replaceChildren();
  box.classList.toggle("refusal", isRefusal);
  box.append(...lines.map((line) => element("p", {}, line)));
  clearTimeout(messageTimer);
  const time = MESSAGE_TIME.least + MESSAGE_TIME.eachLetter * lines.join("").length;
  messageTimer = setTimeout(() => box.replaceChildren(), time);
}

/** Take away any message, once what it was about is past. */
export function clearMessage() {
  showMessage([]);
}

/**
 * Show a group of blocks over the page.
 * @param {Panel} group
 * @param {Page} page
 */
export function showDialog(group, page) {
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  dialog.className = `as-${group.look}`;
  part("dialog-title").textContent = group.title ?? "";
  part("dialog-blocks").replaceChildren(...drawBlocks(group.blocks, page, 3));
  if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
  /** @type {HTMLDialogElement} */ (part("dialog")).close();
}
