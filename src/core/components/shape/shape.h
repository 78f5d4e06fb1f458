/* A shape, as a drawable: a checked copy of all that a dip_shape points to, in one block.
 *
 * shape_draft.c and paint_draft.c make it. shape_geometry.c gives its outline, shape_masks.c the
 * masks of its fill, border and stroke, and shape_draw.c paints those. shape_shadow.c drafts its
 * shadow and gives the mask of that. */
#ifndef DIP_CORE_COMPONENTS_SHAPE_SHAPE_H
#define DIP_CORE_COMPONENTS_SHAPE_SHAPE_H

#include "core/record/drawable.h"
#include "core/vector/tracer.h"

#include <diptych/shape.h>

/* All that the area of a shape depends on, bar its points. It is hashed as it lies. */
typedef struct ShapeForm {
    dip_point size;
    float radii[4];
    float width, border_width;
    float start_degrees, sweep_degrees;
    uint32_t point_count, verb_count;
    uint8_t kind, cap, join, is_closed, fill_rule;
    uint8_t clips_crisply; /* As a clip, it is not antialiased. */
    uint8_t unused[2];
} ShapeForm;

/* A colour, or a Paint that lies this many words into the shape. */
typedef struct ShapePaint {
    Pixel color;
    uint32_t paint;
} ShapePaint;

typedef struct ShapeStroke {
    uint64_t key; /* A hash of all but the paint. */
    ShapePaint paint;
    StrokeStyle style;
    uint32_t align;
    float dashes[];
} ShapeStroke;

/* It is hashed as it lies. */
typedef struct ShapeShadow {
    Box shape_box; /* The drawable's box without the shadow. */
    dip_vec2 offset;
    float sigma, spread;
    uint64_t color; /* A Pixel, widened so that there is no padding. */
} ShapeShadow;

typedef struct Shape {
    Drawable drawable;
    uint64_t key; /* A hash of the form and the points. */
    ShapePaint fill;
    Pixel border_color;
    uint32_t stroke; /* How many words into the shape its ShapeStroke lies, or zero. */
    uint32_t shadow; /* The same, for its ShapeShadow. */
    ShapeForm form;
    dip_point points[]; /* They count from the origin. A path's verbs follow them. */
} Shape;

const DrawableKind *dip_shape_drawable_kind(void);

/* Checks a shape and drafts it, or returns NULL. `is_clip` leaves out all but its area. */
const Drawable *dip_shape_draft(dip_renderer *renderer, const char *caller, const dip_shape *given,
                                bool is_clip);

/* A colour, a gradient or an image that has been checked. */
typedef struct PaintDesc {
    dip_color color;
    const dip_gradient *gradient; /* Each of these two may be NULL. */
    const dip_pattern *pattern;
    Texture *texture; /* The pattern's. */
    Rect frame;
} PaintDesc;

/* Checks the gradient and the pattern. One that comes down to a colour is replaced by that. */
bool dip_paint_check(dip_renderer *renderer, const char *caller, PaintDesc *desc);
/* Does that replacing, for a gradient that is known to be sound. */
void dip_paint_simplify(PaintDesc *desc);
/* Returns how many words its Paint takes, or zero for a colour. */
static inline size_t paint_words(const PaintDesc *desc)
{
    if (!desc->pattern && !desc->gradient)
        return 0;
    size_t stops = desc->gradient ? desc->gradient->stop_count : 0;
    return (sizeof(Paint) + stops * sizeof(dip_gradient_stop)) / sizeof(uint64_t);
}

/* Fills in a zeroed Paint. `box`, about `origin`, is where a pattern lies by default. */
void dip_paint_draft(const PaintDesc *desc, dip_point origin, Box box, Paint *paint);

/* Room for the outline of any shape that has no points of its own. */
typedef struct OutlineStore {
    dip_point points[2 * MOST_ADDED_POINTS];
    uint8_t verbs[2 * MOST_ADDED_VERBS];
} OutlineStore;

/* Returns the outline of a shape, or the middle of a line or an arc. The box of a shape that has
 * one is first drawn in by `inset`, which may be negative. */
Path dip_shape_outline(const Shape *shape, double inset, OutlineStore *store);

/* Gives the box of a shape that is drawn in by `inset`, and the radii of a rectangle's corners.
 * Returns false if no area is left. */
bool dip_shape_inset(const Shape *shape, double inset, Box *box, double radii[4]);

/* The style of the stroke that a line or an arc is, or that a border is cut from. */
StrokeStyle dip_shape_line_style(const Shape *shape, double width);

typedef enum ShapePart {
    PART_AREA,
    PART_BORDER,
    PART_STROKE
} ShapePart;

typedef struct PartRequest {
    ShapePart part;
    /* In place of the border or the stroke itself, the area as it must lie beneath that. */
    bool is_area_beneath;
    uint8_t alpha; /* The alpha of the border or the stroke that lies over such an area. */
    bool is_crisp; /* As in MaskFormula. */
} PartRequest;

/* Gives the mask of a part of a shape, as dip_trace_mask() does. */
bool dip_shape_mask(const DrawContext *context, const Shape *shape, const SurfaceTransform *surface,
                    PartRequest request, Mask *mask, Rect *bounds);

/* Checks the shadow of a shape whose geometry is good. */
bool dip_shadow_check(dip_renderer *renderer, const char *caller, const dip_shape *shape);
/* Drafts a shadow at `words` into a shape that is otherwise whole, unless it would draw nothing. */
void dip_shadow_draft(Shape *shape, const dip_shadow *given, size_t words);
/* Gives the mask of a shape's shadow, as dip_trace_mask() does. `alpha` is how much the paint at
 * the shape's edge hides. */
bool dip_shadow_mask(const DrawContext *context, const Shape *shape,
                     const SurfaceTransform *surface, uint8_t alpha, Mask *mask, Rect *bounds);

static inline const void *shape_part_at(const Shape *shape, uint32_t words)
{
    return words ? (const uint64_t *)(const void *)shape + words : NULL;
}

static inline const ShapeStroke *shape_stroke(const Shape *shape)
{
    return shape_part_at(shape, shape->stroke);
}

static inline const ShapeShadow *shape_shadow(const Shape *shape)
{
    return shape_part_at(shape, shape->shadow);
}

/* Whether the shape's area is a band along its outline, and not what that encloses. */
static inline bool shape_is_band(const Shape *shape)
{
    return shape->form.kind == DIP_SHAPE_LINE || shape->form.kind == DIP_SHAPE_ARC;
}

static inline bool kind_has_box(dip_shape_kind kind)
{
    return kind != DIP_SHAPE_LINE && kind != DIP_SHAPE_POLYGON && kind != DIP_SHAPE_PATH;
}

/* Whether a stroke along the shape can have a miter that reaches past the box of a square cap. */
static inline bool shape_has_sharp_corners(const Shape *shape)
{
    return shape->form.kind == DIP_SHAPE_PIE || shape->form.point_count > 2;
}

#endif
