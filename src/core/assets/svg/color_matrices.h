/* The colour matrices of filter primitives. */
#ifndef DIP_CORE_ASSETS_SVG_COLOR_MATRICES_H
#define DIP_CORE_ASSETS_SVG_COLOR_MATRICES_H

#include "core/assets/svg/reader.h"

enum {
    COLUMN_ALPHA = 3, /* Rows and columns start with red, green and blue. */
    COLUMN_OFFSET
};

/* A matrix for straight colours, as SVG writes it. */
typedef struct SvgMatrix {
    double rows[4][5];
} SvgMatrix;

/* Reads an feColorMatrix. Returns false if its values are bad, and so change nothing. */
bool dip_svg_read_color_matrix(SvgReader *reader, SvgElement *element, SvgMatrix *matrix);
/* Reads an feComponentTransfer. Returns false if one of its functions is not linear. */
bool dip_svg_read_transfer(SvgReader *reader, const SvgElement *element, SvgMatrix *matrix);

/* The matrix must have no offset for alpha. */
const Figure *dip_figure_recolor(SvgReader *reader, const Figure *figure, SvgMatrix matrix);

#endif
