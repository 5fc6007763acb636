/* The kernels, for any size of vector.
 *
 * The includer defines NAME, TARGET, BYTES (of a vector), ANY (is any lane of a mask set?), ANY_BIT,
 * the UNLESS_EQUAL macros and, if it has a byte shuffle, LOOK_UP (in a table of 16 bytes) and PICK
 * (bytes from among 16).
 */
#define bytes NAME(bytes)
#define words NAME(words)
#define longs NAME(longs)
#define PARTS (LINE / BYTES)

typedef uint8_t bytes __attribute__((vector_size(BYTES), aligned(1), may_alias));
typedef uint16_t words __attribute__((vector_size(BYTES), aligned(1), may_alias));
typedef uint64_t longs __attribute__((vector_size(BYTES), aligned(1), may_alias));

#include "compare.h"
#include "confusions.h"
#include "labels.h"
#include "weigh.h"
#include "count.h"
#include "histogram.h"
#include "pegs.h"
#include "pick.h"
#include "score.h"
#include "sets.h"
#include "transpose.h"

static const Kernels NAME(kernels) = {
    NAME(count),           NAME(score),       NAME(permit),   NAME(count_members),
    NAME(keep_in_any),     NAME(find_common), NAME(compare),  play_candidates,
    NAME(pick),            NAME(histogram),   NAME(survey),   NAME(rate),
    NAME(reply_to),        NAME(transpose),   NAME(fill_confusions),
    NAME(count_shortfall),
};

#undef PAGE
#undef ON_PAGE
#undef bytes
#undef words
#undef PARTS
#undef longs
#undef NAME
#undef TARGET
#undef BYTES
#undef ANY
#undef ANY_BIT
#undef LOOK_UP
