/* The hot loops: into how many groups does a guess split a set of answers? */
#ifndef OPTREE_KERNELS_H
#define OPTREE_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define LINE 64 /* bytes of a row that are handled at a time; rows are padded to whole lines */

typedef struct {
    int32_t lane; /* the guess's place in the run */
    uint16_t groups;
    uint16_t crowded; /* the rows that repeat an earlier row's label weigh this much, or more */
} Hit;

typedef struct {
    const uint8_t *const *rows; /* each answer's replies, as labels of 8 or (if wide) 16 bits */
    int size;                   /* how many rows */
    int wide;
    size_t offset; /* bytes into each row at which the run starts */
    int lines;     /* the length of the run */
    int labels;    /* a lane with a label this high gets no true count; at most 255 unless wide */
    int least;     /* guesses with fewer groups are of no interest; at least 1 */
    const uint16_t *weights; /* NULL, or one for each row. Their sum fits 16 bits */
    int too_crowded;         /* weighing may stop once this is reached */
} Run;

/* Lists, in order, the guesses with at least run->least groups. Returns how many there are. */
typedef int (*Counter)(const Run *run, Hit *hits);

#define FEW 16 /* candidates: a position this small is quick to look at in any way */

/* What each of a few answers does to them all, if it is guessed. */
typedef struct {
    const uint8_t *rows[FEW];
    int32_t columns[FEW]; /* each answer's place in a row, as a guess */
    int size;
    int wide;
    uint16_t groups[FEW];  /* the kernel fills in these two for each column */
    uint16_t repeats[FEW]; /* a bit for each row that has the label of an earlier row */
} Candidates;

#define SETS 512      /* that are counted at once */
#define STEP 16       /* bytes of labels that are taken from a row at once */
#define PLANES 17     /* bits in twice a number of groups */
#define BYTE_PLANES 9 /* the same, unless the labels are wide */
#define SPACING(labels) ((labels) + 9) /* slices for a guess: labels are added up 8 at a time */

typedef struct {
    uint64_t bits[SETS / 64];
} Slice; /* a bit for each set */

typedef struct {
    int32_t lane;   /* a guess's place in the rows. It rises from each probe to the next */
    int32_t labels; /* all the guess's are below this */
    int32_t row;    /* of the answer that it wins, or -1 */
    const Slice *permitted; /* the sets in which it is legal, or NULL for all */
    Slice *also;            /* NULL, or more scores to raise as `best` is raised */
    uint32_t bonus;         /* to its weight on the sets that hold the answer that it wins */
} Probe;

#define WEIGHT_PLANES 32 /* bits in a weight */

/* Rows of one weight. Those before shared[0] are in only the first half of the sets, and those from
 * shared[1] on in only the second. */
typedef struct {
    int shared[2];
    int end;
    uint32_t step; /* by which they outweigh the rows of the next tier. After the last comes 0 */
} Tier;

typedef struct {
    const uint8_t *const *rows; /* the replies of each answer that is in any of the sets */
    const Slice *members;       /* for each row, the sets that it is in */
    int size;
    const Tier *tiers; /* heaviest first */
    int tier_count;
    int wide;
    int labels;     /* no probe has more. It is 256 unless wide */
    int planes;     /* enough bits for every score: BYTE_PLANES, or more if wide */
    uint8_t *lines; /* room for a line for each row, and one more */
    Slice *seen;    /* (STEP >> wide) * SPACING(labels) of them, all 0 between calls */
    Slice *best;    /* bit p of a set's score is its bit in best[p] */
    int weight_planes; /* enough bits for every weight, or 0 if the sets are not to be weighed */
    Slice *weights;    /* room for STEP * WEIGHT_PLANES */
    Slice *heaviest;   /* each set's highest weight, in planes as `best` is */
} Sets;

