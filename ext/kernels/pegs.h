/* The sizes of the groups in a game with few replies, with a guess in each lane. Part of body.h.
 *
 * A reply becomes one bit of a byte, eight labels at a time. The OR of all rows then shows which
 * groups there are, and adding the rows up bit by bit gives their sizes.
 */

#define CHUNK 248 /* rows that are added up in bytes. It is a multiple of 8 */
#define NO_LABEL 96 /* above all real labels, for the rows that fill up an eight */

/* What each term of a code adds to the number of exact pegs, or of shared symbols, in each lane. */
INLINE void NAME(tabulate_terms)(const Board *board, size_t at, bytes *terms) {
    const int places = board->places, symbols = board->symbols;
    for (int symbol = 0; symbol < symbols; symbol++) {
        bytes copies = {0};
        for (int place = 0, peg = symbol; place < places; place++, peg += symbols) {
            const bytes pegs = *(const bytes *)(board->lanes + place * board->stride + at);
            copies += terms[peg] = (bytes)(pegs == (uint8_t)peg) & 1;
        }
        for (int copy = 0; copy < places; copy++)
            terms[(places + copy) * symbols + symbol] = (bytes)(copies > (uint8_t)copy) & 1;
    }
}

INLINE bytes NAME(label_of)(bytes exact, bytes shared) {
#ifdef LOOK_UP /* in the triangular numbers */
    return (bytes)LOOK_UP(0x1c150f0a06030100, 0x42372d24, shared) + exact;
#else
    return shared * (shared + 1) / 2 + exact;
#endif
}

static TARGET void NAME(reply_to)(const Board *board, const uint8_t *code, uint8_t *labels) {
    const Board own = *board;
    for (int at = 0; at < own.count; at += BYTES) {
        bytes exact = {0}, shared = {0}, symbols[MOST_PLACES]; /* a true lane is -1 */
        for (int place = 0; place < own.places; place++) {
            const bytes pegs = *(const bytes *)(own.lanes + place * own.stride + at);
            exact -= (bytes)(pegs == code[place]);
            symbols[place] = pegs - (uint8_t)(place * own.symbols);
        }
        for (int i = 0; i < own.places; i++) { /* each peg takes one equal symbol out of each lane */
            const uint8_t symbol = code[i] - i * own.symbols;
            bytes taken = {0};
            for (int place = 0; place < own.places; place++) {
                const bytes takes = (bytes)(symbols[place] == symbol) & ~taken;
                symbols[place] |= takes, taken |= takes;
            }
            shared -= taken;
        }
        *(bytes *)(labels + at) = NAME(label_of)(exact, shared);
    }
}

INLINE void NAME(work_out_rows)(const Survey *survey, const bytes *terms, const uint16_t *answers,
                                int count, bytes *rows, const int places) {
    for (int row = 0; row < count; row++) {
        const uint8_t *code = survey->codes + 2 * places * answers[row];
        bytes exact = {0}, shared = {0};
        for (int i = 0; i < places; i++) exact += terms[code[i]], shared += terms[code[places + i]];
        rows[row] = NAME(label_of)(exact, shared);
    }
}

/* The labels of the next CHUNK answers at most. Returns how many there are. */
INLINE int NAME(fetch_rows)(const Survey *survey, size_t at, const bytes *terms, int first,
                            bytes *rows) {
    const int count = survey->size - first < CHUNK ? survey->size - first : CHUNK;
    const uint16_t *answers = survey->answers + first;
    if (!survey->board)
        for (int row = 0; row < count; row++) {
            const uint8_t *line = survey->table + answers[row] * survey->stride + at;
            __builtin_prefetch(line + 2 * LINE);
            rows[row] = *(const bytes *)line;
        }
    else if (survey->board->places == 4) /* a constant in the usual games, so that it unrolls */
        NAME(work_out_rows)(survey, terms, answers, count, rows, 4);
    else if (survey->board->places == 5)
        NAME(work_out_rows)(survey, terms, answers, count, rows, 5);
    else
        NAME(work_out_rows)(survey, terms, answers, count, rows, survey->board->places);
    return count;
}

