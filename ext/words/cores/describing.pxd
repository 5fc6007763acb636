"""Describing answers to the kernels that compare them with a guess in each bit.

They take each answer as a *row*: the questions to which it says yes and some other answer says no.
A yes such as "E comes second" implies its parent, "there is an E", so the parent is not listed
again. It is named as the yes's *letter*, unless all the answers have an E. A yes that has no such
parent is its own letter.
"""

from libc.stdint cimport uint16_t, uint64_t

from kernels.kernels cimport LINE, Compared, prefetch
from search.bitsets cimport has
from words.context cimport Context, allocate
from words.cores.questions cimport Questions, telling_of


cdef struct Describer:
    const Questions* questions
    int slots
    uint16_t* yes_lists  # the rows point into these two
    uint16_t* letter_lists


cdef inline Describer* new_describer(
    Context* context, const Questions* questions, int most_rows
) except NULL:
    cdef Describer* describer = <Describer*>allocate(context, 1, sizeof(Describer))
    describer[0] = Describer(
        questions, context.game.slots,
        <uint16_t*>allocate(context, most_rows * context.game.slots, 2),
        <uint16_t*>allocate(context, most_rows * context.game.slots, 2),
    )
    return describer


cdef inline Compared describe(
    Describer* describer, int number, int answer, const uint64_t* agreed
) noexcept nogil:
    """The row for one answer. `agreed` has the questions to which all the answers say yes."""
    cdef const Questions* questions = describer.questions
    cdef const uint16_t* leaves = questions.leaves + answer * describer.slots
    cdef const uint16_t* telling = telling_of(questions, answer)
    cdef uint16_t* yes = describer.yes_lists + number * describer.slots
    cdef uint16_t* letters = describer.letter_lists + number * describer.slots
    cdef int count = 0, lone = 0, question, parent, i
    for i in range(0, questions.count + LINE // 2, 32):
        prefetch(telling + i)
    for i in range(describer.slots):
        question = leaves[i]
        if question == questions.count:
            break
        parent = questions.parents[question]
        yes[count], letters[count] = question, question if has(agreed, parent) else parent
        if i < questions.lone_counts[answer]:
            lone = count = count + (not has(agreed, question))
        elif not has(agreed, question):
            if has(agreed, parent):  # so it is its own letter, and has that to itself
                yes[lone], yes[count] = yes[count], yes[lone]
                letters[lone], letters[count] = letters[count], letters[lone]
                lone += 1
            count += 1
    for i in range(count, describer.slots):
        yes[i] = questions.count
    return Compared(yes, count, letters, lone, telling, NULL, 0)
