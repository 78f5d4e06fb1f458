/* Saves a region of the world as a PNG file, on a transparent background. */
#ifndef VIEW_EXPORT_H
#define VIEW_EXPORT_H

#include <diptych/diptych.h>

/* This paints, so the renderer must be headless and idle. On failure it has said why. */
bool export_picture(dip_renderer *renderer, dip_box region, double scale, double seconds,
                    const char *path);

#endif
