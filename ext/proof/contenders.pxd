"""The guesses of a position that neither counting nor cores refute. Each needs rule 2."""

from libc.stdint cimport uint64_t

from proof.by_cores cimport are_many, size_bound_of
from proof.citing cimport citation, cite, gain_of_guess, start_citing
from proof.notes cimport Citation, Note, lasting_copy
from proof.state cimport Proof, check_now_and_then, takes_cores
from proof.steps cimport is_forced
from search.bitsets cimport has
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
    const uint64_t* left  # the guesses that cores have not refuted, or NULL for all
    bint cites  # whether cores are sought for each of those


cdef inline Contenders contenders_of(Proof* proof, Note* note, cost_t beta) noexcept:
    if is_forced(proof.steps, note.position.depth):
        find_legal(proof.steps.legality, &note.position)
        return Contenders(note, NULL, 1, 0, NULL, False)
    cdef Shortlist listed = make_shortlist(proof.steps.lister, &note.position, beta)
    return Contenders(note, listed.options, listed.count, 0, NULL, False)


cdef inline int try_cores_first(Proof* proof, Contenders* contenders, cost_t beta) except -1:
    """Have `next_contender` pass over the guesses that cores refute, if that pays here."""
    cdef Note* note = contenders.note
    if contenders.options != NULL and takes_cores(proof, note.position.depth) and (
        are_many(proof, contenders.count) or note.cited_unaided.count > 0
    ):
        start_citing(
            proof.citer, &note.position, find_legal(proof.steps.legality, &note.position),
            beta - size_bound_of(proof, &note.position),
        )
        contenders.left, contenders.cites = proof.citer.left, True
    return 0


cdef inline int next_contender(Proof* proof, Contenders* contenders, cost_t beta) except -2:
    """The next that might cost less than `beta`, which never rises, or -1 if there is none."""
    cdef Note* note = contenders.note
    cdef cost_t need = beta - size_bound_of(proof, &note.position) if contenders.cites else 0
    cdef Option option
    cdef bint wins
    check_now_and_then(proof)
    while contenders.taken < contenders.count:
        contenders.taken += 1
        if contenders.options == NULL:
            return proof.steps.start[note.position.depth]
        option = contenders.options[contenders.taken - 1]
        if contenders.left and not has(contenders.left, option.guess):
            continue
        wins = is_candidate(proof.context.game, &note.position, option.guess)
        if capacity_bound(proof.steps.capacity, &note.position, wins, option.score - wins) < beta:
            if not contenders.cites or gain_of_guess(proof.citer, option.guess, need) < need:
                return option.guess
            cite(proof.citer, option.guess)
    return -1


cdef inline int note_refuted(Proof* proof, const Contenders* contenders) except -1:
    """After the last contender, leave in the note which cores were used, and what they left."""
    cdef Note* note = contenders.note
    note.cited, note.left = Citation(NULL, 0), NULL
    if contenders.cites:
        note.cited = citation(proof.citer, proof.notes)
        note.left = <uint64_t*>lasting_copy(
            proof.notes, contenders.left, 8 * proof.context.game.words
        )
    return 0
