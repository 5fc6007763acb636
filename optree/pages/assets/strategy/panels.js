// What stands around the board: the figures, the words to pick from, and likely corrections.

import { byId, element, fill, grouped, say, showFigures } from "../common/dom.js";
import { noun, shown } from "../common/words.js";
import { replyBadge } from "./rows.js";
import { meanDepth } from "./tree.js";

const WORDS_AT_FIRST = 30;
const WORDS_AT_A_TIME = 500;

/** `play` is the advice for the next row, or the verdict on the player's own word. */
export function showStanding({ rows, candidates, unlisted, open, slips }, play) {
  const left = `${unlisted ? noun : "answer"}${candidates.length === 1 ? "" : "s"} left`;
  const toGo = play.branch ? (meanDepth(play.branch) - rows.length).toFixed(2) : "–";
  showFigures("standing", [
    [left, grouped(candidates.length)],
    ["to go on average", toGo],
  ]);
  const source = byId("source");
  source.textContent = play.label ?? "";
  source.hidden = !open || slips.length > 0;
  source.classList.toggle("proven", Boolean(play.proven));
  source.classList.toggle("working", Boolean(play.working));
}

/** A button that the Play view takes as the choice of `word`. */
function wordButton(word, open, ...notes) {
  const attributes = { "data-word": word, disabled: open ? null : "" };
  return element("li", {}, element("button", attributes, shown(word), ...notes));
}

export function showCandidates(position, count = WORDS_AT_FIRST) {
  const { candidates, open, won, stuck } = position;
  fill(
    "candidates",
    candidates.slice(0, count).map((word) => wordButton(word, open)),
  );
  byId("candidates-card").hidden = won || stuck;
  byId("more").hidden = count >= candidates.length;
  byId("more").onclick = () => showCandidates(position, count + WORDS_AT_A_TIME);
}

/** The best guess, once it is known, and the heuristic's favourites. */
export function showSuggestions({ suggestions }, advice, play) {
  const suggestion = ({ guess, bits, chance }) => {
    const wins = chance
      ? `${chance < 0.01 ? "under 1" : Math.round(100 * chance)}% to win now`
      : "";
    const entropy = element("span.bits", {}, ` ${bits.toFixed(2)} bits`);
    return wordButton(guess, true, " ", element("span.soft", {}, wins, entropy));
  };
  const offered = advice.branch && play !== advice;
  fill(
    "advised",
    offered ? [wordButton(advice.guess, true, " ", element("span.soft", {}, advice.label))] : [],
  );
  fill("suggestions", (suggestions ?? []).map(suggestion));
  byId("advised").hidden = !offered;
  byId("suggestions-card").hidden = !suggestions;
}

export function showSlips({ rows, slips }) {
  const correction = ({ index, word, reply, guess }) => {
    const attributes = { "data-index": index, "data-reply": reply, "data-word": guess };
    const change = guess ? shown(guess) : replyBadge({ guess: rows[index].guess, reply });
    const why = element("span.soft", {}, ` Row ${index + 1}, for ${shown(word)}`);
    return element("li", {}, element("button", attributes, change, why));
  };
  fill("slips", slips.map(correction));
  byId("slips-card").hidden = !slips.length;
}

/** Asks which word was played, if the `draft`, which is row `index`, has shown more than one. */
export function showEarlier(draft, index) {
  const choices = draft?.guess && draft.earlier.length ? [...draft.earlier, draft] : [];
  const choice = ({ guess }) => wordButton(guess, true);
  fill("earlier", choices.map(choice));
  say("earlier-title", choices.length ? `Which did you play in row ${index + 1}?` : "");
  byId("earlier-card").hidden = !choices.length;
}
