// Lists the characters that this browser keeps, with ways to start or open another.

/**
 * Return the blocks of that dialog.
 * @param {Kept[]} characters
 * @param {Page} page
 * @returns {Panel}
 */
export function shelf(characters, { setup: { labels, runtime } }) {
  /** @type {Block[]} */
  const ways = [
    { kind: "button", label: labels.newCharacter, command: "new", look: "main", icon: "plus" },
    { kind: "button", label: labels.openFile, command: "open-file" },
    { kind: "button", label: labels.lightOrDark, command: "theme", icon: "theme" },
  ];
  if (!runtime) ways.push({ kind: "button", label: labels.campaign, href: "/" });
  return {
    kind: "panel",
    key: "shelf",
    look: "shelf",
    title: labels.characters,
    blocks: [
      { kind: "panel", key: "kept", look: "list", blocks: characters.map((kept) => shelfRow(kept, labels)) },
      { kind: "panel", key: "ways", look: "buttons", blocks: ways },
      {
        kind: "entryform",
        key: "link",
        inputs: [{ kind: "input", label: labels.pasteLink, name: "link", needed: true }],
        submit: { kind: "button", label: labels.open, command: "open-link" },
      },
    ],
  };
}

/**
 * @param {Kept} kept
 * @param {Record<string, string>} labels
 * @returns {Listing}
 */
function shelfRow({ id, view, changed }, labels) {
  const name = view?.title ?? labels.newCharacter;
  const day = new Date(changed).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  /** @type {(label: string, command: string) => Button} */
  const button = (label, command) => ({
    kind: "button",
    label,
    spoken: `${label}: ${name}`,
    command,
    change: { do: "", id },
  });
  return {
    kind: "listing",
    key: id,
    name,
    note: [view?.subtitle, day].filter(Boolean).join(" · "),
    beside: [button(labels.open, "switch"), { ...button(labels.remove, "remove"), icon: "bin", look: "quiet" }],
  };
}
