"""Making new cores in the groups of a guess, until their shortfalls add up to what is needed.

A small core is quick to count, and many guesses leave it whole. So the groups are gone through up
to three times. The first time, each is shrunk to the size that has usually given the wanted
shortfall. The second time it is left larger, and the third time it is counted whole.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from search.bitsets cimport count_bits, has, list_members
from words.context cimport Context, allocate
from words.cores.core cimport LARGEST_CORE, Core, Fact, Facts, Path
from words.cores.core_list cimport CoreList, append
from words.cores.questions cimport QUESTION_WORDS, Questions, yes_of
from words.cores.shortfall cimport Counter, make_core, new_counter
from words.cores.shrink cimport Shrinker, new_shrinker, shrink
from words.cores.store cimport CoreStore, keep
from words.cores.sums cimport Sum, offer, shortfall_in
from words.game cimport KEEP_YES_AND_NO
from words.legality cimport keeps_facts
from words.position cimport Position
from words.tally cimport (
    NEIGHBOURS_ROWS, Tally, clear_tally, lay_out, new_tally, put_largest_first, size_of,
    tally_replies,
)


cdef enum:
    # The size that gives a shortfall is learnt for each kind of group, and for each shortfall.
    KINDS = 6  # by the yeses that limit its legal guesses: with more, a smaller core will do
    WANTS = 16  # larger shortfalls are rare, and share what the last one learns
    RECENT = 1 << 17  # sets whose count is remembered. More would not stay in the cache

cdef extern from *:
    # Before anything is learnt, a shortfall of t is sought in BASE_SIZE + SIZE_EACH * t answers.
    const double BASE_SIZE "10.0"
    const double SIZE_EACH "1.9"
    # A first try that is enough shrinks the next by this fraction, and one that fails grows it. So
    # 45% succeed: larger cores would fail less often, but each would refute fewer guesses.
    const double SHRINK_STEP "0.0055"
    const double GROW_STEP "0.0045"
    const double LEAST_SCALE "0.3"  # a long run of luck must not shrink the cores to nothing
    const double SECOND_SCALE "1.5"  # the second try is so much larger that it seldom fails
    const double NEARLY "0.8"  # a group with this much of the size is still worth a try

cdef struct Maker:
    Context* context
    const Questions* questions
    CoreStore* store
    CoreList* made
    Sum* total
    Shrinker* shrinker
    Counter* counter
    Tally* tally
    uint32_t* places
    uint16_t* groups  # the candidates, group by group
    uint16_t* part  # of one group
    Facts facts  # of that group
    float corrections[KINDS][WANTS]  # the fraction by which the first size is changed
    # A hash table of sets whose shortfall was less than was wanted, so that they are not counted
    # again in vain. An entry has 24 bits of the set's key, and then 8 of its shortfall.
    uint32_t recent[RECENT]


cdef inline Maker* new_maker(
    Context* context, CoreStore* store, CoreList* made, Sum* total
) except NULL:
    cdef Maker* maker = <Maker*>allocate(context, 1, sizeof(Maker))
    maker.context, maker.questions, maker.store = context, store.questions, store
    maker.made, maker.total, maker.tally = made, total, new_tally(context)
    maker.tally.most_by_rows = NEIGHBOURS_ROWS  # the guesses of a position come in their order
    maker.shrinker = new_shrinker(context, store.questions)
    maker.counter = new_counter(context, store.finest)
    maker.places = <uint32_t*>allocate(context, context.game.most_groups, 4)
    maker.groups = <uint16_t*>allocate(context, context.game.answers, 2)
    maker.part = <uint16_t*>allocate(context, context.game.answers, 2)
    return maker


cdef inline void make_cores(
    Maker* maker, const Position* position, int guess, const Path* path, int need
) noexcept nogil:
    """Add new cores to the sum until it reaches `need`, or every group has been counted whole."""
    cdef Tally* tally = maker.tally
    cdef const uint16_t* group
    cdef int attempt, label, size, wanted, i
    tally_replies(tally, position, guess)
    cdef int large = put_largest_first(tally, 2)
    lay_out(tally, position, maker.places, maker.groups)
    for attempt in range(3):
        group = maker.groups
        for i in range(large):
            if maker.total.shortfall >= need:
                break
            label, size = tally.distinct[i], size_of(tally, i)
            wanted = need - maker.total.shortfall + shortfall_in(maker.total, label)
            memcpy(maker.part, group, 2 * size)
            group += size
            if attempt < 2:
                try_a_part(maker, path, label, size, wanted, attempt)
            else:
                if size > LARGEST_CORE:
                    size = shrink(maker.shrinker, maker.part, size, LARGEST_CORE)
                count_part(maker, path, label, size, wanted)
    clear_tally(tally)


cdef inline void try_a_part(
    Maker* maker, const Path* path, int label, int size, int wanted, bint again
) noexcept nogil:
    """Shrink a group and count it, aiming for as much of `wanted` as its size is likely to give."""
    cdef const uint64_t* yes = yes_of(maker.questions, maker.part[0])
    cdef int aim = min(wanted, size), kind = 0, word, kept
    cdef bint enough
    cdef float generosity = SECOND_SCALE if again else 1
    for word in range(maker.questions.words if keeps_facts(maker.context.game) else 0):
        kind += count_bits(path.with_guess[word] & yes[word])
    cdef float* corrections = maker.corrections[min(kind, KINDS - 1)]
    while aim and size < NEARLY * generosity * size_for(corrections, aim):
        aim -= 1
    if aim <= shortfall_in(maker.total, label):
        return
    kept = shrink(maker.shrinker, maker.part, size, <int>(generosity * size_for(corrections, aim)))
    count_part(maker, path, label, kept, wanted)
    if kept < size and not again:
        enough = shortfall_in(maker.total, label) >= aim
        corrections[min(aim, WANTS - 1)] += -SHRINK_STEP if enough else GROW_STEP


cdef inline float size_for(const float* corrections, int shortfall) noexcept nogil:
    """How many answers it usually takes to have this shortfall."""
    cdef double scale = max(LEAST_SCALE, 1 + corrections[min(shortfall, WANTS - 1)])
    return (BASE_SIZE + SIZE_EACH * shortfall) * scale


cdef inline void count_part(
    Maker* maker, const Path* path, int label, int size, int wanted
) noexcept nogil:
    """Make a core of the first answers of `part`, and keep it if it is the best in its group."""
    cdef int best = shortfall_in(maker.total, label)
    cdef Core core
    size = min(size, <int>LARGEST_CORE)
    list_facts(maker, path)
    cdef uint64_t key = key_of_part(maker, size)
    cdef uint32_t* recent = &maker.recent[key % RECENT]
    cdef uint32_t mark = key >> 32 << 8
    if recent[0] ^ mark <= <uint32_t>best or maker.made.count == maker.made.capacity:
        return  # two sets may share so short a key, but making no core is always sound
    make_core(maker.counter, maker.part, size, &maker.facts, wanted, &core)
    recent[0] = mark | core.shortfall if core.shortfall < wanted else 0
    if core.shortfall > best:
        keep(maker.store, &core, &maker.counter.agreement)
        offer(maker.total, append(maker.made, &core), label)


cdef inline void list_facts(Maker* maker, const Path* path) noexcept nogil:
    """List the facts that limit the legal guesses in the group.

    A core does without the last ones first. So those that the most guesses share come first:
    parents before children, and the position's facts before those of the guess.
    """
    cdef const Questions* questions = maker.questions
    cdef const uint64_t* yes = yes_of(questions, maker.part[0])
    cdef bint strict = maker.context.game.legality == KEEP_YES_AND_NO
    cdef Facts* facts = &maker.facts
    cdef uint32_t asked[64 * QUESTION_WORDS]
    cdef int count, rank, question, i
    if not keeps_facts(maker.context.game):
        return
    for i in range(questions.words):
        facts.lasting[i] = path.before[i] & yes[i]
    facts.count, count = 0, list_members(path.with_guess, questions.words, asked)
    for rank in range(4):
        for i in range(count):
            question = asked[i]
            if (strict or has(yes, question)) and rank == (
                2 * (questions.parents[question] != question) + (not has(path.before, question))
            ):
                facts.items[facts.count] = Fact(question, has(yes, question))
                facts.count += 1


cdef inline uint64_t key_of_part(const Maker* maker, int size) noexcept nogil:
    cdef uint64_t key = 0
    cdef int i
    for i in range(size):
        key ^= <uint64_t>maker.context.game.answer_keys[maker.part[i]]
    for i in range(maker.facts.count):
        key ^= <uint64_t>maker.context.game.fact_keys[2 * maker.facts.items[i].question]
    return key
