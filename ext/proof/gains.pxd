"""The cores of one section: small sets of answers that no guess tells all apart (rule 5).

Only one step of the weights counts here. If no guess makes more than k groups of a core's n
answers, then n - k of them, its *shortfall*, pay that step. What they pay is the core's *gain*.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport LINE, Hit, Run
from proof.notes cimport Notes, keep_answers, take
from search.arena cimport copy_of
from search.costs cimport cost_t
from words.capacity cimport mass_between
from words.context cimport Context, allocate
from words.game cimport Game, mass_of
from words.position cimport Position


cdef enum:
    MOST_CORES = 1 << 20
    RUN = 512  # guesses to a call of the kernel

cdef struct Core:
    uint64_t gain
    const uint64_t* whole  # the guesses that leave it whole
    const uint16_t* answers
    uint16_t size
    uint16_t pivot  # any one of them

cdef struct Summary:  # enough to pass over most cores without reading them
    uint32_t live  # the traits on which its answers differ
    uint16_t probes[3]  # some of its answers
    uint16_t grains  # its gain

cdef struct Cores:
    Context* context
    Notes* notes  # which own the memory
    int depth  # of every core
    cost_t step
    cost_t goal
    uint64_t grain  # the gain of a typical answer
    const uint32_t* asked  # by guess: it splits any answers that differ on one of these traits
    Core* cores
    Summary* summaries
    int count
    int room
    const uint8_t** rows
    uint8_t* differs  # like a row of replies: not 0 where a guess splits the newest core


cdef inline Cores* new_cores(
    Context* context, Notes* notes, int depth, cost_t goal, asked
) except NULL:
    cdef Cores* cores = <Cores*>allocate(context, 1, sizeof(Cores))
    cores.context, cores.notes, cores.depth, cores.goal = context, notes, depth, goal
    cores.step = context.levels[depth + 2].weight - context.levels[depth + 1].weight
    cores.grain = min(cores.step * max(1, mass_of(context.game, context.game.answers // 2)), goal)
    cores.asked = <uint32_t*>copy_of(&context.arena, asked, "u4")
    cores.room = MOST_CORES
    cores.cores = <Core*>allocate(context, MOST_CORES, sizeof(Core))
    cores.summaries = <Summary*>allocate(context, MOST_CORES, sizeof(Summary))
    cores.rows = <const uint8_t**>allocate(context, context.game.answers, sizeof(void*))
    cores.differs = <uint8_t*>allocate(context, context.game.stride, 1)
    return cores


cdef inline int shortfall_of(Cores* cores, const Position* part) noexcept:
    """Over all the root's guesses."""
    cdef const Game* game = cores.context.game
    cdef Run run = Run(cores.rows, part.size, game.wide, 0, 0, 0, 1, NULL, 0)
    cdef Hit hits[RUN + 1]
    cdef int first = 0, count = LINE, i
    for i in range(part.size):
        cores.rows[i] = game.replies + part.answers[i] * game.stride
    while first < game.guesses and run.least <= min(part.size, <int>game.group_counts[first]):
        count = min(count, game.guesses - first)
        run.offset, run.lines = first << game.wide, ((count << game.wide) + LINE - 1) // LINE
        run.labels = game.group_counts[first]
        for i in range(game.kernels.count(&run, hits)):
            if hits[i].lane < count:
                run.least = max(run.least, hits[i].groups + 1)
        first += count
        count = RUN
    cores.context.work += first * part.size // 8
    return part.size - (run.least - 1)


cdef inline uint64_t gain_of(const Cores* cores, const Position* part, int shortfall) noexcept:
    cdef cost_t mass = mass_between(cores.context.game, part, part.size - shortfall, part.size)
    return min(cores.step * mass, cores.goal)


cdef inline int add_core(Cores* cores, const Position* part, uint64_t gain) except -1:
    """Returns its number. There must be room."""
    cdef const uint32_t* traits = cores.context.game.traits
    cdef Summary* summary = &cores.summaries[cores.count]
    cdef int i
    cores.cores[cores.count] = Core(
        gain, leave_whole(cores, part), keep_answers(cores.notes, part), part.size, part.answers[0]
    )
    for i in range(part.size):
        summary.live |= traits[part.answers[i]] ^ traits[part.answers[0]]
    for i in range(3):
        summary.probes[i] = part.answers[i * (part.size - 1) // 2]
    summary.grains = min(gain // cores.grain, <uint64_t>0xFFFF)
    cores.count += 1
    return cores.count - 1


cdef inline const uint64_t* leave_whole(Cores* cores, const Position* part) except NULL:
    """The guesses to which all the answers give the same reply."""
    cdef const Game* game = cores.context.game
    cdef uint64_t* whole = <uint64_t*>take(cores.notes, 8 * game.words)
    cdef const uint8_t* first = game.replies + part.answers[0] * game.stride
    cdef const uint8_t* row
    cdef uint8_t* differs = cores.differs
    cdef size_t length = <size_t>game.guesses << game.wide, at
    cdef uint64_t eight, lows = 0x7F7F7F7F7F7F7F7F
    cdef int i
    memset(differs, 0, length)
    for i in range(1, part.size):
        row = game.replies + part.answers[i] * game.stride
        for at in range(length):
            differs[at] |= row[at] ^ first[at]
    for i in range(game.guesses if game.wide else 0):
        differs[i] = differs[2 * i] | differs[2 * i + 1]
    for i in range((game.guesses + 7) // 8):  # a bit for each byte that is 0, eight at a time
        memcpy(&eight, differs + 8 * i, 8)
        eight = ~((eight & lows) + lows | eight | lows) >> 7
        whole[i >> 3] |= eight * <uint64_t>0x0102040810204080 >> 56 << 8 * (i & 7)
    return whole
