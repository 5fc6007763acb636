// The daily ladder: what each key and button does.

import { offerCopy } from "../common/copy.js";
import { data } from "../common/data.js";
import { byId, say } from "../common/dom.js";
import { Keypad } from "../common/keypad.js";
import { startTheme } from "../common/theme.js";
import { shown } from "../common/words.js";
import { Attempt } from "./attempt.js";
import { today } from "./calendar.js";
import { celebrate } from "./confetti.js";
import { drawAttempt, outcomeOf } from "./view.js";

const CLOCK_CHECK_MS = 30_000;
const keypad = new Keypad(byId("keys"), { onType: () => show(), onEnter: climb });
let attempt;

function show(refused = null) {
  const goal = `Turn ${shown(attempt.rungs.at(-1))} into ${shown(data.target)}`;
  say("status", refused ?? (attempt.over ? outcomeOf(attempt) : `${goal}, a letter at a time.`));
  byId("status").classList.toggle("warning", refused !== null);
  drawAttempt(attempt, keypad.typed);
  // A long ladder outgrows the screen: keep its end above the keys.
  if (!attempt.over) byId("entry").scrollIntoView({ block: "nearest" });
}

function climb(word) {
  const refused = attempt.climb(word);
  if (!refused) keypad.typed = "";
  show(refused);
  if (attempt.solved) celebrate();
}

function openDay(day) {
  attempt = new Attempt(day);
  keypad.typed = "";
  show();
}

/**
 * A ladder under way at midnight may be finished, and counts for the day on which it began. Its
 * result then stays in view until the player moves on.
 */
function checkDate() {
  const daysOld = today() - attempt.day;
  if (daysOld === 1 && attempt.steps > 0) drawAttempt(attempt, keypad.typed);
  else if (daysOld !== 0) openDay(today());
}

startTheme();
openDay(today());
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
});
byId("newer").addEventListener("click", () => openDay(today()));
byId("contrast").addEventListener("change", () => show());
addEventListener("storage", () => openDay(attempt.day));
document.addEventListener("visibilitychange", checkDate);
setInterval(checkDate, CLOCK_CHECK_MS);
