// One day's puzzle, and how far the player has climbed.

import { data } from "../common/data.js";
import { recall, remember } from "../common/store.js";
import { canStartAt, parFrom, refusal, shortestLadder, startOn } from "./graph.js";
import { recordResult } from "./streak.js";

const ATTEMPT_NAME = `ladder:${data.id}`; // the release kept one day, under this name alone

export class Attempt {
  constructor(day) {
    const isSound = ({ day: savedDay, rungs }) =>
      savedDay === day &&
      canStartAt(rungs[0]) &&
      rungs.every((word, at) => at === 0 || !refusal(word, rungs.slice(0, at)));
    const saved = recall(`${ATTEMPT_NAME}:${day}`, isSound) ?? recall(ATTEMPT_NAME, isSound);
    this.day = day;
    this.rungs = saved?.rungs ?? [startOn(day)];
    this.shortest = shortestLadder(this.rungs[0]);
    this.gaveUp = saved?.gaveUp === true;
    this.begun = saved !== null; // and so it stays, even if Undo goes back to the first word
  }

  get par() {
    return parFrom(this.rungs[0]);
  }

  get steps() {
    return this.rungs.length - 1;
  }

  get solved() {
    return this.rungs.at(-1) === data.target;
  }

  get over() {
    return this.solved || this.gaveUp;
  }

  /** Returns the reason if the move is refused. */
  climb(word) {
    const reason = refusal(word, this.rungs);
    if (!reason) this.#become({ rungs: [...this.rungs, word] });
    return reason;
  }

  undo() {
    this.#become({ rungs: this.rungs.slice(0, -1) });
  }

  giveUp() {
    this.#become({ gaveUp: true });
  }

  #become(changes) {
    const { day, rungs, gaveUp } = Object.assign(this, changes, { begun: true });
    remember(`${ATTEMPT_NAME}:${day}`, { day, rungs, gaveUp });
    if (this.over) recordResult(day, this.solved);
  }
}

/** The attempt to open on `day`: its own, unless yesterday's is under way and its own is not. */
export function attemptToOpen(day) {
  const [earlier, current] = [new Attempt(day - 1), new Attempt(day)];
  return earlier.begun && !earlier.over && !current.begun ? earlier : current;
}
