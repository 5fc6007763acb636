// Seeded random taps on the board's state, with no page drawn. It follows the modules under test.

/** Returns what broke the rule in `games` sequences of `taps`, and how often each event came up. */
function tapAtRandom({ games, taps, words }) {
  const seen = { replaced: 0, returned: 0, restored: 0 };
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const pairOf = ({ guess, reply }) => [guess, reply];
  const offers = (row, guess) => row.earlier.some((old) => old.guess === guess);

  for (let seed = 1; seed <= games; seed++) {
    let state = seed;
    const below = (limit) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return Math.floor((state / 2 ** 32) * limit);
    };
    const pick = (list) => list[below(list.length)];
    const log = [];
    let board = EMPTY_BOARD;
    const had = new Set(); // each word that a row has had, with each of the colours that it had then
    localStorage.clear();

    for (let count = 0; count < taps; count++) {
      const before = board;
      const isOpen = !isOver(playedRows(board));
      const index = below(board.sent + Number(isOpen));
      const [guess, reply] = [pick(words), pick(["BBBBB", "GYBBB", "BBYYG", "GGGGG"])];
      const canSend = isOpen && draftOf(board).guess;
      const moves = {
        advice: () => isOpen && withAdvice(board, { guess, certainty: below(3) }),
        word: () => withWord(board, index, guess),
        colour: () => rowAt(board, index).guess && withReply(board, index, reply),
        next: () => canSend && withDraftSent(board, below(8) === 0),
        undo: () => withLastStepUndone(board),
        reset: () => below(3) === 0 && withNewGame(board),
      };
      const move = pick([...Object.keys(moves), "advice", "next"]);
      board = moves[move]() || board;
      log.push([move, index, guess, reply].join(" "));
      const fault = (what) => ({ fault: `${what}, with seed ${seed}`, log, before, board });
      const undone = move === "undo" ? before.history.at(-1) : null;

      saveBoard(board);
      if (!same(loadBoard(), board) && !(isFresh(board) && !board.history.length))
        return fault("a reload changes the board");

      if (move === "reset" && board !== before) {
        if (board.rows.length) return fault("a new game has old rows");
        if (!same(withLastStepUndone(board), before)) return fault("the last game is not whole");
      } else if (undone?.kind !== "game") {
        for (const [at, old] of before.rows.entries()) {
          const row = rowAt(board, at);
          if (!old.guess || row.guess === old.guess || (move === "word" && at === index)) continue;
          if (!offers(row, old.guess)) return fault(`row ${at + 1} lost ${old.guess} in silence`);
          if (move === "advice" && old.reply !== null) return fault("advice took a coloured row");
          seen.replaced++;
        }
      }

      if (undone && undone.kind !== "game") {
        if (!had.has(String([undone.index, ...pairOf(board.rows[undone.index])])))
          if (board.rows[undone.index].guess) return fault("Undo parted a word from its colours");
        seen.restored++;
      }
      if (move === "next" && board !== before && rowAt(before, board.sent).guess) {
        if (!same(draftOf(board), before.rows[board.sent])) return fault("a row did not return");
        seen.returned++;
      }
      board.rows.forEach((row, at) => had.add(String([at, ...pairOf(row)])));
      had.add(String([board.sent, ...pairOf(shownDraft(board))]));
    }
  }
  return seen;
}
