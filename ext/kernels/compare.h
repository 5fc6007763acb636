/* Counting the groups of one set, with a guess in each bit. Part of body.h.
 *
 * An answer opens a group for the guesses that tell it apart from all before it. Those that are
 * near it are compared one by one. Each of the rest shares at most one letter with it, and perhaps
 * that letter's place, so they are compared all at once: for each thing that can be shared, a
 * running AND holds the guesses that ask something else of every earlier answer that has it.
 */

typedef struct {
    const uint8_t *sets; /* from the start of the stretch */
    size_t set_bytes;
    longs (*shared)[4]; /* by question: the running AND for those that say yes to it */
} NAME(Stretch);

#define ASKERS(question) ((const longs *)(stretch.sets + (question) * stretch.set_bytes))
#define EACH_VECTOR for (int i = 0; i < vectors; i++)

/* `unshared` is the running AND for all the earlier answers. */
INLINE void NAME(tell_from_far)(NAME(Stretch) stretch, const Compared *answer, longs *unshared,
                                longs *opening, const int vectors) {
    longs once[4] = {0}, twice[4] = {0}; /* the guesses that ask so many of its letters, or more */
    for (int slot = 0; slot < answer->count; slot++) {
        const longs *letter = ASKERS(answer->letters[slot]);
        EACH_VECTOR twice[i] |= once[i] & letter[i], once[i] |= letter[i];
    }
    EACH_VECTOR opening[i] = unshared[i] | once[i], unshared[i] &= once[i];
    for (int slot = 0; slot < answer->lone; slot++) {
        const longs *letter = ASKERS(answer->letters[slot]), *place = ASKERS(answer->yes[slot]);
        longs *with_letter = stretch.shared[answer->letters[slot]];
        longs *with_place = stretch.shared[answer->yes[slot]]; /* stored last: may be the same */
        EACH_VECTOR {
            const longs but_place = twice[i] | (once[i] ^ letter[i]);
            const longs but_letter = but_place | place[i];
            const longs by_letter = with_letter[i], by_place = with_place[i];
            opening[i] &= (by_letter | but_letter) & (by_place | but_place);
            with_letter[i] = by_letter & but_letter;
            with_place[i] = by_place & but_place;
        }
    }
}

INLINE void NAME(tell_from_near)(NAME(Stretch) stretch, const Compared *answer,
                                 const Compared *other, longs *opening, const int vectors) {
    longs apart[4] = {0};
    for (int slot = 0; slot < answer->count; slot++) {
        const longs *mine = ASKERS(other->telling[answer->yes[slot]]);
        const longs *theirs = ASKERS(answer->telling[other->yes[slot]]);
        EACH_VECTOR apart[i] |= mine[i] | theirs[i];
    }
    EACH_VECTOR opening[i] &= apart[i];
}

INLINE void NAME(compare_stretch)(const Comparison *comparison, size_t at, const int vectors) {
    const NAME(Stretch) stretch = {
        (const uint8_t *)comparison->sets + at,
        8 * (size_t)comparison->length,
        (longs(*)[4])comparison->room,
    };
    longs unshared[4], opening[4];
    EACH_VECTOR unshared[i] = ~(longs){0};
    for (int place = 0; place < comparison->question_count; place++)
        EACH_VECTOR stretch.shared[comparison->questions[place]][i] = ~(longs){0};

    for (int row = 0; row < comparison->size; row++) {
        const Compared *answers = comparison->answers, answer = answers[row];
        NAME(tell_from_far)(stretch, &answer, unshared, opening, vectors);
        for (int place = 0; place < answer.near_count; place++)
            NAME(tell_from_near)(stretch, &answer, &answers[answer.near[place]], opening, vectors);
        for (int plane = 0; (row + 1) >> plane; plane++) {
            longs *bits = (longs *)((uint8_t *)comparison->planes + at + plane * stretch.set_bytes);
            EACH_VECTOR {
                const longs carry = bits[i] & opening[i];
                bits[i] ^= opening[i];
                opening[i] = carry;
            }
        }
    }
}

static TARGET void NAME(compare)(const Comparison *given) {
    const Comparison copy = *given, *comparison = &copy;
    const size_t end = (comparison->guesses + 7) / 8;
    size_t at = 0;
    for (; at + 3 * BYTES < end; at += 4 * BYTES) NAME(compare_stretch)(comparison, at, 4);
    if (at + 2 * BYTES < end)
        NAME(compare_stretch)(comparison, at, 3);
    else if (at + BYTES < end)
        NAME(compare_stretch)(comparison, at, 2);
    else if (at < end)
        NAME(compare_stretch)(comparison, at, 1);
}

#undef ASKERS
#undef EACH_VECTOR
