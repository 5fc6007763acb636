// What is known about a position, and the panels that show it.

import { data } from "../common/data.js";
import { byId, counted, element, grouped, showFigures } from "../common/dom.js";
import { listed, shown } from "../common/words.js";
import { candidatesAfter, likeliestSlip } from "./candidates.js";
import { fitting, isOver, isWon, rules } from "./game.js";
import { branchAt, meanDepth } from "./tree.js";

const WORDS_AT_FIRST = 30;
const WORDS_AT_A_TIME = 500;

/** Everything about `rows` but the suggestions, which take longer and are filled in later. */
export function assess(rows) {
  const won = isWon(rows);
  const candidates = won ? fitting([rows.at(-1).guess], rows) : candidatesAfter(rows);
  const stuck = !won && !candidates.length;
  return {
    rows,
    won,
    candidates,
    stuck,
    open: !stuck && !isOver(rows),
    unlisted: candidates.length > 0 && !listed.has(candidates[0]),
    slip: stuck ? likeliestSlip(rows) : null,
    branch: branchAt(rows),
    suggestions: null,
  };
}

export const advisedGuess = ({ branch, suggestions }) =>
  branch?.guess ?? suggestions?.[0].guess ?? "";

/** One or two sentences on where the game stands, for a player who is about to guess `guess`. */
export function summary(position, guess) {
  const { rows, slip, unlisted } = position;
  if (position.won) return `Solved in ${counted(rows.length, "guess", "guesses")}.`;
  if (slip) {
    const others = rows.length > 1 ? `: ${shown(slip.word)} fits the others` : "";
    return `No word fits. Check row ${slip.index + 1}${others}. Tap the row to correct it.`;
  }
  if (position.stuck) return "No word fits. More than one row is wrong, or the word is on no list.";
  if (!position.open) return "No guesses are left.";
  const fallback = unlisted ? "No listed answer fits, but other allowed words do. " : "";
  if (!guess) return `${fallback}Looking for a good guess…`;
  if (guess !== advisedGuess(position)) return `${fallback}You play ${shown(guess)}.`;
  if (!position.branch) return `${fallback || "Off the tree. "}Try ${shown(guess)}.`;
  return `Play ${shown(guess)}, then tap its ${rules.pegs ? "counts" : "tiles"}.`;
}

export function showStanding(position, guess) {
  const { rows, candidates, branch, open } = position;
  const onTree = open && branch?.guess === guess;
  const noun = position.unlisted ? "word" : "answer";
  showFigures("standing", [
    [`${noun}${candidates.length === 1 ? "" : "s"} left`, grouped(candidates.length)],
    ["expected guesses to go", onTree ? (meanDepth(branch) - rows.length).toFixed(2) : "–"],
  ]);
  const own = guess && guess !== advisedGuess(position);
  byId("source").textContent = onTree ? data.standing : own ? "Your choice" : "Heuristic";
  byId("source").hidden = !open;
  byId("source").classList.toggle("proven", onTree && data.optimal);
}

/** Lists the suggestions and the candidates. A tap on either calls `choose(word)`. */
export function showWords(position, choose) {
  const { candidates, suggestions, open } = position;
  const option = (word, ...notes) => {
    const attributes = { disabled: open ? null : "", click: () => choose(word) };
    return element("li", {}, element("button", attributes, shown(word), ...notes));
  };
  const suggestion = ({ guess, bits, chance }) => {
    const wins = chance ? `, ${chance < 0.01 ? "under 1" : Math.round(100 * chance)}% to win` : "";
    return option(guess, " ", element("span.soft", {}, `${bits.toFixed(2)} bits${wins}`));
  };

  function showCandidates(count) {
    byId("candidates").replaceChildren(...candidates.slice(0, count).map((word) => option(word)));
    byId("more").hidden = count >= candidates.length;
    byId("more").onclick = () => showCandidates(count + WORDS_AT_A_TIME);
  }

  byId("suggestions-card").hidden = !suggestions;
  byId("suggestions").replaceChildren(...(suggestions ?? []).map(suggestion));
  byId("candidates-card").hidden = position.won || position.stuck;
  showCandidates(WORDS_AT_FIRST);
}
