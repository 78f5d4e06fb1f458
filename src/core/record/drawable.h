/* A drawable is a shape, a panel or laid-out text, stored as one block of memory that points to
 * nothing but its texture or font. That lets a node and the canvas each keep a plain copy of it,
 * and draw it the same way. */
#ifndef DIP_CORE_RECORD_DRAWABLE_H
#define DIP_CORE_RECORD_DRAWABLE_H

#include "core/record/draw_state.h"
#include "core/vector/ink.h"

typedef struct Drawable Drawable;

/* Where a drawable lies on the surface: its point p is at matrix * p + position. */
typedef struct SurfaceTransform {
    Matrix matrix;
    dip_point position;
    dip_point origin; /* The drawable's origin, in the units of the draw state. */
    Rect clip;        /* The clip is not empty, and never changes a pixel that it keeps. */
    Pixel tint;
} SurfaceTransform;

typedef struct DrawableKind {
    void (*write)(const DrawContext *context, const Drawable *drawable, SurfaceTransform surface);
    /* These optional functions take and release a kept copy's references to its texture or font. */
    void (*retain)(const Drawable *drawable);
    void (*release)(dip_renderer *renderer, const Drawable *drawable);
    /* Optional, for a kind that can be a clip: gives its mask, as dip_trace_mask() does. */
    bool (*cover)(const DrawContext *context, const Drawable *drawable,
                  const SurfaceTransform *surface, Mask *mask, Rect *bounds);
    /* Optional: visits the cells that it puts ink on, or returns false if its bounds will do. */
    bool (*visit_ink)(const Drawable *drawable, const InkQuery *query);
    bool has_hard_edges; /* It is not antialiased, so two of them can meet without a seam. */
} DrawableKind;

/* The first field of each kind of drawable. */
struct Drawable {
    const DrawableKind *kind;
    size_t word_count; /* The size of the whole block. */
    /* Covers all that the pixels depend on, except the origin and texture contents. */
    uint64_t hash;
    uint32_t texture; /* The texture's slot, as in Member. */
    /* The origin is kept apart, so that equal drawables in different places hash alike. */
    dip_point origin;
    Box box; /* The bounds about the origin. Drawing stays within ANTIALIASING_MARGIN of them. */
};

/* Returns a zeroed drawable of `size` bytes that lasts until the next draft, or NULL. */
void *dip_drawable_draft(dip_renderer *renderer, const DrawableKind *kind, size_t size);

/* Appends a copy of the drawable to `words`, which must have room. */
void dip_drawable_keep(Words *words, const Drawable *drawable);
void dip_drawable_release(dip_renderer *renderer, const Drawable *drawable);

/* Works out where a drawable lies, with its point p at `origin` + p of the content. Returns false
 * if none of it is wanted. */
bool dip_drawable_place(const DrawContext *context, const Drawable *drawable, dip_point origin,
                        SurfaceTransform *surface);

/* Visits the parts of `pixels` that the drawable can put ink on. No two share a cell. */
void dip_drawable_visit_ink(const Drawable *drawable, const DrawState *state, dip_point origin,
                            const LayerView *layer_view, Rect pixels, InkVisitor visit,
                            void *context);

/* Writes the drawable into the frame record, with its point p at `origin` + p of the content. */
void dip_drawable_write(const DrawContext *context, const Drawable *drawable, dip_point origin);

static inline const Drawable *drawable_at(const Words *words, size_t index)
{
    return (const Drawable *)(const void *)&words->items[index];
}

#endif
