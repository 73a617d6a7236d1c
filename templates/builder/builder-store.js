// Keeps characters in the browser's storage, each under a key of its own so that two tabs can't clash.

/**
 * What storage refused, because it is full or barred. It lasts until the page is closed.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * Keep some text, and say whether it will outlast the page.
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

/**
 * Return the text that is kept under a key, or else an empty string.
 * @param {string} key
 */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Return every key that has something under it. */
function allKeys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/** The characters of one game, on one site or in one campaign. */
export class Store {
  /** @param {string} name */
  constructor(name) {
    this.prefix = `sheetgen ${location.pathname} ${name} #`;
    /**
     * What was last read, since every tap asks for it several times.
     * @type {{text: string, kept: Kept} | undefined}
     */
    this.last = undefined;
  }

  /**
   * Return the character with this id, or an empty one that isn't kept yet.
   * @param {string} id
   * @returns {Kept}
   */
  get(id) {
    const text = recall(this.prefix + id);
    if (!text) return { id, changed: 0, work: null, undo: [], pictures: {} };
    if (this.last?.text !== text) this.last = { text, kept: JSON.parse(text) };
    return { ...this.last.kept, undo: [...this.last.kept.undo] };
  }

  /**
   * Keep a character, and say whether it will outlast the page. Its history goes before it does.
   * @param {Kept} kept
   */
  put(kept) {
    const key = this.prefix + kept.id;
    return remember(key, JSON.stringify(kept)) || remember(key, JSON.stringify({ ...kept, undo: [] }));
  }

  /** @param {string} id */
  remove(id) {
    if (!unsaved.delete(this.prefix + id)) localStorage.removeItem(this.prefix + id);
  }

  /** Return all of them, the last to be changed first. */
  all() {
    const keys = allKeys().filter((key) => key.startsWith(this.prefix));
    return keys.map((key) => this.get(key.slice(this.prefix.length))).sort((a, b) => b.changed - a.changed);
  }
}

/** Make a name that nothing else has. */
export function newId() {
  return Math.random().toString(36).slice(2, 10);
}
