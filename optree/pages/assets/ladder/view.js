// Drawing an attempt, and its text for sharing.

import { data } from "../common/data.js";
import { byId, counted, showFigures } from "../common/dom.js";
import { padded, revealRow, squares, tile, tileRow } from "../common/tiles.js";
import { shown } from "../common/words.js";
import { isoDate, longDate, today } from "./calendar.js";
import { streakOn } from "./streak.js";

/** Where others can play: the address that the page was given, or else the one that it came from. */
export const shareLink =
  data.link ?? (location.protocol.startsWith("http") ? location.origin + location.pathname : null);

/** Green where a letter is already the target's. */
const coloursOf = (word) => [...word].map((x, at) => (x === [...data.target][at] ? "G" : null));

function drawRungs(words) {
  return words.map((word, step) => {
    const [colours, before] = [coloursOf(word), [...(words[step - 1] ?? word)]];
    const tiles = [...word].map((letter, at) => {
      const drawn = tile(padded(word)[at], colours[at]);
      drawn.classList.toggle("changed", letter !== before[at]);
      return drawn;
    });
    return tileRow(tiles, `${step ? `Step ${step}` : "Start"}: ${shown(word)}`);
  });
}

function plainRow(word, label, kind) {
  const tiles = padded(word).map((letter) => tile(letter));
  const row = tileRow(tiles, `${label}: ${shown(word)}`);
  row.classList.add(kind);
  return row;
}

export function outcomeOf({ solved, steps, par }) {
  if (!solved) return `You gave up. It can be done in ${counted(par, "step")}.`;
  const margin = steps <= par ? "You made par!" : `That is ${steps - par} over par.`;
  return `Solved in ${counted(steps, "step")}. ${margin}`;
}

/** It names no word of the ladder, so it spoils nothing. */
function shareText({ day, solved, steps, par, rungs }) {
  const result = solved ? counted(steps, "step") : "gave up";
  const grid = rungs.map((word) => squares(coloursOf(word)));
  const link = shareLink && byId("with-link").checked ? [shareLink] : [];
  return [`${document.title} ${isoDate(day)}: ${result}, par ${par}`, ...grid, ...link].join("\n");
}

export function drawAttempt(attempt, typed) {
  const { day, rungs, over, steps, par } = attempt;
  const streak = streakOn(day);
  byId("date").textContent = longDate(day);
  showFigures("score", [
    [steps === 1 ? "step" : "steps", steps],
    ["par", par],
    ["streak", streak.length],
    ["best streak", streak.best],
  ]);
  const ahead = [plainRow(typed, "Typed", "typing"), plainRow(data.target, "Target", "target")];
  byId("rungs").replaceChildren(...drawRungs(rungs), ...(over ? [] : ahead));
  byId("entry").hidden = byId("keys").hidden = over;
  byId("undo").disabled = !steps;
  byId("ending").hidden = !over;
  byId("newer").hidden = day === today();
  byId("tomorrow").hidden = day !== today();
  byId("stage").classList.toggle("ended", over);
  if (!over) return revealRow(byId("rungs").lastChild);
  // From a start that only an older page offered, par may need a word that is not to be shown.
  byId("solution").hidden = (attempt.solved && steps <= par) || attempt.shortest.length !== par + 1;
  byId("shortest").replaceChildren(...drawRungs(attempt.shortest));
  byId("share-text").value = shareText(attempt);
  byId("share-text").rows = rungs.length + 3;
}
