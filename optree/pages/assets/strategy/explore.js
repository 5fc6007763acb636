// The Explore view: the tree, a search through it, its distribution and its proof.

import { data } from "../common/data.js";
import { byId, counted, element, grouped, say, showFigures } from "../common/dom.js";
import { isWholeWord, listed, shown, spelled } from "../common/words.js";
import { isWon } from "./game.js";
import { playedRow, replyBadge } from "./rows.js";
import { meanDepth, pathTo, root, turnOf } from "./tree.js";

const MOST_COMPLETIONS = 8;
const folds = new Map(); // for each branch drawn so far: a function that opens it, and its line

/** A branch's line. The branches below it are drawn when it is first opened. */
function drawBranch(branch, rowBefore) {
  const { guess, candidates, next } = branch;
  const lost = () => `lost: ${candidates.slice(0, 3).map(shown).join(", ")}`;
  const line = element(
    next.size ? "summary.branch" : "div.branch",
    {},
    rowBefore ? replyBadge(rowBefore) : "",
    element("b", {}, guess ? shown(guess) : lost()),
    element("span.size", {}, grouped(candidates.length), element("span.unseen", {}, " left,")),
    element("span.depth", {}, element("span.unseen", {}, "mean "), meanDepth(branch).toFixed(2)),
  );
  const fold = next.size ? element("details", { toggle: fill }, line) : line;

  function fill() {
    if (!next.size || fold.children.length > 1) return;
    const largestFirst = [...next].sort(
      ([, a], [, b]) => b.candidates.length - a.candidates.length,
    );
    const lines = largestFirst.map(([reply, below]) => drawBranch(below, { guess, reply }));
    fold.append(element("ul", {}, ...lines));
  }

  function open() {
    fill();
    fold.open = true;
  }

  folds.set(branch, { open, line });
  return element("li", {}, fold);
}

function reveal(rows) {
  for (const line of byId("tree").querySelectorAll(".found")) line.classList.remove("found");
  let [branch, line] = [root, null];
  for (const { reply } of rows.slice(data.after.length)) {
    line = folds.get(branch).line;
    line.classList.add("found");
    folds.get(branch).open();
    branch = branch.next.get(reply);
  }
  if (!line.matches("summary")) line.tabIndex = -1;
  line.focus();
}

function verdict(word, rows) {
  if (isWon(rows)) return `${shown(word)} takes ${counted(rows.length, "guess", "guesses")}.`;
  if (turnOf.has(word)) return `The tree loses ${shown(word)}.`;
  const reason = listed.has(word) ? "does not fit the opening rows" : "is not a listed answer";
  return `${shown(word)} ${reason}, so the tree stops short of it.`;
}

function search() {
  const word = spelled(byId("search").value);
  const rows = isWholeWord(word) ? pathTo(word) : [];
  const begun = word && !rows.length ? root.candidates.filter((x) => x.startsWith(word)) : [];
  const completion = (answer) => {
    const click = () => {
      byId("search").value = answer;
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
  for (const turn of turnOf.values()) counts[turn]++;
  const worst = counts.findLastIndex((count) => count);
  const label = (turn) => (turn > data.maxGuesses ? "lost" : String(turn));
  for (let turn = data.after.length + 1; turn <= worst; turn++) {
    const bar = element("span.bar");
    bar.style.setProperty("--share", counts[turn] / Math.max(...counts));
    const cell = element("td", {}, bar, grouped(counts[turn]));
    byId("chart").append(element("tr", {}, element("th", { scope: "row" }, label(turn)), cell));
  }
  showFigures("totals", [
    ["answers", grouped(turnOf.size)],
    ["mean guesses", meanDepth(root).toFixed(4)],
    ["worst case", label(worst)],
  ]);
}

export function startExplore() {
  byId("tree").append(drawBranch(root));
  folds.get(root).open();
  byId("search").addEventListener("input", search);
  drawChart();
  byId("claim-title").textContent = data.standing;
  byId("claim").textContent = data.claim;
  showFigures("facts", data.facts);
}
