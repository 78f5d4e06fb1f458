/* The public functions of panels. They check a dip_panel and make a drawable from it. */
#include "core/components/panel/panel.h"

#include "core/base/hash.h"
#include "core/components/atlas/atlas.h"
#include "core/components/canvas/canvas.h"
#include "core/components/node/drawable_node.h"

#include <diptych/panel.h>

static bool check_borders(dip_renderer *renderer, const char *caller, const char *names,
                          int32_t first, int32_t last, int32_t texels)
{
    if (first >= 0 && last >= 0 && (texels == 0 || last < texels - first))
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT,
             "%s: the %s borders are %d and %d; they cannot be negative, and must leave at least "
             "one of the frame's %d texels between them",
             caller, names, first, last, texels);
    return false;
}

static bool check_panel(dip_renderer *renderer, const char *caller, const dip_panel *panel,
                        AtlasFrame *frame)
{
    return CHECK_DESC(renderer, caller, "panel", panel) &&
           dip_check_box(renderer, caller, "the box", panel->box) &&
           dip_check_range(renderer, caller, "texel_size", panel->texel_size, 0, DIP_MAX_FACTOR) &&
           dip_check_position(renderer, caller, "scroll", panel->scroll) &&
           dip_frame_resolve(renderer, caller, panel->texture, panel->frame, panel->atlas_frame,
                             frame) &&
           check_borders(renderer, caller, "left and right", panel->border.left,
                         panel->border.right, rect_size(frame->rect).width) &&
           check_borders(renderer, caller, "top and bottom", panel->border.top,
                         panel->border.bottom, rect_size(frame->rect).height);
}

static const Drawable *draft(dip_renderer *renderer, const char *caller, const dip_panel *given)
{
    AtlasFrame frame;
    Panel *panel = check_panel(renderer, caller, given, &frame)
                       ? dip_drawable_draft(renderer, dip_panel_drawable_kind(), sizeof *panel)
                       : NULL;
    if (!panel)
        return NULL;
    Rect rect = frame.rect;
    dip_point size = rect_is_empty(rect)
                         ? (dip_point){0, 0}
                         : (dip_point){fabs(given->box.width), fabs(given->box.height)};
    panel->texture = frame.texture;
    panel->texel_size = given->texel_size > 0 ? given->texel_size : 1;
    panel->tiled = given->tiled;
    panel->is_atlas_frame = given->atlas_frame.atlas.id != 0;
    panel->axes[0] = (PanelAxis){
        size.x,
        given->tiled ? given->scroll.x : 0,
        {rect.left, rect.left + given->border.left, rect.right - given->border.right, rect.right},
        {rect.left + frame.trim.left, rect.right - frame.trim.right}};
    panel->axes[1] = (PanelAxis){
        size.y,
        given->tiled ? given->scroll.y : 0,
        {rect.top, rect.top + given->border.top, rect.bottom - given->border.bottom, rect.bottom},
        {rect.top + frame.trim.top, rect.bottom - frame.trim.bottom}};

    Drawable *drawable = &panel->drawable;
    Box box = box_from_public(given->box);
    drawable->origin = (dip_point){box.left, box.top};
    drawable->box = (Box){0, 0, panel->axes[0].length, panel->axes[1].length};
    drawable->texture = frame.texture->state.slot;
    drawable->hash = hash_word(hash_word(0, frame.texture->serial), panel->tiled);
    drawable->hash = hash_word(drawable->hash, panel->is_atlas_frame);
    drawable->hash = hash_bytes(drawable->hash, &panel->texel_size, sizeof panel->texel_size);
    drawable->hash = hash_bytes(drawable->hash, panel->axes, sizeof panel->axes);
    return drawable;
}

const NodeKind *dip_panel_kind(void)
{
    static const NodeKind kind = {.noun = "panel",
                                  .key_name = "texture or set of constants",
                                  .members = MEMBERS_PANELS,
                                  .content_size = sizeof(Words),
                                  .release = dip_drawable_node_release,
                                  .batch = dip_drawable_node_batch};
    return &kind;
}

dip_node dip_panel_create(dip_renderer *renderer, const dip_node_desc *node, const dip_panel *panel)
{
    return node_id(dip_drawable_node_add(renderer, __func__, dip_panel_kind(), node,
                                         draft(renderer, __func__, panel)));
}

dip_result dip_panel_set(dip_renderer *renderer, dip_node node, const dip_panel *panel)
{
    Node *found = dip_node_edit(renderer, __func__, node, dip_panel_kind());
    return found ? dip_drawable_node_set(renderer, found, draft(renderer, __func__, panel))
                 : dip_failure(renderer);
}

dip_result dip_canvas_panel(dip_renderer *renderer, const dip_panel *panel)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    return recorder ? dip_canvas_add_drawable(renderer, __func__, recorder, (dip_point){0, 0},
                                              draft(renderer, __func__, panel))
                    : dip_failure(renderer);
}
