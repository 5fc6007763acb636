"""The codes of a peg game that has every code, and the moves that map them onto each other.

A *move* permutes the places and renames the symbols. Made in a guess and an answer alike, it keeps
both counts of the reply. So it turns a tree for some answers into a tree for their images, which
wins as many answers on each guess. If all answers weigh the same, the two trees cost the same.
"""

from libc.stdint cimport int32_t, uint8_t

from search.arena cimport Arena, copy_of, reserve
from search.keys cimport key_t, random_keys


cdef enum:
    MOST_POINTS = 64  # places and symbols together, so that a set of them fits a word
    MOST_PEGS = 128  # places times symbols, so that a term fits a byte

cdef struct Codes:
    int places
    int symbols
    # A code has two *terms* for each place. First come its *pegs*: place * symbols + symbol. Then
    # come its symbols: (places + copy) * symbols + symbol, where `copy` counts the earlier ones.
    # A guess and an answer have a peg in common for each exact one, and a symbol for each shared.
    const uint8_t* of_guess
    const uint8_t* of_answer
    int place_values[MOST_POINTS]  # a code's *value* reads its symbols as the digits of a number
    const int32_t* guess_with  # by value, or -1
    const int32_t* answer_with
    const key_t* keys  # by value


cdef inline const Codes* new_codes(Arena* arena, symbols, guess_of) except? NULL:
    """From symbols[guess, place], which are numbered from 0. NULL if that is None."""
    import numpy as np

    if symbols is None:
        return NULL
    cdef Codes* codes = <Codes*>reserve(arena, 1, sizeof(Codes))
    places, base = symbols.shape[1], int(symbols.max()) + 1
    codes.places, codes.symbols = places, base
    copies = np.tril(symbols[:, :, None] == symbols[:, None], -1).sum(axis=2)
    terms = np.hstack([symbols + base * np.arange(places), symbols + base * (places + copies)])
    codes.of_guess = <uint8_t*>copy_of(arena, terms, "u1")
    codes.of_answer = <uint8_t*>copy_of(arena, terms[guess_of], "u1")
    place_values = base ** np.arange(places)
    for place in range(places):
        codes.place_values[place] = place_values[place]
    values, (guess_with, answer_with) = symbols @ place_values, np.full((2, base**places), -1)
    guess_with[values], answer_with[values[guess_of]] = range(len(values)), range(len(guess_of))
    codes.guess_with = <int32_t*>copy_of(arena, guess_with, "i4")
    codes.answer_with = <int32_t*>copy_of(arena, answer_with, "i4")
    codes.keys = random_keys(arena, "codes", base**places)
    return codes


cdef inline const uint8_t* pegs_of(const Codes* codes, const uint8_t* terms, int i) noexcept nogil:
    """Those of one code, out of `of_guess` or `of_answer`. Its other terms follow them."""
    return terms + 2 * codes.places * i


cdef inline void tabulate_move(
    const Codes* codes, const uint8_t* image, int32_t* move
) noexcept nogil:
    """Fill in what each peg adds to the value of a code's image.

    `image` has the new number of each place, and then that of each symbol.
    """
    cdef int place, symbol
    for place in range(codes.places):
        for symbol in range(codes.symbols):
            move[place * codes.symbols + symbol] = (
                codes.place_values[image[place]] * image[codes.places + symbol]
            )


cdef inline int moved(const int32_t* move, const uint8_t* pegs, int places) noexcept nogil:
    """The value of a code's image."""
    cdef int value = 0, place
    for place in range(places):
        value += move[pegs[place]]
    return value
