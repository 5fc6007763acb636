// The game that the player is copying in, as one value. Each function here takes a board and gives
// the next one, and nothing else changes it.
//
// One rule holds throughout: a word that has been shown in a row changes only when the player
// changes it, or else it goes into the row's `earlier`, from where the page offers it back.

import { data } from "../common/data.js";
import { isOver, rules } from "./game.js";

export const EMPTY_ROW = {
  guess: "",
  reply: null, // until it is coloured
  advised: null, // `{ position, certainty }`, if the page chose the word
  earlier: [], // `{ guess, reply }` of what the row has shown before, the oldest first
};

export const EMPTY_BOARD = {
  rows: [], // those that were sent, then the draft, then those that Undo went back over
  sent: 0,
  reopened: false, // whether Undo has gone back into a finished game, and nothing has been edited
  history: [], // steps for Undo: `{ kind, index, row }`, or `{ kind: "game", board }`
};

// With the present word, these are as many as fit across a phone.
const MOST_EARLIER = 2;

export const rowAt = (board, index) => board.rows[index] ?? EMPTY_ROW;

export const draftOf = (board) => rowAt(board, board.sent);

/** What is known of the answer: the rows that the page was built after, and those sent since. */
export const playedRows = ({ rows, sent }) => [
  ...data.after,
  ...rows.slice(0, sent).map(({ guess, reply }) => ({ guess, reply })),
];

/** A name for the position in which the draft is played. */
export const positionName = (board) =>
  playedRows(board)
    .map(({ guess, reply }) => `${guess}:${reply}`)
    .join(" ");

/** Whether the player has neither chosen the row's word nor coloured it. */
export const followsAdvice = ({ guess, reply, advised }) =>
  !guess || (advised !== null && reply === null);

export const isFresh = (board) =>
  board.sent === 0 && board.rows.length <= 1 && followsAdvice(draftOf(board));

/** The draft as it is shown. Until it is coloured, it repeats the greens that are already known. */
export function shownDraft(board) {
  const { guess, reply } = draftOf(board);
  if (reply !== null || rules.pegs || !guess) return { guess, reply: reply ?? rules.blank };
  const known = (letter, at) =>
    playedRows(board).some((row) => row.reply[at] === "G" && [...row.guess][at] === letter);
  return { guess, reply: [...guess].map((x, at) => (known(x, at) ? "G" : "B")).join("") };
}

const withRow = (board, index, row) => ({ ...board, rows: board.rows.toSpliced(index, 1, row) });

const withStep = (board, step) => ({ ...board, history: [...board.history, step] });

/** `row`, offering `old` back. The first word that it showed is the likeliest to have been played. */
function offering(row, old) {
  const others = [...row.earlier, { guess: old.guess, reply: old.reply }].filter(
    ({ guess }, at, all) =>
      guess && guess !== row.guess && all.findIndex((other) => other.guess === guess) === at,
  );
  return { ...row, earlier: others.toSpliced(1, Math.max(0, others.length - MOST_EARLIER)) };
}

/**
 * Puts the page's advice in the draft, unless the player has touched that. Advice for the same
 * position gives way only to more certain advice, so a reload or a second tab cannot swap two words
 * that are as good as each other.
 */
export function withAdvice(board, { guess, certainty }) {
  const [draft, position] = [draftOf(board), positionName(board)];
  const stands = draft.advised?.position === position && draft.advised.certainty >= certainty;
  if (!guess || stands || !followsAdvice(draft)) return board;
  const advised = { position, certainty };
  return withRow(board, board.sent, offering({ ...draft, guess, advised }, draft));
}

/**
 * Whoever goes back into a finished game and edits it may be starting the next day's. So the rows
 * further down no longer return by themselves, and are only offered.
 */
function edited(board, index, row) {
  const released = (old, at) => (at > board.sent ? offering(EMPTY_ROW, old) : old);
  const rows = board.reopened ? board.rows.map(released) : board.rows;
  return withRow({ ...board, rows, reopened: false }, index, row);
}

/** Gives a row the player's own word. It keeps its colours, unless it had others with that word. */
export function withWord(board, index, guess) {
  const row = rowAt(board, index);
  const reply = row.earlier.find((old) => old.guess === guess)?.reply ?? row.reply;
  const changed = edited(board, index, { ...EMPTY_ROW, guess, reply });
  return guess === row.guess ? changed : withStep(changed, { kind: "word", index, row });
}

/**
 * Colours a row, and so fixes its word. A run of corrections to a row that was sent is one step for
 * Undo. Colouring the draft is none, except as the first touch of a new game: Undo would otherwise
 * put the last game in its place.
 */
export function withReply(board, index, reply) {
  const [row, last] = [rowAt(board, index), board.history.at(-1)];
  const changed = edited(board, index, { ...row, reply });
  const continues = last?.kind === "reply" && last.index === index;
  const isStep = index < board.sent ? !continues : last?.kind === "game";
  return isStep ? withStep(changed, { kind: "reply", index, row }) : changed;
}

/** Sends the draft. That and its edits become one step, and the last game is forgotten. */
export function withDraftSent(board, isSolved = false) {
  const index = board.sent;
  const row = { ...draftOf(board), ...shownDraft(board) };
  const history = board.history.filter((step) => step.kind !== "game" && step.index !== index);
  const next = withRow(board, index, isSolved ? { ...row, reply: rules.won } : row);
  return withStep({ ...next, sent: index + 1, history }, { kind: "send", index, row });
}

/** An empty board. Until a row is sent, Undo brings back the last game, whole. */
export const withNewGame = (board) => withStep(EMPTY_BOARD, { kind: "game", board });

/** Takes back the last step. A row gets back its word and its colours together. */
export function withLastStepUndone(board) {
  const [step, history] = [board.history.at(-1), board.history.slice(0, -1)];
  if (!step) return board;
  if (step.kind === "game") return step.board;
  const { kind, index, row } = step;
  const restored = withRow({ ...board, history }, index, offering(row, board.rows[index]));
  if (kind !== "send") return restored;
  return { ...restored, sent: index, reopened: board.reopened || isOver(playedRows(board)) };
}
