"""Raising the bounds of a guess's groups by cores alone, which is far cheaper than searching them.

A low target needs only small cores, and each of those refutes hundreds of guesses. So every large
group is asked for the same small share of the most that it could give.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from proof.cover cimport Cover, keep_citations, next_uncovered, start_cover
from proof.gains cimport gain_of, shortfall_of
from proof.notes cimport Note, add_note
from proof.state cimport Proof, check_now_and_then
from search.costs cimport cost_t, plus
from search.knowledge cimport EXACT
from words.capacity cimport capacity_bound
from words.game cimport count_guesses
from words.legality cimport find_legal
from words.position cimport Position, Split
from words.scan cimport Scanner, end_scan, next_batch, start_scan
from words.split cimport split


cdef enum:
    SLACK = 8  # no more groups are looked at once they could give this many times what is lacking


cdef inline bint are_many(const Proof* proof, int guesses) noexcept:
    """Fewer are cheaper to refute one by one, since a core is counted under every guess."""
    return 8 * guesses >= proof.context.game.guesses


cdef inline cost_t size_bound_of(Proof* proof, const Position* position) noexcept:
    return capacity_bound(proof.steps.capacity, position, True, position.size)


cdef inline int raise_groups_by_cores(
    Proof* proof, Note* parent, int guess, Split* groups, cost_t beta
) except -1:
    """Until the total reaches beta, or cores can do no more."""
    cdef Note** notes = proof.group_notes[parent.position.depth]
    cdef cost_t grain = proof.cover.cores.grain, room, spare, share, before
    cdef int looked_at = 0, i
    while groups.total < beta:
        room = 0
        for i in range(groups.count):
            if i == looked_at:
                if room >= <int>SLACK * (beta - groups.total):
                    break
                looked_at += 1
                if notes[i] == NULL:
                    notes[i] = add_note(
                        proof.notes, &groups.groups[i], groups.groups[i].key, parent, guess
                    )
            room += room_in(proof, notes[i])
        if room == 0:
            break
        for i in range(looked_at):
            spare, before = room_in(proof, notes[i]), notes[i].position.known.bound
            if spare and groups.total < beta:
                share = min(beta - groups.total, room) * spare // room
                share = min((share // grain + (share % grain != 0 or share == 0)) * grain, spare)
                room -= spare
                raise_by_cores(proof, notes[i], before + min(share, beta - groups.total))
                groups.total = plus(groups.total, notes[i].position.known.bound - before)
    return 0


cdef inline cost_t room_in(Proof* proof, Note* note) noexcept:
    """How much further cores might raise the bound."""
    cdef cost_t bound = note.position.known.bound
    if note.position.known.stage == EXACT:
        return 0
    if not note.reachable:
        note.reachable = 1 + size_bound_of(proof, &note.position) + ceiling(proof, &note.position)
    return max(note.reachable - 1, bound) - bound


cdef inline cost_t ceiling(Proof* proof, const Position* position) noexcept:
    """The most that the guess with the most groups can gain. Other guesses may gain less."""
    cdef Scanner* scanner = proof.steps.scanner
    cdef const uint64_t* legal = find_legal(proof.steps.legality, position)
    cdef int most = 0, guess = 0, i
    cdef cost_t gain = 0
    if not are_many(proof, count_guesses(proof.context.game, legal)):
        return 0
    start_scan(scanner, position)
    while next_batch(scanner, most + 1):
        for i in range(scanner.found):
            if scanner.hits[i].groups > most:
                most, guess = scanner.hits[i].groups, scanner.hits[i].lane
    end_scan(scanner)
    cdef Split groups = split(proof.steps.splitter, position, guess, False)
    for i in range(groups.count):
        gain += gain_of(
            proof.cover.cores,
            &groups.groups[i],
            shortfall_of(proof.cover.cores, &groups.groups[i]),
        )
    return min(gain, proof.goal)


cdef inline int raise_by_cores(Proof* proof, Note* note, cost_t target) except -1:
    cdef Cover* cover = proof.cover
    cdef Position* position = &note.position
    cdef cost_t sized = size_bound_of(proof, position)
    cdef uint64_t need = target - sized
    cdef int guess
    check_now_and_then(proof)
    memcpy(cover.guesses, find_legal(proof.steps.legality, position), 8 * proof.context.game.words)
    start_cover(cover, note, need)
    while sized + need > position.known.bound:
        guess = next_uncovered(cover, need, True)
        if guess < 0:
            position.known.bound = note.unaided = sized + need
            note.has_cores = True
            keep_citations(cover)
        else:
            need = cover.gains[guess % 64]
            note.reachable = 1 + sized + need
    return 0
