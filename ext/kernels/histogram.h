/* The sizes of the groups of one set, with a guess in each vector lane. Part of body.h.
 *
 * Each label has a vector of counters, so this beats counting guess by guess only if labels are few.
 */

#define LABELS_AT_ONCE 12 /* their counters fit in registers */
#define ROWS_IN_CACHE 48  /* so many rows are read along their length. A byte can count them */

INLINE void NAME(add_rows)(const Run *run, size_t at, int row, int end, int label, uint16_t *sizes) {
    bytes counts[LABELS_AT_ONCE] = {0};
    for (; row < end; row++) {
        __builtin_prefetch(run->rows[row] + at + 2 * LINE);
        const bytes labels = *(const bytes *)(run->rows[row] + at) - (uint8_t)label;
        _Pragma("GCC unroll 12") for (int i = 0; i < LABELS_AT_ONCE; i++)
            counts[i] -= (bytes)(labels == (uint8_t)i); /* true is -1 */
    }
    typedef uint16_t widened __attribute__((vector_size(2 * BYTES), aligned(2), may_alias));
    _Pragma("GCC unroll 12") for (int i = 0; i < LABELS_AT_ONCE; i++)
        if (label + i < run->labels)
            *(widened *)(sizes + (label + i) * LINE) += __builtin_convertvector(counts[i], widened);
}

static TARGET void NAME(histogram)(const Run *given, uint16_t *sizes) {
    const Run copy = *given, *run = &copy; /* a copy cannot alias the vectors that we store */
    memset(sizes, 0, (size_t)run->lines * run->labels * LINE * sizeof *sizes);
    for (int row = 0; row < run->size; row += ROWS_IN_CACHE) {
        const int end = row + ROWS_IN_CACHE < run->size ? row + ROWS_IN_CACHE : run->size;
        for (int lane = 0; lane < run->lines * LINE; lane += BYTES)
            for (int label = 0; label < run->labels; label += LABELS_AT_ONCE)
                NAME(add_rows)(run, run->offset + lane, row, end, label,
                               sizes + lane / LINE * run->labels * LINE + lane % LINE);
    }
}

#undef LABELS_AT_ONCE
#undef ROWS_IN_CACHE
