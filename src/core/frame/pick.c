/* Picking runs the pipeline for one pixel, and tests the quads that it would draw there. It
 * therefore agrees with drawing, for every component type. */
#include "core/base/check.h"
#include "core/damage/member_damage.h"
#include "core/frame/groups.h"
#include "core/frame/pipeline.h"
#include "core/record/tracing.h"

typedef struct Probe {
    int32_t x, y; /* A pixel of the surface that the view is drawn on. */
    dip_view view;
    dip_pick_desc desc;
    Rasteriser *rasteriser; /* It may be NULL if the record has no mask. */
    Pixel color;            /* What the last hit gives the pixel, in a pick by alpha. */
} Probe;

static bool looks_at(const Probe *probe, dip_layer layer)
{
    for (size_t i = 0; i < probe->desc.layer_count; i++) {
        if (probe->desc.layers[i].id == layer.id)
            return true;
    }
    return !probe->desc.layers;
}

static uint32_t mask_level(const FrameRecord *record, const Mask *mask, const Probe *probe)
{
    const MaskRun *run = NULL;
    Rect pixel = {probe->x, probe->y, probe->x + 1, probe->y + 1};
    if (mask && dip_mask_runs(probe->rasteriser, &record->mask_data, mask, pixel, &run) == 0)
        return 0;
    return run && run->levels ? *run->levels : 255;
}

static bool quad_is_hit(const FrameRecord *record, const RenderObject *object, uint32_t index,
                        Probe *probe)
{
    const Quad *quad = &record->quads.items[index];
    const Triangle *triangle = object_triangle(record, object, index);
    int32_t x = probe->x;
    int32_t y = probe->y;
    if (!rect_holds(quad_bounds(quad), (dip_point){x, y}) || !covers_pixel(quad, triangle, x, y))
        return false;
    uint32_t level = mask_level(record, object_mask(record, object, index), probe);
    if (probe->desc.mode == DIP_PICK_SHAPE)
        return level > 0;
    Sampler sampler;
    object_sampler(record, object, index, object->texture.pixmap, &sampler);
    Pixel color = is_target(&object->texture) ? PIXEL_WHITE : sample_pixel(&sampler, quad, x, y);
    color = tint_pixel(color, tint_at_pixel(quad, triangle, x, y));
    const Effect *effect = object_effect(record, object);
    color = effect ? recolor_pixel(&effect->color_matrix, color) : color;
    probe->color = tint_pixel(color, level * 0x01010101U);
    return pixel_alpha(probe->color) > 0;
}

/* Tests the quads from `first` up to `end`. */
static bool quads_are_hit(const FrameRecord *record, size_t first, size_t end, Probe *probe)
{
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        for (uint32_t q = object->first_quad; q < object->first_quad + object->quad_count; q++) {
            if (q >= first && q < end && quad_is_hit(record, object, q, probe))
                return true;
        }
    }
    return false;
}

/* A canvas is hit as a whole, but a run on it counts only if its text is the topmost thing hit. */
static uint64_t run_user(const Writer *writer, Probe probe)
{
    bool is_on_top =
        writer->picked_run_user != 0 &&
        quads_are_hit(writer->record, writer->picked_first_quad, writer->picked_end_quad, &probe) &&
        !quads_are_hit(writer->record, writer->picked_end_quad, SIZE_MAX, &probe);
    return is_on_top ? writer->picked_run_user : 0;
}

static bool prepare_masks(Writer *writer, Probe *probe)
{
    if (!writer->failed &&
        writer->record->masks.count + writer->record->mask_data.operands.count > 0) {
        probe->rasteriser = dip_tracing_rasteriser(writer->renderer);
        writer->failed = !probe->rasteriser;
    }
    return !writer->failed;
}

typedef struct ClipTest {
    Probe *probe;
    bool passes;
    LayerView view;
} ClipTest;

static void test_clip(Writer *writer, const LayerView *view, void *context)
{
    ClipTest *test = context;
    test->view = *view;
    test->passes = !rect_is_empty(rect_intersect(view->clip, writer->wanted)) &&
                   prepare_masks(writer, test->probe) &&
                   (!writer->clip ||
                    mask_level(writer->record, &(Mask){.clip = writer->clip}, test->probe) > 0);
}

