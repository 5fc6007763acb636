// The rows to doubt when no listed answer fits, and how each might be corrected.

import { data } from "../common/data.js";
import { answerList, guessList, listed } from "../common/words.js";
import { candidatesAfter } from "./candidates.js";
import { chancesOf, fitting, isWon, marksOf, rules } from "./game.js";

// The same rough odds as in optree/play/mistypes.py, so that both put the same row first.
const LISTED_ANSWER_ODDS = 50;
const WRONG_MARK_ODDS = 1 / 20;
const LEAST_LIKELY = 1 / 100; // of the likeliest explanation, for another to be offered

const answerChances = new Map(chancesOf(answerList).map((chance, at) => [answerList[at], chance]));

const isCorrectable = ({ index }) => index >= data.after.length;

const oddsAmongAll = (word, wrongMarks) =>
  WRONG_MARK_ODDS ** wrongMarks * (listed.has(word) ? LISTED_ANSWER_ODDS : 1);

/**
 * The rows to doubt when nothing fits, likeliest first, each as `{ index, word, reply }`. With that
 * `reply` in row `index`, the row would fit `word`.
 */
export function likelySlips(rows) {
  const slips = isWon(rows)
    ? rowsAgainst(rows.at(-1).guess, rows)
    : singleSlips(rows, guessList, oddsAmongAll);
  return slips.filter(isCorrectable);
}

const rowsAgainst = (word, rows) =>
  rows
    .map(({ guess }, index) => ({ index, word, reply: rules.reply(guess, word) }))
    .filter(({ index, reply }) => reply !== rows[index].reply);

/** Whether the last row ruled out the last listed answer. Whoever plays on has checked the rows. */
export const hasJustLeftTheList = (rows) => fitting(answerList, rows.slice(0, -1)).length > 0;

/** The same as `likelySlips`, for rows that would fit a listed answer with one mark changed. */
export function slipsOfOneMark(rows) {
  const odds = (word, wrongMarks) => (wrongMarks === 1 ? answerChances.get(word) : 0);
  return singleSlips(rows, answerList, odds).filter(isCorrectable);
}

/**
 * The rows that would fit a listed answer with another word that they have shown, each as
 * `{ index, word, guess }`. The player may have played that `guess` and missed the change.
 */
export function wordSlips(rows, boardRows) {
  return rows.flatMap(({ reply }, index) =>
    (boardRows[index - data.after.length]?.earlier ?? [])
      .map(({ guess }) => {
        const [word] = candidatesAfter(rows.with(index, { guess, reply }));
        return { index, word, guess };
      })
      .filter(({ word }) => listed.has(word)),
  );
}

/** The rows that could each be the only wrong one, if the answer is among `words`. */
function singleSlips(rows, words, oddsOf) {
  const slips = rows.map((_, index) => ({ index, wordOdds: 0, odds: 0 }));
  for (const word of words) {
    const index = rows.findIndex((row) => !rules.fits(word, row));
    if (rows.some((row, at) => row.guess === word || (at > index && !rules.fits(word, row))))
      continue;
    const [reply, given] = [rules.reply(rows[index].guess, word), marksOf(rows[index].reply)];
    const wordOdds = oddsOf(word, marksOf(reply).filter((mark, at) => mark !== given[at]).length);
    slips[index].odds += wordOdds;
    if (wordOdds > slips[index].wordOdds) Object.assign(slips[index], { word, reply, wordOdds });
  }
  const least = LEAST_LIKELY * Math.max(...slips.map((slip) => slip.wordOdds));
  return slips
    .filter((slip) => slip.wordOdds > least)
    .sort((a, b) => b.odds - a.odds || b.index - a.index);
}
