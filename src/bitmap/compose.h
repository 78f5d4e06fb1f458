/* Composing is the bitmap backend's presentation. It draws the surface on rectangles of a
 * destination, with the scaling, margins, rotation and pixel format that this destination needs. */
#ifndef DIP_BITMAP_COMPOSE_H
#define DIP_BITMAP_COMPOSE_H

#include "bitmap/area_table.h"
#include "bitmap/dither.h"
#include "bitmap/kernels/kernels.h"
#include "core/base/memory.h"
#include "core/record/presentation.h"

typedef struct RectList {
    const Rect *items;
    size_t count;
} RectList;

typedef struct Composition {
    const Kernels *kernels;
    const Presentation *presentation;
    const Destination *destination;
    const Pixmap *surface; /* The surface may be NULL if the image is empty. */
    RectList rects; /* What to write, in the upright destination. The rectangles may overlap. */
    RectList marks; /* What to highlight as repainted, in the upright destination. */
    const DitherTable *dither; /* NULL if the pixels are not to be dithered. */
} Composition;

/* The working memory of composing, kept from frame to frame. Zeroed, it is ready for use. */
typedef struct ComposeScratch {
    ARRAY(WidePixel) rows; /* Scratch rows for each thread. */
    AreaTable column_areas, row_areas;
} ComposeScratch;

void dip_compose_scratch_free(const dip_renderer *renderer, ComposeScratch *scratch);

/* Writes the composition's rectangles. On failure nothing has been written. */
bool dip_compose(dip_renderer *renderer, ComposeScratch *scratch, const Composition *composition);

/* Whether the destination shows the surface's pixels as they are, in its own format and rotation.
 */
static inline bool is_unscaled(const Presentation *presentation)
{
    return presentation->fitting.numerator == presentation->fitting.denominator;
}

/* Writes a rectangle of the surface for such a presentation, on the calling thread. It ignores the
 * composition's rectangles and marks. */
void dip_compose_unscaled(const Composition *composition, Rect part);

/* Maps a rectangle of the upright picture to the destination as it is stored. */
Rect dip_turn_rect(const Destination *destination, Rect upright);

#endif
