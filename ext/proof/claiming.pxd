"""Choosing, of all the bounds that were found, the few that the certificate has to claim."""

from proof.contenders cimport Contenders, contenders_of, next_contender
from proof.notes cimport Note, find_note
from proof.state cimport Proof
from proof.steps cimport go_to, key_on_every_path, play
from search.costs cimport cost_t, plus
from words.legality cimport unask
from words.position cimport Position, Split
from words.split cimport set_key


cdef inline int support_claims(Proof* proof) except -1:
    """Claim what the claims so far rest on. A depth is complete before it is gone through."""
    cdef Contenders contenders
    cdef Note* note
    cdef int depth, guess
    for depth in range(1, proof.context.last):
        note = proof.claimed[depth]
        while note:
            if note.claimed > note.unaided:
                go_to(proof.steps, note)
                contenders = contenders_of(proof, note, note.claimed)
                contenders.left = note.left
                while (guess := next_contender(proof, &contenders, note.claimed)) >= 0:
                    support_guess(proof, note, guess, note.claimed)
            note = note.next_claimed
    return 0


cdef inline int support_guess(Proof* proof, Note* parent, int guess, cost_t beta) except -1:
    """Claim bounds of the guess's groups until their total reaches `beta`."""
    cdef Note** notes = proof.group_notes[parent.position.depth]
    cdef Split groups = play(proof.steps, &parent.position, guess)
    cdef Position* group
    cdef Note* shared
    cdef int i, best

    # 1. What is claimed already costs nothing. `notes` gets each group's best unaided bound.
    for i in range(groups.count):
        if groups.total >= beta:
            break
        group = &groups.groups[i]
        set_key(proof.steps.splitter, &parent.position, group)
        notes[i] = find_note(proof.notes, group.key)
        shared = find_note(proof.notes, key_on_every_path(proof.steps, group))
        if notes[i]:
            count_in(&groups, i, notes[i].claimed)
        if shared:
            count_in(&groups, i, shared.claimed)
            if not notes[i] or shared.unaided >= notes[i].unaided:
                notes[i] = shared

    # 2. Claims that rest on no others come next, the most useful first.
    while groups.total < beta:
        best = 0
        for i in range(groups.count):
            if gain(&groups, i, notes[i]) > gain(&groups, best, notes[best]):
                best = i
        if groups.count == 0 or gain(&groups, best, notes[best]) == 0:
            break
        claim(proof, &groups, best, notes[best], notes[best].unaided)

    # 3. Of the bounds that took a search, claim no more than is lacking.
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and (shared := find_note(proof.notes, group.key)):
            claim(
                proof, &groups, i, shared,
                min(shared.position.known.bound, group.known.bound + beta - groups.total),
            )
    unask(proof.steps.legality, parent.position.depth)
    if groups.total < beta:
        raise RuntimeError("the prover has lost a bound that it had found")
    return 0


cdef inline cost_t gain(const Split* groups, int i, const Note* note) noexcept:
    cdef cost_t bound = groups.groups[i].known.bound
    return note.unaided - bound if note and note.unaided > bound else 0


cdef inline void count_in(Split* groups, int i, cost_t bound) noexcept:
    if bound > groups.groups[i].known.bound:
        groups.total = plus(groups.total, bound - groups.groups[i].known.bound)
        groups.groups[i].known.bound = bound


cdef inline void claim(Proof* proof, Split* groups, int i, Note* note, cost_t bound) noexcept:
    if bound > groups.groups[i].known.bound:
        if not note.claimed:
            note.next_claimed = proof.claimed[note.position.depth]
            proof.claimed[note.position.depth] = note
        note.claimed = bound
        count_in(groups, i, bound)
