// The search box and its results. The book's text comes from assets/search.js, once the box is first used.
{
  const SNIPPET_LETTERS = 150;
  const box = document.getElementById("search"), results = document.getElementById("results");

  /** Return where a text has any of these folded words. */
  function matchesIn(text, words) {
    return [...text.matchAll(WORD_PATTERN)].filter(([word]) => words.has(foldWord(word)));
  }

  /** Return a text in pieces, with a <mark> around each of the words. */
  function withMarks(text, words) {
    const pieces = [];
    let done = 0;
    for (const { 0: word, index } of matchesIn(text, words)) {
      pieces.push(text.slice(done, index), element("mark", word));
      done = index + word.length;
    }
    return [...pieces, text.slice(done)];
  }

  /** Return the part of a text around its first match, in whole words. */
  function snippetOf(text, words) {
    const firstMatch = matchesIn(text, words)[0]?.index ?? 0, allWords = [...text.matchAll(WORD_PATTERN)];
    const earliest = Math.min(firstMatch - SNIPPET_LETTERS / 3, text.length - SNIPPET_LETTERS);
    const start = earliest <= 0 ? 0 : allWords.find(({ index }) => index >= earliest)?.index ?? 0;
    const last = allWords.findLast(({ index }) => index < start + SNIPPET_LETTERS);
    const end = !last || last === allWords.at(-1) ? text.length : last.index + last[0].length;
    return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  }

  /** Make the link for one result. Its address says which words to mark on its page. */
  function resultLink({ section, best, shown }, words) {
    const link = element("a", element("b", ...withMarks(section.title, words)));
    if (section.title !== section.chapter) link.append(" ", element("small", section.chapter));
    if (shown) link.append(element("span", ...withMarks(snippetOf(shown.text, words), words)));
    const inSection = new Set(section.passages.flatMap(({ text }) => foldedWords(text)));
    const mark = [...inSection].filter((word) => words.has(word)).join(" ");
    link.href = `${section.url}?${new URLSearchParams({ mark })}#${encodeURIComponent(best.id)}`;
    return link;
  }

  let finderPromise;
  function loadFinder() {
    finderPromise ??= new Promise((resolve) => {
      const onload = () => resolve(new Finder(BOOK));
      document.head.append(Object.assign(element("script"), { src: "assets/search.js", onload }));
    });
    return finderPromise;
  }

  async function showResults() {
    const { found, words } = (await loadFinder()).find(box.value);
    results.hidden = !box.value.trim();
    results.replaceChildren(...found.map((result) => resultLink(result, words)));
    if (!found.length) results.append(element("p", results.dataset.nothing));
  }

  /** Keep the typed words in this page's history, and whether a result was taken, for Back to bring again. */
  function remember(wasFollowed) {
    history.replaceState({ search: box.value, wasFollowed }, "");
  }

  function recall() {
    if (history.state?.search === undefined) return;
    box.value = history.state.search;
    if (history.state.wasFollowed) showResults();
    remember(false);
  }

  /** Mark the words that led here, and go to their passage. */
  function markPage(words) {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(({ parentElement }) => !parentElement.closest("svg, button"))) {
      const pieces = withMarks(text.data, words);
      if (pieces.length > 1) text.replaceWith(...pieces);
    }
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;  // Back keeps its own place
    // Fonts arrive late and move the text, and some browsers don't open a folded passage by themselves.
    document.fonts.ready.then(() => {
      const passage = document.querySelector(":target");
      for (let holder = passage; holder; holder = holder.parentElement) {
        if (holder.matches("details")) holder.open = true;
      }
      passage?.scrollIntoView();
    });
  }

  box.addEventListener("focus", showResults);
  box.addEventListener("input", showResults);
  box.addEventListener("change", () => remember(false));
  results.addEventListener("click", () => remember(true));
  addEventListener("pageshow", recall);
  addEventListener("popstate", recall);
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showResults();
    results.querySelector("a")?.click();
  });
  box.form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = [box, ...results.querySelectorAll("a")];
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  addEventListener("click", ({ target }) => {
    if (target !== box) results.hidden = true;
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") results.hidden = true;
    if (event.key === "/" && !event.target.matches("input")) {
      event.preventDefault();
      box.select();
    }
  });

  const wordsToMark = new URLSearchParams(location.search).get("mark");
  if (wordsToMark) markPage(new Set(wordsToMark.split(" ")));
}
