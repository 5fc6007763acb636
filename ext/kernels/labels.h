/* Two ways to find the rows of one set that repeat an earlier row's label, with a guess in each
 * vector lane. Part of body.h. */

#define ROWS_AT_ONCE 4 /* so that each earlier row is loaded once for several comparisons */

/* Few rows: a row opens a group in the lanes in which it differs from every earlier row. This fills
 * in those lanes for the next ROWS_AT_ONCE rows. A row past the end opens no group. */
#define FIND_OPENED(name, vector, UNLESS_EQUAL)                                         \
    INLINE void NAME(name)(const Run *run, size_t at, int row, vector *earlier, vector *opened) { \
        vector labels[ROWS_AT_ONCE];                                                    \
        for (int i = 0; i < ROWS_AT_ONCE; i++) {                                        \
            const uint8_t *line = run->rows[row + i < run->size ? row + i : row] + at;  \
            __builtin_prefetch(line + 2 * LINE);                                        \
            earlier[row + i] = labels[i] = *(const vector *)line;                       \
            opened[i] = ~(vector){0};                                                   \
            for (int j = 0; j < i; j++) opened[i] = UNLESS_EQUAL(opened[i], labels[i], labels[j]); \
        }                                                                               \
        for (int other = 0; other < row; other += 2)                                    \
            for (int j = other; j < other + 2; j++)                                     \
                for (int i = 0; i < ROWS_AT_ONCE; i++)                                  \
                    opened[i] = UNLESS_EQUAL(opened[i], labels[i], earlier[j]);         \
        for (int i = 0; i < ROWS_AT_ONCE; i++) opened[i] = (vector)(opened[i] != 0);    \
    }
FIND_OPENED(find_opened_bytes, bytes, UNLESS_EQUAL_BYTES)
FIND_OPENED(find_opened_words, words, UNLESS_EQUAL_WORDS)

/* Bit `index` of 16, as a low and a high byte. */
INLINE void NAME(one_hot)(bytes index, bytes *low, bytes *high) {
#ifdef LOOK_UP
    const long long bits = (long long)0x8040201008040201;
    *low = (bytes)LOOK_UP(bits, 0, index);
    *high = (bytes)LOOK_UP(0, bits, index);
#else
    bytes bit = (index & 1) + 1;
    bit += (bytes)((index & 2) != 0) & (bit * 3);
    bit += (bytes)((index & 4) != 0) & (bit * 15);
    *high = bit & (bytes)((index & 8) != 0);
    *low = bit ^ *high;
#endif
}

#if BYTES == 64 /* With 32 registers a page can be longer. A look-up is cheaper than a mask. */
#define PAGE 32
#define ON_PAGE(page_of, page) (bytes) LOOK_UP(0xffLL << 8 * (page), 0, page_of)
#else
#define PAGE 16
#define ON_PAGE(page_of, page) (bytes)((page_of) == (uint8_t)(page))
#endif

#define MOST_PAGES 5 /* as many as fit in registers */

/* Many rows: each lane marks its labels in a set of bits. This marks one row's labels, if they are
 * in the `pages` pages from page `first` on. It returns a lane of 0 unless the mark was there. */
INLINE bytes NAME(mark_row)(const uint8_t *line, bytes seen[][PAGE / 8], int first,
                            const int pages) {
    __builtin_prefetch(line + LINE);
    bytes labels = *(const bytes *)line, bits[4], repeats = {0};
    bytes page_of = labels / PAGE - (uint8_t)first, place = labels % PAGE;
    if (PAGE == 32) { /* a look-up gives 0 for an index of 128 or more */
        place += 128 - 16;
        NAME(one_hot)(place ^ 128, &bits[2], &bits[3]);
    }
    NAME(one_hot)(place, &bits[0], &bits[1]);
    _Pragma("GCC unroll 5") for (int page = 0; page < pages; page++) {
        bytes here = ON_PAGE(page_of, page), marked = {0};
        for (int i = 0; i < PAGE / 8; i++) {
            marked |= seen[page][i] & bits[i];
            seen[page][i] |= bits[i] & here;
        }
        repeats |= marked & here;
    }
    return repeats;
}

/* Calls `function` with each run of pages. Their number is a constant, so that its loops unroll. */
#define FOR_ALL_PAGES(labels, function, ...)                                            \
    for (int first = 0, pages = ((labels) + PAGE - 1) / PAGE; first < pages; first += MOST_PAGES) \
        switch (pages - first) {                                                        \
            case 1: NAME(function)(__VA_ARGS__, first, 1); break;                       \
            case 2: NAME(function)(__VA_ARGS__, first, 2); break;                       \
            case 3: NAME(function)(__VA_ARGS__, first, 3); break;                       \
            case 4: NAME(function)(__VA_ARGS__, first, 4); break;                       \
            default: NAME(function)(__VA_ARGS__, first, MOST_PAGES);                    \
        }