/* Bit `label - first` of a byte, or 0 if it has no such bit. `first` is a multiple of 8. */
INLINE bytes NAME(bit_of)(bytes label, uint8_t first) {
    bytes low, high;
#ifdef LOOK_UP /* which gives 0 for an index of 128 or more */
    NAME(one_hot)((label ^ first) + 120, &low, &high);
    return high;
#else
    NAME(one_hot)(label & 7, &low, &high);
    return low & (bytes)((label ^ first) < 8);
#endif
}

/* Adds two bits to `plane`, and returns the carry. */
INLINE bytes NAME(add_two)(bytes *plane, bytes a, bytes b) {
    const bytes before = *plane;
    *plane = before ^ a ^ b;
    return (a & b) | (before & (a | b));
}

/* sizes[i] becomes the number of rows with the label first + i. They come in whole eights. */
INLINE void NAME(count_labels)(const bytes *rows, int count, uint8_t first, bytes *sizes) {
    bytes planes[8] = {0}; /* bit i of plane p is bit p of sizes[i] */
    for (int row = 0; row < count; row += 8) {
        bytes twos[4], fours[2];
        for (int i = 0; i < 4; i++)
            twos[i] = NAME(add_two)(&planes[0], NAME(bit_of)(rows[row + 2 * i], first),
                                    NAME(bit_of)(rows[row + 2 * i + 1], first));
        for (int i = 0; i < 2; i++)
            fours[i] = NAME(add_two)(&planes[1], twos[2 * i], twos[2 * i + 1]);
        bytes carry = NAME(add_two)(&planes[2], fours[0], fours[1]);
        for (int plane = 3; plane < 8; plane++)
            carry = NAME(add_two)(&planes[plane], carry, (bytes){0});
    }
    _Pragma("GCC unroll 3") for (int side = 4; side; side /= 2) /* transposes 8 by 8 bits */
        _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++) {
            if (i & side) continue;
            const uint8_t low = side == 4 ? 0x0f : side == 2 ? 0x33 : 0x55;
            const bytes moved = ((bytes)((words)planes[i] >> side) ^ planes[i + side]) & low;
            planes[i] ^= (bytes)((words)moved << side), planes[i + side] ^= moved;
        }
    for (int i = 0; i < 8; i++) sizes[i] = planes[i];
}

INLINE void NAME(find_sizes)(const Survey *survey, size_t at, const bytes *terms,
                             uint16_t sizes[][BYTES]) {
    bytes rows[CHUNK], more[8];
    for (int first = 0; first < survey->size; first += CHUNK) {
        int count = NAME(fetch_rows)(survey, at, terms, first, rows);
        while (count % 8) rows[count++] = (bytes){0} + NO_LABEL;
        for (int label = 0; label < survey->labels; label += 8) {
            NAME(count_labels)(rows, count, label, more);
            for (int i = 0; i < 8 && label + i < survey->labels; i++)
                for (int lane = 0; lane < BYTES; lane++)
                    sizes[label + i][lane] = (first ? sizes[label + i][lane] : 0) +
                                             ((const uint8_t *)&more[i])[lane];
        }
    }
}

/* Fills in each lane's number of groups, and the part of its delay that comes from their sizes. */
INLINE void NAME(measure_groups)(const Survey *survey, size_t at, const bytes *terms,
                                 uint16_t *restrict groups, uint16_t *restrict late) {
    uint16_t sizes[NO_LABEL][BYTES], largest[BYTES] = {0};
    NAME(find_sizes)(survey, at, terms, sizes);
    const uint16_t two = survey->within_two, three = survey->within_three;
    for (int label = 0; label < survey->labels; label++)
        for (int lane = 0; lane < BYTES; lane++) {
            const uint16_t size = sizes[label][lane];
            groups[lane] += size > 0;
            late[lane] += (size > two ? size - two : 0) + (size > three ? size - three : 0);
            largest[lane] = size > largest[lane] ? size : largest[lane];
        }
    for (int lane = 0; lane < BYTES; lane++)
        late[lane] = largest[lane] > survey->within_all ? LOSES : late[lane];
}

