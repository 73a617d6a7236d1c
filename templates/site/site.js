// sheetgen site 2 (keep this line: it says that the file suits site.html and site.css)
"use strict";

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

// Light and dark. Storage may be refused, and then the choice lasts for this page.
const root = document.documentElement;
document.getElementById("theme").addEventListener("click", () => {
  const now = root.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = now === "dark" ? "light" : "dark";
  try { localStorage.setItem("theme", root.dataset.theme); } catch {}
});
addEventListener("pageshow", () => {  // Back may bring a page from before the choice
  try { root.dataset.theme = localStorage.getItem("theme") || ""; } catch {}
});

// The side bar, which on a phone is a drawer.
const menu = document.getElementById("menu");
function showPlaceInMenu() {
  const below = menu.querySelector("[aria-current]")?.offsetTop;
  if (below > menu.clientHeight * 0.7) menu.scrollTop = below - menu.clientHeight / 4;
}
showPlaceInMenu();
menu.addEventListener("toggle", showPlaceInMenu);
menu.addEventListener("click", ({ target }) => { if (target.closest("a")) menu.togglePopover(false); });

// Random tables. Each lists its results with the number of ways to roll them.
for (const holder of document.querySelectorAll(".rollable")) {
  const table = holder.querySelector("table"), answer = holder.querySelector("output");
  const rows = [...table.querySelectorAll(":scope > tbody > tr")];
  const results = table.dataset.rolls.split(" ").map((pair) => pair.split(":").map(Number));
  const heads = [...table.tHead.rows[table.tHead.rows.length - 1].cells].slice(1);
  holder.querySelector("button").addEventListener("click", () => {
    let left = Math.random() * results.reduce((sum, [, ways]) => sum + ways, 0);
    const [roll] = results.find(([, ways]) => (left -= ways) < 0) ?? results.at(-1);
    const hits = rows.filter(({ dataset }) => Number(dataset.low) <= roll && roll <= Number(dataset.high));
    for (const row of rows) row.classList.toggle("rolled", hits.includes(row));
    const words = hits.flatMap((row) => {
      const cells = [...row.cells].slice(1), isLabelled = cells.length > 1 && cells.length === heads.length;
      const label = (column) => isLabelled && heads[column].innerText.trim() ? `${heads[column].textContent}: ` : "";
      return cells.map((cell, column) => cell.innerText.trim() && label(column) + cell.innerText.trim()).filter(Boolean);
    });
    answer.replaceChildren(element("b", roll), " ", hits.length ? words.join(" · ") : answer.dataset.gap);
    answer.animate({ opacity: [0, 1] }, 250);  // so that the same result twice is seen to be new
  });
}

// Odds. They were worked out when the site was made; this only looks them up.
for (const tool of document.querySelectorAll("[data-odds]")) {
  const odds = JSON.parse(tool.dataset.odds);
  const [box, slider] = tool.querySelectorAll("input");
  const show = () => {
    const answers = odds[box.valueAsNumber];
    if (answers) slider.value = box.valueAsNumber;
    box.setAttribute("aria-invalid", !answers);
    tool.querySelector(".refusal").hidden = Boolean(answers);
    for (const step of tool.querySelectorAll(".steps button")) step.setAttribute("aria-pressed", step.value === box.value);
    tool.querySelectorAll(".answer").forEach((card, mode) => {
      const [target, success, outcomes, widths] = answers?.[mode] ?? ["–", "–", [], []];
      card.querySelector(".target b")?.replaceChildren(target);
      card.querySelector(".chance b").replaceChildren(success);
      card.querySelectorAll("dd").forEach((cell, n) => cell.replaceChildren(outcomes[n] ?? "–"));
      card.querySelectorAll(".bars i").forEach((bar, n) => { bar.style.width = `${widths[n] ?? 0}%`; });
    });
  };
  const take = ({ target }) => { box.value = target.value; show(); };
  box.addEventListener("input", show);
  slider.addEventListener("input", take);
  for (const step of tool.querySelectorAll(".steps button")) step.addEventListener("click", take);
  // After Back the browser refills the box, with no event, and perhaps just after the page is shown.
  addEventListener("pageshow", () => { show(); setTimeout(show); });
}
