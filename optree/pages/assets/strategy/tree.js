// The tree, with the candidates of every branch and the guess that wins each.

import { data } from "../common/data.js";
import { chancesOf, fitting, rules } from "./game.js";

/** The guess on which each candidate is won. A loss counts as one more than the last guess. */
export const turnOf = new Map();

/** A branch that has run out has a null guess: its candidates are lost. */
function grow(node, candidates, turn) {
  const guess = node && turn <= data.maxGuesses ? node.guess : null;
  const groups = new Map();
  for (const word of candidates) {
    if (guess === null || word === guess) {
      turnOf.set(word, guess === null ? data.maxGuesses + 1 : turn);
      continue;
    }
    const reply = rules.reply(guess, word);
    if (!groups.has(reply)) groups.set(reply, []);
    groups.get(reply).push(word);
  }
  const next = new Map();
  for (const [reply, group] of groups) next.set(reply, grow(node.next?.[reply], group, turn + 1));
  return { guess, candidates, next };
}

export const root = grow(data.tree, fitting(data.answers, data.after), data.after.length + 1);

/** The mean number of guesses, from the first, that the candidates of `branch` take. */
export function meanDepth({ candidates }) {
  const chances = chancesOf(candidates);
  return candidates.reduce((sum, word, at) => sum + chances[at] * turnOf.get(word), 0);
}

/** The branch that `rows` lead to, or null if they have left the tree. */
export function branchAt(rows) {
  let branch = root;
  for (const { guess, reply } of rows.slice(data.after.length)) {
    branch = branch?.guess === guess ? branch.next.get(reply) : null;
  }
  return branch?.guess ? branch : null;
}

/** The rows that the tree plays against any word, until it wins or runs out. */
export function pathTo(word) {
  const rows = [...data.after];
  for (let branch = root; branch?.guess; branch = branch.next.get(rows.at(-1).reply)) {
    rows.push({ guess: branch.guess, reply: rules.reply(branch.guess, word) });
  }
  return rows;
}
