"""The guesses of a position that neither counting nor cores refute. Each needs rule 2."""

from libc.string cimport memset

from proof.by_cores cimport are_many, size_bound_of
from proof.cover cimport next_uncovered, start_cover
from proof.notes cimport Note
from proof.state cimport Proof, check_now_and_then, takes_cores
from proof.steps cimport is_forced
from search.bitsets cimport add
from search.costs cimport cost_t
from words.capacity cimport capacity_bound
from words.legality cimport find_legal
from words.position cimport is_candidate
from words.shortlist cimport Option, Shortlist, make_shortlist


cdef struct Contenders:
    Note* note
    Option* options  # most groups first. NULL if the guess is forced
    int count
    int taken
    bint through_cores
    bint may_add_cores


cdef inline Contenders contenders_of(
    Proof* proof, Note* note, cost_t beta, bint may_add_cores
) except *:
    cdef int depth = note.position.depth, i
    if is_forced(proof.steps, depth):
        find_legal(proof.steps.legality, &note.position)
        return Contenders(note, NULL, 1, 0, False, False)
    cdef Shortlist listed = make_shortlist(proof.steps.lister, &note.position, beta, 0)
    if may_add_cores and takes_cores(proof, depth) and are_many(proof, listed.count):
        note.has_cores = True
    if note.has_cores:
        memset(proof.cover.guesses, 0, 8 * proof.context.game.words)
        for i in range(listed.count):
            add(proof.cover.guesses, listed.options[i].guess)
        start_cover(proof.cover, note, beta - size_bound_of(proof, &note.position))
    return Contenders(note, listed.options, listed.count, 0, note.has_cores, may_add_cores)


cdef inline int next_contender(Proof* proof, Contenders* contenders, cost_t beta) except -2:
    """The next that might cost less than `beta`, which never rises, or -1 if there is none."""
    cdef Note* note = contenders.note
    cdef Option option
    cdef bint wins
    check_now_and_then(proof)
    if contenders.through_cores:
        return next_uncovered(
            proof.cover, beta - size_bound_of(proof, &note.position), contenders.may_add_cores
        )
    while contenders.taken < contenders.count:
        contenders.taken += 1
        if contenders.options == NULL:
            return proof.steps.start[note.position.depth]
        option = contenders.options[contenders.taken - 1]
        wins = is_candidate(proof.context.game, &note.position, option.guess)
        if capacity_bound(proof.steps.capacity, &note.position, wins, option.score - wins) < beta:
            return option.guess
    return -1
