// Which moves are legal, and the shortest way to the target.

import { data } from "../common/data.js";
import { allowed, isWholeWord, listed, shown, wordLength } from "../common/words.js";

/** What stands before and after each letter of `word`. Neighbours share a gap. */
function gapsOf(word) {
  const letters = [...word];
  return letters.map((_, at) => letters.with(at, "\n").join(""));
}

const families = new Map();
for (const word of data.guesses) {
  for (const gap of gapsOf(word)) {
    if (!families.has(gap)) families.set(gap, []);
    families.get(gap).push(word);
  }
}

const neighboursOf = (word) => gapsOf(word).flatMap((gap) => families.get(gap));

/** A shortest ladder from `start` to the target, by breadth-first search. It prefers answers. */
export function shortestLadder(start) {
  const steps = new Map([[data.target, 0]]);
  for (const [word, count] of steps) {
    if (word === start) break;
    for (const other of neighboursOf(word)) if (!steps.has(other)) steps.set(other, count + 1);
  }
  const ladder = [start];
  for (let left = steps.get(start) - 1; left >= 0; left--) {
    const nearer = neighboursOf(ladder.at(-1)).filter((word) => steps.get(word) === left);
    ladder.push(nearer.find((word) => listed.has(word)) ?? nearer[0]);
  }
  return ladder;
}

/** Why `word` may not be the next rung after `rungs`, or null. */
export function refusal(word, rungs) {
  if (!isWholeWord(word)) return `A word has ${wordLength} letters.`;
  const last = rungs.at(-1);
  const changed = [...word].filter((letter, at) => letter !== [...last][at]).length;
  if (changed === 0) return `Change one letter of ${shown(last)}.`;
  if (changed > 1) return `${shown(word)} changes ${changed} letters of ${shown(last)}, not one.`;
  if (!allowed.has(word)) return `${shown(word)} is not in the word list.`;
  return rungs.includes(word) ? `You have been at ${shown(word)}. Undo to go back.` : null;
}
