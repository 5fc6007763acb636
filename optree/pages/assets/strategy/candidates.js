// The words that fit some rows, and the row to doubt when none does.

import { data } from "../common/data.js";
import { listed } from "../common/words.js";
import { chancesOf, fitting, rules } from "./game.js";

// The same rough odds as in optree/play/mistypes.py, so that both point at the same row.
const LISTED_ANSWER_ODDS = 50;
const WRONG_MARK_ODDS = 1 / 20;

/** The answers that fit, likeliest first. If none does, the allowed words that fit. */
export function candidatesAfter(rows) {
  const answers = fitting(data.answers, rows);
  return likeliestFirst(answers.length ? answers : fitting(data.guesses, rows));
}

/** By weight, then by how common a word's letters are among `words`, overall and in each place. */
function likeliestFirst(words) {
  const traits = words.map((word) => [...new Set(word), ...[...word].map((x, at) => x + at)]);
  const counts = new Map();
  for (const list of traits) {
    for (const trait of list) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  }
  const commonness = traits.map((list) => list.reduce((sum, trait) => sum + counts.get(trait), 0));
  const chances = chancesOf(words);
  return [...words.keys()]
    .sort((a, b) => chances[b] - chances[a] || commonness[b] - commonness[a])
    .map((at) => words[at]);
}

/**
 * The likeliest slip in rows that no word fits: `{ index, word }`, where `word` fits every row but
 * that one. It is null if no one row can be to blame.
 */
export function likeliestSlip(rows) {
  const slips = rows.map((_, index) => ({ index, word: null, wordOdds: 0, odds: 0 }));
  for (const word of data.guesses) {
    const index = rows.findIndex((row) => !rules.fits(word, row));
    if (rows.some((row, at) => row.guess === word || (at > index && !rules.fits(word, row))))
      continue;
    const { guess, reply } = rows[index];
    const wrong = [...rules.reply(guess, word)].filter((mark, at) => mark !== reply[at]).length;
    const wordOdds = WRONG_MARK_ODDS ** wrong * (listed.has(word) ? LISTED_ANSWER_ODDS : 1);
    slips[index].odds += wordOdds;
    if (wordOdds > slips[index].wordOdds) Object.assign(slips[index], { word, wordOdds });
  }
  const likeliest = slips.reduce((best, slip) => (slip.odds >= best.odds ? slip : best));
  return likeliest.word === null ? null : likeliest;
}
