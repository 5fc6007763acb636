// The Play view: colour the tiles, and get the next guess.

import { data } from "../common/data.js";
import { byId, fill, isDoubleTap, isGameKey, say } from "../common/dom.js";
import { onStored } from "../common/store.js";
import { revealRow } from "../common/tiles.js";
import { isWholeWord, WRONG_LENGTH } from "../common/words.js";
import { summary, verdictOn } from "./advice.js";
import { Advisor } from "./advisor.js";
import {
  draftOf,
  followsAdvice,
  isFresh,
  positionName,
  shownDraft,
  withAdvice,
  withDraftSent,
  withLastStepUndone,
  withNewGame,
  withReply,
  withWord,
} from "./board.js";
import { Cursor, cellAt } from "./cursor.js";
import { WordField } from "./field.js";
import { isOver, marksOf, rules } from "./game.js";
import { showCandidates, showEarlier, showSlips, showStanding, showSuggestions } from "./panels.js";
import { showReview } from "./review.js";
import { editableRow, playedRow, withEmptyRows } from "./rows.js";
import { loadBoard, saveBoard } from "./saved.js";

const NEVER = Number.NEGATIVE_INFINITY;
const advisor = new Advisor(reread);
const field = new WordField();
const cursor = new Cursor(setMark);
let board = loadBoard();
let touchedRow = null; // an earlier row that is being corrected, to keep in view
let lastSent = NEVER; // when the main button was pressed, if nothing has been touched since
let isJustCorrected = false; // whether the last change was to an earlier row's word

/** Rows are numbered as they are on the screen, where the page's opening rows come first. */
const onBoard = (index) => index - data.after.length;
const draftIndex = () => data.after.length + board.sent;

/** A word stays in the draft even while the rows above it fit nothing. */
function visibleRows() {
  const { rows, open } = advisor.position;
  const hasDraft = open || (draftOf(board).guess && !isOver(rows));
  return hasDraft ? [...rows, shownDraft(board)] : rows;
}

/** The one place where the board changes. It is given the advice, saved and drawn. */
function update(next) {
  if (advisor.follow(next)) {
    showCandidates(advisor.position);
    showSlips(advisor.position);
  }
  const advice = advisor.adviceOn(next);
  board = withAdvice(next, advice);
  saveBoard(board);
  drawPlay(advice);
  advisor.runSearch();
}

/**
 * Two tabs show one board. The other may have played on while this one was suspended, so the store
 * is also read before new advice is written to it.
 */
function reread() {
  const stored = loadBoard();
  if (positionName(stored) !== positionName(board)) {
    field.clear();
    [touchedRow, isJustCorrected] = [null, false];
  }
  update(stored);
}

function drawPlay(advice) {
  const { position } = advisor;
  const draft = draftOf(board);
  const isAwaited = !advice.guess && followsAdvice(draft);
  const overruled = position.open && !isAwaited && draft.guess !== advice.guess;
  const play = overruled ? verdictOn(draft.guess, position, advice) : advice;
  showStanding(position, play);
  showSuggestions(position, advice, play);
  showEarlier(position.open ? draft : null, draftIndex());
  showReview(position);
  const note = board.history.at(-1)?.kind === "game" ? " Undo brings back the last game." : "";
  tell(summary(position, advice, play) + note, position.stuck || play.risky || advice.doomed);
  drawControls(position, draft);
  drawBoard();
  byId("play").ariaBusy = advisor.isSuggesting || (position.open && isAwaited);
}

function drawControls({ open, ended }, draft) {
  byId("next").disabled = byId("solved").disabled = !open || !draft.guess;
  byId("next").hidden = byId("solved").hidden = ended;
  byId("new-game").hidden = !ended;
  byId("undo").disabled = !board.history.length;
  byId("reset").disabled = isFresh(board);
  byId("own").disabled = byId("use").disabled = !open && field.index === null;
}

function drawBoard() {
  const { slips, stuck, ended } = advisor.position;
  const focused = document.activeElement.dataset;
  const typedIndex = field.index ?? draftIndex();
  const rows = visibleRows().map((row, index) => {
    if (index < data.after.length) return playedRow(row);
    const isTyped = index === typedIndex && field.isUnfinished;
    return editableRow(isTyped ? { ...row, guess: field.word } : row, index);
  });
  rows[typedIndex]?.classList.add("current");
  for (const { index } of slips) rows[index].classList.add("doubted");
  byId("board").classList.toggle("stuck", stuck);
  byId("board").parentElement.classList.toggle("ended", ended);
  fill("board", ended ? rows : withEmptyRows(rows));
  cellAt(focused.row, focused.place)?.focus({ preventScroll: true });
  const { children } = byId("board");
  revealRow(children[rows.length - 1]);
  const doubted = stuck && slips.length ? slips[0].index : null;
  revealRow(children[field.index ?? touchedRow ?? doubted]);
}

