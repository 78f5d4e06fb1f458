/* Text that is given afresh each time: on the canvas, and to be measured. */
#include "core/components/canvas/canvas.h"
#include "core/components/label/text_layout.h"

/* Checks the arguments, and returns the text's cached run for the caller to release; or NULL. */
static GlyphRun *take_run(dip_renderer *renderer, const char *caller, const char *text,
                          const dip_text_style *given, TextStyle *style)
{
    size_t length = 0;
    if (!dip_text_check(renderer, caller, text, &length) ||
        !dip_text_style_read(renderer, caller, given, style))
        return NULL;
    uint64_t key = dip_layout_hash(text, length, &style->params);
    GlyphRun *run = dip_cache_find(&renderer->cache, key);
    if (run)
        dip_cache_retain(&renderer->cache, &run->entry);
    return run ? run : dip_text_lay_out(renderer, text, style, key, true);
}

dip_result dip_measure_text(dip_renderer *renderer, const char *text, const dip_text_style *style,
                            dip_text_metrics *metrics)
{
    TextStyle read;
    GlyphRun *run = dip_check_pointer(renderer, __func__, "metrics", metrics)
                        ? take_run(renderer, __func__, text, style, &read)
                        : NULL;
    if (!run)
        return dip_failure(renderer);
    const Drawable *drawable = dip_text_layout_draft(renderer, run, &read);
    if (drawable)
        *metrics = ((const TextLayout *)drawable)->metrics;
    dip_cache_release(renderer, &run->entry);
    return drawable ? DIP_OK : dip_failure(renderer);
}

dip_result dip_canvas_text(dip_renderer *renderer, dip_point position, const char *text,
                           const dip_text_style *style)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_position(renderer, __func__, "position", position))
        return dip_failure(renderer);
    TextStyle read;
    GlyphRun *run = take_run(renderer, __func__, text, style, &read);
    const Drawable *drawable = run ? dip_text_layout_draft(renderer, run, &read) : NULL;
    dip_result result = dip_canvas_add_drawable(renderer, __func__, recorder, position, drawable);
    if (run)
        dip_cache_release(renderer, &run->entry);
    return result;
}
