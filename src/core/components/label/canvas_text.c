/* Text that is given afresh each time: on the canvas, and to be measured. */
#include "core/components/canvas/canvas.h"
#include "core/components/label/text_layout.h"

bool dip_text_take_block(dip_renderer *renderer, const char *caller, const char *text,
                         const dip_text_style *given, TextStyle *style, TextBlock *block)
{
    TextRequest request = {.text = text, .params = &style->params};
    return dip_text_read(renderer, caller, text, given, &request.length, style) &&
           dip_typeset(renderer, &request, block);
}

dip_result dip_measure_text(dip_renderer *renderer, const char *text, const dip_text_style *style,
                            dip_text_metrics *metrics)
{
    TextStyle read;
    TextBlock block;
    if (!dip_check_pointer(renderer, __func__, "metrics", metrics) ||
        !dip_text_take_block(renderer, __func__, text, style, &read, &block))
        return dip_failure(renderer);
    const Drawable *drawable = dip_text_layout_draft(renderer, &block, &read);
    if (drawable)
        *metrics = ((const TextLayout *)drawable)->block.metrics;
    dip_typeset_end(renderer);
    return drawable ? DIP_OK : dip_failure(renderer);
}

dip_result dip_canvas_text(dip_renderer *renderer, dip_point position, const char *text,
                           const dip_text_style *style)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_position(renderer, __func__, "position", position))
        return dip_failure(renderer);
    TextStyle read;
    TextBlock block;
    const Drawable *drawable = dip_text_take_block(renderer, __func__, text, style, &read, &block)
                                   ? dip_text_layout_draft(renderer, &block, &read)
                                   : NULL;
    dip_result result = dip_canvas_add_drawable(renderer, __func__, recorder, position, drawable);
    dip_typeset_end(renderer);
    return result;
}
