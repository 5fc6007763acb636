"""One section's prover: its parts, and the lists that they share."""

from proof.citing cimport Citer
from proof.notes cimport Note, Notes, new_notes
from proof.steps cimport Steps, new_steps
from search.costs cimport cost_t, to_cost
from words.context cimport Context, allocate


cdef enum:
    WORK_BETWEEN_CHECKS = 20_000_000

cdef struct Proof:
    Context* context
    Steps* steps
    Notes* notes
    Citer* citer
    cost_t goal
    Note*** group_notes  # by depth: for each group of the guess being tried, its note or NULL
    Note** claimed  # by depth: a list, through `next_claimed`
    void* check  # a Python function that may raise to give up


cdef inline Proof* new_proof(Context* context, Citer* citer, task, check) except NULL:
    cdef Proof* proof = <Proof*>allocate(context, 1, sizeof(Proof))
    cdef int depth
    proof.context, proof.goal, proof.check = context, to_cost(task.goal), <void*>check
    proof.steps, proof.notes = new_steps(context, task.start), new_notes(&context.arena)
    proof.citer = citer
    proof.claimed = <Note**>allocate(context, context.last + 1, sizeof(void*))
    proof.group_notes = <Note***>allocate(context, context.last, sizeof(void*))
    for depth in range(context.last):
        proof.group_notes[depth] = <Note**>allocate(
            context, context.game.most_groups, sizeof(void*)
        )
    return proof


cdef inline int check_now_and_then(Proof* proof) except -1:
    if proof.context.work + proof.citer.context.work > WORK_BETWEEN_CHECKS:
        proof.context.work = proof.citer.context.work = 0
        (<object>proof.check)(proof.context.arena.size)
    return 0


cdef inline bint takes_cores(const Proof* proof, int depth) noexcept:
    """Whether the cores lie in the groups of a position at this depth."""
    return depth + 1 == proof.citer.depth
