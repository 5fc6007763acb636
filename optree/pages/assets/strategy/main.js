// The strategy page. The address's fragment chooses the view.

import { byId } from "../common/dom.js";
import { startTheme } from "../common/theme.js";
import { startExplore } from "./explore.js";
import { PUZZLE_PREFIX, startInvite } from "./invite.js";
import { startPlay } from "./play.js";
import { openPuzzle } from "./puzzle.js";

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
  if (isPuzzle) openPuzzle(location.hash.slice(PUZZLE_PREFIX.length));
}

startTheme();
startPlay();
startExplore();
startInvite();
route();
addEventListener("hashchange", route);
