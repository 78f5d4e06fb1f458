/* An SVG, as it is drawn: a tree of *figures* that never changes. A figure is a painted part of a
 * shape, or a group, so drawing one takes only the code that shapes and groups have anyway. Figures
 * may be shared, as a filter's inputs are. assets/svg builds the tree.
 *
 * Like a texture, an SVG is reference-counted, and lasts until its id and all its users have gone.
 */
#ifndef DIP_CORE_COMPONENTS_SVG_SVG_H
#define DIP_CORE_COMPONENTS_SVG_SVG_H

#include "core/base/arena.h"
#include "core/base/transform.h"
#include "core/components/shape/shape.h"
#include "core/scene/group_view.h"

#include <diptych/svg.h>

typedef struct Figure Figure;

/* A figure that is repeated on a grid. */
typedef struct Tiling {
    const Figure *tile;    /* It counts from the top left of its cell. */
    const Figure *clipped; /* The same, cut down to the cell. */
    dip_point size;
    dip_transform transform; /* From the grid to the shape's parent. */
} Tiling;

typedef struct FigurePaint {
    dip_color color; /* Of a paint that is more than a colour, only the alpha counts. */
    bool is_current; /* It is the picture's colour, with that alpha. */
    bool is_pixelated;
    const Paint *paint; /* A gradient, an image or NULL. */
    /* NULL, or for each stop how much of the picture's colour is added to it, from 0 to 255. */
    const uint8_t *current_shares;
    const Tiling *tiling;
} FigurePaint;

typedef struct FigureGroup {
    dip_transform transform; /* To its parent. */
    GroupForm form;          /* It has no style if it only transforms. */
    const Figure *const *children;
    size_t count;
    const Box *tree;    /* A box tree over the children, or NULL if they are few. */
    const Figure *mask; /* A group whose style is a mask's, or NULL. */
} FigureGroup;

struct Figure {
    Box box; /* In its parent's units. It draws no more than `margin` pixels beyond that. */
    int32_t margin;
    uint32_t cost; /* As DIP_MAX_SVG_PARTS counts. */
    uint16_t depth, composed_depth;
    bool blends;        /* It blends with what is behind it, other than normally. */
    const Shape *shape; /* NULL for a group. */
    union {
        struct {
            PartRequest part;
            FigurePaint paint;
        };
        FigureGroup group;
    };
};

/* What a picture can show: the whole file, or an element. */
typedef struct SvgExtract {
    const Figure *figure;    /* NULL if it draws nothing. */
    dip_transform transform; /* From the figure's parent to the file's pixels. */
    Box bounds;
} SvgExtract;

typedef struct Svg {
    uint64_t users;
    uint64_t serial;
    uint32_t slot;
    Arena arena;
    ARRAY(Texture *) textures;
    ARRAY(SvgExtract) extracts; /* The first is the whole file. */
    Table extract_indices;      /* By dip_svg_id_key(). */
} Svg;

/* A picture, as a drawable. */
typedef struct SvgPicture {
    Drawable drawable;
    Svg *svg;
    const Figure *figure;
    dip_transform transform; /* From the figure's parent to the drawable's units. */
    dip_point size;          /* Of its box. */
    bool is_cropped;
    dip_color color;
} SvgPicture;

/* Sets renderer->svgs. */
bool dip_svgs_create(dip_renderer *renderer);
void dip_svgs_destroy(dip_renderer *renderer);

/* Returns an empty SVG with one user, or NULL. */
Svg *dip_svg_start(dip_renderer *renderer);
/* Gives up its id. */
void dip_svg_discard(dip_renderer *renderer, Svg *svg);

/* Checks a picture and drafts it, or returns NULL. */
const SvgPicture *dip_svg_draft(dip_renderer *renderer, const char *caller,
                                const dip_svg_picture *given);
void dip_svg_write(const DrawContext *context, const Drawable *drawable, SurfaceTransform surface);

uint64_t dip_svg_id_key(const char *id, size_t length);

#endif