/* Returns whether a group's clip lets the probe through, and gives the view of its children. */
static bool passes_clip(Writer *writer, Probe *probe, GroupForm form, LayerView *view)
{
    ClipTest test = {.probe = probe};
    dip_write_group(writer, view,
                    &(GroupDraw){form, .write_children = test_clip, .context = &test});
    dip_record_reset(writer->renderer, writer->record);
    if (test.passes)
        *view = test.view;
    return test.passes;
}

static bool passes_style(Writer *writer, Probe *probe, const LayerView *layer_view)
{
    LayerView view;
    return !layer_view->style ||
           passes_clip(writer, probe,
                       dip_unloosen(&writer->renderer->pipeline->picked, layer_view, &view), &view);
}

static void pick_in_list(Writer *writer, RenderList *list, Probe *probe, dip_hit *hit);
static void pick_in_group(Writer *writer, RenderList *outer, const Group *group,
                          const LayerView *outer_view, Probe *probe, dip_hit *hit);

/* A mask is judged by the topmost thing that it draws on the pixel. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static bool passes_masks(Writer *writer, RenderList *list, const Group *group,
                         const LayerView *view, Probe probe)
{
    LayerView plain = *view;
    plain.opacity = 1;
    plain.tint = color_or_white(NULL);
    probe.desc.mode = DIP_PICK_ALPHA;
    bool by_shape = writer->picks_by_shape;
    bool passes = dip_list_register_children(writer, list, group, &plain, true);
    writer->picks_by_shape = false;
    for (size_t i = 0; i < list->entries.count && passes; i++) {
        const Group *mask = member_as_group(list->entries.items[i].data);
        const GroupStyle *style = style_in(&mask->style);
        dip_hit hit = {0};
        pick_in_group(writer, list, mask, &plain, &probe, &hit);
        Pixel color = hit.found ? probe.color : 0;
        bool by_luminance = style->mask >= DIP_MASK_LUMINANCE;
        if (style->blend == DIP_BLEND_ERASE)
            passes = by_luminance ? color != PIXEL_WHITE : pixel_alpha(color) < 255;
        else
            passes = by_luminance ? (color & 0xffffffU) != 0 : color != 0;
    }
    writer->picks_by_shape = by_shape;
    return passes;
}

/* NOLINTNEXTLINE(misc-no-recursion): see above. */
static void pick_in_group(Writer *writer, RenderList *outer, const Group *group,
                          const LayerView *outer_view, Probe *probe, dip_hit *hit)
{
    LayerView view;
    RenderList *list = dip_list_inner(writer, outer);
    if (!list || !dip_group_enter(group, outer_view, &view) ||
        !passes_clip(writer, probe, group_form(group), &view) ||
        (group->mask_count > 0 && !passes_masks(writer, list, group, &view, *probe)) ||
        !dip_list_register_children(writer, list, group, &view, false))
        return;
    pick_in_list(writer, list, probe, hit);
    if (hit->found && !hit->parent.id)
        hit->parent = group->node->id;
}

/* NOLINTNEXTLINE(misc-no-recursion): see above. */
static void pick_in_list(Writer *writer, RenderList *list, Probe *probe, dip_hit *hit)
{
    writer->failed = writer->failed || !dip_list_select(writer->renderer, list, &(Draw){0});
    for (size_t i = list->survivors.count; i-- > 0 && !hit->found && !writer->failed;) {
        const Entry *entry = list->survivors.items[i];
        const ComponentType *type = list_type(list, entry->type);
        const LayerView *layer_view = &list->layer_views[entry->layer_view];
        if (!looks_at(probe, layer_view->layer) || !passes_style(writer, probe, layer_view))
            continue;
        if (entry->type == list->root->type_of_kind[MEMBERS_GROUPS]) {
            pick_in_group(writer, list, member_as_group(entry->data), layer_view, probe, hit);
            continue;
        }
        if (!type->desc.describe)
            continue;
        writer->picked_run_user = 0;
        dip_list_dispatch(list, &entry, 1, writer, NULL);
        dip_writer_close(writer);
        if (prepare_masks(writer, probe) && quads_are_hit(writer->record, 0, SIZE_MAX, probe)) {
            *hit = (dip_hit){.found = true,
                             .view = probe->view,
                             .layer = layer_view->layer,
                             .component = type->id,
                             .run_user = run_user(writer, *probe)};
            type->desc.describe(entry->data, hit, type->desc.user);
        }
        dip_record_reset(writer->renderer, writer->record);
    }
}

/* A layer's or a view's style counts only by its clip and its opacity, so the layer views are taken
 * back to what they were before it loosened them. */
