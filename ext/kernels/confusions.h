/* Counting shortfalls from a table of pairs, with a guess in each bit. Part of body.h.
 *
 * A guess confuses two answers if it gives them one reply. It crowds an answer if it confuses that
 * with an earlier one, so the guesses that do so are an OR of entries in the table. A group's
 * shortfall is the fewest of its answers that a legal guess crowds.
 *
 * A Trial is one guess, and a Crowd is one of its groups. Counts are kept in *planes*: plane p is
 * the set of guesses whose count has bit p. An answer's row has an entry for each earlier answer.
 */

#define PAIRS_BEFORE(answer) ((size_t)(answer) * ((answer) - 1) / 2)
#define VECTORS_FOR(guesses) (((guesses) + 8 * BYTES - 1) / (8 * BYTES))
#define EACH_VECTOR for (int i = 0; i < vectors; i++)

/* Fills in some vectors of each entry in one answer's row. The guesses that crowd the answer then
 * have 1 added to their counts. */
INLINE void NAME(fill_row)(const Confusions *table, int answer, int first, const int vectors) {
    const size_t stride = VECTORS_FOR(table->guesses), length = table->length * 8 / BYTES;
    const longs *askers = (const longs *)table->askers + first;
    const Compared *one = &table->answers[answer];
    longs *entry = (longs *)table->entries + PAIRS_BEFORE(answer) * stride + first;
    longs crowding[4] = {0};
    for (const Compared *other = table->answers; other < one; other++, entry += stride) {
        longs apart[4] = {0};
        for (int slot = 0; slot < table->slots; slot++) {
            const longs *mine = askers + other->telling[one->yes[slot]] * length;
            const longs *theirs = askers + one->telling[other->yes[slot]] * length;
            EACH_VECTOR apart[i] |= mine[i] | theirs[i];
        }
        EACH_VECTOR entry[i] = ~apart[i], crowding[i] |= ~apart[i];
    }
    for (int plane = 0; plane < CROWD_PLANES; plane++) {
        longs *bits = (longs *)table->crowded + plane * length + first;
        EACH_VECTOR bits[i] ^= crowding[i], crowding[i] &= ~bits[i];
    }
}

/* A constant number of vectors lets the compiler keep them all in registers. */
#define FOR_UP_TO_FOUR(vectors, function, ...)     \
    ((vectors) == 1   ? function(__VA_ARGS__, 1)   \
     : (vectors) == 2 ? function(__VA_ARGS__, 2)   \
     : (vectors) == 3 ? function(__VA_ARGS__, 3)   \
                      : function(__VA_ARGS__, 4))

static TARGET void NAME(fill_confusions)(const Confusions *given) {
    const Confusions table = *given; /* a copy cannot alias the vectors that we store */
    const int vectors = VECTORS_FOR(table.guesses);
    memset(table.crowded, 0, CROWD_PLANES * 8 * (size_t)table.length);
    for (int first = 0; first < vectors; first += 4)
        for (int answer = 1; answer < table.size; answer++)
            FOR_UP_TO_FOUR(vectors - first, NAME(fill_row), &table, answer, first);
}

/* One vector of the set of guesses that are legal in the crowd. */
INLINE longs NAME(legal_in)(const Crowd *crowd, int vector) {
    longs legal = ~(longs){0};
    for (int i = 0; i < crowd->fact_count; i++) legal &= ((const longs *)crowd->facts[i])[vector];
    return legal;
}

INLINE int NAME(any_of)(const longs *sets, const int vectors) {
    longs any = {0};
    EACH_VECTOR any |= sets[i];
    return ANY_BIT(any);
}

/* Whether one of the crowd's own answers is in the first vectors of a set of guesses. */
INLINE int NAME(has_member)(const Crowd *crowd, const longs *guesses, const int vectors) {
    uint64_t common = 0;
    for (int word = 0; word < PLACE_WORDS && word < vectors * BYTES / 8; word++)
        common |= crowd->places.bits[word] & guesses[word / (BYTES / 8)][word % (BYTES / 8)];
    return common != 0;
}

/* Lowers the crowd's shortfall to the fewest answers that a legal guess in some vectors crowds.
 * Each guess counts down from the shortfall so far, and stops running once it has crowded that
 * many. If all stop early, the answers that were taken until then are enough for a core. */
