// The advice for the board, as it firms up: nothing at first, then the heuristic's, then the best.

import { adviceFor, assess } from "./advice.js";
import { draftOf, playedRows, positionName } from "./board.js";
import { searches } from "./exact.js";
import { suggest } from "./suggest.js";

// Most searches end within this time. A word that was shown sooner would often be replaced at once,
// and the player would have to be asked which of the two was played.
const WAIT_FOR_THE_BEST_MS = 1000;

export class Advisor {
  position = null;
  #name = null; // of that position
  #suggesting = null; // the AbortController of the heuristic, while that is at work
  #waiting = null; // the timer, until advice that may yet change can be shown

  /** Calls `onNews()` whenever the advice may have changed. */
  constructor(onNews) {
    this.onNews = searches.onNews = onNews;
  }

  /** Turns to the position on `board`, and returns whether that is a new one. */
  follow(board) {
    if (positionName(board) === this.#name) return false;
    this.#name = positionName(board);
    this.position = assess(playedRows(board), board.rows);
    this.#suggesting?.abort();
    clearTimeout(this.#waiting);
    this.#suggesting = this.#waiting = null;
    if (this.position.open && !this.position.onTree) this.#begin();
    return true;
  }

  /** Starts a round of requests to the search, which `runSearch` ends. */
  adviceOn(board) {
    searches.begin();
    const { guess, reply, advised } = draftOf(board);
    const shownBefore = advised?.position === this.#name ? guess : null;
    const advice = adviceFor(this.position, shownBefore);
    // A board of version 1 may have colours and no word. They were for the heuristic's.
    const needsHeuristic = !guess && reply !== null;
    const isEarly = this.#waiting !== null && advice.working && !advice.branch;
    return isEarly && !shownBefore && !needsHeuristic ? { ...advice, guess: "" } : advice;
  }

  get isSuggesting() {
    return this.#suggesting !== null;
  }

  runSearch() {
    if (this.isSuggesting) searches.dropUnwanted();
    else searches.run(); // the search starts from the heuristic's guess
  }

  async #begin() {
    this.#waiting = setTimeout(() => {
      this.#waiting = null;
      this.onNews();
    }, WAIT_FOR_THE_BEST_MS);
    this.#suggesting = new AbortController();
    const [{ position }, { signal }] = [this, this.#suggesting];
    const suggestions = await suggest(position.rows, position.candidates, signal);
    if (signal.aborted) return;
    [position.suggestions, this.#suggesting] = [suggestions, null];
    this.onNews();
  }
}
