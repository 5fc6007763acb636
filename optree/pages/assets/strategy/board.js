// The game that the player is copying in: the rows played, and the row being coloured.

import { data } from "../common/data.js";
import { recall, remember } from "../common/store.js";
import { isWholeWord } from "../common/words.js";
import { isReply, isRow, marksOf, rules } from "./game.js";

const BOARD_NAME = `board:${data.id}`;

const isSoundBoard = ({ played, own, reply }) =>
  played.every(isRow) &&
  played.length + data.after.length <= data.maxGuesses &&
  (own === null || isWholeWord(own)) &&
  (reply === null || isReply(reply));

export class Board {
  played = [];
  own = null; // the player's word for the next row, in place of the advice
  reply = null; // that row's reply, once it has been touched

  constructor() {
    const saved = recall(BOARD_NAME, isSoundBoard);
    if (saved) [this.played, this.own, this.reply] = [saved.played, saved.own, saved.reply];
  }

  get rows() {
    return [...data.after, ...this.played];
  }

  get isFresh() {
    return !this.played.length && this.own === null && this.reply === null;
  }

  /** The next row. Until it is touched, it repeats the greens that are already known. */
  draft(guess) {
    if (this.reply !== null || rules.pegs || !guess)
      return { guess, reply: this.reply ?? rules.blank };
    const known = (letter, at) =>
      this.rows.some((row) => row.reply[at] === "G" && [...row.guess][at] === letter);
    return { guess, reply: [...guess].map((x, at) => (known(x, at) ? "G" : "B")).join("") };
  }

  /** Sets one part of the reply in row `index`, which now holds `reply`. */
  mark(index, reply, place, mark) {
    const changed = marksOf(reply).with(place, mark).join(rules.separator);
    if (index === this.rows.length) this.#become({ reply: changed });
    else {
      const at = index - data.after.length;
      this.#become({ played: this.played.with(at, { ...this.played[at], reply: changed }) });
    }
  }

  choose(own) {
    this.#become({ own, reply: null });
  }

  play(row) {
    this.#become({ played: [...this.played, row], own: null, reply: null });
  }

  /** Reopens the last row, colours and all. */
  undo() {
    const { guess = null, reply = null } = this.played.at(-1) ?? {};
    this.#become({ played: this.played.slice(0, -1), own: guess, reply });
  }

  reset() {
    this.#become({ played: [], own: null, reply: null });
  }

  #become(changes) {
    Object.assign(this, changes);
    remember(BOARD_NAME, this);
  }
}