INLINE void NAME(count_few_groups)(const Survey *survey, size_t at, const bytes *terms,
                                   uint16_t *groups) {
    bytes rows[CHUNK], count = {0};
    NAME(fetch_rows)(survey, at, terms, 0, rows);
    for (int label = 0; label < survey->labels; label += 16) {
        bytes low = {0}, high = {0};
        for (int row = 0; row < survey->size; row++)
            low |= NAME(bit_of)(rows[row], label), high |= NAME(bit_of)(rows[row], label + 8);
        count += NAME(count_bits)(low, high);
    }
    for (int lane = 0; lane < BYTES; lane++) groups[lane] = count[lane];
}

static TARGET void NAME(survey)(Survey *given) {
    const Survey copy = *given, *survey = &copy; /* a copy cannot alias the vectors that we store */
    uint16_t most[BYTES] = {0};
    bytes terms[MOST_TERMS];
    int found = 0, least = LOSES, best = 0, at = 0;
    for (; at < survey->lanes && least > survey->enough; at += BYTES) {
        uint16_t groups[BYTES] = {0}, late[BYTES] = {0}, lowest = LOSES;
        if (survey->board) NAME(tabulate_terms)(survey->board, at, terms);
        if (survey->by_sizes) NAME(measure_groups)(survey, at, terms, groups, late);
        else NAME(count_few_groups)(survey, at, terms, groups);
        for (int lane = 0; lane < BYTES; lane++) {
            const uint16_t more = survey->size - groups[lane] + 1 - survey->wins[at + lane];
            late[lane] = late[lane] == LOSES ? LOSES : late[lane] + more;
            lowest = late[lane] < lowest ? late[lane] : lowest;
            most[lane] = groups[lane] > most[lane] ? groups[lane] : most[lane];
        }
        if (lowest < least)
            for (least = lowest, best = at; late[best - at] != lowest;) best++;
        if (lowest < survey->limit)
            for (int lane = 0; lane < BYTES && at + lane < survey->lanes; lane++) {
                survey->listed[found] = (uint32_t)late[lane] << 16 | (at + lane);
                found += late[lane] < survey->limit;
            }
    }
    uint16_t most_of_all = 0;
    for (int lane = 0; lane < BYTES; lane++)
        most_of_all = most[lane] > most_of_all ? most[lane] : most_of_all;
    given->least = least, given->best = best, given->most = most_of_all, given->found = found;
    given->lanes = at;
}

/* Within 0.005: the exponent, and a parabola through the rest. */
INLINE float NAME(rough_log2)(float number) {
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    const float rest = (bits & 0x7fffff) * 0x1p-23f;
    return (bits >> 23) - 127 + rest + 0.346f * rest * (1 - rest);
}

static TARGET void NAME(rate)(const Survey *given, float shift, float scale, int32_t *ratings) {
    const Survey copy = *given, *survey = &copy;
    uint16_t sizes[NO_LABEL][BYTES];
    bytes terms[MOST_TERMS];
    for (int at = 0; at < survey->lanes; at += BYTES) {
        int32_t totals[BYTES]; /* whole numbers, so that the order of the labels does not matter */
        if (survey->board) NAME(tabulate_terms)(survey->board, at, terms);
        NAME(find_sizes)(survey, at, terms, sizes);
        for (int lane = 0; lane < BYTES; lane++) totals[lane] = -ONE_TURN * survey->wins[at + lane];
        for (int label = 0; label < survey->labels; label++)
            for (int lane = 0; lane < BYTES; lane++) {
                const int32_t size = sizes[label][lane];
                const float each = scale * NAME(rough_log2)((size < 2 ? 2 : size) + shift);
                totals[lane] += (int32_t)(size * each) - (size > 0 ? ONE_TURN : 0);
            }
        memcpy(ratings + at, totals, sizeof totals);
    }
}

#undef CHUNK
#undef NO_LABEL
