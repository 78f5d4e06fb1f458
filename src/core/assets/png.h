/* Writing PNG files. */
#ifndef DIP_CORE_ASSETS_PNG_H
#define DIP_CORE_ASSETS_PNG_H

#include <diptych/base.h>

/* Saves tightly packed R, G, B, A bytes. If that fails, a file already at `path` is untouched. */
dip_result dip_png_write(dip_renderer *renderer, const char *path, dip_size size,
                         const void *straight_rgba);

#endif