static void tighten_views(Plan *plan, const Pass *pass)
{
    for (size_t i = 0; i < pass->layer_view_count; i++) {
        LayerView *layer_view = &plan->layer_views.items[i];
        if (layer_view->style) {
            layer_view->clip = layer_view->outer_clip;
            layer_view->opacity *=
                style_at(&plan->display_list.group_styles, layer_view->style - 1)->opacity;
        }
        if (pass->loose.style)
            layer_view->opacity *=
                style_at(&plan->display_list.group_styles, pass->loose.style - 1)->opacity;
        layer_view->viewport = layer_view->outer_viewport = pass->pixels.viewport;
        layer_view->clip = layer_view->outer_clip =
            rect_intersect(layer_view->clip, layer_view->viewport);
    }
}

/* Also gives whether the view's background hides the views beneath it at the probe. */
static bool pick_in_view(dip_renderer *renderer, const View *view, Probe *probe, dip_hit *hit,
                         bool *covers)
{
    Pipeline *pipeline = renderer->pipeline;
    RenderList *list = &pipeline->list;
    Plan *plan = &pipeline->picked;
    Writer writer;
    dip_writer_start(&writer, renderer, &pipeline->record, PURPOSE_PICK, NULL);
    writer.wanted = (Rect){probe->x, probe->y, probe->x + 1, probe->y + 1};
    writer.picks_by_shape = probe->desc.mode == DIP_PICK_SHAPE;
    dip_plan_reset(plan);
    writer.failed =
        !dip_plan_add_pass(renderer, plan, MAIN_TARGET, view_surface(renderer->scene, view), view);
    const Pass *pass = plan->passes.items;
    if (!writer.failed && passes_style(&writer, probe, &pass->loose)) {
        *covers = view->background.a == 255 && view->transition.opacity == 1;
        tighten_views(plan, pass);
        writer.failed =
            !dip_list_register(renderer, list, pass_layer_views(plan, pass), pass->layer_view_count,
                               (Selection){writer.wanted, NULL, UINT64_MAX, false});
        pick_in_list(&writer, list, probe, hit);
    }
    dip_styles_release(renderer, &plan->display_list.group_styles);
    return !writer.failed;
}

static bool pick_in_views(dip_renderer *renderer, dip_point logical, const dip_pick_desc *desc,
                          dip_hit *hit)
{
    const Scene *scene = renderer->scene;
    dip_point pixel = displace_point(scene->surface.to_pixels, logical);
    dip_point centre = undisplace_point(scene->surface.to_pixels,
                                        (dip_point){floor(pixel.x) + 0.5, floor(pixel.y) + 0.5});
    for (size_t i = scene->view_order.count; i-- > 0;) {
        const View *view = view_in_order(scene, i);
        if (!dip_view_shows_point(scene, view, centre))
            continue;
        dip_point point = dip_view_from_logical(scene, view, centre);
        Probe probe = {
            .x = floor_int(point.x), .y = floor_int(point.y), .view = view->id, .desc = *desc};
        bool covers = false;
        if (!pick_in_view(renderer, view, &probe, hit, &covers))
            return false;
        if (hit->found || covers)
            break;
    }
    return true;
}

dip_result dip_pick(dip_renderer *renderer, dip_point logical, const dip_pick_desc *desc,
                    dip_hit *hit)
{
    static const dip_pick_desc defaults;
    desc = desc ? desc : &defaults;
    if (!dip_check_phase(renderer, __func__, PHASE_RECORDING) ||
        !dip_check_pointer(renderer, __func__, "hit", hit) ||
        !dip_check_pair(renderer, __func__, "the point", logical.x, logical.y, DBL_MAX) ||
        !CHECK_DESC(renderer, __func__, "desc", desc) ||
        !dip_check_enum(renderer, __func__, "mode", desc->mode, DIP_PICK_ALPHA) ||
        !dip_check_layers(renderer, __func__, desc->layers, desc->layer_count))
        return dip_failure(renderer);
    *hit = (dip_hit){0};
    if (!rect_holds(rect_of_size(renderer->scene->surface.size), logical))
        return DIP_OK;

    dip_groups_settle(renderer);
    Phase phase = renderer->phase;
    renderer->phase = PHASE_DRAWING;
    renderer->pipeline->list.is_picking = true;
    bool picked = pick_in_views(renderer, logical, desc, hit);
    renderer->pipeline->list.is_picking = false;
    renderer->phase = phase;
    return picked ? DIP_OK : dip_failure(renderer);
}
