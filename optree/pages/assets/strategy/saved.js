// The board in the browser's store. It is saved whole, with its history.

import { data } from "../common/data.js";
import { recall, remember } from "../common/store.js";
import { isWholeWord } from "../common/words.js";
import { EMPTY_BOARD, EMPTY_ROW, isFresh } from "./board.js";
import { isReply, isRow } from "./game.js";

const BOARD_NAME = `board:${data.id}`;
const BOARD_VERSION = 3;
const MOST_ROWS = data.maxGuesses - data.after.length;

const isSoundPair = ({ guess, reply }) =>
  (guess === "" || isWholeWord(guess)) && (reply === null || isReply(reply));

const isSoundRow = (row) =>
  isSoundPair(row) &&
  (row.advised === null || Number.isInteger(row.advised.certainty)) &&
  row.earlier.every((old) => old.guess && isSoundPair(old));

/** Whether each step, from the last, can be taken back from the board that it would find. */
function isSoundHistory({ rows, sent, history }) {
  let stillSent = sent;
  const canBeUndone = ({ kind, index, row, board }) => {
    if (kind === "game") return isSoundBoard(board);
    if (!Number.isInteger(index) || !rows[index] || !isSoundRow(row)) return false;
    if (kind === "send") return index === --stillSent && isRow(row);
    return index < stillSent ? isRow(row) : index === stillSent;
  };
  return history.toReversed().every(canBeUndone) && stillSent === 0;
}

const isSoundBoard = (board) =>
  board.sent <= Math.min(board.rows.length, MOST_ROWS) &&
  board.rows.every(isSoundRow) &&
  board.rows.slice(0, board.sent).every(isRow) &&
  isSoundHistory(board);

/**
 * Version 1 has the rows `played`, and the draft's word, `own`, and `reply`. Version 2 adds what
 * Undo needs: whether `own` was just `chosen`, the drafts that were `undone`, the board that Reset
 * `cleared`, and the reply that a row had `before` Solved turned it green.
 */
function upgraded({ played, own, reply, chosen = false, undone = [], cleared = null }) {
  const asRow = (guess, reply) => ({ ...EMPTY_ROW, guess: guess ?? "", reply });
  const drafts = [{ own, reply }, ...undone].map((draft) => asRow(draft.own, draft.reply));
  const sent = played.length;
  const history = [
    ...(cleared ? [{ kind: "game", board: upgraded(cleared) }] : []),
    ...played.map((row, index) => ({
      kind: "send",
      index,
      row: asRow(row.guess, row.before ?? row.reply),
    })),
    ...(chosen ? [{ kind: "word", index: sent, row: EMPTY_ROW }] : []),
  ];
  const rows = [...played.map((row) => asRow(row.guess, row.reply)), ...drafts];
  return { ...EMPTY_BOARD, rows, sent, history };
}

function boardIn({ version, ...record }) {
  return version < BOARD_VERSION ? upgraded(record) : record;
}

export function loadBoard() {
  const record = recall(BOARD_NAME, (saved) => isSoundBoard(boardIn(saved)), BOARD_VERSION);
  return record ? boardIn(record) : EMPTY_BOARD;
}

/** An untouched board is not written, so to open the page spares a record that it cannot read. */
export function saveBoard(board) {
  const stored = loadBoard();
  const isUntouched = stored === EMPTY_BOARD && isFresh(board) && !board.history.length;
  if (isUntouched || JSON.stringify(stored) === JSON.stringify(board)) return;
  remember(BOARD_NAME, board, BOARD_VERSION);
}