function tell(text, isWarning) {
  say("play-status", text.trim());
  byId("play-status").classList.toggle("warning", Boolean(isWarning));
}

/** Makes a change of the player's. If it is to one `row`, that stays in view. */
function act(next, row = null) {
  const hadEnded = advisor.position.ended;
  [touchedRow, lastSent, isJustCorrected] = [row, NEVER, false];
  update(next);
  // A last row that is tapped from colour to colour may be all green only on the way.
  const isPassing = row === draftIndex() - 1 && cellAt(row, 0)?.matches(".row:focus-within *");
  if (advisor.position.ended && !hadEnded && !isPassing)
    byId("review-card").scrollIntoView({ block: "nearest" });
}

/** The same, for a change that leaves nothing being typed or corrected. */
function actAndMoveOn(next) {
  if (byId("board").contains(document.activeElement)) document.activeElement.blur();
  field.clear();
  cursor.forget();
  act(next);
}

/** Sets one part of a reply. With no `mark`, it moves on to the next choice. */
function setMark(index, place, mark) {
  const { guess, reply } = visibleRows()[index];
  if (!guess) return;
  const marks = marksOf(reply);
  marks[place] = mark ?? rules.choices[rules.choices.indexOf(marks[place]) + 1] ?? rules.choices[0];
  if (!field.isUnfinished || field.index !== null) field.clear();
  act(withReply(board, onBoard(index), marks.join(rules.separator)), index);
}

function sendRow(event, isSolved = false) {
  if (!advisor.position.open || !draftOf(board).guess) return;
  if (field.isUnfinished) return tell(WRONG_LENGTH, true);
  if (!isSolved && isDoubleTap(event, lastSent)) return;
  actAndMoveOn(withDraftSent(board, isSolved));
  lastSent = event.timeStamp;
}

/** This button and Next take each other's place, so a double tap must not press both. */
function startNewGame(event) {
  if (isDoubleTap(event, lastSent)) return;
  actAndMoveOn(withNewGame(board));
  lastSent = event.timeStamp;
  byId("play").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A word is on the board as soon as it is whole. That ends the correction of an earlier row. */
function onTyping() {
  const { word, index } = field;
  if (!isWholeWord(word)) return act(board);
  if (index === null) return act(withWord(board, board.sent, word));
  const isChanged = word !== visibleRows()[index].guess;
  field.clear();
  act(isChanged ? withWord(board, onBoard(index), word) : board, index);
  isJustCorrected = isChanged;
}

function onTyped(event) {
  event.preventDefault();
  if (field.isUnfinished) return tell(WRONG_LENGTH, true);
  actAndMoveOn(board);
  cellAt(draftIndex(), 0)?.focus();
}

/** Drops what is being typed. Straight after a correction, it takes that back. */
function cancelTyping() {
  actAndMoveOn(isJustCorrected ? withLastStepUndone(board) : board);
}

function onPlayClick({ target }) {
  const { row, place, edit, word, index, reply } = target.closest("button")?.dataset ?? {};
  cursor.forget();
  if (place) setMark(Number(row), Number(place));
  else if (reply) actAndMoveOn(withReply(board, onBoard(index), reply));
  else if (word) {
    actAndMoveOn(withWord(board, onBoard(index ?? draftIndex()), word));
    cellAt(draftIndex(), 0)?.focus();
  } else if (edit) {
    const played = advisor.position.rows[edit];
    field.open(played ? Number(edit) : null, played?.guess ?? "");
    act(board);
  }
}

function onPlayKey(event) {
  const isTyping = event.target === byId("own") || field.index !== null;
  if (event.key === "Escape" && isTyping) return cancelTyping();
  if (!isGameKey(event, byId("play"))) return;
  if (event.key === "Enter") sendRow(event);
  else if (!cursor.press(event, draftIndex())) return;
  event.preventDefault();
}

export function startPlay() {
  const on = (id, type, listener) => byId(id).addEventListener(type, listener);
  on("play", "click", onPlayClick);
  on("next", "click", sendRow);
  on("solved", "click", (event) => sendRow(event, true));
  on("undo", "click", () => actAndMoveOn(withLastStepUndone(board)));
  on("reset", "click", () => actAndMoveOn(withNewGame(board)));
  on("new-game", "click", startNewGame);
  on("cancel", "click", cancelTyping);
  on("own", "input", onTyping);
  on("own-form", "submit", onTyped);
  document.addEventListener("keydown", onPlayKey);
  onStored(reread);
  for (const help of document.querySelectorAll(rules.pegs ? ".for-tiles" : ".for-pegs"))
    help.remove();
  update(board);
  new ResizeObserver(drawBoard).observe(byId("board"));
}
