"use strict";

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

// Light and dark. Storage may be refused, and then the choice lasts for this page.
const root = document.documentElement;
try { root.dataset.theme = localStorage.getItem("theme") || ""; } catch {}
document.getElementById("theme").addEventListener("click", () => {
  const now = root.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = now === "dark" ? "light" : "dark";
  try { localStorage.setItem("theme", root.dataset.theme); } catch {}
});

if (matchMedia("(max-width: 56rem)").matches) document.getElementById("menu").open = false;

// Search. Folding keeps each letter's place, so that a match can be marked in the original.
const fold = (text) => text.replace(/[^\0-\x7f]/g, (c) => c === "’" ? "'" : c.normalize("NFD")[0].toLowerCase()[0]).toLowerCase();
const search = document.getElementById("search");
const results = document.getElementById("results");
let folded;

function result([url, title, chapter, text], word) {
  const at = fold(text).indexOf(word);
  const start = Math.max(0, at - 50), end = Math.max(at, 0) + 110;
  const parts = at < 0 ? [text.slice(0, end)] : [
    (start ? "…" : "") + text.slice(start, at),
    element("mark", text.slice(at, at + word.length)),
    text.slice(at + word.length, end),
  ];
  const heading = element("b", title === chapter ? title : `${chapter} › ${title}`);
  const link = element("a", heading, element("span", ...parts, end < text.length ? "…" : ""));
  link.href = url;
  return link;
}

search.addEventListener("input", () => {
  folded ??= PASSAGES.map((passage) => ({ passage, title: fold(passage[1]), text: fold(passage[3]) }));
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const score = ({ title }) => words.filter((word) => title.includes(word)).length;
  const found = folded
    .filter(({ title, text }) => words.every((word) => title.includes(word) || text.includes(word)))
    .sort((a, b) => score(b) - score(a));
  results.hidden = !words.length;
  results.replaceChildren(...(words.length ? found.slice(0, 30) : []).map(({ passage }) => result(passage, words[0])));
  if (!found.length) results.append(element("p", "Nothing found."));
});
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  results.querySelector("a")?.click();
});
addEventListener("click", (event) => { results.hidden = event.target !== search || !search.value; });
addEventListener("keydown", (event) => { if (event.key === "Escape") results.hidden = true; });

// Odds. They were worked out when the site was made; this only looks them up.
for (const tool of document.querySelectorAll(".odds")) {
  const table = JSON.parse(tool.dataset.odds);
  const inputs = tool.querySelectorAll("input");
  tool.addEventListener("input", ({ target }) => {
    for (const input of inputs) if (input !== target) input.value = target.value;
    tool.querySelectorAll(".answer tbody tr").forEach((row, mode) => {
      row.querySelectorAll("td").forEach((cell, index) => {
        cell.textContent = table[target.valueAsNumber]?.[mode][index] ?? "–";
      });
    });
  });
}
