/* A darkness: a colour on an offscreen, erased by the lights of every layer that its pass shows. */
#include "core/components/light/light.h"

#include "core/base/radix.h"
#include "core/frame/pipeline.h"
#include "core/record/compose/composing.h"
#include "core/record/compose/offscreens.h"
#include "core/record/fill.h"
#include "core/record/smooth_edges.h"

typedef struct Darkness {
    dip_color color;
    dip_view view;
} Darkness;

/* One darkness, while it is written. */
typedef struct Darkening {
    const Batch *batch;
    const Node *node;
    const Pass *pass;
    const LayerView *layer_views; /* The plan's, for that pass. */
    const LayerView *own;         /* The first of those that is the darkness's layer. */
    size_t searched;              /* The index of the one whose lights are being listed. */
} Darkening;

static void write_color(Writer *writer, const LayerView *view, const Darkening *darkening)
{
    const Node *node = darkening->node;
    Material material = *darkening->batch->material;
    material.blend = DIP_BLEND_NORMAL;
    DrawContext context = {.writer = writer,
                           .layer_view = view,
                           .batch_state = {.kind = OBJECT_QUADS,
                                           .material = &material,
                                           .constants = node_constants(node)}};
    SurfaceTransform surface = {.matrix = view->matrix,
                                .position = layer_view_to_surface(view, (dip_point){0, 0}),
                                .clip = rect_intersect(view->clip, writer->wanted),
                                .tint = PIXEL_WHITE};
    Mask mask = {0};
    Rect bounds = view->viewport;
    Fill fill;
    if ((box_is_everywhere(node->box) ||
         dip_trace_box_mask(writer, node->box, surface.matrix, surface.position, view->viewport,
                            surface.clip, &mask, &bounds)) &&
        dip_fill_start(&fill, &context, &surface,
                       pixel_from_color(((const Darkness *)node->content)->color), NULL))
        dip_fill_add(&fill, &mask, bounds);
    dip_writer_close(writer);
}

/* Erasures are rounded one by one, so they are sorted: by the light, and then by the copy of it. */
static void list_light(void *context, const Member *member, const Area *area)
{
    (void)area;
    const Darkening *darkening = context;
    Writer *writer = darkening->batch->writer;
    SortScratch *lights = &darkening->batch->list->sort_scratch;
    writer->failed =
        writer->failed || !ARRAY_RESERVE(writer->renderer, *lights, 2 * (lights->count + 1));
    if (!writer->failed)
        lights->items[lights->count++] =
            (SortItem){(uint64_t)member->serial << 16 | darkening->searched, member};
}

/* A light's damage knows only its own layer's effects, so no other's may spread what it erases. */
static void list_lights(Darkening *darkening, Rect wanted)
{
    const Scene *scene = darkening->batch->writer->renderer->scene;
    bool has_effects = !rect_equal(darkening->own->spread, darkening->pass->loose.spread);
    for (size_t i = 0; i < darkening->pass->layer_view_count; i++) {
        LayerView narrowed = darkening->layer_views[i];
        narrowed.clip = rect_intersect(narrowed.clip, wanted);
        darkening->searched = i;
        if (!has_effects || narrowed.layer.id == darkening->own->layer.id)
            dip_layer_visit(scene, &narrowed, MEMBERS_LIGHTS, list_light, darkening);
    }
}

/* Returns how strongly a light erases, as a factor: the opacities of all that it lies in. Those of
 * a layer that is composed with the darkness are left out, since they fade the two together. */
static float erasing_opacity(const Darkening *darkening, const Node *light,
                             const LayerView *planned)
{
    const dip_renderer *renderer = darkening->batch->writer->renderer;
    const Words *styles = &renderer->pipeline->next->display_list.group_styles;
    float opacity = planned->opacity;
    if (planned->style)
        opacity = planned->layer.id == darkening->own->layer.id
                      ? 1
                      : opacity * style_at(styles, planned->style - 1)->opacity;
    for (const Group *group = member_parent(renderer->scene, &light->member); group;
         group = member_parent(renderer->scene, &group->node->member))
        opacity *= group->node->member.opacity * style_in(&group->style)->opacity;
    return opacity;
}

/* `picture` is the view of the darkness's offscreen, whose pixels are the plan's moved by `by`. */
static void erase_light(const Darkening *darkening, const Material *eraser, const Node *light,
                        const LayerView *planned, const LayerView *picture, dip_size by)
{
    Writer *writer = darkening->batch->writer;
    const LayerView *own = darkening->own;
    LayerView view;
    if (!dip_member_view(writer->renderer->scene, &light->member, planned, &view) || view.is_mask)
        return;
    /* Effects that the darkness does not share widen the light's clip beyond what it damages. */
    Rect clip = layer_view_clip(&view, light->clip);
    if (view.is_loose &&
        !(rect_equal(view.spread, own->spread) && rect_equal(view.visible, own->visible)))
        clip = rect_intersect(clip, view.visible);
    view.clip = rect_intersect(rect_translate(clip, by.width, by.height), picture->clip);
    view.viewport = picture->viewport;
    layer_view_move(&view, by);
    view.opacity = erasing_opacity(darkening, light, planned);
    const Member *member = &light->member;
    dip_light_write(
        (DrawContext){writer,
                      &view,
                      {light->matrix, member->position, light->box, member->tint, member->opacity},
                      {.kind = OBJECT_QUADS, .material = eraser},
                      view.clip,
                      member->flags & MEMBER_HAS_MOVED},
        light, true);
}

