/* Counting the groups of one set, with a guess in each vector lane. Part of body.h. */

/* Counts the rows that open a group. It gives up once the rows that are left could not take any
 * lane to run->least, and returns whether any lane has that many. */
#define COMPARE_PAIRS(name, vector, label, find_opened)                                 \
    INLINE int NAME(name)(const Run *run, size_t at, vector *groups) {                  \
        vector earlier[FEW_WORDS], opened[ROWS_AT_ONCE];                                \
        int any = 0;                                                                    \
        for (int part = 0; part < PARTS; part++, at += BYTES) {                         \
            vector count = {0};                                                         \
            int alive = 1;                                                              \
            for (int row = 0; row < run->size && alive; row += ROWS_AT_ONCE) {          \
                NAME(find_opened)(run, at, row, earlier, opened);                       \
                for (int i = 0; i < ROWS_AT_ONCE; i++) count -= opened[i]; /* true is -1 */ \
                const int left = run->size - row - ROWS_AT_ONCE;                        \
                const int needed = run->least - (left > 0 ? left : 0);                  \
                alive = needed <= 0 || ANY(count >= (label)needed);                     \
            }                                                                           \
            groups[part] = count;                                                       \
            any |= alive;                                                               \
        }                                                                               \
        return any;                                                                     \
    }
COMPARE_PAIRS(compare_bytes, bytes, uint8_t, find_opened_bytes)
COMPARE_PAIRS(compare_words, words, uint16_t, find_opened_words)

INLINE bytes NAME(count_bits)(bytes low, bytes high) {
    low -= (bytes)((words)low >> 1) & 0x55;
    high -= (bytes)((words)high >> 1) & 0x55;
    bytes sum = (low & 0x33) + ((bytes)((words)low >> 2) & 0x33);
    sum += (high & 0x33) + ((bytes)((words)high >> 2) & 0x33);
    return (sum & 15) + ((bytes)((words)sum >> 4) & 15);
}

INLINE void NAME(count_marks)(const Run *run, size_t at, bytes *groups, int first,
                              const int pages) {
    bytes seen[MOST_PAGES][PAGE / 8] = {0};
    for (int row = 0; row < run->size; row++)
        NAME(mark_row)(run->rows[row] + at, seen, first, pages);
    _Pragma("GCC unroll 5") for (int page = 0; page < pages; page++)
        for (int i = 0; i < PAGE / 8; i += 2)
            *groups += NAME(count_bits)(seen[page][i], seen[page][i + 1]);
}

INLINE int NAME(mark_all_labels)(const Run *run, size_t at, bytes *groups) {
    bytes alive = {0};
    for (int part = 0; part < PARTS; part++, at += BYTES) {
        bytes sum = {0};
        FOR_ALL_PAGES(run->labels, count_marks, run, at, &sum)
        groups[part] = sum;
        alive |= (bytes)(sum >= (uint8_t)run->least);
    }
    return ANY(alive);
}

static TARGET int NAME(count)(const Run *given, Hit *hits) {
    const Run copy = *given, *run = &copy; /* a copy cannot alias the vectors that we store */
    if (run->least > run->size || run->least > run->labels) return 0;
    if (run->wide && run->size > FEW_WORDS) return count_singly(given, hits);
    const int lanes = run->wide ? LINE / 2 : LINE;
    const int few = run->size <= FEW_BYTES && run->size <= run->labels / 2 + 2;
    int found = 0;
    for (int line = 0; line < run->lines; line++) {
        size_t at = run->offset + (size_t)line * LINE;
        union { uint8_t narrow[LINE]; uint16_t wide[LINE / 2]; } groups;
        int any = run->wide ? NAME(compare_words)(run, at, (words *)groups.wide)
                  : few     ? NAME(compare_bytes)(run, at, (bytes *)groups.narrow)
                            : NAME(mark_all_labels)(run, at, (bytes *)groups.narrow);
        const int before = found;
        for (int lane = 0; any && lane < lanes; lane++) {
            int count = run->wide ? groups.wide[lane] : groups.narrow[lane];
            hits[found] = (Hit){line * lanes + lane, count, 0};
            found += count >= run->least;
        }
        if (run->weights && !run->wide && found > before)
            NAME(weigh)(run, at, hits + before, found - before);
    }
    return found;
}
