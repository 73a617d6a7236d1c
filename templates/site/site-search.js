
// Search. The book's text comes from assets/search.js, once the box is first used.
{
  const MOST_RESULTS = 30, SNIPPET = 150;
  const box = document.getElementById("search"), results = document.getElementById("results");
  // In scripts that have no spaces, each sign is a word.
  const SIGN = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
  const WORD = new RegExp(`${SIGN}|(?:(?!${SIGN})[\\p{L}\\p{N}\\p{M}\\xad])+`, "gu");
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };
  const fold = (word) => /^\w*$/.test(word) ? word.toLowerCase()
    : word.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f\xad]/g, "").replace(/[ßæœøłđı]/g, (c) => PLAIN[c]);
  const wordsOf = (text) => (text.match(WORD) ?? []).map(fold);

  // What is left of a word without its ending; and in English, without its side of the Atlantic.
  const stem = document.documentElement.lang.startsWith("en")
    ? (word) => word
      .replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=..[^s])s$/, "").replace(/(?<=...)(ing|ed)$/, "")
      .replace(/(?<=...)our/, "or").replace(/(?<=..[iy])z/, "s").replace(/(?<=..[bt])re$/, "er")
      .replace(/ence$/, "ense").replace(/(?<=...)e$/, "").replace(/(?<=..)(\D)\1$/, "$1")
      .replace(/(?<=[lr]|ie|ea|oo|oa|kni)v$/, "f")
    : (word) => word.replace(/(?<=...)(ами|ями|ach|ami|ов|ow|[аеиоуыэюяaeiouy]*[snмхm]?)$/, "");

  // Whether so many letters added, dropped, changed or swapped make one word of the other.
  function isWithin(slips, a, b) {
    if (Math.abs(a.length - b.length) > slips) return false;
    let same = 0;
    while (same < a.length && a[same] === b[same]) same++;
    if (same === a.length && same === b.length) return true;
    const rest = (x, y) => isWithin(slips - 1, a.slice(same + x), b.slice(same + y));
    const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
    return slips > 0 && (rest(1, 1) || rest(1, 0) || rest(0, 1) || (isSwap && rest(2, 2)));
  }

  let vocabulary;  // for each word of the book, its stem and the passages that have it
  function read(book) {
    vocabulary = new Map();
    for (const [url, chapter, sections] of book) {
      for (const [id, title, ...rest] of sections) {
        const section = { url, chapter, title, passages: [{ id, text: title, isTitle: true }] };
        for (let n = 0; n < rest.length; n += 2) section.passages.push({ id: rest[n], text: rest[n + 1] });
        for (const passage of section.passages) {
          passage.section = section;
          for (const word of new Set(wordsOf(passage.text))) {
            if (!vocabulary.has(word)) vocabulary.set(word, { stem: stem(word), passages: [] });
            vocabulary.get(word).passages.push(passage);
          }
        }
      }
    }
  }

  // The book's words that a typed one may mean, each with how well it fits.
  function meanings(typed) {
    const found = new Map(), root = stem(typed), isNumber = /^\d+$/.test(typed);
    for (const [word, known] of vocabulary) {
      const fit = word === typed ? 1 : isNumber ? 0 : known.stem === root ? 0.9
        : typed.length > 1 && word.startsWith(typed) ? 0.4 : typed.length > 4 && word.includes(typed) ? 0.2 : 0;
      if (fit) found.set(word, fit);
    }
    const mostSlips = typed.length < 4 || /\d/.test(typed) ? 0 : typed.length < 7 ? 1 : 2;
    for (let slips = 1; slips <= mostSlips && !found.size; slips++) {
      const near = [...vocabulary].filter(([word]) => isWithin(slips, typed, word));
      const stems = new Set(near.map(([, known]) => known.stem));
      for (const [word, known] of vocabulary) if (stems.has(known.stem)) found.set(word, 0.8);
    }
    return found;
  }

  // Sections that have every word, or else the most of them; each with its best passage.
  function find(query) {
    const typed = [...new Set(wordsOf(query))].slice(0, 12), all = typed.map(meanings), hits = new Map();
    all.forEach((words, n) => {
      const count = [...words.keys()].reduce((sum, word) => sum + vocabulary.get(word).passages.length, 0);
      const rarity = 1 / Math.log(count + 3);
      for (const [word, fit] of words) {
        for (const passage of vocabulary.get(word).passages) {
          if (!hits.has(passage.section)) hits.set(passage.section, new Map());
          const passages = hits.get(passage.section), fits = passages.get(passage) ?? typed.map(() => 0);
          fits[n] = Math.max(fits[n], fit * rarity);
          passages.set(passage, fits);
        }
      }
    });
    const phrase = query.trim().toLowerCase();
    const worth = (passage, fits) => fits.reduce((a, b) => a + b)
      * (typed.length > 1 && passage.text.toLowerCase().includes(phrase) ? 2 : 1)
      * (passage.isTitle ? 2 + 2 * Math.min(1, phrase.length / passage.text.length) : 1);
    const found = [...hits].map(([section, passages]) => {
      const ranked = [...passages].map(([passage, fits]) => [worth(passage, fits), passage]).sort((a, b) => b[0] - a[0]);
      const has = typed.filter((_, n) => [...passages.values()].some((fits) => fits[n])).length;
      const [score, best] = ranked[0], shown = best.isTitle ? ranked[1]?.[1] ?? section.passages[1] : best;
      return { section, best, shown, has, score: score * (1 + Math.log(passages.size) / 5) };
    }).sort((a, b) => b.has - a.has || b.score - a.score);
    const words = new Set(all.flatMap((some) => [...some.keys()]));
    return [found.filter(({ has }) => has === found[0].has).slice(0, MOST_RESULTS), words];
  }

  const matches = (text, words) => [...text.matchAll(WORD)].filter((match) => words.has(fold(match[0])));

  function marked(text, words) {
    let done = 0;
    const parts = matches(text, words).flatMap(({ 0: word, index }) => {
      const before = text.slice(done, index);
      done = index + word.length;
      return [before, element("mark", word)];
    });
    return [...parts, text.slice(done)];
  }

  // Whole words around the first match.
  function snippet(text, words) {
    const at = matches(text, words)[0]?.index ?? 0, all = [...text.matchAll(WORD)];
    const from = Math.min(at - SNIPPET / 3, text.length - SNIPPET);
    const start = from <= 0 ? 0 : all.find(({ index }) => index >= from)?.index ?? 0;
    const last = all.findLast(({ index }) => index < start + SNIPPET);
    const end = last === all.at(-1) ? text.length : last.index + last[0].length;
    return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  }

  function result({ section, best, shown }, words) {
    const link = element("a", element("b", ...marked(section.title, words)));
    if (section.title !== section.chapter) link.append(" ", element("small", section.chapter));
    if (shown) link.append(element("span", ...marked(snippet(shown.text, words), words)));
    const marks = new Set(section.passages.flatMap(({ text }) => wordsOf(text)).filter((word) => words.has(word)));
    link.href = `${section.url}?${new URLSearchParams({ mark: [...marks].join(" ") })}#${encodeURIComponent(best.id)}`;
    return link;
  }

  let loading;
  const loaded = () => loading ??= new Promise((done) => {
    const script = Object.assign(element("script"), { src: "assets/search.js", onload: () => done(read(BOOK)) });
    document.head.append(script);
  });
  async function search() {
    await loaded();
    const [found, words] = find(box.value);
    results.hidden = !box.value.trim();
    results.replaceChildren(...found.map((one) => result(one, words)));
    if (!found.length) results.append(element("p", results.dataset.nothing));
  }
  box.addEventListener("focus", search);
  box.addEventListener("input", search);
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    results.querySelector("a")?.click();
  });
  box.form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = [box, ...results.querySelectorAll("a")];
    if (step) { event.preventDefault(); stops[stops.indexOf(event.target) + step]?.focus(); }
  });
  addEventListener("click", ({ target }) => { if (target !== box) results.hidden = true; });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") results.hidden = true;
    if (event.key === "/" && !event.target.matches("input")) { event.preventDefault(); box.select(); }
  });

  // A result's address says which words to mark on its page.
  const words = new Set(new URLSearchParams(location.search).get("mark")?.split(" "));
  if (words.size) {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("svg, button")) nodes.push(walker.currentNode);
    for (const node of nodes) {
      const parts = marked(node.data, words);
      if (parts.length > 1) node.replaceWith(...parts);
    }
  }
  // Fonts arrive late and move the text, and some browsers don't open a folded passage by themselves.
  document.fonts.ready.then(() => {
    const isNew = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    const passage = words.size && isNew && document.querySelector(":target");
    for (let up = passage; up; up = up.parentElement) if (up.matches("details")) up.open = true;
    if (passage) passage.scrollIntoView();
  });
}
