// The strategy page. The address's fragment chooses the view.

import { data } from "../common/data.js";
import { byId } from "../common/dom.js";
import { startTheme } from "../common/theme.js";
import { noun } from "../common/words.js";
import { openExplore } from "./explore.js";
import { PUZZLE_PREFIX, startInvite } from "./invite.js";
import { startPlay } from "./play.js";
import { openPuzzle } from "./puzzle.js";

const heading = document.querySelector("h1");
const SOLVER_TITLE = heading.textContent;

function route() {
  const isPuzzle = location.hash.startsWith(PUZZLE_PREFIX);
  const named = { "#/explore": "explore", "#/challenge": "challenge" }[location.hash] ?? "play";
  const view = byId(isPuzzle ? "puzzle" : named);
  for (const section of document.querySelectorAll("main > section")) {
    section.hidden = section !== view;
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${view.id}` ? "page" : null;
  }
  if (document.activeElement.matches("nav a")) view.focus({ preventScroll: true });
  document.querySelector("nav").hidden = isPuzzle;
  document.title = heading.textContent = isPuzzle ? "A puzzle for you" : SOLVER_TITLE;
  if (isPuzzle) openPuzzle(location.hash.slice(PUZZLE_PREFIX.length));
  if (view.id === "explore") openExplore();
}

for (const blank of document.querySelectorAll(".noun")) blank.textContent = noun;
byId("past-note").textContent = data.pastNote;
startTheme();
startPlay();
startInvite();
route();
addEventListener("hashchange", route);
