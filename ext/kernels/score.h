/* Counting the groups of many sets, with a set in each bit. Part of body.h.
 *
 * For each guess and label, a slice in `seen` gathers the sets that have an answer with that reply.
 * A set's number of groups is then the number of those slices that have its bit, and all the sets
 * are added up at once, as an adder circuit would. The cost does not depend on their sizes.
 */

/* A full adder: adds two bits to `sum`, and returns the carry. */
INLINE longs NAME(add)(longs *sum, longs a, longs b) {
    longs odd = a ^ b, carry = (a & b) | (odd & *sum);
    *sum ^= odd;
    return carry;
}

INLINE void NAME(raise)(Slice *best, int part, const longs *score, longs permitted,
                        const int planes) {
    longs higher = {0};
    for (int plane = 0; plane < planes; plane++)
        higher ^= (score[plane] ^ ((longs *)&best[plane])[part]) & (higher ^ score[plane]);
    higher &= permitted;
    for (int plane = 0; plane < planes; plane++) {
        longs *bits = (longs *)&best[plane] + part;
        *bits ^= higher & (*bits ^ score[plane]);
    }
}

/* Fills in each set's groups so far, in the planes of `score` from 1 on. */
INLINE void NAME(add_up)(Slice *seen, int labels, int part, longs *score, const int planes,
                         const int clearing) {
    longs ones = {0}, twos = {0}, fours = {0};
    for (int plane = 4; plane < planes; plane++) score[plane] = (longs){0};
    for (int label = 0; label < labels; label += 8) {
        longs in[8];
        for (int i = 0; i < 8; i++) {
            in[i] = ((longs *)&seen[label + i])[part];
            if (clearing) ((longs *)&seen[label + i])[part] = (longs){0};
        }
        longs a = NAME(add)(&ones, in[0], in[1]), b = NAME(add)(&ones, in[2], in[3]);
        longs first = NAME(add)(&twos, a, b);
        a = NAME(add)(&ones, in[4], in[5]), b = NAME(add)(&ones, in[6], in[7]);
        longs carry = NAME(add)(&fours, first, NAME(add)(&twos, a, b));
        for (int plane = 4; plane < planes; plane++) {
            longs next = score[plane] & carry;
            score[plane] ^= carry;
            carry = next;
        }
    }
    score[1] = ones, score[2] = twos, score[3] = fours;
}

INLINE longs NAME(sets_won)(const Sets *sets, const Probe *probe, int part) {
    return probe->row < 0 ? (longs){0} : ((const longs *)&sets->members[probe->row])[part];
}

INLINE longs NAME(sets_permitted)(const Probe *probe, int part) {
    return probe->permitted ? ((const longs *)probe->permitted)[part] : ~(longs){0};
}

/* A group weighs the sum of the steps from its heaviest row's tier down. So after each tier, a
 * guess's weight gains the tier's step for every group so far. */
INLINE void NAME(add_steps)(const Sets *sets, longs *weight, const longs *score, uint32_t step,
                            const int planes) {
    for (; step; step &= step - 1) {
        longs *bits = weight + __builtin_ctz(step), carry = {0};
        const longs *end = weight + sets->weight_planes;
        for (int plane = 1; plane < planes && bits < end; plane++)
            carry = NAME(add)(bits++, score[plane], carry);
        while (bits < end) carry = NAME(add)(bits++, (longs){0}, carry);
    }
}

typedef uint8_t NAME(Step) __attribute__((vector_size(STEP), aligned(1), may_alias));

/* A guess's labels are numbered as they occur, heaviest answer first. So the first few rows have
 * only low ones, and the rest need not be added up yet. This raises `highest` by a tier's rows. */
INLINE NAME(Step) NAME(note_highest)(const Sets *sets, const Tier *tier, const uint8_t *labels,
                                     NAME(Step) highest) {
    for (int row = tier == sets->tiers ? 0 : tier[-1].end; row < tier->end; row++) {
        const NAME(Step) more = *(const NAME(Step) *)(labels + row * LINE);
        highest ^= (highest ^ more) & (NAME(Step))(more > highest);
    }
    return highest;
}

/* After a tier that is not the last. No row so far has a label of `labels` or more. */
INLINE void NAME(weigh_tier)(const Sets *sets, int labels, const Tier *tier, Slice *seen,
                             longs *weight, const int planes) {
    for (int part = 0; part < PARTS; part++) {
        longs score[PLANES];
        NAME(add_up)(seen, labels, part, score, planes, 0);
        NAME(add_steps)(sets, weight + part * WEIGHT_PLANES, score, tier->step, planes);
    }
}

