"""The parts of the search that the prover uses, held to what the verifier can follow."""

from proof.notes cimport Note
from search.keys cimport key_t
from search.rules cimport firings, go_without
from words.capacity cimport Capacity, new_capacity
from words.context cimport Context, allocate
from words.game cimport ANY_GUESS
from words.legality cimport Legality, ask, find_legal, new_legality, unask
from words.one_step cimport OneStep, new_one_step
from words.position cimport Position, Split
from words.scan cimport Scanner, new_scanner
from words.shortlist cimport Shortlister, new_shortlister
from words.split cimport Splitter, new_splitter, split


cdef struct Steps:
    Context* context
    Legality* legality
    Capacity* capacity
    Splitter* splitter
    Scanner* scanner
    OneStep* one_step
    Shortlister* lister
    int* start  # the guesses that are forced, by depth
    int start_length


cdef inline Steps* new_steps(Context* context, list start) except NULL:
    cdef Steps* steps = <Steps*>allocate(context, 1, sizeof(Steps))
    cdef int i
    steps.context = context
    steps.legality = new_legality(context)
    steps.capacity = new_capacity(context)
    steps.splitter = new_splitter(context, steps.capacity, steps.legality)
    steps.scanner = new_scanner(context, steps.legality)
    steps.one_step = new_one_step(context, steps.capacity, steps.scanner)
    steps.lister = new_shortlister(context, steps.one_step)
    kept = {"size", "one-step", "perfect-split", "superset"}
    # With only these on, a size bound is the verifier's rule 1, and a one-step bound its rule 4.
    go_without(&context.rules, firings(&context.rules).keys() - kept)
    steps.start, steps.start_length = <int*>allocate(context, len(start), sizeof(int)), len(start)
    for i in range(steps.start_length):
        steps.start[i] = start[i]
    return steps


cdef inline bint is_forced(const Steps* steps, int depth) noexcept:
    return depth < steps.start_length


cdef inline Split play(Steps* steps, const Position* position, int guess) noexcept:
    """The groups that might cost more than their size bound. `unask` takes the guess back."""
    ask(steps.legality, position.depth, guess)
    return split(steps.splitter, position, guess, is_forced(steps, position.depth + 1))


cdef inline void go_to(Steps* steps, const Note* note) noexcept:
    """Make the legal guesses those of the note, by playing its path from the root."""
    cdef int depth
    if note.parent:
        go_to(steps, note.parent)
        ask(steps.legality, note.parent.position.depth, note.guess)
    else:
        for depth in range(steps.context.last):
            unask(steps.legality, depth)
    find_legal(steps.legality, &note.position)


cdef inline key_t key_on_every_path(const Steps* steps, const Position* position) noexcept:
    """Names the same answers with the root's legal guesses, for which one claim serves (rule 3)."""
    if steps.context.game.legality == ANY_GUESS:
        return position.key
    return ~(position.key ^ position.facts_key)
