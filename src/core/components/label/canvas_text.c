/* Text that is given afresh each time: on the canvas, and to be measured. */
#include "core/components/canvas/canvas.h"
#include "core/components/label/text_layout.h"

#include <string.h>

enum {
    MOST_LAYOUT_WORDS = 1 << 20 /* 8 MiB. Past that, the remembered layouts are all forgotten. */
};

static bool remember(dip_renderer *renderer, const TextLayout *layout)
{
    Fonts *fonts = renderer->fonts;
    size_t word_count = layout->drawable.word_count;
    if (fonts->layouts.count + word_count > MOST_LAYOUT_WORDS) {
        fonts->layouts.count = 0;
        dip_table_clear(&fonts->layout_starts);
    }
    if (!ARRAY_RESERVE(renderer, fonts->layouts, fonts->layouts.count + word_count) ||
        !dip_table_put(renderer, &fonts->layout_starts, layout->layout_hash, fonts->layouts.count))
        return false;
    memcpy(&fonts->layouts.items[fonts->layouts.count], layout, word_count * sizeof(uint64_t));
    fonts->layouts.count += word_count;
    return true;
}

static const Drawable *draft(dip_renderer *renderer, const char *caller, const char *text,
                             const dip_text_style *given)
{
    TextStyle style;
    size_t length = 0;
    if (!dip_text_check(renderer, caller, text, &length) ||
        !dip_text_style_read(renderer, caller, given, &style))
        return NULL;
    const Fonts *fonts = renderer->fonts;
    uint64_t start = 0;
    TextLayout *layout = NULL;
    if (table_get(&fonts->layout_starts, dip_layout_hash(text, length, &style.params), &start)) {
        layout = dip_text_layout_copy(
            renderer, (const TextLayout *)drawable_at(&fonts->layouts, (size_t)start));
    } else {
        layout = dip_text_lay_out(renderer, text, &style);
        if (layout && !remember(renderer, layout))
            return NULL;
    }
    return dip_text_layout_set_paint(layout, style.paint);
}

dip_result dip_measure_text(dip_renderer *renderer, const char *text, const dip_text_style *style,
                            dip_text_metrics *metrics)
{
    const Drawable *drawable = dip_check_pointer(renderer, __func__, "metrics", metrics)
                                   ? draft(renderer, __func__, text, style)
                                   : NULL;
    if (!drawable)
        return dip_failure(renderer);
    *metrics = ((const TextLayout *)drawable)->metrics;
    return DIP_OK;
}

dip_result dip_canvas_text(dip_renderer *renderer, dip_point position, const char *text,
                           const dip_text_style *style)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_position(renderer, __func__, "position", position))
        return dip_failure(renderer);
    return dip_canvas_add_drawable(renderer, __func__, recorder, position,
                                   draft(renderer, __func__, text, style));
}
