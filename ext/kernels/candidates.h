/* Playing each of a few candidates against all of them, with a candidate in each lane.
 *
 * Their replies lie far apart, and fetching them takes most of the time. Wider vectors would gain
 * nothing, so this is compiled only once.
 */

#define LANES 8

typedef uint16_t lanes __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

static inline __attribute__((always_inline)) void play_lanes(Candidates *candidates, int first,
                                                             const int wide) {
    const int size = candidates->size;
    size_t columns[LANES];
    lanes earlier[FEW], groups = {0}, repeats = {0};
    for (int lane = 0; lane < LANES; lane++) /* spare lanes repeat the first */
        columns[lane] = candidates->columns[first + lane < size ? first + lane : first];
    for (int row = 0; row < size; row++) {
        const uint8_t *replies = candidates->rows[row];
        lanes labels = {0};
        _Pragma("GCC unroll 8") for (int i = 0; i < LANES; i++)
            labels[i] = wide ? ((const uint16_t *)replies)[columns[i]] : replies[columns[i]];
        earlier[row] = labels;
    }
    for (int row = 0; row < size; row++) {
        lanes repeat = {0};
        for (int other = 0; other < row; other++) repeat |= (lanes)(earlier[row] == earlier[other]);
        groups += 1 + repeat; /* true is -1 */
        repeats |= repeat & (uint16_t)(1 << row);
    }
    *(lanes *)(candidates->groups + first) = groups;
    *(lanes *)(candidates->repeats + first) = repeats;
}

static void play_candidates(Candidates *candidates) {
    for (int first = 0; first < candidates->size; first += LANES)
        candidates->wide ? play_lanes(candidates, first, 1) : play_lanes(candidates, first, 0);
}

#undef LANES
