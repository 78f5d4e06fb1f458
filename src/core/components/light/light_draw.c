/* Draws a light as a paint through a mask. */
#include "core/components/light/light.h"

#include "core/base/hash.h"
#include "core/record/fill.h"

#include <string.h>

/* In pixels. A falloff is nothing at its rim, so its outline there can be coarse. */
#define RIM_FLATNESS 0.25

/* In place of a light's hash, this makes its next update find a change. */
#define UNKNOWN_SHADOWS 1

enum {
    FALLOFF_STOPS = 3
};

typedef union LightPaint {
    Paint paint;
    char room[sizeof(Paint) + FALLOFF_STOPS * sizeof(dip_gradient_stop)];
} LightPaint;

typedef struct LightOutline {
    const Scene *scene;
    const Node *node;
    bool has_shadows;
} LightOutline;

static void make_paint(const LightForm *form, bool erases, Paint *paint)
{
    static const dip_gradient_stop falloffs[2][FALLOFF_STOPS] = {
        {{0.06F, {255, 255, 255, 255}}, {0.55F, {255, 255, 255, 89}}, {1, {255, 255, 255, 0}}},
        {{0.2F, {255, 255, 255, 255}}, {0.62F, {255, 255, 255, 115}}, {1, {255, 255, 255, 0}}}};
    if (form->texture) {
        *paint = (Paint){.matrix = {0.5, 0, 0, 0.5},
                         .offset = {0.5, 0.5},
                         .texture = form->texture,
                         .frame = form->frame,
                         .warp_kind = WARP_PLANE,
                         .extend = DIP_EXTEND_PAD};
        return;
    }
    *paint = (Paint){.matrix = {1, 0, 0, 1},
                     .key = hash_bytes(0, falloffs[erases], sizeof falloffs[erases]),
                     .warp_kind = WARP_RADIAL,
                     .extend = DIP_EXTEND_PAD,
                     .stop_count = FALLOFF_STOPS};
    memcpy(paint->stops, falloffs[erases], sizeof falloffs[erases]);
}

static void trace_light(const void *source, Tracer *tracer, Coverage coverages[2])
{
    const LightOutline *outline = source;
    const Light *light = outline->node->content;
    const LightForm *form = &light->form;
    if (form->texture && form->cone_degrees == 0) {
        coverages[0] = dip_trace_box(tracer, (Box){-1, -1, 1, 1});
    } else {
        double sweep = form->cone_degrees > 0 ? form->cone_degrees : 360;
        dip_outline_begin(tracer);
        if (form->cone_degrees > 0)
            outline_add(tracer, (dip_point){0, 0});
        dip_outline_add_arc(tracer, 1, -sweep / 2, sweep, form->texture ? FLATNESS : RIM_FLATNESS);
        dip_outline_close_contour(tracer);
        coverages[0] = dip_outline_end(tracer, DIP_FILL_NON_ZERO);
    }
    if (outline->has_shadows)
        coverages[1] = dip_shadows_trace(outline->scene, outline->node, tracer);
}

static bool trace_mask(const DrawContext *context, const Node *node, bool erases,
                       const SurfaceTransform *surface, Mask *mask, Rect *bounds)
{
    const Scene *scene = context->writer->renderer->scene;
    Light *light = node->content;
    const LightForm *form = &light->form;
    /* A group's kept picture may take in a light that no view shows, and so was not updated. */
    uint64_t shadow_hash = light->updated_frame == context->writer->renderer->resources->frame
                               ? light->shadow_hash
                               : dip_shadows_hash(scene, node);
    if (shadow_hash != light->shadow_hash)
        light->shadow_hash = UNKNOWN_SHADOWS;
    uint64_t key = hash_bytes(hash_word(shadow_hash, form->texture != NULL), &form->cone_degrees,
                              sizeof form->cone_degrees);
    PathSource path = {.key = hash_bytes(key, &surface->matrix, sizeof surface->matrix),
                       .box = light->unit_box,
                       .overhangs = true,
                       .matrix = surface->matrix,
                       .position = surface->position,
                       .role = erases,
                       .formula.op = shadow_hash ? MASK_EXCLUDE : MASK_FIRST,
                       .trace = trace_light,
                       .source = &(LightOutline){scene, node, shadow_hash != 0}};
    return dip_trace_mask(context->writer, &path, context->layer_view->viewport, surface->clip,
                          mask, bounds);
}

void dip_light_write(DrawContext context, const Node *node, bool erases)
{
    const Light *light = node->content;
    const LayerView *layer_view = context.layer_view;
    double radius = light->form.radius;
    context.state.opacity *= light->strength;
    if (!erases)
        context.state.tint = color_multiply(context.state.tint, light->form.color);
    SurfaceTransform surface = {
        .matrix = matrix_multiply(layer_view->matrix,
                                  matrix_multiply(node->matrix, (Matrix){radius, 0, 0, radius})),
        .position = draw_context_position(&context, false),
        .clip = rect_intersect(
            rect_intersect(context.clip, context.writer->wanted),
            layer_view_reach(layer_view, member_bounds(&node->member), ANTIALIASING_MARGIN)),
        .tint = draw_state_tint(&context.state, layer_view)};
    Mask mask;
    Rect bounds;
    if (surface.tint == 0 || rect_is_empty(surface.clip) ||
        !trace_mask(&context, node, erases, &surface, &mask, &bounds))
        return;
    LightPaint paint;
    make_paint(&light->form, erases, &paint.paint);
    Fill fill;
    if (dip_fill_start(&fill, &context, &surface, PIXEL_WHITE, &paint.paint))
        dip_fill_add(&fill, &mask, bounds);
}

void dip_lights_draw(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    Material material = *batch->material;
    material.blend = material.blend == DIP_BLEND_NORMAL ? DIP_BLEND_SCREEN : material.blend;
    for (size_t i = 0; i < base->count; i++) {
        const Node *node = batch->entries[i]->data;
        DrawContext context = node_draw_context(batch, i, node);
        context.batch_state.material = &material;
        dip_light_write(context, node, false);
    }
    dip_writer_close(batch->writer);
}
