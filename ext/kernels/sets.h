/* Work on sets of guesses, with a guess in each bit. Part of body.h. */

/* Here for the processor's own instruction, which the rest of the engine may not assume. */
static TARGET int NAME(count_members)(const uint64_t *set, int length) {
    int count = 0;
    for (int at = 0; at < length; at++) count += __builtin_popcountll(set[at]);
    return count;
}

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