INLINE void NAME(count_down)(const Confusions *table, Crowd *crowd, int first, const int planes,
                             const int vectors) {
    const size_t stride = VECTORS_FOR(table->guesses);
    const uint8_t *answers = crowd->answers;
    longs running[4], left[CROWD_PLANES][4]; /* less 1, so that the last step down borrows */
    EACH_VECTOR running[i] = NAME(legal_in)(crowd, first + i);
    for (int plane = 0; plane < planes; plane++)
        EACH_VECTOR left[plane][i] = (longs){0} - (uint64_t)((crowd->shortfall - 1) >> plane & 1);
    int taken = 1;
    for (; taken < crowd->size && NAME(any_of)(running, vectors); taken++) {
        const longs *row = (longs *)table->entries + PAIRS_BEFORE(answers[taken]) * stride + first;
        longs borrow[4];
        EACH_VECTOR borrow[i] = row[answers[taken - 1] * stride + i];
        for (int earlier = 1; earlier < taken; earlier += 2) {
            const longs *one = row + answers[earlier - 1] * stride;
            const longs *other = row + answers[earlier] * stride;
            EACH_VECTOR borrow[i] |= one[i] | other[i];
        }
        for (int plane = 0; plane < planes; plane++)
            EACH_VECTOR left[plane][i] ^= borrow[i], borrow[i] &= left[plane][i];
        EACH_VECTOR running[i] &= ~borrow[i];
    }
    if (taken > crowd->core) crowd->core = taken;
    if (!NAME(any_of)(running, vectors)) return;

    crowd->shortfall -= 1;
    for (int plane = planes - 1; plane >= 0; plane--) { /* keep those that have the most left */
        EACH_VECTOR left[plane][i] &= running[i];
        if (NAME(any_of)(left[plane], vectors)) {
            EACH_VECTOR running[i] = left[plane][i];
            crowd->shortfall -= 1 << plane;
        }
    }
    /* The answers are among the first four vectors, so any later guess is an outsider. */
    crowd->needs_outsider = first > 0 || !NAME(has_member)(crowd, running, vectors);
}

/* Keeps in `whole` the guesses that are legal in the crowd and give its core one reply. */
INLINE void NAME(keep_whole)(const Confusions *table, const Crowd *crowd, longs *whole) {
    const int vectors = VECTORS_FOR(table->guesses), last = crowd->core - 1;
    const longs *row = (const longs *)table->entries + PAIRS_BEFORE(crowd->answers[last]) * vectors;
    EACH_VECTOR {
        longs kept = whole[i] & NAME(legal_in)(crowd, i);
        for (int earlier = ANY_BIT(kept) ? last - 1 : -1; earlier >= 0; earlier--)
            kept &= row[crowd->answers[earlier] * vectors + i];
        whole[i] = kept;
    }
}

/* Moves one of the trial's groups from `rest`, which has `size` answers, to the crowd. Following
 * the larger side of each question finds a large group, which is the likeliest to have a core. */
INLINE void NAME(take_group)(const Confusions *table, const Trial *trial, Places *rest, int size,
                             Crowd *crowd) {
    Places group = *rest;
    crowd->fact_count = 0;
    for (int slot = 0; slot < trial->count; slot++) {
        const uint64_t *yes = table->saying_yes[trial->asked[slot]].bits;
        int yeses = 0;
        EACH_WORD yeses += __builtin_popcountll(group.bits[word] & yes[word]);
        const int is_yes = 2 * yeses > size;
        EACH_WORD group.bits[word] &= yes[word] ^ ((uint64_t)is_yes - 1);
        size = is_yes ? yeses : size - yeses;
        crowd->facts[crowd->fact_count] = table->askers + trial->asked[slot] * table->length;
        crowd->fact_count += is_yes;
    }
    EACH_WORD rest->bits[word] ^= group.bits[word];
    crowd->places = group, crowd->size = size;
}

/* Fills in the crowd's `answers`, `shortfall` (up to `wanted`), `core` and `needs_outsider`. */
INLINE void NAME(count_crowd)(const Confusions *table, Crowd *crowd, int wanted) {
    int listed = 0;
    EACH_WORD {
        for (uint64_t bits = crowd->places.bits[word]; bits; bits &= bits - 1)
            crowd->answers[listed++] = 64 * word + __builtin_ctzll(bits);
    }
    crowd->shortfall = wanted < crowd->size - 2 ? wanted : crowd->size - 2;
    crowd->core = crowd->needs_outsider = 0;
    for (int first = 0; first < VECTORS_FOR(table->splitters) && crowd->shortfall; first += 4) {
        const int vectors = VECTORS_FOR(table->splitters) - first;
        if (crowd->shortfall <= 1 << FEW_PLANES)
            FOR_UP_TO_FOUR(vectors, NAME(count_down), table, crowd, first, FEW_PLANES);
        else
            FOR_UP_TO_FOUR(vectors, NAME(count_down), table, crowd, first, CROWD_PLANES);
    }
}

/* An answer tells itself from all the others. So a group of two or fewer has no shortfall, and a
 * larger one has at most its size less 2. */
static TARGET void NAME(count_shortfall)(const Confusions *table, Trial *trial) {
    const uint64_t *facts[trial->count + 1];
    Places rest = table->everyone;
    Crowd crowd;
    crowd.facts = facts;
    trial->shortfall = trial->outsiders = trial->pairs_read = 0;
    for (int size = table->size; size > 2 && trial->shortfall < trial->need; size -= crowd.size) {
        NAME(take_group)(table, trial, &rest, size, &crowd);
        if (crowd.size <= 2) continue;
        NAME(count_crowd)(table, &crowd, trial->need - trial->shortfall);
        if (crowd.shortfall) NAME(keep_whole)(table, &crowd, (longs *)trial->whole);
        trial->shortfall += crowd.shortfall, trial->outsiders += crowd.needs_outsider;
        trial->pairs_read += PAIRS_BEFORE(crowd.core);
    }
}

#undef PAIRS_BEFORE
#undef VECTORS_FOR
#undef EACH_VECTOR
#undef FOR_UP_TO_FOUR
