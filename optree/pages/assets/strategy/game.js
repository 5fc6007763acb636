// The game of this page: its rules and its answers' weights.

import { data } from "../common/data.js";
import { isWholeWord, shown, wordLength } from "../common/words.js";
import { rulesFor } from "./rules.js";

export const rules = rulesFor(data.rules, wordLength, shown);

const answerWeights = new Map(
  data.answers.map((word, at) => [word, data.answerWeights?.[at] ?? 1]),
);

/** The chance of each of `words`, given that the answer is one of them. */
export function chancesOf(words) {
  const weights = words.map((word) => answerWeights.get(word) ?? 0);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (total ? weight / total : 1 / words.length));
}

export const fitting = (words, rows) =>
  words.filter((word) => rows.every((row) => rules.fits(word, row)));

/** A reply's parts: a colour for each tile, or the two counts of pegs. */
export const marksOf = (reply) => reply.split(rules.separator);

export function isReply(reply) {
  const marks = marksOf(reply);
  const complete = marks.length === marksOf(rules.blank).length;
  return complete && marks.every((mark) => rules.choices.includes(mark));
}

export const isRow = (row) => isWholeWord(row.guess) && isReply(row.reply);

export const isWon = (rows) => rows.at(-1)?.reply === rules.won;

export const isOver = (rows) => isWon(rows) || rows.length >= data.maxGuesses;
