// The words that fit some rows.

import { answerList, guessList } from "../common/words.js";
import { chancesOf, fitting } from "./game.js";

/** The answers that fit, likeliest first. If none does, the allowed words that fit. */
export function candidatesAfter(rows) {
  const answers = fitting(answerList, rows);
  return likeliestFirst(answers.length ? answers : fitting(guessList, rows));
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
