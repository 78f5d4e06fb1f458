/* The public functions of lights, and what keeps their flicker and their shadows up to date. */
#include "core/components/light/light.h"

#include "core/base/hash.h"
#include "core/components/atlas/atlas.h"
#include "core/record/plan.h"

#include <string.h>

#define DEFAULT_FLICKER_HZ 12
/* A frame that was woken for a step of the flicker must find it begun. */
#define STEP_TOLERANCE 1e-6

typedef struct LightSearch {
    const dip_renderer *renderer;
    Node *changed;
    double wait; /* Until a flicker that shows next changes. */
} LightSearch;

static void release(dip_renderer *renderer, void *content)
{
    dip_texture_release(renderer, ((Light *)content)->form.texture);
}

static void update(void *context, const Member *member, const Area *area)
{
    LightSearch *search = context;
    Node *node = (Node *)member;
    Light *light = node->content;
    const Scene *scene = search->renderer->scene;
    uint64_t frame = search->renderer->resources->frame;
    if (light->updated_frame == frame || member->opacity * area->layer_view->opacity == 0 ||
        member->tint.a == 0 || area->layer_view->tint.a == 0)
        return;
    light->updated_frame = frame;
    float strength = 1;
    if (light->form.flicker > 0) {
        const Layer *layer = member_layer(scene, member);
        double steps = layer_time(layer, scene->time) * light->form.flicker_hz;
        double step = floor(steps + STEP_TOLERANCE);
        strength -= light->form.flicker *
                    hash_fraction(hash_bytes(hash_word(0, member->serial), &step, sizeof step));
        search->wait =
            min_real(search->wait, layer_wait(layer, (step + 1 - steps) / light->form.flicker_hz));
    }
    uint64_t shadow_hash = dip_shadows_hash(scene, node);
    if (strength == light->strength && shadow_hash == light->shadow_hash)
        return;
    light->strength = strength;
    light->shadow_hash = shadow_hash;
    light->next_changed = search->changed;
    search->changed = node;
}

/* A visitor must not change the index, so the lights that differ report that afterwards. */
static double animate_shown(const Plan *plan, bool may_sleep, void *user)
{
    (void)may_sleep;
    const dip_renderer *renderer = ((const NodeType *)user)->renderer;
    Scene *scene = renderer->scene;
    LightSearch search = {.renderer = renderer, .wait = INFINITY};
    for (size_t i = 0; i < plan->layer_views.count; i++)
        dip_layer_visit(scene, &plan->layer_views.items[i], MEMBERS_LIGHTS, update, &search);
    for (Node *node = search.changed; node; node = ((Light *)node->content)->next_changed) {
        scene->animated_count +=
            !member_has_changed(member_index(scene, &node->member), &node->member);
        member_will_change(renderer, &node->member);
    }
    return scene->time + search.wait;
}

bool dip_register_unpicked(void *registration, const Member *member)
{
    return list_add(registration, node_entry((const Node *)member));
}

const NodeKind *dip_light_kind(void)
{
    static const NodeKind kind = {.noun = "light",
                                  .key_name = "texture or set of constants",
                                  .members = MEMBERS_LIGHTS,
                                  .content_size = sizeof(Light),
                                  .release = release,
                                  .batch = dip_lights_draw,
                                  .animate_shown = animate_shown,
                                  .register_parts = dip_register_unpicked};
    return &kind;
}

static bool read_form(dip_renderer *renderer, const char *caller, const dip_light_desc *desc,
                      LightForm *form)
{
    AtlasFrame frame = {0};
    if (!CHECK_DESC(renderer, caller, "desc", desc) ||
        !dip_check_limit(renderer, caller, "radius", desc->radius, 1 / DIP_MAX_FACTOR,
                         DIP_MAX_FACTOR) ||
        !dip_check_range(renderer, caller, "cone_degrees", desc->cone_degrees, 0, 360) ||
        !dip_check_range(renderer, caller, "flicker", desc->flicker, 0, 1) ||
        !dip_check_limit(renderer, caller, "flicker_hz", desc->flicker_hz, 0, DIP_MAX_FLICKER_HZ) ||
        ((desc->texture.id || desc->atlas_frame.atlas.id) &&
         !dip_frame_resolve(renderer, caller, desc->texture, desc->frame, desc->atlas_frame,
                            &frame)))
        return false;
    if (frame.texture && (is_trimmed(frame.trim) || rect_is_empty(frame.rect))) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the light's atlas frame is trimmed; pack that image whole", caller);
        return false;
    }
    *form = (LightForm){.texture_word = 0,
                        .frame = frame.rect,
                        .color = color_or_white(desc->color),
                        .radius = desc->radius,
                        .cone_degrees = desc->cone_degrees < 360 ? desc->cone_degrees : 0,
                        .flicker = desc->flicker,
                        .flicker_hz = desc->flicker_hz > 0 ? desc->flicker_hz : DEFAULT_FLICKER_HZ,
                        .casts_shadows = desc->casts_shadows,
                        .is_atlas_frame = desc->atlas_frame.atlas.id != 0};
    form->texture = frame.texture;
    return true;
}

/* A cone reaches furthest at its two sides, and where it crosses an axis. */
static Box unit_box(const LightForm *form)
{
    double half = form->cone_degrees > 0 ? form->cone_degrees / 2 : 180;
    dip_point side = dip_direction(half);
    double height = half < 90 ? side.y : 1;
    return (Box){min_real(side.x, 0), -height, 1, height};
}

static void set_form(dip_renderer *renderer, Node *node, const LightForm *form)
{
    Light *light = node->content;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): equal bits are what matters. */
    if (memcmp(form, &light->form, sizeof *form) == 0)
        return;
    member_will_change(renderer, &node->member);
    if (form->texture)
        form->texture->users++;
    release(renderer, light);
    light->form = *form;
    member_set_texture(&node->member, form->texture ? form->texture->state.slot : 0);
    light->unit_box = unit_box(form);
    dip_node_set_box(node,
                     matrix_apply_box((Matrix){form->radius, 0, 0, form->radius}, light->unit_box));
}

dip_node dip_light_create(dip_renderer *renderer, const dip_node_desc *node,
                          const dip_light_desc *desc)
{
    LightForm form;
    Node *added = read_form(renderer, __func__, desc, &form)
                      ? dip_node_add(renderer, __func__, dip_light_kind(), node)
                      : NULL;
    if (!added)
        return (dip_node){0};
    ((Light *)added->content)->strength = 1;
    set_form(renderer, added, &form);
    return added->id;
}

dip_result dip_light_set(dip_renderer *renderer, dip_node light, const dip_light_desc *desc)
{
    Node *found = dip_node_edit(renderer, __func__, light, dip_light_kind());
    LightForm form;
    if (!found || !read_form(renderer, __func__, desc, &form))
        return dip_failure(renderer);
    set_form(renderer, found, &form);
    return DIP_OK;
}
