/* A sketch: what the canvas was told to draw in one place, as plain data. */
#ifndef DIP_CORE_RENDER_SKETCH_H
#define DIP_CORE_RENDER_SKETCH_H

#include "core/render/artwork.h"

#include <diptych/canvas.h>

/* The canvas's state, bar its transform. */
typedef struct Ink {
    Material *material; /* NULL: that of wherever it is drawn. */
    Rect clip;          /* In view pixels. */
    ConstantRange constants;
    uint64_t user;
    uint64_t hash; /* Of all but that. */
} Ink;

/* One drawing call: an image if it has no vertices and no artwork. */
typedef struct Figure {
    /* These are hashed as they lie, so they have no padding. */
    struct {
        Matrix matrix; /* From texels, or from the vertices' units, to the layer. */
        dip_point position;
        Box box; /* All that is drawn, before the matrix. */
        Rect frame;
        Trim trim;
        dip_color tint;
        float opacity;
        uint32_t flip;
        uint32_t vertex_count;
    } shape;
    Texture *texture;
    uint32_t ink; /* An index plus one, or zero for the plain one. */
    uint32_t first_vertex;
    uint32_t artwork; /* The index of its first word plus one, or zero. */
} Figure;

typedef ARRAY(dip_vertex) Vertices;

/* All zero, it is empty. It is a user of its textures and materials. */
typedef struct Sketch {
    ARRAY(Figure) figures;
    ARRAY(Ink) inks;
    Vertices vertices;
    Words artworks;
    ConstantStore constants;
} Sketch;

typedef struct PenState {
    Matrix matrix;
    dip_point offset;
    uint32_t ink;
} PenState;

/* Where the canvas is drawing, and how. */
typedef struct Pen {
    Sketch *sketch; /* NULL: nowhere. */
    PenState state;
    int32_t depth;
    PenState saved[DIP_MAX_CANVAS_DEPTH];
} Pen;

static inline void pen_start(Pen *pen, Sketch *sketch)
{
    pen->sketch = sketch;
    pen->state = (PenState){.matrix = {1, 0, 0, 1}};
    pen->depth = 0;
}

/* Empties it, but keeps its memory. */
void dip_sketch_clear(dip_renderer *renderer, Sketch *sketch);
/* Frees its memory without letting go of anything: clear it first, unless all is being freed. */
void dip_sketch_free(const dip_renderer *renderer, Sketch *sketch);

/* Gives the number of an ink like this one, adding it if need be. */
bool dip_sketch_add_ink(dip_renderer *renderer, Sketch *sketch, Ink ink, uint32_t *number);

/* Of everything that its pixels depend on, bar its vertices and the contents of its texture and
 * material. */
uint64_t dip_figure_hash(const Sketch *sketch, const Figure *figure);

/* `material` is for an ink that has none. */
void dip_figure_write(Writer *writer, const Placement *placement, const Sketch *sketch,
                      const Figure *figure, const Material *material);

static inline Ink sketch_ink(const Sketch *sketch, uint32_t number)
{
    return number ? sketch->inks.items[number - 1] : (Ink){.clip = NO_CLIP};
}

/* NULL if it has none. */
static inline const Artwork *figure_artwork(const Sketch *sketch, const Figure *figure)
{
    return figure->artwork ? artwork_at(&sketch->artworks, figure->artwork - 1) : NULL;
}

/* On its layer. An artwork has a fringe besides. */
static inline Box figure_bounds(const Figure *figure)
{
    Box extent = box_pad(matrix_apply_box(figure->shape.matrix, figure->shape.box));
    return box_translate(extent, figure->shape.position.x, figure->shape.position.y);
}

#endif
