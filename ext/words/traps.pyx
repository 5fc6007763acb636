"""Whether a few answers can be won in time at all. It asks nothing about costs.

A *trap* for t guesses is a set of answers that no play is sure to win in t guesses. Any two answers
are a trap for one. A set is a trap for t if every guess leaves some trap for t - 1 *whole*: it
gives all of that trap's answers one reply, and wins none of them. So a trap that was found to
refute one guess refutes at once every other guess that leaves it whole, in every set that holds it.

Each trap is cut down to the answers that its proof needs, which makes it fit many more sets. Among
the 124 three-letter words with a middle A, some ten thousand traps prove that six guesses are too
few. Only "this is a trap" is a proof. "It can be won" merely ends the attempt.
"""

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy, memset

from search.arena cimport Arena, copy_of, release, reserve
from search.bitsets cimport add, has, is_subset, list_members, remove
from search.contracts cimport ensure
from search.locks cimport RELAXED, atomic_load

from optree._halting import Halted

cdef enum:
    WORDS = 4  # of 64 bits, in a set of answers
    MOST = 64 * WORDS
    WON_SETS = 1 << 15  # that are remembered: each takes the place of another with its hash
    WON = -1  # in place of a trap's number
    GAVE_UP = -2

MOST_ANSWERS = MOST

cdef struct Answers:
    uint64_t bits[WORDS]

cdef struct Trap:
    Answers answers
    int turns

cdef struct Known:  # the numbers of some traps, oldest first
    int32_t* traps
    int count

cdef struct Frame:  # what one call of `find` works with
    Known* inside  # by turns: the traps that lie within its set
    uint64_t* open  # the guesses that no trap has refuted yet
    uint64_t* order


