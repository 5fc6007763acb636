"""The search behind a certificate, as Python sees it. optree/_prover.pyi has the types.

It knows the optimum already, so it only refutes. Read in this order:

    steps.pxd       what it takes from the search: splitting, legality and counting
    notes.pxd       what it knows about each position
    state.pxd       the parts of one section's prover
    raising.pxd     the branch and bound, with contenders.pxd for the guesses to try
    claiming.pxd    the bounds that go into the certificate
    by_cores.pxd    the short cut for steep weights: citing.pxd finds the cores
"""

cimport cython
from libc.stdint cimport uint16_t

from proof.citing cimport Citer, free_citer, open_citer
from proof.claiming cimport support_claims, support_guess
from proof.notes cimport Citation, Note, add_note
from proof.raising cimport cost_of_guess
from proof.state cimport Proof, new_proof
from proof.steps cimport go_to
from search.arena cimport release
from search.costs cimport from_cost
from search.knowledge cimport NO_HINT, SIZED, Knowledge
from words.capacity cimport capacity_bound
from words.context cimport Context, allocate, set_up
from words.game cimport Game, new_game
from words.position cimport Position


@cython.no_gc_clear
cdef class Prover:
    """Refutes the openers of one section, and then lists the claims that it took."""

    cdef object task  # the game points into its tables
    cdef object check
    cdef Context context
    cdef Citer citer
    cdef dict known  # these two are the citer's
    cdef set cited
    cdef Proof* proof
    cdef Note* root
    cdef list refuted
    cdef int never_set

    def __init__(self, task, check):
        cdef Context* context = &self.context
        cdef Game* game = new_game(&context.arena, task.encoding, task.kernel)
        if not task.has_masses:
            game.masses = NULL
        self.task, self.check, self.refuted = task, check, []
        set_up(context, game, task.weights, &self.never_set)
        self.proof, self.known, self.cited = new_proof(context, &self.citer, task, check), {}, set()
        open_citer(
            &self.citer, context, self.proof.steps.legality, task.core_depth, self.known, self.cited
        )
        cdef uint16_t* answers = <uint16_t*>allocate(context, game.answers, 2)
        cdef int answer
        for answer in range(game.answers):
            answers[answer] = answer
        cdef Position root = Position(
            0, 0, Knowledge(0, NO_HINT, game.answers, SIZED), answers, game.answers, 0
        )
        self.root = add_note(self.proof.notes, &root, 0, NULL, 0)

    def __dealloc__(self):
        free_citer(&self.citer)
        release(&self.context.arena)

    @property
    def positions(self):
        """How many it holds. A core counts for its set of guesses too, for each 2 KB."""
        return self.proof.notes.count + len(self.known) * (1 + self.context.game.words // 256)

    def refute(self, int opener):
        """Show that no tree with this opener costs less than the goal. False if one does."""
        if not 0 <= opener < self.context.game.columns:
            raise ValueError(f"there is no guess {opener}")
        self.refuted.append(opener)
        go_to(self.proof.steps, self.root)
        return cost_of_guess(self.proof, self.root, opener, self.proof.goal) >= self.proof.goal

    def cores(self):
        """The answers of each, in the order of their numbers."""
        return [answers for _, _, answers in self.known.values()]

    def claims(self):
        """Each claim's depth, answers, path, bound and cores, after the claims that it rests on.

        At each depth, those that look at the candidates alone are side by side: the verifier
        then has few guesses to count.
        """
        cdef Note* note
        cdef Citation cited
        cdef int depth
        go_to(self.proof.steps, self.root)
        for opener in self.refuted:
            support_guess(self.proof, self.root, opener, self.proof.goal)
        support_claims(self.proof)
        listed = []
        for depth in range(self.context.last, 0, -1):
            note, of_all_guesses = self.proof.claimed[depth], []
            while note:
                cited = note.cited if note.claimed > note.unaided else note.cited_unaided
                claim = (
                    depth, answers_of(&note.position), path_to(note), from_cost(note.claimed),
                    (<const char*>cited.cores)[:4 * cited.count] if cited.count else b"",
                )
                size = note.position.size
                by_others = capacity_bound(self.proof.steps.capacity, &note.position, False, size)
                (of_all_guesses if note.claimed > by_others else listed).append(claim)
                note = note.next_claimed
            listed += of_all_guesses
        return listed


cdef bytes answers_of(const Position* position):
    return (<const char*>position.answers)[:2 * position.size]


cdef tuple path_to(const Note* note):
    """Each step is a guess, and an answer that gives its reply."""
    if not note.parent:
        return ()
    return path_to(note.parent) + ((note.guess, note.position.answers[0]),)