/* A guess's score on a set is twice its groups, plus 1 if it is in the set. Raises each set's best
 * score to that of these guesses, and likewise its highest weight. A guess's weight on a set is
 * that of the heaviest row in each of its groups, plus any bonus. */
typedef void (*Scorer)(const Sets *sets, const Probe *probes, int count);

#define COUNT_PLANES 4 /* larger counts wrap around, which can only permit more */

/* What the sets ask of a guess, if it is to be legal in them. */
typedef struct {
    Slice counts[COUNT_PLANES]; /* of each set's required questions */
    Slice unused;               /* the bits that no set has */
    Slice *required;            /* by question */
    Slice *forbidden;           /* by question, or NULL */
} Demands;

#define STRIP 128 /* bytes of a set of guesses that are handled at a time; sets are padded to it */
#define STRIP_WORDS (STRIP / 8)

/* An answer. A guess tells it from another if it asks a question to which only one says yes. */
typedef struct {
    const uint16_t *yes;     /* the questions to which it says yes, then some that tell nothing */
    int count;               /* of the first kind */
    const uint16_t *letters; /* one for each of those: see words/cores/describing.pxd */
    int lone;                /* so many come first, and have their letters to themselves */
    /* By question: which set has the guesses that tell this answer from one that says yes to it. */
    const uint16_t *telling;
    const uint8_t *near; /* earlier answers that share two letters, or one that either repeats */
    int near_count;
} Compared;

#define STRETCH_BYTES 256 /* of a set, that are compared at a time: four of the widest vectors */

typedef struct {
    const uint64_t *sets;
    int length;  /* of each, in words */
    int guesses; /* the bits after these need not be counted */
    const Compared *answers; /* their counts never fall */
    int size;
    const uint32_t *questions; /* all that the answers name */
    int question_count;
    uint8_t *room;    /* STRETCH_BYTES for each set */
    uint64_t *planes; /* sets that start empty. Bit p of a guess's groups will be in set p */
} Comparison;

#define MOST_TABULATED 256 /* answers, so that a place among them fits a byte */
#define PLACE_WORDS (MOST_TABULATED / 64)
#define CROWD_PLANES 8 /* bits in a shortfall of so many */

typedef struct {
    uint64_t bits[PLACE_WORDS];
} Places; /* a set of a table's answers */

/* For each two answers of a position, the set of the guesses that give them one reply. */
typedef struct {
    const Compared *answers;
    int size;
    int slots; /* the highest count of an answer */
    Places everyone;
    const Places *saying_yes; /* by question */
    const uint64_t *askers;   /* by question: a set of guesses */
    int length;               /* of each of those, in words */
    int guesses;              /* the first are the answers themselves */
    int splitters;     /* so many come first, and no later one makes more groups of any part */
    uint8_t *entries;  /* room for whole lines for each pair, with a bit for each guess */
    uint64_t *crowded; /* CROWD_PLANES sets: bit p of `size` less a guess's groups is in set p */
} Confusions;

/* One guess in a table's position. In each of its groups, another is legal if it asks all those of
 * these questions to which the group says yes. */
typedef struct {
    const int32_t *asked;
    int count;
    int need;        /* the groups are counted until their shortfalls add up to this */
    uint64_t *whole; /* the kernel removes the guesses for which that sum may not hold */
    int shortfall;   /* and fills in these three */
    int outsiders;   /* groups that none of their own answers splits best, if all were counted */
    int pairs_read;
} Trial;

#define MOST_PLACES 11 /* their replies have 78 labels */
#define MOST_TERMS 256
#define ONE_TURN 256 /* the unit of a rating */
#define LOSES 0xFFFF /* the delay of a guess that cannot win in time */

/* Peg codes, one in each lane. A reply to them has the label shared * (shared + 1) / 2 + exact. */
typedef struct {
    int places;
    int symbols;
    const uint8_t *lanes; /* a row of pegs for each place: see words/pegs/codes.pxd */
    size_t stride;
    int count;
} Board;

