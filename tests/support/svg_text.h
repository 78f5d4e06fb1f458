/* SVG files that tests write as text. All of this needs TESTS_HAVE_MAPS. */
#ifndef DIP_TESTS_SUPPORT_SVG_TEXT_H
#define DIP_TESTS_SUPPORT_SVG_TEXT_H

#include "support/mosaic.h"

#define SVG_FILE(attributes, content)                                                              \
    "<svg xmlns='http://www.w3.org/2000/svg' "                                                     \
    "xmlns:xlink='http://www.w3.org/1999/xlink' " attributes ">" content "</svg>"

/* A BMP of two texels, red and then blue. Showing it needs TESTS_HAVE_IMAGES. */
#define RED_BLUE_URL                                                                               \
    "data:image/bmp;base64,"                                                                       \
    "Qk0+AAAAAAAAADYAAAAoAAAAAgAAAAEAAAABABgAAAAAAAgAAAAAAAAAAAAAAAAAAAAAAAAAAAD//wAAAAA="

/* Files of about 40x30 pixels, which all have the ids "a" and "b". */
typedef enum SvgSample {
    SAMPLE_CRISP,    /* Opaque colours with hard edges. */
    SAMPLE_PAINTED,  /* Gradients, patterns, dashes, markers, text and a sheet. */
    SAMPLE_COMPOSED, /* Clips, masks and opacity. */
    SAMPLE_FILTERED  /* Filters and blend modes, which magnify GL's rounding. */
} SvgSample;

const char *svg_sample(SvgSample sample);

/* Reads a whole file, which must succeed. */
dip_svg svg_of_text(dip_renderer *renderer, const char *text);

/* Opens a renderer that clears to transparent, and shows a file of its size with this content. The
 * picture's colour is magenta. `font` may be NULL, or gives the file its font. */
dip_renderer *svg_show(dip_backend backend, dip_size size, const char *content,
                       dip_font (*font)(dip_renderer *renderer));

/* Fails unless a pixel is within `levels` of a stored one, in each channel. */
void assert_near(const Picture *picture, int32_t x, int32_t y, Pixel expected, int32_t levels,
                 const char *what);

/* Fails unless some content looks as a mosaic does, to within GL's two levels. '?' is any pixel. */
void assert_svg_shows(dip_backend backend, const char *content, const char *mosaic,
                      dip_font (*font)(dip_renderer *renderer));

#endif
