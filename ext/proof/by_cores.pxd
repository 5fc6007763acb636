"""Raising the bounds of a guess's groups by cores alone, which is far cheaper than searching them.

A low target needs only small cores, and each of those refutes hundreds of guesses. So every large
group is asked for the same small share of the most that it is forecast to give.
"""

from libc.stdint cimport uint64_t

from proof.citing cimport Citer, citation, cite, forecast_gain, gain_of_guess, start_citing
from proof.notes cimport Note, add_note
from proof.state cimport Proof, check_now_and_then
from search.bitsets cimport lowest_bit
from search.costs cimport cost_t, plus
from search.knowledge cimport EXACT
from words.capacity cimport capacity_bound
from words.game cimport count_guesses
from words.legality cimport find_legal
from words.position cimport Position, Split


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
    cdef cost_t grain = min(proof.citer.grain, proof.goal), room, spare, share, before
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
    cdef Position* position = &note.position
    cdef const uint64_t* legal
    if position.known.stage == EXACT:
        return 0
    if not note.reachable:
        note.reachable, legal = 1, find_legal(proof.steps.legality, position)
        if are_many(proof, count_guesses(proof.context.game, legal)):
            note.reachable += size_bound_of(proof, position) + min(
                forecast_gain(proof.citer, position), proof.goal
            )
    return max(note.reachable - 1, position.known.bound) - position.known.bound


cdef inline int raise_by_cores(Proof* proof, Note* note, cost_t target) except -1:
    """Ask the same gain of every guess, and lower it whenever a guess has less."""
    cdef Citer* citer = proof.citer
    cdef Position* position = &note.position
    cdef cost_t sized = size_bound_of(proof, position), need = target - sized, gain
    cdef int word, guess
    check_now_and_then(proof)
    start_citing(citer, position, find_legal(proof.steps.legality, position), need)
    for word in range(proof.context.game.words):
        while citer.left[word]:
            guess = 64 * word + lowest_bit(citer.left[word])
            gain = gain_of_guess(citer, guess, need)
            if gain < need:
                need, note.reachable = gain, 1 + sized + gain
            if sized + need <= position.known.bound:
                return 0
            cite(citer, guess)
    position.known.bound = note.unaided = sized + need
    note.cited_unaided = citation(citer, proof.notes)
    return 0
