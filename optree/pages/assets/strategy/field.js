// The field in which the player types a word: for the next row, or to correct an earlier one.

import { byId } from "../common/dom.js";
import { isWholeWord, noun, spelled, written } from "../common/words.js";

export class WordField {
  #input = byId("own");
  index = null; // of the earlier row that is being corrected

  constructor() {
    this.clear();
  }

  get word() {
    return spelled(this.#input.value);
  }

  /** Whether something is typed that cannot be a guess. */
  get isUnfinished() {
    return this.word !== "" && !isWholeWord(this.word);
  }

  /** Starts on the word of row `index`, or with null on the next row. */
  open(index, word) {
    this.#become(index, written(word));
    this.#input.disabled = false;
    this.#input.focus();
    this.#input.select();
  }

  clear() {
    this.#become(null, "");
  }

  #become(index, value) {
    const label = index === null ? `Or type your own ${noun}` : `The ${noun} in row ${index + 1}`;
    this.index = index;
    Object.assign(this.#input, { value, placeholder: label, ariaLabel: label });
    byId("use").hidden = index !== null;
    byId("cancel").hidden = index === null;
  }
}
