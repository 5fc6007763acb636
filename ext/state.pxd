"""The data of a search: the game as integers, a position, and one thread's scratch space."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from costs cimport cost_t
from kernels cimport Hit, Kernel, Probe, Scorer, Slice
from memo cimport RELAXED, Knowledge, Memo, atomic_load, key_t


cdef enum:
    BATCH = 512  # guesses counted in one call of the kernel
    POOL = 8192  # groups that can wait to be counted together
    POOLED_ANSWERS = 1 << 20
    CLAIMS = 1 << 15
    STRIPS = 1 << 15
    EXCERPT_BYTES = 1 << 22

cdef enum:  # which guesses are legal
    ANY_GUESS
    KEEP_YES  # hard mode
    KEEP_YES_AND_NO  # strict mode
    CANDIDATES_ONLY

cdef enum:  # the pruning rules, each of which can be switched off. docs/search.md has the proofs
    SIZE = 1
    CAPACITY = 2
    ONE_STEP = 4
    PERFECT_SPLIT = 8
    SUPERSET = 16
    MEMO = 32
    SHARES = 64
    SIEVE = 128
    DOMINANCE = 256

cdef struct Game:
    const uint8_t* replies  # a row for each answer, heaviest first, and a column for each guess
    size_t stride
    const uint8_t** columns  # the same replies, stored guess by guess
    bint wide  # whether a reply takes two bytes
    int answers
    int guesses  # the columns after these are played only when they are forced
    const uint16_t* group_counts  # of each guess on all the answers. They never rise
    int branching  # the most groups that any guess leaves to be solved
    const int32_t* guess_of  # by answer
    const int32_t* answer_of  # by guess, or -1
    const cost_t* masses  # of the answers, or NULL if they are all 1
    const uint32_t* traits  # by answer, a bit for each of some sets that groups often lie within
    const uint16_t* families  # by answer: a number that it shares with its near-twins
    const key_t* answer_keys
    const key_t* row_keys  # by answer, for excerpts. Its own key would cancel out of a position's
    int legality
    int words  # in a set of guesses, which has a bit for each
    const uint64_t* holds  # for each question, the set of guesses that would answer yes
    int questions
    const int32_t* asked  # for each guess, `slots` questions; only a constant one may repeat
    int slots
    const key_t* fact_keys  # for each question, one for no and one for yes
    Kernel kernel
    Scorer scorer
    int rules

cdef struct Position:
    key_t key
    key_t facts_key  # the part of the key that says which guesses are legal
    Knowledge known
    const uint16_t* answers  # the candidates, in order
    int size
    int depth  # guesses used

cdef struct Option:  # a guess on a shortlist
    uint16_t guess
    uint16_t score  # its groups, and one more if it is a candidate
    uint32_t estimate

cdef struct Sized:  # a size bound, which all positions of one size and `most` share
    cost_t bound
    int most
    int stage

cdef struct Level:  # what belongs to the one position at each depth that is being worked on
    cost_t weight  # of a win on the next guess, or of a loss at the last level
    cost_t floor  # the least weight from here on
    key_t key
    Sized* sized  # by size
    uint64_t* legal
    Option* options
    int32_t* fresh  # the questions that the guess being tried is the first to ask
    int fresh_count
    Position* groups  # that it leaves
    uint16_t* grouped  # their candidates

cdef struct Waiting:
    Position group
    uint64_t kind  # which traits all its answers have, and which none has
    int score  # the highest that would still refute its guess

cdef struct Claim:  # a guess's share in what is learnt about a waiting group
    cost_t before
    const Waiting* waiting
    int guess

cdef struct Pool:  # groups of one position that wait to be counted together
    int too_small  # a group of this size is quicker to scan by itself
    Waiting* waiting
    Waiting** order
    int count
    Claim* claims
    int claim_count
    uint16_t* answers
    int answer_count
    uint16_t* index  # an open hash table of places in `waiting`, plus 1
    Hit* splitters  # the position's legal guesses, with their groups
    int splitter_count
    int32_t* row_of  # by answer: its row among the sets, plus 1
    uint16_t* row_answers
    Slice* members
    Slice* seen
    Slice* best
    Probe probes[BATCH]

cdef struct Strip:  # a list of legal guesses, or one answer's replies to them
    key_t key
    uint8_t* data
    int length  # in guesses

cdef struct Excerpts:
    Strip* strips  # an open hash table
    int count
    uint8_t* bytes
    size_t used
    uint8_t visits[STRIPS]  # by key, roughly: how many scans have had it
    Strip** open  # the rows of the position that is being scanned

cdef struct Worker:
    const Game* game
    Memo* memo
    Level* levels
    int last  # the depth at which the guesses have run out
    bint rising
    int width  # if not 0, try only this many guesses in a position: the result is no bound
    int killer  # an answer of the last group that proved infeasible, or -1
    int* stop
    bint halted  # once set, results mean nothing and none is remembered
    uint64_t work  # roughly in nanoseconds, but the same on every machine
    uint64_t budget
    uint64_t nodes
    const uint32_t* estimates  # by group size
    uint8_t* is_asked  # by question
    uint8_t* is_live  # by question
    uint8_t* live_counts  # by guess
    const uint64_t** askers
    uint8_t* marked  # by guess; a scan marks the candidates. All 0 between uses
    uint32_t* tally  # by label; all 0 between uses
    uint16_t* labels
    uint16_t* distinct
    const uint8_t** rows
    Excerpts excerpts
    Option* unsorted
    Hit hits[BATCH + 1]
    Pool pool
    uint16_t* pending  # guesses in the sieve
    cost_t* guess_bounds  # by guess: what the sieve found
    uint16_t* groups_done  # by guess: how many of its largest groups the sieve has taken


cdef inline int reply(const Game* game, int answer, int guess) noexcept nogil:
    cdef const uint8_t* row = game.replies + answer * game.stride
    return (<const uint16_t*>row)[guess] if game.wide else row[guess]


cdef inline bint holds_answer(const Position* position, int answer) noexcept nogil:
    cdef int low = 0, high = position.size - 1, middle
    while low < high and answer >= 0:
        middle = (low + high) // 2
        if position.answers[middle] < answer:
            low = middle + 1
        else:
            high = middle
    return position.answers[low] == answer


cdef inline bint is_candidate(const Game* game, const Position* position, int guess) noexcept nogil:
    return holds_answer(position, game.answer_of[guess])


cdef inline cost_t mass_of(const Game* game, int answer) noexcept nogil:
    return game.masses[answer] if game.masses else 1


cdef inline bint must_halt(Worker* worker) noexcept nogil:
    if worker.work > worker.budget or atomic_load(worker.stop, RELAXED):
        worker.halted = True
    return worker.halted


cdef inline bint uses(const Worker* worker, int rule) noexcept nogil:
    return worker.game.rules & rule != 0
