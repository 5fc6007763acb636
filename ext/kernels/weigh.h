/* How crowded a guess leaves one set: what the rows weigh that repeat an earlier row's label.
 * Part of body.h. It finds those rows as labels.h does, with a guess in each lane. */

/* The weight so far. The even lanes come first, and then the odd. */
typedef struct {
    words weight[2];
    uint16_t enough;
} NAME(Crowd);

INLINE void NAME(add_to_crowd)(NAME(Crowd) *crowd, bytes repeats, uint16_t weight) {
    crowd->weight[0] += ((words)repeats & 1) * weight;
    crowd->weight[1] += ((words)repeats >> 15) * weight;
}

INLINE int NAME(has_room)(const NAME(Crowd) *crowd) {
    return ANY(crowd->weight[0] < crowd->enough) || ANY(crowd->weight[1] < crowd->enough);
}

INLINE void NAME(weigh_pairs)(const Run *run, size_t at, NAME(Crowd) *crowd) {
    bytes earlier[FEW_WEIGHED], opened[ROWS_AT_ONCE];
    for (int row = 0; row < run->size && NAME(has_room)(crowd); row += ROWS_AT_ONCE) {
        NAME(find_opened_bytes)(run, at, row, earlier, opened);
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            NAME(add_to_crowd)(crowd, ~opened[i], row + i < run->size ? run->weights[row + i] : 0);
    }
}

INLINE void NAME(weigh_marks)(const Run *run, size_t at, NAME(Crowd) *crowd, int first,
                              const int pages) {
    bytes seen[MOST_PAGES][PAGE / 8] = {0};
    for (int row = 0; row < run->size && (row % 8 || NAME(has_room)(crowd)); row++) {
        const bytes repeats = NAME(mark_row)(run->rows[row] + at, seen, first, pages);
        NAME(add_to_crowd)(crowd, (bytes)(repeats != 0), run->weights[row]);
    }
}

/* Fills in how crowded the hits of one line of narrow labels are. */
INLINE void NAME(weigh)(const Run *run, size_t at, Hit *hits, int count) {
    const uint16_t enough = run->too_crowded < UINT16_MAX ? run->too_crowded : UINT16_MAX;
    NAME(Crowd) crowds[PARTS];
    for (int part = 0; part < PARTS; part++, at += BYTES) {
        NAME(Crowd) crowd = {{{0}, {0}}, enough};
        if (run->size <= FEW_WEIGHED)
            NAME(weigh_pairs)(run, at, &crowd);
        else
            FOR_ALL_PAGES(run->labels, weigh_marks, run, at, &crowd)
        crowds[part] = crowd;
    }
    for (int i = 0; i < count; i++) {
        const int lane = hits[i].lane % LINE;
        hits[i].crowded = crowds[lane / BYTES].weight[lane % 2][lane % BYTES / 2];
    }
}
