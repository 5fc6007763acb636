// The daily ladder: what each key and button does.

import { offerCopy } from "../common/copy.js";
import { data } from "../common/data.js";
import { byId, counted, say } from "../common/dom.js";
import { Keypad } from "../common/keypad.js";
import { onStored } from "../common/store.js";
import { startTheme } from "../common/theme.js";
import { noun, shown, tileNoun } from "../common/words.js";
import { Attempt, attemptToOpen } from "./attempt.js";
import { today } from "./calendar.js";
import { celebrate } from "./confetti.js";
import { streakOn } from "./streak.js";
import { drawAttempt, outcomeOf, shareLink } from "./view.js";

const CLOCK_CHECK_MS = 30_000;
const keypad = new Keypad(byId("keys"), { onType: () => show(), onEnter: climb });
let attempt;

function goal() {
  const turn = `Turn ${shown(attempt.rungs.at(-1))} into ${shown(data.target)}`;
  const par = attempt.steps ? "" : ` Par, the fewest possible, is ${counted(attempt.par, "step")}.`;
  return `${turn}: type a real ${noun} that changes one ${tileNoun}.${par}`;
}

function show(refused = null) {
  say("status", refused ?? (attempt.over ? outcomeOf(attempt) : goal()));
  byId("status").classList.toggle("warning", refused !== null);
  drawAttempt(attempt, keypad.typed);
}

function climb(word) {
  const refused = attempt.climb(word);
  if (!refused) keypad.typed = "";
  show(refused);
  if (!attempt.solved) return;
  revealResult();
  celebrate();
}

/** A finished ladder is shown whole, and a long one pushes its result off the screen. */
function revealResult() {
  byId("status").scrollIntoView({ block: "nearest" });
}

/** Yesterday's ladder carries the streak only if it is finished before today's. */
function playToday() {
  const { length, day } = streakOn(attempt.day);
  const isAtStake = !attempt.over && length > 0 && day < attempt.day;
  const warning = `Leave this ladder unfinished? Your streak of ${counted(length, "day")} ends.`;
  if (!isAtStake || confirm(warning)) openAttempt(new Attempt(today()));
}

function openAttempt(opened) {
  attempt = opened;
  keypad.typed = "";
  show();
}

/** Two tabs on one day show one ladder. */
function reread() {
  const stored = new Attempt(attempt.day);
  if (JSON.stringify(stored) === JSON.stringify(attempt)) drawAttempt(attempt, keypad.typed);
  else openAttempt(stored);
}

/**
 * A ladder under way at midnight may be finished, and counts for the day on which it began. Its
 * result then stays in view until the player moves on.
 */
function checkDate() {
  const daysOld = today() - attempt.day;
  if (daysOld === 1 && attempt.begun) drawAttempt(attempt, keypad.typed);
  else if (daysOld !== 0) openAttempt(attemptToOpen(today()));
}

for (const blank of document.querySelectorAll(".noun")) blank.textContent = noun;
for (const blank of document.querySelectorAll(".tile-noun")) blank.textContent = tileNoun;
byId("link-choice").hidden = !shareLink;
startTheme();
openAttempt(attemptToOpen(today()));
offerCopy(byId("share"), byId("share-text"));
byId("undo").addEventListener("click", () => {
  attempt.undo();
  keypad.typed = "";
  show();
});
byId("give-up").addEventListener("click", () => {
  if (!confirm("Give up and see a shortest ladder? Your streak goes back to 0.")) return;
  attempt.giveUp();
  show();
  revealResult();
});
byId("newer").addEventListener("click", playToday);
for (const id of ["contrast", "with-link"]) byId(id).addEventListener("change", () => show());
addEventListener("resize", () => drawAttempt(attempt, keypad.typed));
onStored(reread);
document.addEventListener("visibilitychange", checkDate);
setInterval(checkDate, CLOCK_CHECK_MS);
