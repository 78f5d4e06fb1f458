/* The system's fonts for scripts that DejaVu lacks. */
#include "core/text/text_rig.h"

dip_font load_font(dip_renderer *renderer, const char *path, const dip_font_desc *desc)
{
    return (dip_font){must_exist(renderer, dip_font_load(renderer, path, desc).id)};
}

dip_font world_font(dip_renderer *renderer)
{
    static const char *const paths[] = {FONT_EMOJI, FONT_CJK, FONT_THAI, FONT_DEVANAGARI};
    dip_font font = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        font = load_font(renderer, paths[i], &(dip_font_desc){.fallback = font});
    return outline_font(renderer, "Sans", &(dip_font_desc){.fallback = font});
}
