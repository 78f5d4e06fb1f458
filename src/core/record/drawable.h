/* A drawable: a shape, a panel or laid-out text, as one block of memory that points to nothing but
 * its texture or font. A node and the canvas each keep a copy of it, and draw it the same way. */
#ifndef DIP_CORE_RECORD_DRAWABLE_H
#define DIP_CORE_RECORD_DRAWABLE_H

#include "core/record/draw_state.h"

typedef struct Drawable Drawable;

/* Where a drawable lies on the surface: its point p is at matrix * p + position. */
typedef struct SurfaceTransform {
    Matrix matrix;
    dip_point position;
    dip_point origin; /* Of the drawable, in the units of the draw state. */
    Rect clip;        /* Not empty. It never changes a pixel that it keeps. */
    Pixel tint;
} SurfaceTransform;

typedef struct DrawableKind {
    void (*write)(const DrawContext *context, const Drawable *drawable, SurfaceTransform surface);
    /* Optional: a copy that is kept becomes a user of what it points to, and stops being one. */
    void (*retain)(const Drawable *drawable);
    void (*release)(dip_renderer *renderer, const Drawable *drawable);
} DrawableKind;

/* The first field of each kind. */
struct Drawable {
    const DrawableKind *kind;
    size_t word_count; /* The size of the whole. */
    uint64_t hash;    /* Of all that its pixels depend on, bar the origin and textures' contents. */
    uint32_t texture; /* As in Member. */
    dip_point
        origin; /* It is kept apart, so that equal drawables in different places hash alike. */
    Box box;    /* About that. What is drawn lies within ANTIALIASING_MARGIN of it. */
};

/* A zeroed drawable of `size` bytes, which lasts until the next; or NULL. */
void *dip_drawable_draft(dip_renderer *renderer, const DrawableKind *kind, size_t size);

/* Appends a copy, for which there must be room. */
void dip_drawable_keep(Words *words, const Drawable *drawable);
void dip_drawable_release(dip_renderer *renderer, const Drawable *drawable);

/* Its point p is the content's origin + p. */
void dip_drawable_write(const DrawContext *context, const Drawable *drawable, dip_point origin);

static inline const Drawable *drawable_at(const Words *words, size_t index)
{
    return (const Drawable *)(const void *)&words->items[index];
}

#endif
