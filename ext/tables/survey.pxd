"""What a table's tests can do in a position. None can do more in any part of it.

A test is live if it splits the rows, and idle if not. It takes off the rows that are not in its
largest group.
"""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from search.costs cimport INFINITE, cost_t
from search.keys cimport key_t
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, new_rule, toll_of
from words.game cimport Game
from words.position cimport Position
from words.tally cimport Tally, clear_tally, new_tally, size_of, tally_replies


cdef enum:
    CHEAPEST = 12  # live tests whose tolls are added up one by one
    WIDEST = 32  # tests whose numbers of rows taken off are kept

cdef struct Survey:
    key_t key  # of the position
    int most_groups
    uint16_t most_off[WIDEST]  # by the tests that take off the most, in that order. At least 1
    cost_t tolls[CHEAPEST + 1]  # [n]: the least that a row pays for n different live tests

cdef struct Surveyor:
    Context* context
    Tally* tally
    Rule* idle_rule
    Rule* tolls_rule
    Survey* surveys  # by depth: the last one
    key_t listed  # the position that the rest is about
    uint16_t* off  # by test: how many rows it takes off
    int* tests_by_off  # how many take off so many rows. All 0 between uses
    int* tests  # those that may be of use, cheapest first
    int count


cdef inline Surveyor* new_surveyor(Context* context) except NULL:
    cdef Surveyor* surveyor = <Surveyor*>allocate(context, 1, sizeof(Surveyor))
    cdef bint may_lose = context.levels[context.last].weight < INFINITE
    # An idle test only uses up a turn. That can pay if weights fall, or if a loss is cheaper than
    # the tolls of the live tests.
    cdef bint never_pays = context.rising and not (context.toll and may_lose)
    surveyor.context, surveyor.tally = context, new_tally(context)
    surveyor.idle_rule = new_rule(context, "idle")
    surveyor.tolls_rule = new_rule(context, "tolls")
    surveyor.idle_rule.on = surveyor.tolls_rule.on = never_pays
    surveyor.surveys = <Survey*>allocate(context, context.last, sizeof(Survey))
    surveyor.off = <uint16_t*>allocate(context, context.game.guesses, 2)
    surveyor.tests = <int*>allocate(context, context.game.guesses, sizeof(int))
    surveyor.tests_by_off = <int*>allocate(context, context.game.answers, sizeof(int))
    return surveyor


cdef inline const Survey* survey_of(Surveyor* surveyor, const Position* position) noexcept nogil:
    """For a position that has its key. It lasts until another at this depth is surveyed."""
    if surveyor.surveys[position.depth].key != position.key:
        take_survey(surveyor, position)
    return &surveyor.surveys[position.depth]


cdef inline const Survey* list_tests(Surveyor* surveyor, const Position* position) noexcept nogil:
    """The survey, and with it `tests` and `off`, which last until any other survey."""
    if surveyor.listed != position.key:
        take_survey(surveyor, position)
    return &surveyor.surveys[position.depth]


cdef inline void take_survey(Surveyor* surveyor, const Position* position) noexcept nogil:
    cdef Context* context = surveyor.context
    cdef Survey* survey = &surveyor.surveys[position.depth]
    cdef const uint16_t* off = surveyor.off
    cdef int count = 0, live, test
    cdef cost_t toll = 0
    if context.game.most_groups <= 2:
        survey.most_groups = count_yes_and_no(surveyor, position)
    else:
        survey.most_groups = count_outcomes(surveyor, position)
    for test in range(context.game.guesses):
        if off[test] or not fires(surveyor.idle_rule, True):
            surveyor.tests[count] = test
            count += 1
    surveyor.listed = survey.key = position.key
    surveyor.count = count
    keep_most_off(surveyor, survey)

    if fires(surveyor.tolls_rule, context.toll != 0):
        for live in range(min(<int>CHEAPEST, context.last)):
            if live < count:
                toll = toll_of(context, surveyor.tests[live])
            survey.tolls[live + 1] = survey.tolls[live] + toll


cdef inline void keep_most_off(Surveyor* surveyor, Survey* survey) noexcept nogil:
    cdef int* tests_by_off = surveyor.tests_by_off
    cdef int most = 0, off, i
    for i in range(surveyor.count):
        off = surveyor.off[surveyor.tests[i]]
        tests_by_off[off] += 1
        most = max(most, off)
    off = max(most, 1)
    for i in range(WIDEST):
        while off > 1 and tests_by_off[off] == 0:
            off -= 1
        survey.most_off[i] = off
        tests_by_off[off] -= 1
    memset(tests_by_off, 0, (max(most, 1) + 1) * sizeof(int))


cdef inline int count_yes_and_no(Surveyor* surveyor, const Position* position) noexcept nogil:
    """Fill in `off` for tests of two outcomes, by adding up the rows. Returns the most groups."""
    cdef const Game* game = surveyor.context.game
    cdef uint16_t* ones = surveyor.off
    cdef const uint8_t* row
    cdef int tests = game.guesses, size = position.size, test, i
    memset(ones, 0, 2 * tests)
    for i in range(size):
        row = game.replies + position.answers[i] * game.stride
        for test in range(tests):
            ones[test] += row[test]
    for test in range(tests):
        ones[test] = min(<int>ones[test], size - ones[test])
    surveyor.context.work += <size_t>(tests + 16) * (size + 32) // 8
    return 2


cdef inline int count_outcomes(Surveyor* surveyor, const Position* position) noexcept nogil:
    """The same for any tests."""
    cdef Tally* tally = surveyor.tally
    cdef int most_groups = 2, largest, test, i
    for test in range(surveyor.context.game.guesses):
        tally_replies(tally, position, test)
        largest = 0
        for i in range(tally.count):
            largest = max(largest, size_of(tally, i))
        surveyor.off[test], most_groups = position.size - largest, max(most_groups, tally.count)
        clear_tally(tally)
    return most_groups


cdef inline int most_off_by(const Survey* survey, int place, int done_off) noexcept nogil:
    """The most that the test in this place takes off, once one that took `done_off` is gone."""
    place += survey.most_off[min(place, WIDEST - 1)] <= done_off
    return survey.most_off[min(place, WIDEST - 1)]


cdef inline cost_t least_tolls(const Survey* survey, int tests) noexcept nogil:
    """The least that a row pays on its way through so many more tests."""
    cdef const cost_t* tolls = survey.tolls
    if tests <= CHEAPEST:
        return tolls[tests]
    return tolls[CHEAPEST] + (tolls[CHEAPEST] - tolls[CHEAPEST - 1]) * (tests - CHEAPEST)
