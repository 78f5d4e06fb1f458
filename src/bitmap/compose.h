/* Draws the surface on rectangles of a destination: stretch, margins, rotation and format. */
#ifndef DIP_BITMAP_COMPOSE_H
#define DIP_BITMAP_COMPOSE_H

#include "bitmap/area_table.h"
#include "bitmap/raster_context.h"
#include "core/base/memory.h"
#include "core/record/presentation.h"

typedef struct RectList {
    const Rect *items;
    size_t count;
} RectList;

typedef struct Composition {
    const Presentation *presentation;
    const Destination *destination;
    const Pixmap *surface; /* May be NULL if the image is empty. */
    RectList rects;        /* To write, in the upright destination. They may overlap. */
    RectList marks;        /* To highlight, likewise. */
} Composition;

/* What is kept from frame to frame. All zero, it is ready. */
typedef struct ComposeScratch {
    ARRAY(WidePixel) rows; /* For the threads to work in. */
    AreaTable column_areas, row_areas;
} ComposeScratch;

void dip_compose_scratch_free(const dip_renderer *renderer, ComposeScratch *scratch);

/* On failure nothing has been written. */
bool dip_compose(dip_renderer *renderer, ComposeScratch *scratch, const RasterContext *raster,
                 const Composition *composition);

/* Where a rectangle of the upright picture is in the destination as stored. */
Rect dip_turn_rect(const Destination *destination, Rect upright);

#endif
