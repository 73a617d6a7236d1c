// The character that is open: it asks Python one question at a time, keeps the answers, and can undo them.

import { part } from "./builder-dom.js";
import { download } from "./builder-files.js";
import { drawView, showDialog, showMessage } from "./builder-frame.js";
import { connect } from "./builder-python.js";
import { Store } from "./builder-store.js";

/** How many changes can be undone. Each keeps a copy of the character, and storage is small. */
const UNDO_DEPTH = 60;

export class Session {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.store = new Store(page.setup.store);
    this.ask = connect(page.setup);
    this.id = "";
    this.screen = "";
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.waiting = 0;
    /** The field that was last typed into: one Undo takes back all of that typing. */
    this.typingInto = "";
  }

  /** The open character. It is read afresh each time, since another tab may have changed it. */
  get kept() {
    return this.store.get(this.id);
  }

  /**
   * Show a screen of a character. What was last drawn for it is shown until Python answers.
   * @param {string} id
   * @param {string} screen or nothing, for the one that it was left at
   */
  show(id, screen) {
    const isAnother = id !== this.id;
    this.id = id;
    const last = this.kept.view ?? this.page.setup.first?.view;
    this.screen = screen || last?.screen || "";
    if (isAnother && last) this.draw(last);
    return this.send(null);
  }

  /**
   * Make a change, after those that are waiting. The promise says whether it was accepted.
   * @param {Change | null} change
   */
  send(change) {
    const { id, screen } = this;
    return this.inTurn(() => this.exchange(this.store.get(id), screen, change));
  }

  /** Take back the last change, and go to where it was made. */
  undo() {
    const { id } = this;
    return this.inTurn(async () => {
      const kept = this.store.get(id);
      const earlier = kept.undo.pop();
      if (!earlier) return false;
      this.screen = earlier.screen;
      this.typingInto = "";
      return this.exchange(kept, earlier.screen, { do: "undo", value: earlier.work });
    });
  }

  /**
   * Run a task once the earlier ones have ended. Meanwhile the page is marked as busy.
   * @param {() => Promise<boolean>} task
   */
  inTurn(task) {
    this.waiting += 1;
    document.documentElement.dataset.busy = "";
    const done = this.queue.then(task).catch((error) => {
      showMessage([error.message], true);
      part("loading").textContent = error.message; // which stays, if Python never started
      return false;
    });
    this.queue = done.then(() => {
      this.waiting -= 1;
      if (!this.waiting) delete document.documentElement.dataset.busy;
    });
    return done;
  }

  /**
   * Put one question to Python, and act on the answer.
   * @param {Kept} kept
   * @param {string} screen
   * @param {Change | null} change
   */
  async exchange(kept, screen, change) {
    const sent = change?.with_pictures ? { ...change, pictures: kept.pictures } : change;
    const answer = await this.ask({ screen, work: kept.work, change: sent });
    document.documentElement.dataset.ready = "";
    const couldNotOpen = answer.refusal && change?.is_opening;
    if (answer.same_as) this.keep({ ...this.store.get(answer.same_as), origin: kept.origin }, answer, { do: "" });
    else if (answer.work && !couldNotOpen) this.keep(kept, answer, change);
    if (answer.view && kept.id === this.id && screen === this.screen) {
      this.screen = answer.view.screen;
      history.replaceState(null, "", this.page.addressOf(this.screen));
      this.draw(answer.view);
    }
    if (answer.dialog) showDialog(answer.dialog, this.page);
    if (change) showMessage(answer.refusal ?? answer.said ?? [], Boolean(answer.refusal));
    if (answer.download) {
      const { name, text, portrait = "", portrait_name: portraitName = "" } = answer.download;
      download(name, `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`);
      if (kept.pictures[portrait]) download(portraitName, kept.pictures[portrait]);
    }
    return !answer.refusal;
  }

  /**
   * Store what Python gave. A new character isn't stored until something is done to it.
   * @param {Kept} kept
   * @param {Answer} answer
   * @param {Change | null} change
   */
  keep(kept, { work = {}, view, is_edit: isEdit, saved_as: savedAs }, change) {
    if (isEdit && change && change.do !== "undo" && !change.is_opening) {
      const field = change.is_typing ? JSON.stringify({ ...change, value: "" }) : "";
      const isMoreTyping = field && field === this.typingInto;
      if (!isMoreTyping) kept.undo.push({ work: kept.work, screen: this.screen });
      this.typingInto = field;
    }
    if (change && JSON.stringify(work) !== JSON.stringify(kept.work)) kept.changed = Date.now();
    if (!kept.changed) return;
    const isKept = this.store.put({
      ...kept,
      work,
      view,
      // Work from before a save would no longer be changes to what the file has.
      undo: savedAs ? [] : kept.undo.slice(-UNDO_DEPTH),
      origin: savedAs ?? kept.origin,
      pictures: this.store.get(kept.id).pictures,
    });
    if (!isKept) showMessage([this.page.setup.labels.notKept], true);
  }

  /**
   * Draw a view, with the tools that are the page's own on either side of Python's.
   * @param {View} view
   */
  draw(view) {
    const { labels, only } = this.page.setup;
    const off = this.kept.undo.length ? undefined : labels.nothingToUndo;
    /** @type {Button[]} */
    const tools = [...(view.tools ?? [])];
    if (view.layout !== "campaign")
      tools.unshift({ kind: "button", label: labels.undo, command: "undo", icon: "undo", off });
    if (only) tools.push({ kind: "button", label: labels.lightOrDark, command: "theme", icon: "theme", look: "quiet" });
    else tools.push({ kind: "button", label: labels.characters, command: "shelf", icon: "menu" });
    drawView(view, this.page, tools);
  }
}
