/* Coverage: how much of each pixel of one block some contours take in, by exact area.
 *
 * A cell holds the difference between its pixel's coverage and that of the one to its left. So only
 * cells on an edge are written, and a running sum along a row gives the rest. The sums are integers
 * and leave no residue: inside is exactly full, and outside exactly empty. */
#ifndef DIP_CORE_VECTOR_COVERAGE_H
#define DIP_CORE_VECTOR_COVERAGE_H

#include "core/vector/contours.h"

enum {
    BLOCK_SIZE = 256,
    STRIP_HEIGHT = 16,
    GROUP_WIDTH = BLOCK_SIZE / 64,
    FULL_COVER = 1 << 12
};

/* Whoever reads it sets it back to zero. */
typedef struct Coverage {
    /* Each row's running sum. It starts as what lies to the left of the block. Sums may wrap. */
    uint32_t sums[BLOCK_SIZE];
    /* For each strip of rows, a bit for each group of columns that has any cell written. */
    uint64_t touched[BLOCK_SIZE / STRIP_HEIGHT];
    uint32_t cells[BLOCK_SIZE][BLOCK_SIZE + 16]; /* Padded, to spread a column over the cache. */
} Coverage;

/* A point p of the contours is at matrix * p + offset in a block of this size. */
void dip_coverage_add(Coverage *coverage, dip_size size, const Contours *contours, Matrix matrix,
                      dip_point offset);

/* From 0 to 255. */
static inline uint32_t cover_level(uint32_t sum)
{
    uint32_t magnitude = sum >> 31 ? 0 - sum : sum;
    magnitude = magnitude < FULL_COVER ? magnitude : FULL_COVER;
    return (magnitude * 255 + FULL_COVER / 2) / FULL_COVER;
}

#endif
