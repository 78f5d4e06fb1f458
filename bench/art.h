/* The workloads' art, which is computed so that the benchmark needs no files. */
#ifndef DIP_BENCH_ART_H
#define DIP_BENCH_ART_H

#include "picture.h"

#include <diptych/sprite.h>

typedef enum Look {
    LOOK_OPAQUE,
    /* Opaque inside a rim that fades over two texels. A cell's outermost texels are clear, so the
     * peers' different rules for a sprite's edge do not show. */
    LOOK_DISC,
    LOOK_CUTOUT, /* A disc whose texels are all opaque or clear. */
    LOOK_GLASS,  /* No texel is either opaque or clear, so every one must be blended. */
    LOOK_GLYPHS  /* White strokes with soft edges, as in a font's atlas. The first cell is solid. */
} Look;

/* Creates a grid of square cells. No cell is like its neighbours, or like itself flipped or
 * turned. */
Picture art_create(Look look, dip_size size, int32_t cell_side);

/* Returns a copy with each cell mirrored in its place. */
Picture art_mirror_cells(const Picture *art, int32_t side, dip_flip flip);

#endif
