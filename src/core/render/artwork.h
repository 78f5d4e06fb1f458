/* An artwork: a shape, a panel or laid-out text, as one block of memory that points to nothing but
 * its texture or font. A node and the canvas each keep a copy of it, and draw it the same way. */
#ifndef DIP_CORE_RENDER_ARTWORK_H
#define DIP_CORE_RENDER_ARTWORK_H

#include "core/render/writer.h"

typedef struct Artwork Artwork;

/* An artwork as it lies on a layer. */
typedef struct Pose {
    const Placement *placement;
    Look look; /* Its material and constants. */
    /* A point p of the artwork is at matrix * (origin + p) + position. */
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

typedef struct ArtworkKind {
    void (*write)(Writer *writer, const Artwork *artwork, const Pose *pose, SurfacePose surface);
    /* Optional: a copy that is kept becomes a user of what it points to, and stops being one. */
    void (*retain)(const Artwork *artwork);
    void (*release)(dip_renderer *renderer, const Artwork *artwork);
} ArtworkKind;

/* The first field of each kind. */
struct Artwork {
    const ArtworkKind *kind;
    size_t word_count; /* The size of the whole. */
    uint64_t hash; /* Of all that its pixels depend on, bar the origin and textures' contents. */
    uint64_t batch_key;
    dip_point origin; /* It is kept apart, so that equal artworks in different places hash alike. */
    Box box;          /* About that. What is drawn lies within FRINGE_PIXELS of it. */
};

typedef ARRAY(uint64_t) Words;

/* A zeroed artwork of `size` bytes, which lasts until the next; or NULL. */
void *dip_artwork_draft(dip_renderer *renderer, const ArtworkKind *kind, size_t size);

/* Appends a copy, for which there must be room. */
void dip_artwork_keep(Words *words, const Artwork *artwork);
void dip_artwork_release(dip_renderer *renderer, const Artwork *artwork);

void dip_artwork_write(Writer *writer, const Artwork *artwork, const Pose *pose);

static inline const Artwork *artwork_at(const Words *words, size_t index)
{
    return (const Artwork *)(const void *)&words->items[index];
}

#endif