/* The delay of each guess on some answers, as words/pegs/survey.pxd explains it. */
typedef struct {
    const uint16_t *answers;
    int size;
    const Board *board;   /* the guesses, or NULL for those of the table */
    const uint8_t *codes; /* with a board: the terms of each answer */
    const uint8_t *table; /* without one: a row of labels for each answer */
    size_t stride;
    int lanes;           /* the kernel changes this to the number that it has read */
    int labels;          /* all are below this */
    const uint8_t *wins; /* by lane: 1 for a candidate */
    int by_sizes;        /* if not, only the groups are counted, of at most 248 answers */
    uint16_t within_two, within_three, within_all; /* the most answers of a group that can be won */
    int enough; /* the kernel may stop once it has found a delay as low as this */
    int limit;
    uint32_t *listed; /* gets delay * 2**16 + lane for each delay below the limit, and one more */
    int found;        /* the kernel fills in these four */
    int least;        /* delay */
    int best;         /* the first lane that has it */
    int most;         /* groups */
} Survey;

typedef struct {
    Counter count;
    Scorer score;
    /* Fills in the sets in which a guess with these questions is legal. 0 if there is none. */
    int (*permit)(const Demands *demands, const int32_t *asked, int count, Slice *permitted);
    int (*count_members)(const uint64_t *set, int length);
    /* Takes out of `kept` the guesses that are in none of the sets. */
    void (*keep_in_any)(uint64_t *kept, const uint64_t *const *sets, int count, int length);
    /* The first word of the first line, from word `at` on, with a guess that is in all the sets; or
     * else `length`. These sets need only be padded to whole lines. */
    int (*find_common)(const uint64_t *const *sets, int count, int at, int length);
    /* Counts each guess's groups: the answers that it tells apart from all before them. */
    void (*compare)(const Comparison *comparison);
    void (*play_candidates)(Candidates *candidates);
    /* Copies the items whose label is `label`, and says how many. `picked` has a LINE to spare. */
    int (*pick)(const uint16_t *labels, int label, const uint16_t *items, int count,
                uint16_t *picked);
    /* Fills in sizes[line][label][lane], for a run of narrow labels. */
    void (*histogram)(const Run *run, uint16_t *sizes);
    void (*survey)(Survey *survey);
    /* For each lane, up to a whole line: the sum of size * scale * log2(max(size, 2) + shift) over
     * its groups, less ONE_TURN for each group and for a win. */
    void (*rate)(const Survey *survey, float shift, float scale, int32_t *ratings);
    /* Fills in the label of each lane's reply to a code, up to a whole line. */
    void (*reply_to)(const Board *board, const uint8_t *code, uint8_t *labels);
    /* Copies a line of narrow labels from each answer's row. Seen as an array [][8][8][8], `copy`
     * then has the i-th answer's label for a lane at [i / 8][lane % 8][lane / 8][i % 8]. */
    void (*transpose)(const uint8_t *line, size_t stride, const uint16_t *answers, int size,
                      uint8_t *copy);
    /* Fills in the table's `entries` and `crowded`. */
    void (*fill_confusions)(const Confusions *table);
    void (*count_shortfall)(const Confusions *table, Trial *trial);
} Kernels;

/* "avx512", "avx2" or "portable". NULL if this processor cannot run them. */
const Kernels *find_kernels(const char *name);

/* Reads one lane of what `transpose` has written, in whole eights. */
static inline void read_transposed(const uint8_t *copy, int lane, int size, uint16_t *labels) {
    typedef uint8_t narrow __attribute__((vector_size(8), may_alias));
    typedef uint16_t widened __attribute__((vector_size(16), aligned(2), may_alias));
    copy += lane % 8 * LINE + lane / 8 * 8;
    for (int i = 0; i < size; i += 8)
        *(widened *)(labels + i) =
            __builtin_convertvector(*(const narrow *)(copy + (size_t)i * LINE), widened);
}

#endif
