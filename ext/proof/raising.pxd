"""The prover's branch and bound. It raises bounds by the verifier's rules alone, and notes them.

As in the search, a result below the cutoff `beta` is exact, and any other is a lower bound.
"""

from kernels.kernels cimport FEW
from proof.by_cores cimport raise_groups_by_cores
from proof.contenders cimport (
    Contenders, contenders_of, next_contender, note_refuted, try_cores_first,
)
from proof.notes cimport Note, add_note, find_note
from proof.state cimport Proof, takes_cores
from proof.steps cimport is_forced, key_on_every_path, play
from search.costs cimport INFINITE, cost_t, plus, share
from search.keys cimport key_t
from search.knowledge cimport EXACT, NO_HINT, SCANNED, SIZED
from words.legality cimport find_legal, unask
from words.one_step cimport one_step_bound, perfect_split_bound
from words.position cimport Position, Split
from words.split cimport set_key


cdef inline int raise_bound(Proof* proof, Note* note, cost_t beta) except -1:
    """Raise the bound to `beta` or more, or else to the position's exact cost."""
    cdef Position* position = &note.position
    cdef cost_t best = beta
    cdef Contenders contenders
    cdef int guess
    if position.known.hint != NO_HINT:  # the guess that gave the count often meets it
        find_legal(proof.steps.legality, position)
        best = min(best, cost_of_guess(proof, note, position.known.hint, best))
    if best > position.known.bound:
        contenders = contenders_of(proof, note, best)
        try_cores_first(proof, &contenders, best)
    while best > position.known.bound:
        guess = next_contender(proof, &contenders, best)
        if guess < 0:
            note_refuted(proof, &contenders)
            break
        best = min(best, cost_of_guess(proof, note, guess, best))
    position.known.bound = best
    if best < beta:
        position.known.stage = EXACT
    return 0


cdef inline cost_t cost_of_guess(Proof* proof, Note* parent, int guess, cost_t beta) except? 1:
    """Each step raises the groups' bounds, and does nothing once their total has reached beta."""
    cdef int depth = parent.position.depth
    cdef Split groups = play(proof.steps, &parent.position, guess)
    recall_groups(proof, parent, guess, &groups, beta)
    if takes_cores(proof, depth + 1) and not is_forced(proof.steps, depth + 1):
        raise_groups_by_cores(proof, parent, guess, &groups, beta)
    count_groups(proof, parent, guess, &groups, beta)
    search_groups(proof, depth, &groups, beta)
    unask(proof.steps.legality, depth)
    return groups.total


cdef inline int recall_groups(
    Proof* proof, Note* parent, int guess, Split* groups, cost_t beta
) except -1:
    """What is known already, and what the candidates of small groups show."""
    cdef Note** notes = proof.group_notes[parent.position.depth]
    cdef Position* group
    cdef cost_t sized
    cdef int i
    for i in range(groups.count):
        if groups.total >= beta:
            break
        group, sized = &groups.groups[i], groups.groups[i].known.bound
        group.known.most = group.size  # the parent's count need not hold on other paths
        if is_forced(proof.steps, group.depth):
            group.known.stage = SIZED  # only a free choice is sure to meet a size bound
        set_key(proof.steps.splitter, &parent.position, group)
        notes[i] = find_note(proof.notes, group.key)
        # At the root, a few large groups do more than all the small ones.
        if not notes[i] and group.size <= FEW and group.depth > max(1, proof.steps.start_length):
            notes[i] = try_candidates(proof, parent, guess, group)
        groups.total = plus(
            groups.total, (&notes[i].position if notes[i] else group).known.bound - sized
        )
    return 0


cdef inline Note* try_candidates(
    Proof* proof, Note* parent, int guess, Position* group
) except? NULL:
    """Raise the group's bound. Candidates are always legal, so one note serves every path.

    Returns that note if it is also the group's own.
    """
    cdef key_t key = key_on_every_path(proof.steps, group)
    cdef Note* note = NULL if key == group.key else find_note(proof.notes, key)
    cdef cost_t sized = group.known.bound
    if note:
        group.known = note.position.known
        return NULL
    perfect_split_bound(proof.steps.one_step, group)
    if group.known.bound > sized:
        note = add_note(proof.notes, group, key, parent if key == group.key else NULL, guess)
    return note if key == group.key else NULL


cdef inline int count_groups(
    Proof* proof, Note* parent, int guess, Split* groups, cost_t beta
) except -1:
    """Count the groups that every legal guess makes of each group (rule 4)."""
    cdef Note** notes = proof.group_notes[parent.position.depth]
    cdef Position* group
    cdef Position counted
    cdef int i
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total >= beta:
            break
        if not notes[i] and group.known.stage != EXACT:
            notes[i] = add_note(proof.notes, group, group.key, parent, guess)
        if not notes[i] or is_forced(proof.steps, group.depth):
            continue
        group = &notes[i].position
        if group.known.stage < SCANNED:
            counted = group[0]
            one_step_bound(proof.steps.one_step, &counted, INFINITE)
            groups.total = plus(groups.total, counted.known.bound - group.known.bound)
            group.known = counted.known
            group.known.stage = max(<int>counted.known.stage, <int>SCANNED)
            notes[i].unaided = group.known.bound
    return 0


cdef inline int search_groups(Proof* proof, int depth, Split* groups, cost_t beta) except -1:
    """Small raises are far cheaper than large ones, so each group takes its share."""
    cdef Note** notes = proof.group_notes[depth]
    cdef Position* group
    cdef cost_t before, target
    cdef int waiting, i
    while groups.total < beta:
        waiting = 0
        for i in range(groups.count):
            if notes[i] and notes[i].position.known.stage != EXACT:
                waiting += notes[i].position.size
        if waiting == 0:
            break
        for i in range(groups.count):
            if notes[i] and notes[i].position.known.stage != EXACT and groups.total < beta:
                group, before = &notes[i].position, notes[i].position.known.bound
                target = before + share(beta - groups.total, group.size, waiting)
                raise_bound(proof, notes[i], target)
                waiting -= group.size
                groups.total = plus(groups.total, group.known.bound - before)
    return 0
