"""Bounds on the turns of a peg position, from the sizes of the groups of every legal guess.

A position's *turns* are the guesses that its candidates take in all, from here on. Say that no
guess makes more than M groups, or leaves more than B to be solved. Then a tree wins at most 1
answer of a group within one guess, M within two, and M + M * B within three. So a group of s
answers takes at least s + (s - 1) + (s - M) + (s - M - M * B) turns, leaving out the terms that are
below 0. With the 14 replies of Mastermind, a group of 30 takes at least 75, where counting it as
one group says only 59. kernels/pegs.h adds these up for 64 guesses at once.

No guess takes fewer than 2n - 1 turns for n candidates. What it takes beyond that is its *delay*.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from kernels.kernels cimport LINE, LOSES, Board, Survey
from search.costs cimport INFINITE, cost_t
from search.knowledge cimport CANDIDATES_TRIED, EXACT, SCANNED
from words.context cimport Context, allocate
from words.game cimport CANDIDATES_ONLY, Game
from words.pegs.codes cimport Codes
from words.position cimport Position


cdef enum:
    LONGEST = 20_000  # candidates, so that three terms of a delay add up to less than LOSES
    BY_SIZES = 2  # with up to this many times M candidates, no good guess leaves a group above M
    # In the units of `context.work`:
    SURVEY_WORK = 150
    LINE_WORK = 30
    ROW_WORK = 3  # for each line

cdef struct Surveyor:
    Context* context
    const Codes* codes
    bint is_strict  # whether only candidates may be guessed
    int labels  # the number of replies, as a Board numbers them. The last is the win
    int stride  # bytes in one row of a Board
    uint8_t* lanes  # the rows of one Board
    uint8_t* is_candidate  # by guess. All 0 between uses
    uint8_t* ones  # the same for a Board, on which every guess is a candidate


cdef inline Surveyor* new_surveyor(Context* context) except NULL:
    cdef const Game* game = context.game
    cdef Surveyor* surveyor = <Surveyor*>allocate(context, 1, sizeof(Surveyor))
    cdef int places = game.codes.places, stride = (game.answers // LINE + 2 | 1) * LINE
    surveyor.context, surveyor.codes = context, game.codes
    surveyor.is_strict = game.legality == CANDIDATES_ONLY
    surveyor.labels, surveyor.stride = (places + 1) * (places + 2) // 2, stride
    surveyor.lanes = <uint8_t*>allocate(context, places, stride)
    surveyor.is_candidate = <uint8_t*>allocate(context, game.guesses + LINE, 1)
    surveyor.ones = <uint8_t*>memset(allocate(context, stride, 1), 1, stride)
    return surveyor


cdef inline Board set_board(
    const Surveyor* surveyor, const Position* position, uint8_t* lanes
) noexcept nogil:
    """Put a candidate in each lane. The spare lanes repeat the last one."""
    cdef const Codes* codes = surveyor.codes
    cdef const uint16_t* answers = position.answers
    cdef int places = codes.places, size = position.size, place, i
    cdef const uint8_t* pegs
    cdef uint8_t* row
    for place in range(places):
        row, pegs = lanes + place * surveyor.stride, codes.of_answer + place
        for i in range(size):
            row[i] = pegs[2 * places * answers[i]]
        memset(row + size, row[size - 1], LINE)
    return Board(places, codes.symbols, lanes, surveyor.stride, size)


cdef inline int branching(const Surveyor* surveyor, int most) noexcept nogil:
    """The most groups that a legal guess leaves to be solved, if none makes more than `most`."""
    return most - 1 if surveyor.is_strict else min(most, surveyor.context.game.branching)


cdef inline int reach(const Surveyor* surveyor, int most, int guesses) noexcept nogil:
    """The most answers that a tree wins within so many guesses, or LOSES if that is less."""
    cdef int nodes = most - surveyor.is_strict, won = most
    if guesses < 2:
        return guesses
    for _ in range(guesses - 2):
        nodes *= branching(surveyor, most)
        won += nodes
        if won >= LOSES:
            return LOSES
    return won


cdef inline cost_t turns_by_size(
    const Surveyor* surveyor, int size, int most, int left
) noexcept nogil:
    """A lower bound on the turns of any `size` answers, with `left` guesses to go."""
    cdef int turns = 2 * size - 1, guesses = min(size, 2), won = most
    cdef int nodes = most - surveyor.is_strict
    while won < size and guesses <= left:
        turns += size - won
        nodes *= branching(surveyor, most)
        won += nodes
        guesses += 1
    return INFINITE if guesses > left else <cost_t>turns


cdef inline bint may_split_well(const Surveyor* surveyor, const Position* position) noexcept nogil:
    """Whether `try_candidates` has something to say."""
    return (
        position.known.stage < CANDIDATES_TRIED and position.size <= position.known.most + 1
        and not surveyor.is_strict
    )


cdef inline void try_candidates(Surveyor* surveyor, Position* position) noexcept nogil:
    """Any other guess has a delay of 1 or more. So it is not needed if a candidate has no more."""
    cdef Survey found = begin_survey(surveyor, position, 0, NULL)
    cdef Board board = set_board(surveyor, position, surveyor.lanes)
    aim_at_candidates(surveyor, &found, &board)
    run(surveyor, &found)
    position.known.stage = EXACT if found.least <= 1 else CANDIDATES_TRIED
    position.known.bound = max(
        position.known.bound, <cost_t>(2 * position.size - 1 + min(found.least, 1))
    )


cdef inline int survey(
    Surveyor* surveyor, Position* position, cost_t beta, uint32_t* listed
) noexcept nogil:
    """Raise the bound to that of the best guess, and say how many might cost less than `beta`.

    Those go into `listed`, each as its delay times 2**16 plus its guess. If `beta` is 0, none does.
    If the position turns out to be solved, the list may lack some.
    """
    cdef const Game* game = surveyor.context.game
    cdef Survey found = begin_survey(surveyor, position, beta, listed)
    cdef Board board
    cdef int lane, i
    if surveyor.is_strict:
        board = set_board(surveyor, position, surveyor.lanes)
        aim_at_candidates(surveyor, &found, &board)
        run(surveyor, &found)
        found.best = game.guess_of[position.answers[found.best]]
        for i in range(found.found):  # from lanes to guesses
            lane = <uint16_t>listed[i]
            listed[i] += game.guess_of[position.answers[lane]] - lane
    else:
        found.enough = position.known.bound >= <cost_t>(2 * position.size)  # none has a delay of 0
        aim_at_all(surveyor, &found)
        mark_candidates(surveyor, position, True)
        run(surveyor, &found)
        mark_candidates(surveyor, position, False)
    conclude(surveyor, position, &found)
    return found.found


cdef inline Survey begin_survey(
    const Surveyor* surveyor, const Position* position, cost_t beta, uint32_t* listed
) noexcept nogil:
    cdef int size = position.size, most = position.known.most
    cdef Survey found
    found.answers, found.size, found.listed, found.enough = position.answers, size, listed, 0
    found.limit = min(beta - min(beta, <cost_t>(2 * size - 1)), <cost_t>LOSES)
    found.within_two = most if size <= LONGEST else LOSES
    found.within_three = reach(surveyor, most, 3) if size <= LONGEST else LOSES
    found.within_all = reach(surveyor, most, surveyor.context.last - position.depth - 1)
    found.by_sizes = size > min(BY_SIZES * most, found.within_all)
    return found


cdef inline void aim_at_candidates(
    const Surveyor* surveyor, Survey* found, const Board* board
) noexcept nogil:
    found.board, found.codes, found.labels = board, surveyor.codes.of_answer, surveyor.labels
    found.lanes, found.wins = board.count, surveyor.ones


cdef inline void aim_at_all(const Surveyor* surveyor, Survey* found) noexcept nogil:
    cdef const Game* game = surveyor.context.game
    found.board, found.table, found.stride = NULL, game.replies, game.stride
    found.lanes, found.wins, found.labels = game.guesses, surveyor.is_candidate, game.most_groups


cdef inline void mark_candidates(
    Surveyor* surveyor, const Position* position, bint mark
) noexcept nogil:
    cdef int i
    for i in range(position.size):
        surveyor.is_candidate[surveyor.context.game.guess_of[position.answers[i]]] = mark


cdef inline void run(Surveyor* surveyor, Survey* found) noexcept nogil:
    surveyor.context.game.kernels.survey(found)
    cdef int lines = (found.lanes + LINE - 1) // LINE  # the same for every size of vector
    surveyor.context.work += SURVEY_WORK + lines * (LINE_WORK + ROW_WORK * found.size)


cdef inline void conclude(
    const Surveyor* surveyor, Position* position, const Survey* found
) noexcept nogil:
    """Add what was found to the position's knowledge.

    A guess with a delay of 1 or less leaves at most one pair, and so meets its bound. The kernel
    may then have stopped early, without seeing the guess with the most groups.
    """
    cdef int left = surveyor.context.last - position.depth
    if found.least > 1:
        position.known.most = min(<int>position.known.most, found.most)
    position.known.bound = max(
        position.known.bound,
        INFINITE if found.least == LOSES else <cost_t>(2 * position.size - 1 + found.least),
        turns_by_size(surveyor, position.size, position.known.most, left),
    )
    position.known.stage = EXACT if found.least <= 1 else SCANNED
    position.known.hint = found.best
