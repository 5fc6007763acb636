/* Work on sets of guesses, with a guess in each bit. Part of body.h. */

static TARGET void NAME(keep_in_any)(uint64_t *kept, const uint64_t *const *sets, int count,
                                     int length) {
    for (int at = 0; at < length; at += STRIP_WORDS) {
        longs any[STRIP / BYTES] = {0};
        for (int i = 0; i < count; i++)
            for (int part = 0; part < STRIP / BYTES; part++)
                any[part] |= ((const longs *)(sets[i] + at))[part];
        for (int part = 0; part < STRIP / BYTES; part++) ((longs *)(kept + at))[part] &= any[part];
    }
}

static TARGET int NAME(find_common)(const uint64_t *const *sets, int count, int at, int length) {
    for (; at < length; at += BYTES / 8) {
        longs all = *(const longs *)(sets[0] + at);
        for (int i = 1; i < count; i++) all &= *(const longs *)(sets[i] + at);
        if (ANY((bytes)all != 0)) return at / (LINE / 8) * (LINE / 8);
    }
    return length;
}

/* For one stretch of `count` vectors. */
INLINE void NAME(compare_stretch)(const Comparison *comparison, size_t at, const int count) {
    const uint8_t *sets = (const uint8_t *)comparison->sets + at;
    const size_t plane_bytes = 8 * (size_t)comparison->length;
    for (int row = 0; row < comparison->size; row++) {
        const Compared *answer = &comparison->answers[row];
        longs opening[4];
        for (int i = 0; i < count; i++) opening[i] = ~(longs){0};
        for (const Compared *other = comparison->answers; other < answer; other++) {
            longs apart[4] = {0};
            for (int slot = 0; slot < answer->count; slot++) {
                const longs *first = (const longs *)(sets + other->telling[answer->yes[slot]]);
                const longs *second = (const longs *)(sets + answer->telling[other->yes[slot]]);
                for (int i = 0; i < count; i++) apart[i] |= first[i] | second[i];
            }
            for (int i = 0; i < count; i++) opening[i] &= apart[i];
        }
        for (int plane = 0; (row + 1) >> plane; plane++) {
            longs *bits = (longs *)((uint8_t *)comparison->planes + at + plane * plane_bytes);
            for (int i = 0; i < count; i++) {
                longs carry = bits[i] & opening[i];
                bits[i] ^= opening[i];
                opening[i] = carry;
            }
        }
    }
}

static TARGET void NAME(compare)(const Comparison *given) {
    const Comparison copy = *given, *comparison = &copy;
    const size_t end = 8 * (size_t)comparison->length;
    size_t at = 0;
    for (; at + 4 * BYTES <= end; at += 4 * BYTES) NAME(compare_stretch)(comparison, at, 4);
    if (at < end) NAME(compare_stretch)(comparison, at, 2);
}
