// What is known about a position, what to guess there, and how to say so.

import { data } from "../common/data.js";
import { counted, joined } from "../common/dom.js";
import { allowed, listed, noun, shown } from "../common/words.js";
import { candidatesAfter } from "./candidates.js";
import { bestStrategy, isTreeBest, prepareFor, strategyWith } from "./exact.js";
import { fitting, isOver, isWon, rules } from "./game.js";
import { hasJustLeftTheList, likelySlips, slipsOfOneMark, wordSlips } from "./slips.js";
import { branchAt, lossesOf } from "./tree.js";

const MOST_FOR_A_CHECK = 500; // candidates: with more, to check a guess takes longer than to play it

// How certain advice is. On the board, it gives way only to advice that is more so.
const [ROUGH, SAFE, FINAL] = [0, 1, 2];

/**
 * Everything about `rows` but the suggestions, which take longer and are filled in later.
 * `boardRows` have the other words that each row has shown.
 */
export function assess(rows, boardRows) {
  const candidates = isWon(rows) ? fitting([rows.at(-1).guess], rows) : candidatesAfter(rows);
  const stuck = !candidates.length;
  const open = !stuck && !isOver(rows);
  const unlisted = !stuck && !listed.has(candidates[0]);
  const isDoubtful = stuck || (open && unlisted && hasJustLeftTheList(rows));
  const slips = isDoubtful ? (stuck ? likelySlips(rows) : slipsOfOneMark(rows)) : [];
  return {
    rows,
    candidates,
    stuck,
    won: !stuck && isWon(rows),
    open,
    ended: !open && !stuck,
    unlisted,
    slips: isDoubtful ? [...wordSlips(rows, boardRows), ...slips] : [],
    onTree: branchAt(rows),
    suggestions: null,
  };
}

/**
 * The `guess` to play, with its `label`, and the `branch` that it opens if that is known. It may be
 * `proven` best, or the search may still be `working`. If it is `cornered`, every strategy has an
 * outcome that the weights forbid. If it is `doomed`, every strategy can lose.
 * A word that was `shownBefore` remains the advice unless another is better.
 */
export function adviceFor(position, shownBefore) {
  const { rows, onTree, open, suggestions } = position;
  if (!open) return { guess: "" };
  if (onTree) {
    const label = isTreeBest(rows) ? "Best possible" : data.standing;
    return { guess: onTree.guess, branch: onTree, label, proven: data.optimal, certainty: FINAL };
  }
  const heuristic = shownBefore ?? suggestions?.[0].guess;
  const own = bestStrategy(position, "own", heuristic);
  const cornered = own.state === "solved" && !own.branch;
  const { state, branch, guess } = cornered
    ? bestStrategy(position, "fewestLosses", heuristic)
    : own;
  if (!branch) {
    const working = state === "working";
    const certainty = guess ? SAFE : ROUGH;
    return { guess: guess ?? heuristic ?? "", label: "Heuristic", working, cornered, certainty };
  }
  const anyWin = lossesOf(branch) > 0 && bestStrategy(position, "anyWin");
  return {
    guess: branch.guess,
    branch,
    label: "Best possible",
    proven: true,
    certainty: FINAL,
    working: anyWin.state === "working",
    cornered,
    doomed: anyWin.state === "solved" && !anyWin.branch,
  };
}

/** The same for a `guess` that overrules `advice`. It is `risky` if only the advice is safe. */
export function verdictOn(guess, position, advice) {
  const verdict = { guess, label: "Your choice" };
  if (position.candidates.length > MOST_FOR_A_CHECK) {
    prepareFor(position, guess);
    return verdict;
  }
  if (advice.cornered) return verdict;
  const { state, branch } = strategyWith(position, guess);
  const canLose = state === "solved" && (!branch || lossesOf(branch) > 0);
  const risky = canLose && Boolean(advice.branch) && lossesOf(advice.branch) === 0;
  return { ...verdict, branch, risky, working: advice.working || state === "working" };
}

const rowNumbers = (slips) => [...new Set(slips.map((slip) => slip.index + 1))];

function doubts({ rows, slips }) {
  const numbers = rowNumbers(slips);
  if (isWon(rows)) {
    const which = numbers.length ? `row ${joined(numbers, "conjunction")}` : "the opening rows";
    return `${shown(rows.at(-1).guess)} does not fit ${which}. Correct that, or Undo.`;
  }
  if (!slips.length) return `No ${noun} fits. More than one row is wrong, or it is on no list.`;
  return `No ${noun} fits. Check row ${joined(numbers, "disjunction")}: tap a tile, or ✎, to correct it.`;
}

/** A real answer may well be off the list, so this asks about the rows and does not blame them. */
function question({ slips }, guess) {
  const which = joined(
    rowNumbers(slips).sort((a, b) => a - b),
    "conjunction",
  );
  const rows = rowNumbers(slips).length > 1 ? `Are rows ${which}` : `Is row ${which}`;
  const then = guess ? `play ${shown(guess)}` : `other ${noun}s fit`;
  return `No listed answer fits. ${rows} right? If so, ${then}.`;
}

/** The real game may differ from these lists and this mode, so a doubtful word gets only a note. */
function caveat(guess, rows) {
  const reason = rules.objection(guess, rows, data.mode);
  if (reason) return `In ${data.mode} mode ${reason}.`;
  return allowed.has(guess) ? "" : `${shown(guess)} is not on the list of allowed guesses.`;
}

function recommendation({ guess, branch, working, cornered, doomed }) {
  if (!guess) return "Looking for a good guess…";
  const word = shown(guess);
  if (!branch && cornered) return `No guess is safe. Try ${word}.`;
  if (!branch)
    return `Try ${word}${working ? ", or wait for the best guess" : ". It may not be safe"}.`;
  const losses = `${lossesOf(branch)} of the ${branch.candidates.length}`;
  if (doomed) return `No guess is safe. Play ${word}, which can miss ${losses}.`;
  if (lossesOf(branch)) return `Play ${word}. It can miss ${losses}.`;
  return cornered
    ? `No guess is sure to meet the goal, but ${word} wins in time.`
    : `Play ${word}.`;
}

function comparison({ guess, risky }, advice, rows) {
  const better = shown(advice.guess);
  const note =
    caveat(guess, rows) ||
    (risky && `It is not safe, but ${better} always wins.`) ||
    (advice.doomed && "No guess is safe.") ||
    (advice.proven ? `The advice is ${better}.` : "");
  return `You play ${shown(guess)}. ${note}`;
}

/** A sentence or two on where the game stands. `play` is the advice, or the verdict on a choice. */
export function summary(position, advice, play) {
  const { rows, won, stuck, open, unlisted } = position;
  if (won) return `Solved in ${counted(rows.length, "guess", "guesses")}.`;
  if (stuck) return doubts(position);
  if (!open) return "No guesses are left.";
  if (position.slips.length) return question(position, play.guess);
  const fallback = unlisted ? `No listed answer fits, but other ${noun}s do. ` : "";
  return fallback + (play === advice ? recommendation(advice) : comparison(play, advice, rows));
}
