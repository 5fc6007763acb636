/* The hot loop: into how many groups does each of a run of guesses split a set of answers? */
#ifndef OPTREE_KERNELS_H
#define OPTREE_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define LINE 64 /* bytes of a row that are handled at a time; rows are padded to whole lines */

typedef struct {
    uint16_t lane;   /* the guess's place in the run */
    uint16_t groups;
} Hit;

typedef struct {
    const uint8_t *const *rows; /* each answer's replies, as labels of 8 or (if wide) 16 bits */
    int size;                   /* how many rows */
    int wide;
    size_t offset; /* bytes into each row at which the run starts */
    int lines;     /* the length of the run */
    int labels;    /* every label in the run is below this; at most 255 unless wide */
    int least;     /* guesses with fewer groups are of no interest; at least 1 */
} Run;

/* Lists, in order, the guesses with at least run->least groups. Returns how many there are. */
typedef int (*Kernel)(const Run *run, Hit *hits);

/* "avx512", "avx2" or "portable". NULL if this processor cannot run it. */
Kernel kernel_named(const char *name);

#endif
