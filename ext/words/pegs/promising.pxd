"""What play-outs ask of a peg position: its promising guesses, and whether to prove it instead.

A guess is rated as in playouts/promise.pxd, but a kernel does that for every guess. And twins are
known by the position's symmetries, so guesses that only happen to be rated alike are all kept. No
bound rests on any of this.
"""

from libc.math cimport INFINITY, log2
from libc.stdint cimport int32_t, uint64_t

from kernels.kernels cimport LINE, ONE_TURN, Board, Survey
from words.game cimport Game
from words.pegs.survey cimport (
    ROW_WORK, Surveyor, aim_at_all, aim_at_candidates, begin_survey, mark_candidates, set_board,
)
from words.pegs.symmetry cimport find_symmetries, forget_classes, is_first_of_its_class
from words.pegs.turns cimport Pegs
from words.playouts.promise cimport Best, Rated, offer, trim
from words.position cimport Position


cdef enum:
    # Sizes of positions, as multiples of the number of replies. Up to the first, a proof takes
    # about as long as a rating. Up to the second, so does the price of a guess, as its groups are
    # proven, and a race can afford to be so many times as wide.
    PROVABLE = 3
    CHEAP_TO_PRICE = 24
    WIDER = 4
    # A group of s answers is rated at s * STEEPNESS / 10 * log(s + SHIFT), to the base of the
    # number of replies. Half or twice these gave trees within 0.03% of each other.
    SHIFT = 10
    STEEPNESS = 18
    RATING_WORK = 250  # for each line, in the units of `context.work`


cdef inline bint is_provable(const Pegs* pegs, const Position* position) noexcept nogil:
    return pegs.rule.on and position.size <= PROVABLE * pegs.context.game.most_groups


cdef inline int widening(const Pegs* pegs, const Position* position) noexcept nogil:
    cdef bint is_cheap = position.size <= CHEAP_TO_PRICE * pegs.context.game.most_groups
    return WIDER if pegs.rule.on and is_cheap else 1


cdef inline Best promising_pegs(
    Pegs* pegs, const Position* position, int wanted, Rated* room
) noexcept nogil:
    """Up to so many legal guesses, best first, of which no two are equal by symmetry."""
    cdef const Game* game = pegs.context.game
    cdef Best best = Best(room, 0, wanted, False, INFINITY)
    cdef int lanes = rate(pegs.surveyor, position, pegs.ratings), guess, lane
    cdef bint is_symmetric = find_symmetries(pegs.symmetry, position)
    for lane in range(lanes):
        if pegs.ratings[lane] < best.worst:
            guess = game.guess_of[position.answers[lane]] if pegs.surveyor.is_strict else lane
            if not is_symmetric or is_first_of_its_class(pegs.symmetry, guess):
                offer(&best, guess, pegs.ratings[lane])
    forget_classes(pegs.symmetry)
    trim(&best)
    return best


cdef inline int rate(Surveyor* surveyor, const Position* position, int32_t* ratings) noexcept nogil:
    """Rate each guess, or each candidate if only those are legal. Returns how many that is."""
    cdef const Game* game = surveyor.context.game
    cdef Survey asked = begin_survey(surveyor, position, 0, NULL)
    cdef float scale = ONE_TURN * STEEPNESS / 10.0 / log2(max(game.most_groups, 2))
    cdef Board board
    if surveyor.is_strict:
        board = set_board(surveyor, position, surveyor.lanes)
        aim_at_candidates(surveyor, &asked, &board)
    else:
        aim_at_all(surveyor, &asked)
    mark_candidates(surveyor, position, True)
    game.kernels.rate(&asked, SHIFT, scale, ratings)
    mark_candidates(surveyor, position, False)
    surveyor.context.work += <uint64_t>(asked.lanes // LINE + 1) * (
        RATING_WORK + ROW_WORK * position.size
    )
    return asked.lanes
