/* Text that is given afresh each time: on the canvas, and to be measured. */
#include "core/components/canvas.h"
#include "core/components/lettering.h"

#include <string.h>

enum {
    MOST_LAYOUT_WORDS = 1 << 20 /* 8 MiB. Past that, the remembered layouts are all forgotten. */
};

static bool remember(dip_renderer *renderer, const Lettering *lettering)
{
    Fonts *fonts = renderer->fonts;
    size_t word_count = lettering->artwork.word_count;
    if (fonts->layouts.count + word_count > MOST_LAYOUT_WORDS) {
        fonts->layouts.count = 0;
        dip_table_clear(&fonts->layout_starts);
    }
    if (!ARRAY_RESERVE(renderer, fonts->layouts, fonts->layouts.count + word_count) ||
        !dip_table_put(renderer, &fonts->layout_starts, lettering->layout_hash,
                       fonts->layouts.count))
        return false;
    memcpy(&fonts->layouts.items[fonts->layouts.count], lettering, word_count * sizeof(uint64_t));
    fonts->layouts.count += word_count;
    return true;
}

static const Artwork *draft(dip_renderer *renderer, const char *caller, const char *text,
                            const dip_text_style *given)
{
    TextStyle style;
    size_t length = 0;
    if (!dip_text_check(renderer, caller, text, &length) ||
        !dip_text_style_read(renderer, caller, given, &style))
        return NULL;
    const Fonts *fonts = renderer->fonts;
    uint64_t start = 0;
    Lettering *lettering = NULL;
    if (table_get(&fonts->layout_starts, dip_layout_hash(text, length, &style.setting), &start)) {
        lettering = dip_lettering_copy(
            renderer, (const Lettering *)artwork_at(&fonts->layouts, (size_t)start));
    } else {
        lettering = dip_lettering_lay_out(renderer, text, &style);
        if (lettering && !remember(renderer, lettering))
            return NULL;
    }
    return dip_lettering_finish(lettering, style.finish);
}

dip_result dip_measure_text(dip_renderer *renderer, const char *text, const dip_text_style *style,
                            dip_text_metrics *metrics)
{
    const Artwork *artwork = dip_check_pointer(renderer, __func__, "metrics", metrics)
                                 ? draft(renderer, __func__, text, style)
                                 : NULL;
    if (!artwork)
        return dip_failure(renderer);
    *metrics = ((const Lettering *)artwork)->metrics;
    return DIP_OK;
}

dip_result dip_canvas_text(dip_renderer *renderer, dip_point position, const char *text,
                           const dip_text_style *style)
{
    const Pen *pen = find_pen(renderer, __func__);
    if (!pen || !dip_check_position(renderer, __func__, "position", position))
        return dip_failure(renderer);
    return dip_canvas_add_artwork(renderer, __func__, pen, position,
                                  draft(renderer, __func__, text, style));
}
