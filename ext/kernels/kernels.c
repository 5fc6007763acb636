/* body.h, compiled once for each instruction set and chosen at run time. */
#include "kernels.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline)) TARGET
#define FEW_BYTES 32  /* up to this many rows, comparing every pair beats marking labels */
#define FEW_WORDS 256 /* the same for wide labels */
#define FEW_WEIGHED 96 /* the same for weighing, which often stops long before the last row */
#define FEW_PLANES 4 /* bits in a count of crowded answers, which are enough for most */
#define EARLY_ROWS 200 /* of a batch: after so many, a guess has had nearly its highest label */
#define ROWS_AHEAD 16 /* how far ahead to fetch rows that lie far apart */

/* Wide labels and many rows: too many labels to mark in registers, so count guess by guess. */
static int count_singly(const Run *run, Hit *hits) {
    uint8_t seen_by[run->labels];
    memset(seen_by, 0, sizeof seen_by);
    int found = 0;
    for (int lane = 0; lane < run->lines * LINE / 2; lane++) {
        if (lane % 255 == 0 && lane) memset(seen_by, 0, sizeof seen_by);
        uint8_t stamp = lane % 255 + 1;
        int groups = 0;
        for (int row = 0; row < run->size; row++) {
            uint16_t label = ((const uint16_t *)(run->rows[row] + run->offset))[lane];
            if (label >= run->labels) break; /* a forced guess's column, past the run's end */
            groups += seen_by[label] != stamp;
            seen_by[label] = stamp;
        }
        if (groups >= run->least) hits[found++] = (Hit){lane, groups, 0};
    }
    return found;
}

#include "candidates.h"

#define EACH_WORD for (int word = 0; word < PLACE_WORDS; word++)

/* One group of a Trial, for confusions.h. */
typedef struct {
    Places places;
    uint8_t answers[MOST_TABULATED]; /* the same, as a list */
    int size;
    const uint64_t **facts; /* a guess is legal in the group if it is in all these sets */
    int fact_count;
    int shortfall;
    int core;           /* so many of its first answers are enough to have the shortfall */
    int needs_outsider; /* none of its own answers crowds so few */
} Crowd;

/* The lanes of `kept` in which a and b are equal become 0, and no others do. */
#define UNLESS_EQUAL_BYTES(kept, a, b) ((kept) & ~(bytes)((a) == (b)))
#define UNLESS_EQUAL_WORDS(kept, a, b) ((kept) & ~(words)((a) == (b)))

/* Portable: 128-bit vectors, which are NEON on ARM and SSE2 on x86. */
#define NAME(name) name##_portable
#define TARGET
#define BYTES 16
#define ANY(mask) ((((longs)(mask))[0] | ((longs)(mask))[1]) != 0)
#define ANY_BIT(bits) ANY(bits)
#include "body.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define LOAD(from) _mm_loadu_si128((const __m128i *)(from))
#define PICK(to, from, picks) \
    _mm_storeu_si128((__m128i *)(to), _mm_shuffle_epi8(LOAD(from), LOAD(picks)))

#define NAME(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define BYTES 32
#define ANY(mask) (_mm256_movemask_epi8((__m256i)(mask)) != 0)
#define ANY_BIT(bits) (!_mm256_testz_si256((__m256i)(bits), (__m256i)(bits)))
#define LOOK_UP(low, high, index) \
    _mm256_shuffle_epi8(_mm256_set_epi64x(high, low, high, low), (__m256i)(index))
#include "body.h"

/* Here a comparison gives a mask, and it would take one more step to make a vector of that. */
#undef UNLESS_EQUAL_BYTES
#undef UNLESS_EQUAL_WORDS
#define UNLESS_EQUAL_BYTES(kept, a, b) (bytes) _mm512_min_epu8((__m512i)kept, (__m512i)(a ^ b))
#define UNLESS_EQUAL_WORDS(kept, a, b) (words) _mm512_min_epu16((__m512i)kept, (__m512i)(a ^ b))

#define NAME(name) name##_avx512
#define TARGET __attribute__((target("avx512bw")))
#define BYTES 64
#define ANY(mask) (_mm512_movepi8_mask((__m512i)(mask)) != 0)
#define ANY_BIT(bits) (_mm512_test_epi32_mask((__m512i)(bits), (__m512i)(bits)) != 0)
#define LOOK_UP(low, high, index) \
    _mm512_shuffle_epi8(_mm512_set4_epi64(high, low, high, low), (__m512i)(index))
#include "body.h"
#endif

#if defined(__x86_64__)
#include <cpuid.h>

/* Bits of XCR0: the registers that the system saves when it switches threads. */
#define SAVES_256 0x06
#define SAVES_512 0xE6

/* In what Zig builds for Windows, __builtin_cpu_supports says no to everything. */
static int can_use(unsigned feature, unsigned registers) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & registers) != registers) return 0;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & feature);
}
#endif

const Kernels *find_kernels(const char *name) {
#if defined(__x86_64__)
    if (!strcmp(name, "avx512") && can_use(bit_AVX512BW, SAVES_512)) return &kernels_avx512;
    if (!strcmp(name, "avx2") && can_use(bit_AVX2, SAVES_256)) return &kernels_avx2;
#endif
    return strcmp(name, "portable") ? NULL : &kernels_portable;
}
