// Makes elements, and brings the page up to date with new ones without losing focus or typing.

/** @typedef {Node | string | false | null | undefined} Child */

/** The handlers that an element may have. They are properties, so that `update` can replace them. */
const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onkeydown", "onsubmit"]);

/** @type {WeakMap<Element, string | undefined>} */
const sources = new WeakMap();

/**
 * Make an element. Text is only ever added as text, and an attribute that is false or missing is left out.
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Child | Child[])} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (name === "style")
      made.style.cssText = String(value); // the page's policy bars the attribute
    else if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child) made.append(child);
  }
  return made;
}

let idsGiven = 0;

/** Return an id that no other element of this drawing has. */
export function nextId() {
  idsGiven += 1;
  return `drawn-${idsGiven}`;
}

/** Start the ids again, so that a screen which is drawn again keeps the same ones. */
export function restartIds() {
  idsGiven = 0;
}

/**
 * Return one of the elements that builder.html always has.
 * @param {string} id
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Make a parent's children like these. An element that has the same `data-key` as before is kept.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, children) {
  updateChildren(parent, element("div", {}, children));
}

/**
 * @param {Element} parent
 * @param {Element} model
 */
function updateChildren(parent, model) {
  const wanted = [...model.childNodes];
  const wantedKeys = keysOf(wanted);
  const present = [...parent.childNodes];
  const kept = new Map(keysOf(present).map((key, index) => [key, present[index]]));
  const staying = new Set(wantedKeys);
  for (const [key, node] of kept) {
    if (!staying.has(key)) node.remove();
  }
  let next = parent.firstChild;
  wanted.forEach((node, index) => {
    const old = kept.get(wantedKeys[index]);
    if (old) makeLike(old, node);
    if (old && old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
  });
}

/**
 * Name each of some siblings by its tag, its key, and how many like it come before.
 * @param {ChildNode[]} nodes
 */
function keysOf(nodes) {
  const counts = new Map();
  return nodes.map((node) => {
    const key = `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ""}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${key} ${counts.get(key)}`;
  });
}

/**
 * Change a node on the page to be like a new one.
 * @param {ChildNode} old
 * @param {ChildNode} model
 */
function makeLike(old, model) {
  if (!(old instanceof HTMLElement && model instanceof HTMLElement)) {
    if (old.nodeValue !== model.nodeValue) old.nodeValue = model.nodeValue;
    return;
  }
  if (isUnchanged(old, model)) return;
  sources.set(old, sources.get(model));
  for (const name of new Set([...old.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || name === "data-typing" || value === old.getAttribute(name)) continue; // the user's own
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: model[name] });
  const value = isInput(model) ? model.value : "";
  updateChildren(old, model);
  if (isInput(old) && !old.form && !("typing" in old.dataset) && old.value !== value) old.value = value;
}

/**
 * Note what an element was drawn from, so that `update` can pass over it while that stays the same.
 * @param {HTMLElement} drawn
 * @param {unknown} source
 */
export function drawnFrom(drawn, source) {
  sources.set(drawn, JSON.stringify(source));
  return drawn;
}

/**
 * Say whether two elements have one source, and nothing has been typed or chosen in the old one since.
 * @param {HTMLElement} old
 * @param {HTMLElement} model
 */
function isUnchanged(old, model) {
  if (!sources.get(model) || sources.get(old) !== sources.get(model)) return false;
  const inputs = [...old.querySelectorAll("input, textarea, select")];
  return inputs.every((input) => input instanceof HTMLInputElement && input.value === input.defaultValue);
}

/**
 * Say whether the user can type or choose in a node.
 * @param {unknown} node
 * @returns {node is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement}
 */
export function isInput(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement || node instanceof HTMLSelectElement;
}
