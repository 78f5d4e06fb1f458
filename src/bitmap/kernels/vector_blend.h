/* Vector kernels that blend a colour or a block of pixels. Include it after an instruction set's
 * vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_BLEND_H
#define DIP_BITMAP_KERNELS_VECTOR_BLEND_H

#include "bitmap/kernels/kernels.h"

static ALWAYS_INLINE Vector blend_vector(Vector source, Vector target, dip_blend blend)
{
    switch (blend) {
    case DIP_BLEND_NORMAL:
        return pixels_add_saturated(source, pixels_behind(source, target));
    case DIP_BLEND_ADD:
        return pixels_add_saturated(source, target);
    case DIP_BLEND_MULTIPLY:
        return pixels_multiply(target,
                               pixels_add_saturated(source, vector_not(pixels_alpha(source))));
    case DIP_BLEND_SCREEN:
        return pixels_add_saturated(source, pixels_multiply(target, vector_not(source)));
    case DIP_BLEND_ERASE:
        return pixels_behind(source, target);
    case DIP_BLEND_KEEP_INSIDE:
        return pixels_behind(vector_not(source), target);
    default:
        return source;
    }
}

typedef enum SourceKind {
    SOURCE_COLOR, /* The source is the tint alone. */
    SOURCE_PLAIN,
    SOURCE_TINTED,
    SOURCE_REVERSED,
    SOURCE_REVERSED_TINTED
} SourceKind;

/* Gives `count` pixels from `x` on, of a row that is `width` wide. */
static ALWAYS_INLINE Vector read_source(const Pixel *row, int32_t x, int32_t count, int32_t width,
                                        Vector tint, SourceKind kind)
{
    if (kind == SOURCE_COLOR)
        return tint;
    Vector backwards = numbers_add(vector_splat(count - 1),
                                   numbers_multiply(vector_lane_numbers(), vector_splat(-1)));
    Vector pixels = kind < SOURCE_REVERSED
                        ? vector_load(row + x)
                        : texels_from_window(row + (width - x - count), backwards);
    return kind == SOURCE_TINTED || kind == SOURCE_REVERSED_TINTED ? pixels_multiply(pixels, tint)
                                                                   : pixels;
}

/* Each row has `whole` pixels in whole vectors, and then `rest` pixels, from 1 to LANES. There is
 * no test for clear or opaque vectors: the branches would cost more than they save. */
static ALWAYS_INLINE void blend_rows_of(const Blit *block, ptrdiff_t stride, SourceKind kind,
                                        dip_blend blend, int32_t whole, int32_t rest)
{
    Vector tint = vector_splat((int32_t)block->tint);
    int32_t width = whole + rest;
    ptrdiff_t source_stride = block->source_stride;
    Pixel *target = block->target;
    const Pixel *source = block->source;
    /* Rows of small blocks lie too far apart for the processor to foresee the next block's. */
    const Blit *next = kind == SOURCE_COLOR ? block : block + 1;
    uintptr_t to_next_target = (uintptr_t)next->target - (uintptr_t)target;
    uintptr_t to_next_source = (uintptr_t)next->source - (uintptr_t)source;
    for (int32_t rows = block->height; rows > 0; rows--) {
        /* Each vector is loaded before its neighbour is stored, since they may share a cache line.
         */
        Vector old = vector_load(target);
        for (int32_t x = 0; x < whole; x += LANES) {
            Vector blended =
                blend_vector(read_source(source, x, LANES, width, tint, kind), old, blend);
            old = vector_load(target + x + LANES);
            vector_store(target + x, blended);
        }
        Vector last = blend_vector(read_source(source, whole, rest, width, tint, kind), old, blend);
        if (rest == LANES)
            vector_store(target + whole, last);
        else
            vector_store_first(target + whole, last, old, rest);
        if (kind != SOURCE_COLOR) {
            prefetch_beyond(target + width - 1, to_next_target);
            prefetch_beyond(source + width - 1, to_next_source);
            if (width > LINE_PIXELS)
                prefetch_beyond(source, to_next_source);
            source += source_stride;
        }
        target += stride;
    }
}

/* The commonest widths of tiles and sprites get code with no inner loop. */
static ALWAYS_INLINE void blend_rows(const Blit *block, ptrdiff_t stride, SourceKind kind,
                                     dip_blend blend)
{
    bool is_common = kind == SOURCE_PLAIN ? blend == DIP_BLEND_NORMAL ||
                                                blend == DIP_BLEND_REPLACE || blend == DIP_BLEND_ADD
                                          : kind == SOURCE_REVERSED && blend == DIP_BLEND_NORMAL;
    int32_t whole = (block->width - 1) & -LANES;
    int32_t rest = block->width - whole;
    if (is_common && block->width == 16)
        blend_rows_of(block, stride, kind, blend, 16 - LANES, LANES);
    else if (is_common && block->width == 32)
        blend_rows_of(block, stride, kind, blend, 32 - LANES, LANES);
    else if (is_common && whole == 0)
        blend_rows_of(block, stride, kind, blend, 0, rest);
    else if (is_common && whole == LANES)
        blend_rows_of(block, stride, kind, blend, LANES, rest);
    else
        blend_rows_of(block, stride, kind, blend, whole, rest);
}

/* Each blend mode gets a loop of its own. */
static ALWAYS_INLINE void blend_block(const Blit *block, ptrdiff_t stride, SourceKind kind)
{
    if (block->blend == DIP_BLEND_NORMAL)
        blend_rows(block, stride, kind, DIP_BLEND_NORMAL);
    else if (block->blend == DIP_BLEND_REPLACE)
        blend_rows(block, stride, kind, DIP_BLEND_REPLACE);
    else if (block->blend == DIP_BLEND_ADD)
        blend_rows(block, stride, kind, DIP_BLEND_ADD);
    else if (block->blend == DIP_BLEND_MULTIPLY)
        blend_rows(block, stride, kind, DIP_BLEND_MULTIPLY);
    else if (block->blend == DIP_BLEND_SCREEN)
        blend_rows(block, stride, kind, DIP_BLEND_SCREEN);
    else if (block->blend == DIP_BLEND_ERASE)
        blend_rows(block, stride, kind, DIP_BLEND_ERASE);
    else
        blend_rows(block, stride, kind, DIP_BLEND_KEEP_INSIDE);
}

/* It is kept apart, so that the commonest blits have the registers to themselves. */
static NEVER_INLINE void blend_reversed_block(const Blit *block, ptrdiff_t stride)
{
    if (block->tint == PIXEL_WHITE)
        blend_block(block, stride, SOURCE_REVERSED);
    else
        blend_block(block, stride, SOURCE_REVERSED_TINTED);
}

static void blit(const Blit *blits, size_t count, ptrdiff_t stride)
{
    for (const Blit *block = blits; block < blits + count; block++) {
        if (block->is_reversed)
            blend_reversed_block(block, stride);
        else if (block->tint == PIXEL_WHITE)
            blend_block(block, stride, SOURCE_PLAIN);
        else
            blend_block(block, stride, SOURCE_TINTED);
    }
}

static void fill(const Patch *patch, Pixel color, dip_blend blend)
{
    dip_size size = rect_size(patch->rect);
    Blit block = {.target = patch->pixels,
                  .tint = color,
                  .width = (int16_t)size.width,
                  .height = (int16_t)size.height,
                  .blend = (uint8_t)blend};
    blend_block(&block, patch->stride, SOURCE_COLOR);
}

#endif