static void write_picture(Writer *writer, const LayerView *view, void *context)
{
    Darkening *darkening = context;
    const WriterDraw outer = writer_draw(writer);
    writer_set_draw(writer, (WriterDraw){.draw = outer.draw});
    write_color(writer, view, darkening);

    dip_size by = layer_view_moved_by(view, darkening->own);
    SortScratch *lights = &darkening->batch->list->sort_scratch;
    lights->count = 0;
    list_lights(darkening,
                rect_translate(rect_intersect(writer->wanted, view->clip), -by.width, -by.height));
    const SortItem *sorted =
        lights->count > 0 ? dip_radix_sort(lights->items, lights->count) : NULL;
    Material eraser = writer->renderer->offscreens->plain;
    /* Only what is drawn with a material counts as a user of its texture. */
    eraser.slot = darkening->batch->material->slot;
    eraser.blend = DIP_BLEND_ERASE;
    eraser.sampler = DIP_SAMPLER_LINEAR;
    for (size_t i = 0; sorted && i < lights->count; i++)
        erase_light(darkening, &eraser, sorted[i].data,
                    &darkening->layer_views[sorted[i].key & UINT16_MAX], view, by);
    lights->count = 0;
    dip_writer_close(writer);
    writer_set_draw(writer, outer);
}

static void write_darkness(const Batch *batch, const Node *node, const LayerView *outer)
{
    const Plan *plan = batch->writer->renderer->pipeline->next;
    const Pass *pass = plan_pass(plan, outer->pass);
    dip_view only = ((const Darkness *)node->content)->view;
    bool is_endless = box_is_everywhere(node->box);
    LayerView view = *outer;
    if ((only.id && only.id != pass->view.id) ||
        (is_endless ? outer->is_later_copy
                    : !dip_view_enter(outer, node->matrix, node->member.position, false, &view)))
        return;
    view.clip = layer_view_clip(&view, node->clip);
    view.tint = node->member.tint;
    view.opacity *= node->member.opacity;
    const LayerView *layer_views = &plan->layer_views.items[pass->first_layer_view];
    Darkening darkening = {batch, node, pass, layer_views, layer_views, 0};
    while (darkening.own->layer.id != outer->layer.id)
        darkening.own++;
    dip_blend blend = batch->material->blend;
    GroupStyle style = {.opacity = 1,
                        .blend = blend_changes_under_transparency(blend) ? DIP_BLEND_NORMAL : blend,
                        .is_isolated = true};
    dip_write_group(batch->writer, &view,
                    &(GroupDraw){{&style, node->box, 1, true, false},
                                 .write_children = write_picture,
                                 .context = &darkening});
}

static void draw(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++)
        write_darkness(batch, batch->entries[i]->data,
                       &batch->layer_views[batch->entries[i]->layer_view]);
}

static void release(dip_renderer *renderer, void *content)
{
    (void)renderer, (void)content;
}

static Box extent(const Node *node)
{
    return box_is_everywhere(node->box) ? EVERYWHERE : matrix_apply_box(node->matrix, node->box);
}

const NodeKind *dip_darkness_kind(void)
{
    static const NodeKind kind = {.noun = "darkness",
                                  .members = MEMBERS_DARKNESSES,
                                  .content_size = sizeof(Darkness),
                                  .release = release,
                                  .batch = draw,
                                  .extent = extent,
                                  .register_parts = dip_register_unpicked};
    return &kind;
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_darkness_desc *desc)
{
    return !desc || (CHECK_DESC(renderer, caller, "desc", desc) &&
                     (!desc->box || dip_check_box(renderer, caller, "the box", *desc->box)) &&
                     (!desc->view.id || find_view(renderer, caller, desc->view)));
}

static void set_desc(const dip_renderer *renderer, Node *node, const dip_darkness_desc *desc)
{
    static const dip_darkness_desc defaults;
    desc = desc ? desc : &defaults;
    Darkness *darkness = node->content;
    Darkness wanted = {desc->color ? *desc->color : (dip_color){0, 0, 0, 190}, desc->view};
    Box box = desc->box ? box_from_public(*desc->box) : EVERYWHERE;
    if (color_equal(wanted.color, darkness->color) && wanted.view.id == darkness->view.id &&
        box_holds(box, node->box) && box_holds(node->box, box))
        return;
    member_will_change(renderer, &node->member);
    *darkness = wanted;
    dip_node_set_box(node, box);
}

dip_node dip_darkness_create(dip_renderer *renderer, const dip_node_desc *node,
                             const dip_darkness_desc *desc)
{
    if (!check_desc(renderer, __func__, desc) ||
        (node && node->parent.id && !dip_check_groupable(renderer, __func__, MEMBERS_DARKNESSES)))
        return (dip_node){0};
    Node *added = dip_node_add(renderer, __func__, dip_darkness_kind(), node);
    if (!added)
        return (dip_node){0};
    set_desc(renderer, added, desc);
    return added->id;
}

dip_result dip_darkness_set(dip_renderer *renderer, dip_node darkness,
                            const dip_darkness_desc *desc)
{
    Node *found = dip_node_edit(renderer, __func__, darkness, dip_darkness_kind());
    if (!found || !check_desc(renderer, __func__, desc))
        return dip_failure(renderer);
    set_desc(renderer, found, desc);
    return DIP_OK;
}
