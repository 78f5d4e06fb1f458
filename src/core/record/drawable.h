/* A drawable: a shape, a panel or laid-out text, as one block of memory that points to nothing but
 * its texture or font. A node and the canvas each keep a copy of it, and draw it the same way. */
#ifndef DIP_CORE_RECORD_DRAWABLE_H
#define DIP_CORE_RECORD_DRAWABLE_H

#include "core/record/writer.h"

typedef struct Drawable Drawable;

/* A drawable as it lies on a layer. */
typedef struct Pose {
    const LayerView *layer_view;
    BatchState batch_state; /* Its material and constants. */
    /* A point p of the drawable is at matrix * (origin + p) + position. */
    Matrix matrix;
    dip_point origin, position;
    Box bounds; /* On the layer. */
    Pixel tint;
    Rect clip; /* In view pixels. */
} Pose;

/* The same on the surface, where p is at matrix * p + position. */
typedef struct SurfacePose {
    Matrix matrix;
    dip_point position;
    Rect clip; /* Not empty. It never changes a pixel that it keeps. */
} SurfacePose;

typedef struct DrawableKind {
    void (*write)(Writer *writer, const Drawable *drawable, const Pose *pose, SurfacePose surface);
    /* Optional: a copy that is kept becomes a user of what it points to, and stops being one. */
    void (*retain)(const Drawable *drawable);
    void (*release)(dip_renderer *renderer, const Drawable *drawable);
} DrawableKind;

/* The first field of each kind. */
struct Drawable {
    const DrawableKind *kind;
    size_t word_count; /* The size of the whole. */
    uint64_t hash; /* Of all that its pixels depend on, bar the origin and textures' contents. */
    uint64_t batch_key;
    dip_point
        origin; /* It is kept apart, so that equal drawables in different places hash alike. */
    Box box;    /* About that. What is drawn lies within ANTIALIASING_MARGIN of it. */
};

typedef ARRAY(uint64_t) Words;

/* A zeroed drawable of `size` bytes, which lasts until the next; or NULL. */
void *dip_drawable_draft(dip_renderer *renderer, const DrawableKind *kind, size_t size);

/* Appends a copy, for which there must be room. */
void dip_drawable_keep(Words *words, const Drawable *drawable);
void dip_drawable_release(dip_renderer *renderer, const Drawable *drawable);

void dip_drawable_write(Writer *writer, const Drawable *drawable, const Pose *pose);

static inline const Drawable *drawable_at(const Words *words, size_t index)
{
    return (const Drawable *)(const void *)&words->items[index];
}

#endif
