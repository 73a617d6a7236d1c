// Starts the builder: it follows the address, and carries out what buttons ask for.
//
// An address ends in #ID/SCREEN for a character that this browser keeps, in #character=… for one that
// a link holds, or in #file=… for one of the campaign's. No script knows any rule of a game.

import { part } from "./builder-dom.js";
import { chooseFile, smallPicture } from "./builder-files.js";
import { clearMessage, closeDialog, showDialog, showMessage } from "./builder-frame.js";
import { Session } from "./builder-session.js";
import { shelf } from "./builder-shelf.js";
import { newId, remember } from "./builder-store.js";

/** Of a character's file. Python has the real limit; this one spares the browser from reading a film. */
const MOST_BYTES = 10_000_000;
/** How many portraits a character keeps, so that Undo can bring one back. */
const PICTURES_KEPT = 2;

/** @type {Setup} */
const setup = JSON.parse(part("setup").textContent ?? "");

/** @type {Page} */
const page = {
  setup,
  addressOf: (screen) => `#${session.id}/${encodeURIComponent(screen)}`,
  picture: (name) => (name ? session.kept.pictures[name] : undefined),
  say: showMessage,
  async press(button, values = {}) {
    if (button.off) {
      showMessage([button.off], true);
      return false;
    }
    const change = { do: "", ...button.change, ...values };
    if (button.command) return (await COMMANDS[button.command](change)) !== false;
    const isDone = await session.send(change);
    if (isDone && button.go) location.hash = page.addressOf(button.go);
    return isDone;
  },
};
const session = new Session(page);

/**
 * What the page does by itself, by the names that buttons give.
 * @type {Record<string, (change: Change) => unknown>}
 */
const COMMANDS = {
  undo: () => session.undo(),
  jump: ({ to }) => document.querySelector(`.as-sheet > * > [data-key="${CSS.escape(String(to))}"]`)?.scrollIntoView(),
  print: () => print(),
  shelf: () => showDialog(shelf(session.store.all(), page), page),
  new: () => visit(newId()),
  switch: ({ id }) => visit(String(id)),
  remove({ id }) {
    if (!confirm(setup.labels.reallyRemove)) return;
    session.store.remove(String(id));
    if (id === session.id) location.replace(`#${newId()}/`);
    showDialog(shelf(session.store.all(), page), page);
  },
  theme() {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    remember("theme", dataset.theme);
  },
  "open-link"({ values }) {
    const { link } = /** @type {{link: string}} */ (values);
    return open({ do: "open_link", value: link }, link.slice(link.indexOf("#")).trim());
  },
  async "open-file"() {
    const file = await chooseFile(".toml,.txt,text/plain");
    if (file.size > MOST_BYTES) return showMessage([setup.labels.tooLarge], true);
    return open({ do: "open_text", value: await file.text(), name: file.name });
  },
  async portrait(change) {
    const picture = await smallPicture(await chooseFile("image/*")).catch(() => "");
    if (!picture) return showMessage([setup.labels.notAPicture], true);
    const name = newId();
    const { kept } = session;
    const pictures = [...Object.entries(kept.pictures), [name, picture]].slice(-PICTURES_KEPT);
    session.store.put({ ...kept, pictures: Object.fromEntries(pictures) });
    return session.send({ ...change, value: name });
  },
};

/**
 * Go to a character, at the screen where it was left.
 * @param {string} id
 */
function visit(id) {
  closeDialog();
  location.hash = `#${id}/`;
}

/**
 * Open a link or a file as a character of its own, and say whether that could be done.
 * What was opened before is taken up where it was left, so that nothing done since is lost.
 * @param {Change} change
 * @param {string} [origin] what to know it by
 */
async function open(change, origin) {
  const all = session.store.all();
  const fresh = { ...session.store.get(newId()), origin };
  const find = () => session.store.all().find((each) => (origin ? each.origin === origin : each.id === fresh.id));
  const others = setup.runtime ? Object.fromEntries(all.map(({ id, work }) => [id, work])) : {};
  if (!find()) await session.inTurn(() => session.exchange(fresh, "", { ...change, others, is_opening: true }));
  const kept = find();
  if (!kept) return false;
  closeDialog();
  await session.show(kept.id, "");
  return true;
}

/** Show what the address asks for, or else the character that was last changed. */
async function followAddress() {
  const { hash } = location;
  clearMessage();
  const [, id, screen = ""] = hash.match(/^#(\w+)\/([\w%.-]*)$/) ?? [];
  if (id || setup.only) return session.show(setup.only ?? id, decodeURIComponent(screen));
  if (hash.startsWith("#file=")) {
    if (await open({ do: "open_path", value: decodeURIComponent(hash.slice("#file=".length)) }, hash)) return;
  } else if (hash.startsWith("#character") && (await open({ do: "open_link", value: hash }, hash))) return;
  // In a campaign, a character that has a file is opened by that file.
  const last = hash === "#new" ? undefined : session.store.all().find(({ origin }) => setup.runtime || !origin);
  return session.show(last?.id ?? newId(), "");
}

addEventListener("hashchange", followAddress);
addEventListener("storage", ({ key }) => {
  const { view } = session.kept;
  if (key === session.store.prefix + session.id && view?.screen === session.screen) session.draw(view);
});
addEventListener("keydown", (event) => {
  const isInText = event.target instanceof HTMLElement && event.target.matches("textarea, input[data-typing]");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey || isInText) return;
  event.preventDefault();
  session.undo();
});
part("skip").onclick = () => part("heading").focus();
part("dialog-close").onclick = closeDialog;

await followAddress();
// Only now, so that keeping the files doesn't slow the start. A browser allows it on https alone.
if (setup.runtime) navigator.serviceWorker?.register("builder-offline.js", { scope: "./builder" });
