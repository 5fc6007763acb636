"""Refuting the guesses of one position by the cores that it cites (rule 5).

A guess gains what the best cited core in each of its groups gains. Where that is too little, more
of the section's cores are cited, and only then are new ones made. Guesses go 64 at a time.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from proof.gains cimport Core, Cores, Summary
from proof.making cimport Maker, end_making, make_core, new_maker, next_group, start_making
from proof.notes cimport Note, take
from search.bitsets cimport has, lowest_bit
from words.context cimport Context, allocate
from words.game cimport Game, reply


cdef enum:
    RANKS = 64  # gains of more grains than this are not told apart
    CHUNK = 16  # summaries that are tested at once

cdef struct Cover:  # works on one position at a time
    Context* context
    Cores* cores
    Maker* maker
    Note* note
    uint8_t* is_candidate  # by answer
    uint64_t* guesses  # that are to be refuted. The caller fills it
    uint64_t need  # the gain that refutes a guess

    # Each list has room for all the cores.
    uint32_t* unsorted
    uint32_t* near  # the cores that seem to lie in the position, best first
    uint32_t* live  # their traits, side by side
    uint16_t* pivots  # and an answer of each
    int near_count
    uint32_t* cited
    int cited_count

    int word  # of `guesses`: the 64 that are being looked at
    uint64_t waiting  # those of them that are not refuted yet
    uint64_t gains[64]
    uint64_t* has_core  # by reply: those of them with a cited core in that group
    uint64_t* best  # [reply][64]: that core's gain


cdef inline Cover* new_cover(Context* context, Cores* cores, letters) except NULL:
    cdef const Game* game = context.game
    cdef Cover* cover = <Cover*>allocate(context, 1, sizeof(Cover))
    cover.context, cover.cores, cover.maker = context, cores, new_maker(context, cores, letters)
    cover.is_candidate = <uint8_t*>allocate(context, game.answers, 1)
    cover.guesses = <uint64_t*>allocate(context, game.words, 8)
    cover.has_core = <uint64_t*>allocate(context, game.most_groups, 8)
    cover.best = <uint64_t*>allocate(context, game.most_groups, 64 * 8)
    cover.unsorted = <uint32_t*>allocate(context, cores.room, 4)
    cover.near = <uint32_t*>allocate(context, cores.room, 4)
    cover.live = <uint32_t*>allocate(context, cores.room + CHUNK, 4)
    cover.pivots = <uint16_t*>allocate(context, cores.room, 2)
    cover.cited = <uint32_t*>allocate(context, cores.room, 4)
    return cover


cdef inline void start_cover(Cover* cover, Note* note, uint64_t need) noexcept:
    cdef const Summary* summaries = cover.cores.summaries
    cdef uint8_t* is_candidate = cover.is_candidate
    cdef uint32_t* unsorted = cover.unsorted
    cdef const uint16_t* probes
    cdef int places[RANKS + 1]
    cdef int count = 0, place = 0, rank, i
    cdef int enough = min((need - 1) // cover.cores.grain + 1, <uint64_t>RANKS)
    cover.note, cover.cited_count, cover.word, cover.waiting = note, 0, -1, 0
    memset(is_candidate, 0, cover.context.game.answers)
    for i in range(note.position.size):
        is_candidate[note.position.answers[i]] = True
    for i in range(cover.cores.count):
        unsorted[count] = i
        probes = summaries[i].probes
        count += is_candidate[probes[0]] & is_candidate[probes[1]] & is_candidate[probes[2]]

    # First those that are just enough alone, as they are the smallest, and then the largest gains.
    memset(places, 0, sizeof(places))
    for i in range(count):
        places[rank_of(&summaries[unsorted[i]], enough)] += 1
    for rank in range(RANKS + 1):
        place, places[rank] = place + places[rank], place
    for i in range(count):
        rank = rank_of(&summaries[unsorted[i]], enough)
        put_near(cover, places[rank], unsorted[i])
        places[rank] += 1
    cover.near_count = count
    cover.context.work += 10 * cover.cores.count + 100 * cover.context.game.guesses


cdef inline int rank_of(const Summary* summary, int enough) noexcept:
    cdef int grains = min(<int>summary.grains, <int>RANKS)
    return grains - enough if grains >= enough else RANKS - grains


cdef inline void put_near(Cover* cover, int place, int number) noexcept:
    cdef const Summary* summary = &cover.cores.summaries[number]
    cover.near[place], cover.live[place] = number, summary.live
    cover.pivots[place] = summary.probes[0]


cdef inline int next_uncovered(Cover* cover, uint64_t need, bint may_add) except -2:
    """The next guess that gains less than `need`, which never rises, or -1 if there is none."""
    cdef const Game* game = cover.context.game
    cdef int lane, i
    cover.need = need
    while True:
        while cover.waiting:
            lane = lowest_bit(cover.waiting)
            if cover.gains[lane] < need:
                cite_stored(cover, lane)
            if cover.gains[lane] < need and may_add:
                cite_new(cover, lane)
            cover.waiting &= ~(<uint64_t>1 << lane)
            if cover.gains[lane] < need:
                return 64 * cover.word + lane
        if cover.word + 1 == game.words:
            return -1
        cover.word += 1
        cover.waiting = cover.guesses[cover.word]
        memset(cover.gains, 0, sizeof(cover.gains))
        memset(cover.has_core, 0, 8 * game.most_groups)
        for i in range(cover.cited_count):
            if not cover.waiting:
                break
            apply_core(cover, &cover.cores.cores[cover.cited[i]])


cdef inline int keep_citations(Cover* cover) except -1:
    """Leave them in the note, in place of any earlier ones."""
    cdef size_t size = 4 * cover.cited_count
    cover.note.cited = <uint32_t*>memcpy(take(cover.cores.notes, size + 1), cover.cited, size)
    cover.note.cited_count = cover.cited_count
    return 0


cdef inline void cite_stored(Cover* cover, int lane) noexcept:
    cdef int guess = 64 * cover.word + lane, first = 0, i, label, any_whole
    cdef uint32_t asked = cover.cores.asked[guess]
    cdef const uint32_t* live = cover.live
    cdef const Core* core
    while first < cover.near_count:
        any_whole = 0
        for i in range(CHUNK):  # without branches, so that it becomes vector code
            any_whole |= live[first + i] & asked == 0
        for i in range(first, min(first + CHUNK, cover.near_count) if any_whole else 0):
            if live[i] & asked:
                continue
            label = reply(cover.context.game, cover.pivots[i], guess)
            core = &cover.cores.cores[cover.near[i]]
            if core.gain > best_in(cover, lane, label) and has(core.whole, guess):
                if lies_inside(cover, core):
                    cite(cover, cover.near[i])
                    if cover.gains[lane] >= cover.need:
                        return
                else:
                    cover.live[i] = <uint32_t>-1
        first += CHUNK


cdef inline bint lies_inside(const Cover* cover, const Core* core) noexcept:
    cdef int i
    for i in range(core.size):
        if not cover.is_candidate[core.answers[i]]:
            return False
    return True


cdef inline int cite_new(Cover* cover, int lane) except -1:
    cdef int label, number
    start_making(cover.maker, &cover.note.position, 64 * cover.word + lane)
    while cover.gains[lane] < cover.need and (label := next_group(cover.maker)) >= 0:
        number = make_core(cover.maker, best_in(cover, lane, label), cover.need - cover.gains[lane])
        if number >= 0:
            put_near(cover, cover.near_count, number)
            cover.near_count += 1
            cite(cover, number)
    end_making(cover.maker)
    return 0


cdef inline void cite(Cover* cover, int number) noexcept:
    cover.cited[cover.cited_count] = number
    cover.cited_count += 1
    apply_core(cover, &cover.cores.cores[number])


cdef inline void apply_core(Cover* cover, const Core* core) noexcept:
    cdef uint64_t lanes = core.whole[cover.word] & cover.waiting, before
    cdef int lane, label
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        label = reply(cover.context.game, core.pivot, 64 * cover.word + lane)
        before = best_in(cover, lane, label)
        if core.gain > before:
            cover.has_core[label] |= <uint64_t>1 << lane
            cover.best[64 * label + lane] = core.gain
            cover.gains[lane] += core.gain - before
            cover.waiting &= ~(<uint64_t>(cover.gains[lane] >= cover.need) << lane)


cdef inline uint64_t best_in(const Cover* cover, int lane, int label) noexcept:
    return cover.best[64 * label + lane] if cover.has_core[label] >> lane & 1 else 0
