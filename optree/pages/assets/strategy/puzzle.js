// A friend's puzzle: guess the word in the link, then see how the tree would have done.

import { data } from "../common/data.js";
import { byId, counted, say } from "../common/dom.js";
import { Keypad } from "../common/keypad.js";
import { onStored, recall, remember } from "../common/store.js";
import { MEANINGS, revealRow } from "../common/tiles.js";
import { allowed, isWholeWord, noun, shown, WRONG_LENGTH } from "../common/words.js";
import { candidatesAfter } from "./candidates.js";
import { isOver, isWon, rules } from "./game.js";
import { unfitForPuzzle } from "./invite.js";
import { playedRow, typedRow, withEmptyRows } from "./rows.js";
import { revealWord } from "./secret.js";
import { suggest } from "./suggest.js";
import { pathTo } from "./tree.js";

const PUZZLE_NAME = `puzzle:${data.id}`; // the release kept one puzzle, under this name alone
const DAMAGED_LINK =
  "This link is damaged, or was made for another game. Ask your friend to send it again.";
const puzzleKeys = new Keypad(byId("puzzle-keys"), { onType: drawPuzzle, onEnter: tryGuess });
let puzzle = null; // { token, answer, guesses }

const scored = (guess, answer) => ({ guess, reply: rules.reply(guess, answer) });

const puzzleRows = () => [...data.after, ...puzzle.guesses.map((x) => scored(x, puzzle.answer))];

const outcome = (rows) =>
  isWon(rows) ? `found it in ${counted(rows.length, "guess", "guesses")}` : "did not find it";

function savedGuesses(token) {
  const isSound = (saved) => saved.token === token && saved.guesses.every(isWholeWord);
  return (
    (recall(`${PUZZLE_NAME}:${token}`, isSound) ?? recall(PUZZLE_NAME, isSound))?.guesses ?? []
  );
}

export function openPuzzle(token) {
  const answer = revealWord(token);
  puzzle = unfitForPuzzle(answer) ? null : { token, answer, guesses: savedGuesses(token) };
  showPuzzleBoard(puzzle !== null);
  byId("comparison").hidden = true;
  byId("no-puzzle").hidden = puzzle !== null;
  if (!puzzle) return say("puzzle-status", DAMAGED_LINK);
  puzzleKeys.typed = "";
  const mode = data.mode === "normal" ? "" : `, in ${data.mode} mode`;
  const tries = counted(data.maxGuesses, "guess", "guesses");
  say("puzzle-status", `A friend chose the ${noun}. Find it within ${tries}${mode}.`);
  drawPuzzle();
}

function showPuzzleBoard(isShown) {
  byId("puzzle-game").hidden = byId("puzzle-keys").hidden = byId("puzzle-help").hidden = !isShown;
  byId("puzzle-stage").classList.toggle("ended", !isShown);
}

function refusal(guess) {
  if (!isWholeWord(guess)) return WRONG_LENGTH;
  if (!allowed.has(guess)) return `${shown(guess)} is not on the list of allowed guesses.`;
  const reason = rules.objection(guess, puzzleRows(), data.mode);
  return reason && `Not ${shown(guess)}: in ${data.mode} mode ${reason}.`;
}

function tryGuess(guess) {
  const reason = refusal(guess);
  if (reason) {
    say("puzzle-status", reason);
    return drawPuzzle();
  }
  puzzle.guesses.push(guess);
  remember(`${PUZZLE_NAME}:${puzzle.token}`, { token: puzzle.token, guesses: puzzle.guesses });
  puzzleKeys.typed = "";
  const rows = puzzleRows();
  say("puzzle-status", `${counted(data.maxGuesses - rows.length, "guess", "guesses")} left.`);
  say("puzzle-reading", playedRow(rows.at(-1)).ariaLabel);
  drawPuzzle();
}

/** The best colour that each letter has had. */
function keyColours(rows) {
  const colours = new Map();
  for (const colour of rules.pegs ? [] : rules.choices) {
    for (const { guess, reply } of rows) {
      const letters = [...guess].filter((_, at) => reply[at] === colour);
      for (const letter of letters) colours.set(letter, [colour, MEANINGS[colour]]);
    }
  }
  return colours;
}

function drawPuzzle() {
  const rows = puzzleRows();
  const over = isOver(rows);
  showPuzzleBoard(!over);
  if (over) return compareWithTree(rows, puzzle.answer);
  const drawn = [...rows.map(playedRow), typedRow(puzzleKeys.typed)];
  byId("puzzle-game").replaceChildren(...withEmptyRows(drawn));
  puzzleKeys.paint(keyColours(rows));
  revealRow(drawn.at(-1));
}

/** Where the tree runs out, on a word that it was not built for, the heuristic goes on. */
async function compareWithTree(rows, answer) {
  const rival = pathTo(answer);
  const onTree = rival.length;
  while (!isOver(rival)) {
    const [best] = await suggest(rival, candidatesAfter(rival));
    rival.push(scored(best.guess, answer));
  }
  if (puzzle?.answer !== answer) return; // another link was opened meanwhile
  const helped = rival.length > onTree ? `, by a heuristic from guess ${onTree + 1}` : "";
  const results = `You ${outcome(rows)}. The computer ${outcome(rival)}${helped}.`;
  say("puzzle-status", `The answer is ${shown(answer)}. ${results}`);
  byId("your-rows").replaceChildren(...rows.map(playedRow));
  byId("tree-rows").replaceChildren(...rival.map(playedRow));
  byId("comparison").hidden = false;
}

// Two tabs with one link show one game.
onStored(() => {
  if (byId("puzzle").hidden || !puzzle) return;
  if (savedGuesses(puzzle.token).length !== puzzle.guesses.length) openPuzzle(puzzle.token);
});
addEventListener("resize", () => puzzle && !isOver(puzzleRows()) && drawPuzzle());
