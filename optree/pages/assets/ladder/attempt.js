// One day's puzzle, and how far the player has climbed.

import { data } from "../common/data.js";
import { recall, remember } from "../common/store.js";
import { refusal, shortestLadder } from "./graph.js";
import { recordResult } from "./streak.js";

const ATTEMPT_NAME = `ladder:${data.id}`;

export class Attempt {
  constructor(day) {
    const start = data.starts.at(day % data.starts.length);
    const isSound = ({ day: savedDay, rungs }) =>
      savedDay === day &&
      rungs[0] === start &&
      rungs.every((word, at) => at === 0 || !refusal(word, rungs.slice(0, at)));
    const saved = recall(ATTEMPT_NAME, isSound);
    this.day = day;
    this.shortest = shortestLadder(start);
    this.rungs = saved?.rungs ?? [start];
    this.gaveUp = saved?.gaveUp === true;
  }

  get par() {
    return this.shortest.length - 1;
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
    const { day, rungs, gaveUp } = Object.assign(this, changes);
    remember(ATTEMPT_NAME, { day, rungs, gaveUp });
    if (this.over) recordResult(day, this.solved);
  }
}