INLINE void NAME(start_weight)(const Sets *sets, const Probe *probe, longs *weight) {
    for (int part = 0; part < PARTS; part++)
        for (int plane = 0; plane < sets->weight_planes; plane++)
            weight[part * WEIGHT_PLANES + plane] =
                NAME(sets_won)(sets, probe, part) & -(uint64_t)(probe->bonus >> plane & 1);
}

/* After the last tier. */
INLINE void NAME(keep_best)(const Sets *sets, const Probe *probe, const Tier *tier, Slice *seen,
                            longs *weight, const int planes) {
    for (int part = 0; part < PARTS; part++, weight += WEIGHT_PLANES) {
        const longs permitted = NAME(sets_permitted)(probe, part);
        longs score[PLANES];
        NAME(add_up)(seen, probe->labels, part, score, planes, 1);
        score[0] = NAME(sets_won)(sets, probe, part);
        NAME(raise)(sets->best, part, score, permitted, planes);
        if (probe->also) NAME(raise)(probe->also, part, score, permitted, planes);
        if (sets->weight_planes) {
            NAME(add_steps)(sets, weight, score, tier->step, planes);
            NAME(raise)(sets->heaviest, part, weight, permitted, sets->weight_planes);
        }
    }
}

#ifdef PICK
INLINE void NAME(gather_scattered)(const Sets *sets, const Probe *probes, const int wide) {
    struct {
        uint8_t picks[16];
        uint32_t from, to;
    } pieces[LINE] = {0}; /* each moves the labels that lie within 16 bytes of a row */
    int last = -1;
    for (uint32_t to = 0; to < LINE; to++) {
        const uint32_t from = (probes[to >> wide].lane << wide) + (to & wide);
        if (last < 0 || from / 16 * 16 != pieces[last].from || to == pieces[last].to + 16)
            pieces[++last].from = from / 16 * 16, pieces[last].to = to;
        pieces[last].picks[to - pieces[last].to] = from % 16;
    }
    for (int row = 0; row < sets->size; row++) {
        const uint8_t *source = sets->rows[row];
        const uint8_t *later = sets->rows[row + ROWS_AHEAD < sets->size ? row + ROWS_AHEAD : row];
        for (uint32_t at = pieces[0].from / LINE; at <= pieces[last].from / LINE; at++)
            __builtin_prefetch(later + at * LINE);
        for (int i = 0; i <= last; i++) /* what a piece writes past its end is written over */
            PICK(sets->lines + row * LINE + pieces[i].to, source + pieces[i].from, pieces[i].picks);
    }
}
#else
INLINE void NAME(gather_scattered)(const Sets *sets, const Probe *probes, const int wide) {
    for (int row = 0; row < sets->size; row++)
        for (int i = 0; i < LINE >> wide; i++)
            memcpy(sets->lines + row * LINE + (i << wide),
                   sets->rows[row] + (probes[i].lane << wide), 1 << wide);
}
#endif

/* Copies the labels of a line's worth of guesses, so that each row's lie side by side. */
INLINE void NAME(gather)(const Sets *sets, const Probe *probes, const int wide) {
    const int first = probes[0].lane;
    int adjacent = 1;
    for (int i = 0; i < LINE >> wide; i++) adjacent &= probes[i].lane == first + i;
    if (!adjacent) NAME(gather_scattered)(sets, probes, wide);
    for (int row = 0; adjacent && row < sets->size; row++)
        memcpy(sets->lines + row * LINE, sets->rows[row] + (first << wide), LINE);
}

/* For some rows, which have no members outside the parts from `low` up to `high`. Meanwhile it
 * fetches the replies at byte `later` of each, which the next `gather` would have to wait for. */
INLINE void NAME(see_rows)(const Sets *sets, const uint8_t *labels, size_t spacing, const int wide,
                           size_t later, int first, int end, const int low, const int high) {
    const int bits = 8 << wide, per_word = 8 >> wide, guesses = STEP >> wide;
    uint64_t next[STEP / 8], now[STEP / 8];
    memcpy(next, labels + first * LINE, STEP);
    for (int row = first; row < end; row++) {
        /* A row ahead: some processors hold a load back until all earlier stores have addresses. */
        memcpy(now, next, STEP);
        memcpy(next, labels + (row + 1) * LINE, STEP);
        __builtin_prefetch(sets->rows[row] + later, 0, 2);
        longs members[PARTS];
        for (int part = low; part < high; part++)
            members[part] = ((const longs *)&sets->members[row])[part];
        _Pragma("GCC unroll 32") for (int i = 0; i < guesses; i++) {
            const size_t label = now[i / per_word] >> bits * (i % per_word) & ((1 << bits) - 1);
            Slice *slice = sets->seen + label;
            __asm__("" : "+r"(slice)); /* so that the guess's offset is folded into the stores */
            for (int part = low; part < high; part++)
                ((longs *)&slice[i * spacing])[part] |= members[part];
        }
    }
}

