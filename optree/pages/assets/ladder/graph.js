// Where a ladder starts, which moves are legal, and the shortest way to the target.

import { data } from "../common/data.js";
import { allowed, isWholeWord, noun, shown, tileNoun, WRONG_LENGTH } from "../common/words.js";

const nextRungs = new Map(data.nextRungs);
const standIns = new Map(data.standIns);

export function startOn(day) {
  const listedStart = data.starts.at(day % data.starts.length);
  return standIns.get(listedStart) ?? listedStart;
}

/** A page that avoided fewer words may have saved another start for a day than this one offers. */
export const canStartAt = (word) => data.starts.includes(word);

export const parFrom = (start) => data.pars[data.starts.indexOf(start)];

export function shortestLadder(start) {
  const ladder = [start];
  while (nextRungs.has(ladder.at(-1))) ladder.push(nextRungs.get(ladder.at(-1)));
  return ladder;
}

/** Why `word` may not be the next rung after `rungs`, or null. */
export function refusal(word, rungs) {
  if (!isWholeWord(word)) return WRONG_LENGTH;
  const last = rungs.at(-1);
  const changed = [...word].filter((letter, at) => letter !== [...last][at]).length;
  if (changed === 0) return `Change one ${tileNoun} of ${shown(last)}.`;
  if (changed > 1)
    return `${shown(word)} changes ${changed} ${tileNoun}s of ${shown(last)}, not one.`;
  if (!allowed.has(word)) return `${shown(word)} is not in the ${noun} list.`;
  return rungs.includes(word) ? `You have been at ${shown(word)}. Undo to go back.` : null;
}
