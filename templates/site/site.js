// What a site's pages do, but for the search. Nothing here knows a rule: numbers come with the page.
"use strict";

/** Make an element that holds these elements and texts. */
function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

/** Let a button switch between light and dark. If storage is refused, the choice lasts for this page. */
function setUpColours(button) {
  const chosen = document.documentElement.dataset;
  button.addEventListener("click", () => {
    const isDark = chosen.theme ? chosen.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    chosen.theme = isDark ? "light" : "dark";
    try { localStorage.setItem("theme", chosen.theme); } catch {}
  });
  // Back may bring a page from before the choice.
  addEventListener("pageshow", () => {
    try { chosen.theme = localStorage.getItem("theme") || ""; } catch {}
  });
}

/** Keep this page's link in view in the side bar, which on a phone is a drawer that closes at a tap. */
function setUpSideBar(menu) {
  const showPlace = () => {
    const top = menu.querySelector("[aria-current]")?.offsetTop;
    if (top > menu.clientHeight * 0.7) menu.scrollTop = top - menu.clientHeight / 4;
  };
  showPlace();
  menu.addEventListener("toggle", showPlace);
  menu.addEventListener("click", ({ target }) => {
    if (target.closest("a")) menu.togglePopover(false);
  });
}

/** Mark a table's holder while the table is wider than it, so that its first column can stay in view. */
function watchWidth(holder) {
  new ResizeObserver(() => holder.classList.toggle("overflows", holder.scrollWidth > holder.clientWidth + 1))
    .observe(holder);
}

/** Open a linked picture over the page. A tap on it switches between all of it and its full size. */
function setUpEnlarging(link) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const picture = Object.assign(element("img"), { src: link.href, alt: link.querySelector("img").alt });
    const close = element("button", "×");
    close.ariaLabel = link.dataset.close;
    const dialog = Object.assign(element("dialog", close, picture), { className: "enlarged" });
    dialog.addEventListener("click", ({ target, offsetX, offsetY }) => {
      if (target !== picture) return dialog.close();
      const across = offsetX / picture.clientWidth, down = offsetY / picture.clientHeight;
      dialog.classList.toggle("zoomed");
      dialog.scrollTo(across * picture.clientWidth - innerWidth / 2, down * picture.clientHeight - innerHeight / 2);
    });
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Roll a table's dice. It lists each result with the number of ways to roll it, as "2:1 3:2 …". */
function rollFor(table) {
  const results = table.dataset.rolls.split(" ").map((pair) => pair.split(":").map(Number));
  let left = Math.random() * results.reduce((sum, [, ways]) => sum + ways, 0);
  for (const [roll, ways] of results) {
    left -= ways;
    if (left < 0) return roll;
  }
  return results.at(-1)[0];
}

/** Return the cells of a table's head or body by row and column. A spanning cell is in each slot that it covers. */
function gridOf(section) {
  const rows = [...section?.rows ?? []], grid = rows.map(() => []);
  rows.forEach((row, top) => {
    let column = 0;
    for (const cell of row.cells) {
      while (grid[top][column]) column++;
      for (const slots of grid.slice(top, top + cell.rowSpan)) {
        for (let across = 0; across < cell.colSpan; across++) slots[column + across] = cell;
      }
    }
  });
  return grid;
}

/** Let a random table's button roll: once for a whole row, or else once for each column. */
function setUpRolling(holder) {
  const table = holder.querySelector("table"), answer = holder.querySelector("output");
  const rows = [...table.tBodies[0].rows], grid = gridOf(table.tBodies[0]), heads = gridOf(table.tHead).at(-1);
  const columns = [...grid[0].keys()].slice(1);  // the first has the rolls

  // Roll, mark what came up in these columns, and return it as words.
  function rollOnce(shownColumns) {
    const roll = rollFor(table), results = new Map();  // each cell once, with its words
    const hits = rows.filter(({ dataset }) => Number(dataset.low) <= roll && roll <= Number(dataset.high));
    for (const row of hits) {
      for (const column of shownColumns) {
        const cell = grid[row.sectionRowIndex][column], words = cell.innerText.trim();
        const head = columns.length > 1 && heads?.[column]?.textContent.trim();
        if (words && !results.has(cell)) results.set(cell, head ? `${head}: ${words}` : words);
        (shownColumns === columns ? row : cell).classList.add("rolled");
      }
    }
    const said = hits.length ? [...results.values()].join(" · ") : answer.dataset.gap;
    return element("span", element("b", roll), " ", said);
  }

  holder.querySelector("button").addEventListener("click", () => {
    for (const marked of table.querySelectorAll(".rolled")) marked.classList.remove("rolled");
    const rolls = "eachColumn" in table.dataset ? columns.map((column) => [column]) : [columns];
    answer.replaceChildren(...rolls.map(rollOnce));
    answer.animate({ opacity: [0, 1] }, 250);  // so that the same result twice is seen to be new
  });
}

/** Let one check on the odds page follow its box. The answers were worked out when the site was made. */
function setUpOdds(tool) {
  const answersByValue = JSON.parse(tool.dataset.odds);
  const [box, slider] = tool.querySelectorAll("input"), steps = tool.querySelectorAll(".steps button");

  function showAnswer(card, [target, success, outcomes, widths] = ["–", "–", [], []]) {
    card.querySelector(".target b")?.replaceChildren(target);
    card.querySelector(".chance b").replaceChildren(success);
    card.querySelectorAll("dd").forEach((cell, index) => cell.replaceChildren(outcomes[index] ?? "–"));
    card.querySelectorAll(".bars i").forEach((bar, index) => { bar.style.width = `${widths[index] ?? 0}%`; });
  }

  function show() {
    const answers = answersByValue[box.valueAsNumber];
    if (answers) slider.value = box.valueAsNumber;
    box.setAttribute("aria-invalid", !answers);
    tool.querySelector(".refusal").hidden = Boolean(answers);
    for (const step of steps) step.setAttribute("aria-pressed", step.value === box.value);
    tool.querySelectorAll(".answer").forEach((card, mode) => showAnswer(card, answers?.[mode]));
  }

  function takeValueOf({ target }) {
    box.value = target.value;
    show();
  }

  box.addEventListener("input", show);
  slider.addEventListener("input", takeValueOf);
  for (const step of steps) step.addEventListener("click", takeValueOf);
  // After Back the browser refills the box, with no event, and perhaps just after the page is shown.
  addEventListener("pageshow", () => { show(); setTimeout(show); });
}

setUpColours(document.getElementById("theme"));
setUpSideBar(document.getElementById("menu"));
document.querySelectorAll(".scrolls").forEach(watchWidth);
document.querySelectorAll("a.enlarges").forEach(setUpEnlarging);
document.querySelectorAll(".rollable").forEach(setUpRolling);
document.querySelectorAll("[data-odds]").forEach(setUpOdds);