/* As many guesses as have their labels in STEP bytes, so that `seen` stays in the cache. The stores
 * take most of the time, so a half of a slice that is empty is left out. */
INLINE void NAME(see)(const Sets *sets, const Tier *tier, const uint8_t *labels, size_t spacing,
                      const int wide, size_t later) {
    const int *shared = tier->shared, first = tier == sets->tiers ? 0 : tier[-1].end;
    NAME(see_rows)(sets, labels, spacing, wide, later, first, shared[0], 0, (PARTS + 1) / 2);
    NAME(see_rows)(sets, labels, spacing, wide, later, shared[0], shared[1], 0, PARTS);
    NAME(see_rows)(sets, labels, spacing, wide, later, shared[1], tier->end, PARTS / 2, PARTS);
}

INLINE void NAME(score_line)(const Sets *sets, const Probe *probes, int count, const int wide) {
    /* For bytes these are constants, which keeps the loops in registers. */
    const int guesses = STEP >> wide, planes = wide ? sets->planes : BYTE_PLANES;
    const size_t spacing = SPACING(wide ? sets->labels : 256);
    const Tier *last = sets->tiers + sets->tier_count - 1;
    longs(*weights)[PARTS * WEIGHT_PLANES] = (void *)sets->weights;
    const size_t later = ((size_t)probes[count - 1].lane << wide) + LINE;
    NAME(gather)(sets, probes, wide);
    for (int first = 0; first < count; first += guesses, probes += guesses) {
        for (int i = 0; i < guesses && sets->weight_planes; i++)
            NAME(start_weight)(sets, &probes[i], weights[i]);
        NAME(Step) highest = {0};
        for (const Tier *tier = sets->tiers; tier <= last; tier++) {
            const int is_early = !wide && tier < last && tier->end <= EARLY_ROWS;
            if (is_early) highest = NAME(note_highest)(sets, tier, sets->lines + first, highest);
            NAME(see)(sets, tier, sets->lines + (first << wide), spacing, wide, later);
            for (int i = 0; i < guesses; i++) {
                Slice *seen = sets->seen + i * spacing;
                const int labels = is_early ? highest[i] + 1 : probes[i].labels;
                if (tier < last)
                    NAME(weigh_tier)(sets, labels, tier, seen, weights[i], planes);
                else
                    NAME(keep_best)(sets, &probes[i], tier, seen, weights[i], planes);
            }
        }
    }
}

static TARGET void NAME(score)(const Sets *given, const Probe *probes, int count) {
    const Sets copy = *given, *sets = &copy;
    const int lanes = LINE >> sets->wide;
    for (int first = 0; first < count; first += lanes) {
        const int some = count - first < lanes ? count - first : lanes;
        Probe line[LINE]; /* spare lanes repeat the last, which does no harm */
        for (int i = 0; i < lanes; i++) line[i] = probes[first + (i < some ? i : some - 1)];
        if (sets->wide)
            NAME(score_line)(sets, line, some, 1);
        else
            NAME(score_line)(sets, line, some, 0);
    }
}

/* Counts down each set's required questions. None may be missing in the end. */
static TARGET int NAME(permit)(const Demands *demands, const int32_t *asked, int count,
                               Slice *permitted) {
    longs anywhere = {0};
    for (int part = 0; part < PARTS; part++) {
        longs missing[COUNT_PLANES], illegal = ((const longs *)&demands->unused)[part];
        for (int plane = 0; plane < COUNT_PLANES; plane++)
            missing[plane] = ((const longs *)&demands->counts[plane])[part];
        for (int i = 0; i < count; i++) {
            longs borrow = ((const longs *)&demands->required[asked[i]])[part];
            for (int plane = 0; plane < COUNT_PLANES; plane++) {
                missing[plane] ^= borrow;
                borrow &= missing[plane];
            }
            if (demands->forbidden) illegal |= ((const longs *)&demands->forbidden[asked[i]])[part];
        }
        for (int plane = 0; plane < COUNT_PLANES; plane++) illegal |= missing[plane];
        ((longs *)permitted)[part] = ~illegal;
        anywhere |= ~illegal;
    }
    return ANY((bytes)anywhere != 0);
}