cdef class Traps:
    """For `labels[guess, answer]`, in which a winning reply is that answer's alone.

    It gives up once it has filled `memory` bytes, has done `work` steps, or `stop` is set.
    """

    cdef Arena arena
    cdef object stop
    cdef int* stopped
    cdef int answers, guesses, words, turns, count, room
    cdef uint16_t* labels
    cdef uint16_t* by_answer
    cdef uint16_t* sizes  # by label; all 0 between uses
    cdef Trap* traps
    cdef uint64_t* whole  # by trap: the guesses that leave it whole
    cdef uint64_t* all_guesses
    cdef int32_t* pairs  # [answer, answer]: 1 + the number of their trap, or 0 if there is none yet
    cdef Trap* won
    cdef Frame* frames  # by the turns that are left
    cdef long long work_left

    def __init__(self, labels, int turns, memory, work, stop):
        cdef Arena* arena = &self.arena
        cdef int left, fewer, guess
        self.guesses, self.answers = labels.shape
        if self.answers > MOST:
            raise ValueError(f"a set holds at most {MOST} answers")
        self.turns, self.words, self.work_left = turns, (self.guesses + 63) // 64, work
        self.stop, self.stopped = stop, <int*><size_t>stop.address
        self.room = memory // (sizeof(Trap) + 8 * self.words + 4 * turns)
        self.labels = <uint16_t*>copy_of(arena, labels, "u2")
        self.by_answer = <uint16_t*>copy_of(arena, labels.T, "u2")
        self.sizes = <uint16_t*>reserve(arena, int(labels.max()) + 1, 2)
        self.traps = <Trap*>reserve(arena, self.room, sizeof(Trap))
        self.whole = <uint64_t*>reserve(arena, self.room, 8 * self.words)
        self.all_guesses = <uint64_t*>reserve(arena, self.words, 8)
        for guess in range(self.guesses):
            add(self.all_guesses, guess)
        self.pairs = <int32_t*>reserve(arena, self.answers * self.answers, 4)
        self.won = <Trap*>reserve(arena, WON_SETS, sizeof(Trap))
        self.frames = <Frame*>reserve(arena, turns + 2, sizeof(Frame))
        for left in range(1, turns + 2):
            self.frames[left].open = <uint64_t*>reserve(arena, self.words, 8)
            self.frames[left].order = <uint64_t*>reserve(arena, self.guesses, 8)
            self.frames[left].inside = <Known*>reserve(arena, left, sizeof(Known))
            for fewer in range(1, left):
                self.frames[left].inside[fewer].traps = <int32_t*>reserve(arena, self.room, 4)

    def __dealloc__(self):
        release(&self.arena)

    def trapped(self):
        """Some answers that are proven to be a trap. None if all can be won. Raises Halted."""
        cdef Answers everything
        cdef int answer, found
        memset(&everything, 0, sizeof(Answers))
        for answer in range(self.answers):
            add(everything.bits, answer)
        with nogil:
            found = self.find(&everything, self.turns)
        if found == GAVE_UP:
            raise Halted
        if found == WON:
            return None
        return [a for a in range(self.answers) if has(self.traps[found].answers.bits, a)]

    cdef int find(self, const Answers* answers, int turns) noexcept nogil:
        """The number of a trap for `turns` among the answers, or else WON or GAVE_UP."""
        cdef uint32_t listed[MOST]
        cdef int size = list_members(answers.bits, WORDS, listed), found, guess, i
        cdef Frame* frame = &self.frames[turns]
        cdef Trap* won = &self.won[hash_of(answers, turns) % WON_SETS]

        # 1. Perhaps they can be guessed one by one, or they were won before.
        if size <= turns:
            return WON
        if won.turns == turns and memcmp(&won.answers, answers, sizeof(Answers)) == 0:
            return WON
        if turns == 1:
            return self.pair(listed[0], listed[1])
        if self.work_left < 0 or atomic_load(self.stopped, RELAXED):
            return GAVE_UP

        # 2. The traps that are known refute most guesses.
        self.gather(answers, turns)
        if not self.refutes_all(frame, &frame.inside[turns - 1], -1):
            # 3. Each of the others must leave a new one. The trap that refutes a good guess tends
            # to refute the poorer ones too, so the best go first.
            for i in range(self.order_guesses(frame, listed, size)):
                guess = <uint32_t>frame.order[i]
                if has(frame.open, guess):
                    found = self.find_after(guess, listed, size, turns - 1)
                    if found == WON:
                        won[0] = Trap(answers[0], turns)
                    if found < 0:
                        return found
                    self.strike(frame.open, found)
                    ensure(not has(frame.open, guess), "a guess leaves its own groups whole")

        # 4. Keep only the answers that the proof needs.
        return self.keep(self.needed(answers, listed, size, turns), turns)

    cdef int find_after(
        self, int guess, const uint32_t* listed, int size, int turns
    ) noexcept nogil:
        """A trap for `turns` in one of the groups of a guess, trying the largest group first."""
        cdef const uint16_t* labels = self.labels + <size_t>guess * self.answers
        cdef uint64_t groups[MOST]  # each with its size above its label
        cdef Answers group
        cdef int count = 0, found = WON, i
        for i in range(size):
            self.sizes[labels[listed[i]]] += 1
        for i in range(size):
            if self.sizes[labels[listed[i]]] > turns:
                groups[count] = <uint64_t>self.sizes[labels[listed[i]]] << 32 | labels[listed[i]]
                count += 1
            self.sizes[labels[listed[i]]] = 0
        qsort(groups, count, 8, ascending)
        while count and found == WON:
            count -= 1
            memset(&group, 0, sizeof(Answers))
            for i in range(size):
                if labels[listed[i]] == <uint32_t>groups[count]:
                    add(group.bits, listed[i])
            found = self.find(&group, turns)
        return found

    cdef void gather(self, const Answers* answers, int turns) noexcept nogil:
        """List the traps within these answers. They are among those of the call above."""
        cdef Known* here
        cdef const Known* above
        cdef int fewer, trap, i
        for fewer in range(1, turns):
            here, above = &self.frames[turns].inside[fewer], &self.frames[turns + 1].inside[fewer]
            here.count = 0
            self.work_left -= above.count
            for i in range(above.count):
                trap = here.traps[here.count] = above.traps[i]
                here.count += is_subset(self.traps[trap].answers.bits, answers.bits, WORDS)

    cdef bint refutes_all(self, Frame* frame, const Known* known, int without) noexcept nogil:
        """Whether the traps that lack one answer refute every guess. The rest are left open."""
        cdef int i
        memcpy(frame.open, self.all_guesses, 8 * self.words)
        for i in reversed(range(known.count)):
            if without < 0 or not has(self.traps[known.traps[i]].answers.bits, without):
                if self.strike(frame.open, known.traps[i]):
                    return True
        return False

    cdef bint strike(self, uint64_t* guesses, int trap) noexcept nogil:
        """Take out the guesses that leave a trap whole. True if none are left."""
        cdef const uint64_t* whole = self.whole + <size_t>trap * self.words
        cdef uint64_t left = 0
        cdef int word, words = self.words
        for word in range(words):
            guesses[word] &= ~whole[word]
            left |= guesses[word]
        self.work_left -= words
        return left == 0

    cdef int order_guesses(self, Frame* frame, const uint32_t* listed, int size) noexcept nogil:
        """Sort the open ones by the pairs that they leave together, and return their number."""
        cdef const uint16_t* labels
        cdef uint64_t together
        cdef int count = 0, guess, i
        for guess in range(self.guesses):
            if has(frame.open, guess):
                labels, together = self.labels + <size_t>guess * self.answers, 0
                for i in range(size):
                    together += self.sizes[labels[listed[i]]]
                    self.sizes[labels[listed[i]]] += 1
                for i in range(size):
                    self.sizes[labels[listed[i]]] = 0
                frame.order[count] = together << 32 | <uint32_t>guess
                count += 1
        self.work_left -= self.guesses + <long long>count * size
        qsort(frame.order, count, 8, ascending)
        return count

    cdef Answers needed(
        self, const Answers* answers, const uint32_t* listed, int size, int turns
    ) noexcept nogil:
        """Drop answers, the least used first, while the traps among the rest refute every guess."""
        cdef Frame* frame = &self.frames[turns]
        cdef Known* known = &frame.inside[turns - 1]
        cdef Answers kept = answers[0]
        cdef uint64_t uses[MOST]  # each with the answer below its count
        cdef int answer, count, i, j
        for i in range(size):
            uses[i] = listed[i]
            for j in range(known.count):
                uses[i] += <uint64_t>has(self.traps[known.traps[j]].answers.bits, listed[i]) << 32
        self.work_left -= 2 * <long long>size * known.count
        qsort(uses, size, 8, ascending)
        for i in range(size):
            answer = <uint32_t>uses[i]
            if uses[i] >> 32 == 0 or self.refutes_all(frame, known, answer):
                remove(kept.bits, answer)
                count = 0
                for j in range(known.count):
                    known.traps[count] = known.traps[j]
                    count += not has(self.traps[known.traps[j]].answers.bits, answer)
                known.count = count
        ensure(self.refutes_all(frame, known, -1), "a trap's own traps refute every guess")
        return kept

    cdef int pair(self, int first, int second) noexcept nogil:
        """The trap of two answers, which is made when it is first needed."""
        cdef int32_t* number = &self.pairs[first * self.answers + second]
        cdef const uint16_t* one = self.by_answer + <size_t>first * self.guesses
        cdef const uint16_t* other = self.by_answer + <size_t>second * self.guesses
        cdef uint64_t* whole = self.whole + <size_t>self.count * self.words
        cdef Answers both
        cdef int guess
        if number[0] == 0:
            if self.count == self.room:
                return GAVE_UP
            for guess in range(self.guesses):
                whole[guess >> 6] |= <uint64_t>(one[guess] == other[guess]) << (guess & 63)
            self.work_left -= self.guesses
            memset(&both, 0, sizeof(Answers))
            add(both.bits, first)
            add(both.bits, second)
            number[0] = 1 + self.enter(both, 1)
        return number[0] - 1

    cdef int keep(self, Answers answers, int turns) noexcept nogil:
        """A guess leaves a trap whole if it leaves its first answer with each of the others."""
        cdef uint32_t listed[MOST]
        cdef int32_t pairs[MOST]
        cdef int size = list_members(answers.bits, WORDS, listed), i, word
        for i in range(1, size):
            pairs[i] = self.pair(listed[0], listed[i])
        if self.count == self.room:
            return GAVE_UP
        cdef uint64_t* whole = self.whole + <size_t>self.count * self.words
        memcpy(whole, self.all_guesses, 8 * self.words)
        for i in range(1, size):
            for word in range(self.words):
                whole[word] &= self.whole[<size_t>pairs[i] * self.words + word]
        return self.enter(answers, turns)

    cdef int enter(self, Answers answers, int turns) noexcept nogil:
        """Give a new trap its number, and tell the calls under way, whose sets all hold it."""
        cdef Known* known
        cdef int left
        for left in range(turns + 1, self.turns + 2):
            known = &self.frames[left].inside[turns]
            known.traps[known.count] = self.count
            known.count += 1
        self.traps[self.count] = Trap(answers, turns)
        self.count += 1
        return self.count - 1


cdef inline uint64_t hash_of(const Answers* answers, int turns) noexcept nogil:
    cdef uint64_t mixed = turns
    cdef int word
    for word in range(WORDS):
        mixed = (mixed ^ answers.bits[word]) * 0x9E3779B97F4A7C15ULL  # 2**64 over the golden ratio
        mixed ^= mixed >> 32
    return mixed


cdef int ascending(const void* first, const void* second) noexcept nogil:
    cdef uint64_t one = (<const uint64_t*>first)[0], other = (<const uint64_t*>second)[0]
    return (one > other) - (one < other)
