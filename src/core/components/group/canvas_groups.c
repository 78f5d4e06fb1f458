/* Opens and closes groups on the canvas. A group is one draw op, and the ops that follow it up to
 * its end are in its own coordinates. */
#include "core/components/canvas/canvas.h"
#include "core/components/group/group_desc.h"

dip_result dip_canvas_begin_group(dip_renderer *renderer, const dip_group_desc *desc)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder ||
        !dip_check_count(renderer, __func__, "groups inside one another",
                         (size_t)recorder->group_depth + 1, DIP_MAX_GROUP_DEPTH) ||
        !dip_check_count(renderer, __func__, "saved states", (size_t)recorder->depth + 1,
                         DIP_MAX_CANVAS_DEPTH))
        return dip_failure(renderer);
    const GroupStyle *style =
        dip_style_draft(renderer, __func__, desc, recorder->state.group ? ALLOWS_MASK : 0);
    if (!style)
        return dip_canvas_refuse_draft(renderer);

    /* The clips apply to the group as a whole. */
    DisplayList *list = recorder->display_list;
    DrawStyle unclipped = display_list_style(list, recorder->state.style);
    unclipped.clip = NO_CLIP;
    unclipped.clip_path = 0;
    uint32_t inner_style = recorder->state.style;
    Words *styles = &list->group_styles;
    DrawOp *op = NULL;
    if (dip_check_count(renderer, __func__, "bytes of groups on one canvas",
                        (styles->count + style->word_count) * sizeof(uint64_t), INT32_MAX) &&
        ARRAY_RESERVE(renderer, *styles, styles->count + style->word_count) &&
        ARRAY_RESERVE(renderer, list->groups, list->groups.count + 1) &&
        dip_display_list_add_style(renderer, list, unclipped, &inner_style))
        op = dip_canvas_add_op(renderer, __func__, recorder);
    if (!op)
        return dip_canvas_run_out(renderer);
    list->groups.items[list->groups.count++] =
        (DisplayGroup){.op = (uint32_t)list->ops.count - 1,
                       .style = style->word_count > 0 ? (uint32_t)styles->count + 1 : 0,
                       .content = NO_BOX};
    dip_style_keep(renderer, styles, style);
    op->opens = (uint32_t)list->groups.count;
    op->state.box = (Box){0};
    recorder->saved[recorder->depth++] = recorder->state;
    recorder->group_depth++;
    recorder->state = (RecorderState){.matrix = {1, 0, 0, 1},
                                      .style = inner_style,
                                      .group = op->opens,
                                      .least_depth = recorder->depth};
    return DIP_OK;
}

dip_result dip_canvas_end_group(dip_renderer *renderer)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    if (recorder->group_depth == 0)
        return dip_fail(renderer, DIP_ERROR_STATE,
                        "%s: no dip_canvas_begin_group() is left to match it", __func__);
    dip_display_group_close(recorder->display_list, recorder->state.group);
    recorder->group_depth--;
    recorder->depth = recorder->state.least_depth - 1;
    recorder->state = recorder->saved[recorder->depth];
    return DIP_OK;
}
