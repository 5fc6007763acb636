// The Play view: colour the tiles, and get the next guess.

import { data } from "../common/data.js";
import { byId, isGameKey, say } from "../common/dom.js";
import { allowed, isWholeWord, shown, spelled, wordLength } from "../common/words.js";
import { advisedGuess, assess, showStanding, showWords, summary } from "./advice.js";
import { Board } from "./board.js";
import { marksOf, rules } from "./game.js";
import { editableRow, playedRow, withEmptyRows } from "./rows.js";
import { suggest } from "./suggest.js";

const board = new Board();
let position;
let thinking = new AbortController();

const currentGuess = () => (position.open ? (board.own ?? advisedGuess(position)) : "");

const visibleRows = () => [...board.rows, ...(position.open ? [board.draft(currentGuess())] : [])];

const cellAt = (row, place) =>
  byId("board").querySelector(`[data-row="${row}"][data-place="${place}"]`);

/** Reassesses the rows, after they have changed. */
async function advise() {
  thinking.abort();
  thinking = new AbortController();
  const { signal } = thinking;
  position = assess(board.rows);
  const offTree = position.open && !position.branch;
  byId("play").ariaBusy = offTree;
  drawPlay();
  showWords(position, chooseWord);
  if (!offTree) return;
  const suggestions = await suggest(position.rows, position.candidates, signal);
  if (signal.aborted) return;
  position.suggestions = suggestions;
  byId("play").ariaBusy = false;
  drawPlay();
  showWords(position, chooseWord);
}

function drawPlay() {
  const guess = currentGuess();
  const focused = document.activeElement.dataset;
  const rows = visibleRows().map((row, index) =>
    index < data.after.length ? playedRow(row) : editableRow(row, index),
  );
  rows[board.rows.length]?.classList.add("current");
  rows[position.slip?.index]?.classList.add("doubted");
  byId("board").replaceChildren(...withEmptyRows(rows));
  cellAt(focused.row, focused.place)?.focus();
  showStanding(position, guess);
  tell(`${summary(position, guess)} ${guess && board.own ? caveat(guess) : ""}`, position.stuck);
  byId("next").disabled = byId("solved").disabled = !guess;
  byId("undo").disabled = byId("reset").disabled = board.isFresh;
  byId("own-form").hidden = !position.open;
}

function tell(text, isWarning) {
  say("play-status", text.trim());
  byId("play-status").classList.toggle("warning", isWarning);
}

/** The real game may differ from these lists and this mode, so a doubtful word gets only a note. */
function caveat(guess) {
  const reason = rules.objection(guess, board.rows, data.mode);
  if (reason) return `In ${data.mode} mode ${reason}.`;
  return allowed.has(guess) ? "" : `${shown(guess)} is not on the list of allowed guesses.`;
}

function chooseWord(word) {
  board.choose(word);
  drawPlay();
  cellAt(board.rows.length, 0).focus();
}

/** Sets one part of a reply. With no `mark`, it moves on to the next choice. */
function setMark(row, place, mark) {
  const { reply } = visibleRows()[row];
  const following = rules.choices[rules.choices.indexOf(marksOf(reply)[place]) + 1];
  board.mark(row, reply, place, mark ?? following ?? rules.choices[0]);
  if (row === board.rows.length) drawPlay();
  else advise();
}

function changeRows(change) {
  if (byId("board").contains(document.activeElement)) document.activeElement.blur();
  change();
  advise();
}

function submitRow(reply) {
  const draft = board.draft(currentGuess());
  if (draft.guess) changeRows(() => board.play({ ...draft, reply: reply ?? draft.reply }));
}

/** Takes back the player's own word if there is one, and otherwise the last row. */
function undo() {
  const overruled = board.own !== null && board.own !== advisedGuess(position);
  changeRows(() => (overruled && position.open ? board.choose(null) : board.undo()));
}

function onPlayKey(event) {
  if (!isGameKey(event, byId("play"))) return;
  const { row = board.rows.length, place = 0 } = event.target.dataset;
  const forward = byId("board").querySelector(".row:dir(rtl)") ? -1 : 1;
  const step = { ArrowLeft: -forward, ArrowRight: forward, Backspace: -1 }[event.key];
  const mark = event.key.toUpperCase();
  if (event.key === "Enter") submitRow();
  else if (!cellAt(row, place)) return;
  else if (step) cellAt(row, Number(place) + step)?.focus();
  else if (rules.choices.includes(mark)) {
    setMark(Number(row), Number(place), mark);
    (cellAt(row, Number(place) + 1) ?? cellAt(row, place))?.focus();
  } else return;
  event.preventDefault();
}

function onOwnWord(event) {
  event.preventDefault();
  const word = spelled(byId("own").value);
  if (!isWholeWord(word)) return tell(`A guess has ${wordLength} characters.`, true);
  byId("own").value = "";
  chooseWord(word);
}

export function startPlay() {
  byId("board").addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.place) setMark(Number(dataset.row), Number(dataset.place));
  });
  byId("next").addEventListener("click", () => submitRow());
  byId("solved").addEventListener("click", () => submitRow(rules.won));
  byId("undo").addEventListener("click", undo);
  byId("reset").addEventListener("click", () => changeRows(() => board.reset()));
  byId("own-form").addEventListener("submit", onOwnWord);
  document.addEventListener("keydown", onPlayKey);
  byId(rules.pegs ? "tile-help" : "peg-help").remove();
  advise();
}
