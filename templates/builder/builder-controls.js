// Draws what can be pressed or typed into: buttons, fields, forms and counters.

import { element, isInput, nextId, part } from "./builder-dom.js";

/** How long typing must pause, in milliseconds, before the text is kept. */
const TYPING_PAUSE = 350;

/** @type {WeakMap<Element, ReturnType<typeof setTimeout>>} */
const pauses = new WeakMap();

/**
 * Draw a button, or a link if it leads somewhere. One that is off keeps its focus, and says why when pressed.
 * @param {Button} button
 * @param {Page} page
 */
export function drawButton(button, page) {
  const content = [
    button.icon && element("i", { class: `icon icon-${button.icon}`, "aria-hidden": "true" }),
    element("span", {}, button.label),
  ];
  const shared = { class: `button ${button.look ?? ""}`, "aria-label": button.spoken, title: button.off };
  if (button.href || (button.go && !button.change)) {
    return element("a", { ...shared, href: button.href ?? page.addressOf(button.go ?? "") }, content);
  }
  const state = {
    "aria-disabled": button.off && "true",
    "aria-pressed": button.pressed === undefined ? undefined : String(button.pressed),
  };
  return element("button", { ...shared, ...state, type: "button", onclick: () => page.press(button) }, content);
}

/**
 * Draw a field with its label. One with a change of its own sends it as the user types or chooses.
 * @param {Input} field
 * @param {Page} page
 */
export function drawLabelled(field, page) {
  const shared = {
    name: field.name,
    required: field.needed,
    placeholder: field.type === "select" ? undefined : field.hint,
    ...(field.change && sending(field.change, page, field.type === "lines" || field.type === "text")),
  };
  const label = element("span", { class: field.bare && "unseen" }, field.label);
  const attributes = { class: `field is-${field.type ?? "word"}`, "data-key": field.label };
  return element("label", attributes, label, drawInput(field, shared));
}

/**
 * Draw the part of a field that takes the value.
 * @param {Input} field
 * @param {Record<string, unknown>} attributes
 */
function drawInput(field, attributes) {
  const value = field.value ?? "";
  const options = (field.options ?? []).map((name) =>
    element("option", { value: name, selected: name === value }, name),
  );
  if (field.type === "lines") return [element("textarea", { ...attributes, rows: 4, dir: "auto" }, value)];
  if (field.type === "select") {
    return [element("select", attributes, element("option", { value: "" }, field.hint ?? "—"), options)];
  }
  const list = options.length ? nextId() : undefined;
  return [
    element("input", { ...attributes, value, list, autocomplete: "off", dir: "auto" }),
    list && element("datalist", { id: list }, options),
  ];
}

/**
 * Return the handlers by which an input sends its value. While it has `data-typing`, no answer overwrites it.
 * @param {Change} change
 * @param {Page} page
 * @param {boolean} isLive whether to send at each pause, and not only at the end
 */
function sending(change, page, isLive) {
  /** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} input */
  function send(input) {
    clearTimeout(pauses.get(input));
    page.press({ kind: "button", label: "", change }, { value: input.value, is_typing: isLive });
  }
  return {
    /** @param {Event} event */
    oninput({ currentTarget: input }) {
      if (!isInput(input)) return;
      input.dataset.typing = "";
      clearTimeout(pauses.get(input));
      if (isLive) pauses.set(input, setTimeout(send, TYPING_PAUSE, input));
    },
    /** @param {Event} event */
    onchange({ currentTarget: input }) {
      if (!isInput(input)) return;
      delete input.dataset.typing;
      send(input);
    },
  };
}

/**
 * Draw fields that are sent together. They are emptied only once what they held is accepted.
 * @param {EntryForm} form
 * @param {Page} page
 */
export function drawForm(form, page) {
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const drawn = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (await page.press(form.submit, { values: Object.fromEntries(new FormData(drawn)) })) drawn.reset();
  }
  const button = drawButton(form.submit, page);
  button.setAttribute("type", "submit");
  button.onclick = null;
  const fields = form.inputs.map((field) => drawLabelled(field, page));
  return element("form", { class: "form", "data-key": form.key, onsubmit: submit }, fields, button);
}

/**
 * Draw a number between its − and its +. The arrow keys press those.
 * @param {Spinner} spinner
 * @param {Page} page
 * @param {string} noteId the ids of the lines that explain it
 */
export function drawSpinner(spinner, page, noteId) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const button = { ArrowUp: spinner.more, ArrowDown: spinner.less }[event.key];
    if (!button) return;
    event.preventDefault();
    page.press(button);
  }
  /**
   * Draw the − or the +. The focus stays on it, so a screen reader must be told the new number.
   * @param {Button} button
   */
  function drawStep(button) {
    const drawn = drawButton(button, page);
    drawn.onclick = async ({ currentTarget }) => {
      const number = /** @type {Element} */ (currentTarget).parentElement?.querySelector("input");
      if (await page.press(button)) part("spoken").textContent = `${spinner.label} ${number?.value}`;
    };
    return drawn;
  }
  const input = element("input", {
    ...sending(spinner.typed, page, false),
    onkeydown,
    onclick: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget).select(),
    value: spinner.value ?? "",
    placeholder: "?",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": spinner.label,
    "aria-describedby": noteId,
  });
  return element(
    "div",
    { class: spinner.low ? "spinner low" : "spinner" },
    drawStep(spinner.less),
    element("div", { class: "amount" }, input, spinner.of && element("small", {}, spinner.of)),
    drawStep(spinner.more),
  );
}
