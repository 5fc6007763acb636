"""Sets of numbers, with a bit for each."""

from libc.stdint cimport uint32_t, uint64_t

from kernels.kernels cimport LINE, Kernels


cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(uint64_t word)
    int leading_zeros "__builtin_clzll"(uint64_t word)
    int count_bits "__builtin_popcountll"(uint64_t word)


cdef inline int highest_bit(uint64_t word) noexcept nogil:
    return 63 - leading_zeros(word)


cdef inline bint has(const uint64_t* bits, int number) noexcept nogil:
    return bits[number >> 6] >> (number & 63) & 1


cdef inline void add(uint64_t* bits, int number) noexcept nogil:
    bits[number >> 6] |= <uint64_t>1 << (number & 63)


cdef inline void remove(uint64_t* bits, int number) noexcept nogil:
    bits[number >> 6] &= ~(<uint64_t>1 << (number & 63))


cdef inline int list_members(const uint64_t* bits, int words, uint32_t* listed) noexcept nogil:
    cdef int count = 0, word
    for word in range(words):
        count += list_members_from(bits[word], word, listed + count)
    return count


cdef inline int list_members_from(uint64_t bits, int word, uint32_t* listed) noexcept nogil:
    """Those in one word of a set."""
    cdef int count = 0
    while bits:
        listed[count] = 64 * word + lowest_bit(bits)
        bits &= bits - 1
        count += 1
    return count


cdef inline bint is_subset(const uint64_t* part, const uint64_t* whole, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        if part[word] & ~whole[word]:
            return False
    return True


cdef inline void transpose(uint64_t* rows) noexcept nogil:
    """Swap bit i of word j with bit j of word i, in 64 words."""
    swap_blocks(rows, 32, 0x00000000FFFFFFFFULL)
    swap_blocks(rows, 16, 0x0000FFFF0000FFFFULL)
    swap_blocks(rows, 8, 0x00FF00FF00FF00FFULL)
    swap_blocks(rows, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_blocks(rows, 2, 0x3333333333333333ULL)
    swap_blocks(rows, 1, 0x5555555555555555ULL)


cdef inline void swap_blocks(uint64_t* rows, int side, uint64_t low_bits) noexcept nogil:
    cdef uint64_t* upper
    cdef uint64_t differs
    cdef int square, i
    for square in range(32 // side):
        upper = rows + 2 * side * square
        for i in range(side):
            differs = (upper[i] >> side ^ upper[side + i]) & low_bits
            upper[i] ^= differs << side
            upper[side + i] ^= differs


cdef inline bint overlap(const uint64_t* first, const uint64_t* second, int words) noexcept nogil:
    cdef uint64_t found = 0
    cdef int word
    for word in range(words):
        found |= first[word] & second[word]
    return found != 0


cdef inline int next_in_all(
    const Kernels* kernels, const uint64_t** sets, int count, int words, int first
) noexcept nogil:
    """The first number, from `first` on, that is in all the sets; or else 64 * words."""
    cdef int word = first // 64, i
    cdef uint64_t common = ~<uint64_t>0 << (first % 64)
    while True:
        if word % (LINE // 8) == 0 and common == ~<uint64_t>0:
            word = kernels.find_common(sets, count, word, words)
        if word == words:
            return 64 * words
        for i in range(count):
            common &= sets[i][word]
        if common:
            return 64 * word + lowest_bit(common)
        word, common = word + 1, ~<uint64_t>0
