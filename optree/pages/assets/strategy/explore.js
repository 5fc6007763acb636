// The Explore view: the tree, a search through it, its distribution and its proof.

import { data } from "../common/data.js";
import { byId, counted, element, grouped, percent, say, showFigures } from "../common/dom.js";
import { isWholeWord, listed, shown, spelled, written } from "../common/words.js";
import { Fold } from "./branches.js";
import { chancesOf, isWon } from "./game.js";
import { playedRow } from "./rows.js";
import { meanDepth, pathTo, root } from "./tree.js";

const MOST_COMPLETIONS = 8;
let rootFold = null;

function reveal(rows) {
  for (const line of byId("tree").querySelectorAll(".found")) line.classList.remove("found");
  const path = [rootFold];
  for (const { reply } of rows.slice(data.after.length, -1)) {
    path.at(-1).open();
    path.push(path.at(-1).after(reply));
  }
  for (const { line } of path) line.classList.add("found");
  const last = path.at(-1);
  last.open();
  if (!last.details) last.line.tabIndex = -1;
  last.line.focus();
}

function verdict(word, rows) {
  if (isWon(rows)) return `${shown(word)} takes ${counted(rows.length, "guess", "guesses")}.`;
  if (root.turnOf.has(word)) return `This strategy loses ${shown(word)}.`;
  const reason = listed.has(word) ? "does not fit the opening rows" : "is not a listed answer";
  return `${shown(word)} ${reason}, so the strategy stops short of it.`;
}

function search() {
  const word = spelled(byId("search").value);
  const rows = isWholeWord(word) ? pathTo(word) : [];
  const begun = word && !rows.length ? root.candidates.filter((x) => x.startsWith(word)) : [];
  const completion = (answer) => {
    const click = () => {
      byId("search").value = written(answer);
      search();
      byId("reveal").focus();
    };
    return element("li", {}, element("button", { click }, shown(answer)));
  };
  byId("completions").replaceChildren(...begun.slice(0, MOST_COMPLETIONS).map(completion));
  byId("path").replaceChildren(...rows.map(playedRow));
  byId("reveal").hidden = !rows.length;
  byId("reveal").onclick = () => reveal(rows);
  const nothing = word && !begun.length ? `No answer begins with ${shown(word)}.` : "";
  say("search-status", rows.length ? verdict(word, rows) : nothing);
}

function drawChart() {
  const counts = new Array(data.maxGuesses + 2).fill(0);
  const shares = [...counts]; // by the answers' weights, as the mean is
  chancesOf(root.candidates).forEach((chance, at) => {
    const turn = root.turnOf.get(root.candidates[at]);
    counts[turn]++;
    shares[turn] += chance;
  });
  const worst = counts.findLastIndex((count) => count);
  const label = (turn) => (turn > data.maxGuesses ? "lost" : String(turn));
  for (let turn = data.after.length + 1; turn <= worst; turn++) {
    const bar = element("span.bar");
    bar.style.setProperty("--share", shares[turn] / Math.max(...shares));
    const figure = data.masses ? percent(shares[turn]) : grouped(counts[turn]);
    const cell = element("td", {}, bar, figure);
    byId("chart").append(element("tr", {}, element("th", { scope: "row" }, label(turn)), cell));
  }
  if (data.masses) say("chart-title", "The chance of a win on each guess");
  showFigures("totals", [
    ["answers", grouped(root.turnOf.size)],
    ["guesses on average", meanDepth(root).toFixed(4)],
    ["worst case", label(worst)],
  ]);
}

/** The view is drawn when it is first opened. */
export function openExplore() {
  if (rootFold) return;
  rootFold = new Fold(root);
  rootFold.open();
  byId("tree").append(rootFold.item);
  byId("search").addEventListener("input", search);
  drawChart();
  byId("claim-title").textContent = data.standing;
  byId("claim").textContent = data.claim;
  byId("full-claim").textContent = data.fullClaim;
  showFigures("facts", data.facts);
}
