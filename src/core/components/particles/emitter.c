/* The public functions of emitters. */
#include "core/components/particles/emitter.h"

#include <string.h>

static void init(dip_renderer *renderer, Node *node)
{
    const Scene *scene = renderer->scene;
    *(Emitter *)node->content =
        (Emitter){.node = node,
                  .bounds = NO_BOX,
                  .place = dip_member_position(scene, &node->member),
                  .place_time = layer_time(member_layer(scene, &node->member), scene->time)};
    dip_emitters_have_moved(renderer, node);
}

static void release_appearance(dip_renderer *renderer, const Appearance *appearance)
{
    dip_texture_release(renderer, appearance->texture);
    if (appearance->atlas)
        dip_atlas_release(renderer, appearance->atlas);
}

static void release(dip_renderer *renderer, void *content)
{
    Emitter *emitter = content;
    dip_emitter_unlist(emitter);
    release_appearance(renderer, &emitter->appearance);
    dip_free(renderer, emitter->particles.items);
}

static Box extent(const Node *node)
{
    const Emitter *emitter = node->content;
    if (emitter->bounds.left > emitter->bounds.right)
        return (Box){0};
    if (emitter->desc.attached)
        return matrix_apply_box(node->matrix, emitter->bounds);
    return box_translate(dip_emitter_box_in_parent(emitter, emitter->bounds),
                         -node->member.position.x, -node->member.position.y);
}

const NodeKind *dip_emitter_kind(void)
{
    static const NodeKind kind = {.noun = "particle emitter",
                                  .key_name = "texture or set of constants",
                                  .members = MEMBERS_EMITTERS,
                                  .content_size = sizeof(Emitter),
                                  .init = init,
                                  .release = release,
                                  .batch = dip_emitters_draw,
                                  .animate = dip_emitters_animate,
                                  .animate_shown = dip_emitters_animate_shown,
                                  .will_move = dip_emitters_will_move,
                                  .has_moved = dip_emitters_have_moved,
                                  .extent = extent};
    return &kind;
}

static bool check_both(dip_renderer *renderer, const char *caller, const char *name,
                       dip_range range, double lowest, double highest)
{
    return dip_check_limit(renderer, caller, name, range.from, lowest, highest) &&
           dip_check_limit(renderer, caller, name, range.to, lowest, highest);
}

static bool check_keys(dip_renderer *renderer, const char *caller, const char *name,
                       const void *keys, size_t count)
{
    return dip_check_count(renderer, caller, name, count, DIP_MAX_PARTICLE_KEYS) &&
           (count == 0 || dip_check_pointer(renderer, caller, name, keys));
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_emitter_desc *desc)
{
    const double most = DIP_MAX_FACTOR;
    if (!CHECK_DESC(renderer, caller, "desc", desc) ||
        !dip_check_limit(renderer, caller, "capacity", desc->capacity, 0, DIP_MAX_PARTICLES) ||
        !dip_check_limit(renderer, caller, "warm_seconds", desc->warm_seconds, 0,
                         DIP_MAX_LIFE_SECONDS) ||
        !dip_check_enum(renderer, caller, "spawn", desc->spawn, DIP_SPAWN_RING) ||
        !dip_check_factors(renderer, caller, "spawn_size", desc->spawn_size) ||
        !check_both(renderer, caller, "life_seconds", desc->life_seconds, 0,
                    DIP_MAX_LIFE_SECONDS) ||
        !check_both(renderer, caller, "speed", desc->speed, -most, most) ||
        !check_both(renderer, caller, "direction_degrees", desc->direction_degrees, -most, most) ||
        !check_both(renderer, caller, "size", desc->size, 0, most) ||
        !check_both(renderer, caller, "rotation_degrees", desc->rotation_degrees, -most, most) ||
        !check_both(renderer, caller, "spin", desc->spin, -most, most) ||
        !dip_check_factors(renderer, caller, "gravity", desc->gravity) ||
        !dip_check_limit(renderer, caller, "drag", desc->drag, 0, most) ||
        !dip_check_limit(renderer, caller, "stretch_seconds", desc->stretch_seconds, 0,
                         DIP_MAX_LIFE_SECONDS) ||
        !dip_check_number(renderer, caller, "inherited_velocity", desc->inherited_velocity, most) ||
        !check_keys(renderer, caller, "colors", desc->colors, desc->color_count) ||
        !check_keys(renderer, caller, "scales", desc->scales, desc->scale_count))
        return false;
    for (size_t i = 0; i < desc->scale_count; i++) {
        if (!dip_check_limit(renderer, caller, "a scale", desc->scales[i], 0, most))
            return false;
    }
    return true;
}

static bool check_rate(dip_renderer *renderer, const char *caller, float rate, double life)
{
    if (!dip_check_range(renderer, caller, "rate", rate, 0, FLT_MAX))
        return false;
    if (rate * life <= DIP_MAX_PARTICLES)
        return true;
    dip_fail(renderer, DIP_ERROR_LIMIT,
             "%s: %g particles a second that live for %g s are too many; the limit is %d at once",
             caller, (double)rate, life, DIP_MAX_PARTICLES);
    return false;
}

static Pixel color_at(const dip_emitter_desc *desc, int32_t step)
{
    if (desc->color_count == 0)
        return PIXEL_WHITE;
    int32_t last = (int32_t)desc->color_count - 1;
    float along = (float)(step * last) / (LIFE_COLORS - 1);
    int32_t before = (int32_t)along;
    return pixel_between(pixel_from_color(desc->colors[before]),
                         pixel_from_color(desc->colors[min_int(before + 1, last)]),
                         along - (float)before);
}

static bool read_flipbook(dip_renderer *renderer, const char *caller, const dip_emitter_desc *desc,
                          Appearance *appearance)
{
    appearance->animation = dip_animation_find(renderer, caller, desc->animation);
    if (!appearance->animation)
        return false;
    appearance->atlas = atlas_of(renderer, desc->animation.atlas);
    const Timeline *timeline = &appearance->animation->timeline;
    const AtlasFrame *first = &appearance->atlas->frames[timeline->steps[0].frame];
    appearance->texture = first->texture;
    appearance->frame = first->rect;
    const char *fault = desc->texture.id || desc->atlas_frame.atlas.id
                            ? "give an image or an animation, not both"
                            : NULL;
    for (int32_t i = 0; i < timeline->step_count; i++) {
        const AtlasFrame *frame = &appearance->atlas->frames[timeline->steps[i].frame];
        dip_size *largest = &appearance->largest_frame;
        *largest = (dip_size){max_int(largest->width, rect_size(frame->rect).width),
                              max_int(largest->height, rect_size(frame->rect).height)};
        fault = frame->texture != first->texture ? "the animation's frames must lie on one texture"
                                                 : fault;
    }
    if (fault)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s", caller, fault);
    return !fault;
}

static bool read_appearance(dip_renderer *renderer, const char *caller,
                            const dip_emitter_desc *desc, Appearance *appearance)
{
    AtlasFrame frame = {.texture = renderer->resources->white, .rect = {0, 0, 1, 1}};
    if ((desc->texture.id || desc->atlas_frame.atlas.id) &&
        !dip_frame_resolve(renderer, caller, desc->texture, desc->frame, desc->atlas_frame, &frame))
        return false;
    *appearance = (Appearance){.texture = frame.texture,
                               .frame = frame.rect,
                               .trim = frame.trim,
                               .largest_frame = rect_size(frame.rect),
                               .gravity = desc->gravity,
                               .drag = desc->drag,
                               .stretch_seconds = desc->stretch_seconds,
                               .faces_motion = desc->faces_motion || desc->stretch_seconds > 0,
                               .animation_spans_life = desc->animation_spans_life,
                               .scales = {1},
                               .scale_count = max_int((int32_t)desc->scale_count, 1)};
    if (desc->animation.atlas.id && !read_flipbook(renderer, caller, desc, appearance))
        return false;
    for (int32_t i = 0; i < LIFE_COLORS; i++)
        appearance->colors[i] = color_at(desc, i);
    for (size_t i = 0; i < desc->scale_count; i++)
        appearance->scales[i] = desc->scales[i];
    /* An empty frame has no proportions to draw with, so it becomes one texel at a scale of zero.
     */
    if (rect_is_empty(appearance->frame)) {
        appearance->stretch_seconds = 0;
        appearance->frame = (Rect){0, 0, 1, 1};
        memset(appearance->scales, 0, sizeof appearance->scales);
    }
    for (int32_t i = 0; i < appearance->scale_count; i++)
        appearance->largest_scale = fmaxf(appearance->largest_scale, appearance->scales[i]);
    return true;
}

static dip_range range_or(dip_range range, float otherwise)
{
    return range.from == 0 && range.to == 0 ? (dip_range){otherwise, otherwise} : range;
}

/* Makes room for `more` particles, and for all that the rate can add, so that no frame has to
 * allocate. Then it brings the emitter up to the present. That fixes where the new particles start,
 * so call this after everything else that can fail. */
static bool catch_up(dip_renderer *renderer, Emitter *emitter, const dip_emitter_desc *desc,
                     size_t more)
{
    size_t needed = dip_emitter_most_at(renderer->scene, emitter, renderer->scene->time) + more;
    if (desc->rate > 0)
        needed += (size_t)(desc->rate * longest_life(desc)) + 2;
    needed = needed < (size_t)desc->capacity ? needed : (size_t)desc->capacity;
    if (!ARRAY_RESERVE(renderer, emitter->particles, needed))
        return false;
    dip_emitter_wake(renderer, emitter, renderer->scene->time);
    return true;
}

/* Progress towards the next particle is kept, so the rate may change in every frame. */
static void take_desc(Emitter *emitter, const dip_emitter_desc *desc)
{
    if (desc->rate != emitter->desc.rate) {
        emitter->at_epoch += (emitter->time - emitter->epoch) * emitter->desc.rate;
        emitter->epoch = emitter->time;
    }
    emitter->desc = *desc;
}

static bool set_desc(dip_renderer *renderer, const char *caller, Emitter *emitter,
                     const dip_emitter_desc *given)
{
    Appearance appearance;
    if (!check_desc(renderer, caller, given) ||
        !read_appearance(renderer, caller, given, &appearance))
        return false;
    dip_emitter_desc desc = *given;
    desc.capacity = desc.capacity > 0 ? desc.capacity : DIP_MAX_PARTICLES;
    desc.life_seconds = range_or(desc.life_seconds, 1);
    desc.size = range_or(desc.size, (float)rect_size(appearance.frame).width);
    if (!check_rate(renderer, caller, desc.rate, longest_life(&desc)) ||
        !catch_up(renderer, emitter, &desc, 0))
        return false;

    bool starts_again = desc.attached != emitter->desc.attached;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): equal bits are what matters. */
    bool looks_different = memcmp(&appearance, &emitter->appearance, sizeof appearance) != 0;
    if (emitter->particles.count > 0 && (starts_again || looks_different))
        member_will_change(renderer, &emitter->node->member);
    if (starts_again)
        emitter->particles.count = 0;
    appearance.texture->users++;
    if (appearance.atlas)
        appearance.atlas->users++;
    release_appearance(renderer, &emitter->appearance);
    emitter->appearance = appearance;
    member_set_texture(&emitter->node->member, appearance.texture->state.slot);
    take_desc(emitter, &desc);
    if (starts_again || looks_different)
        dip_emitter_measure(emitter);
    return true;
}

dip_node dip_emitter_create(dip_renderer *renderer, const dip_node_desc *node,
                            const dip_emitter_desc *desc)
{
    Node *added = dip_node_add(renderer, __func__, dip_emitter_kind(), node);
    if (!added)
        return (dip_node){0};
    Emitter *emitter = added->content;
    dip_emitter_list(renderer, emitter);
    if (!set_desc(renderer, __func__, emitter, desc)) {
        dip_node_remove(renderer, &added->member);
        return (dip_node){0};
    }
    emitter->epoch -= desc->warm_seconds;
    return added->id;
}

static Emitter *edit_emitter(dip_renderer *renderer, const char *caller, dip_node id)
{
    const Node *node = dip_node_edit(renderer, caller, id, dip_emitter_kind());
    return node ? node->content : NULL;
}

dip_result dip_emitter_set(dip_renderer *renderer, dip_node emitter, const dip_emitter_desc *desc)
{
    Emitter *found = edit_emitter(renderer, __func__, emitter);
    return found && set_desc(renderer, __func__, found, desc) ? DIP_OK : dip_failure(renderer);
}

dip_result dip_emitter_set_rate(dip_renderer *renderer, dip_node emitter, float rate)
{
    Emitter *found = edit_emitter(renderer, __func__, emitter);
    if (!found || !check_rate(renderer, __func__, rate, longest_life(&found->desc)))
        return dip_failure(renderer);
    dip_emitter_desc desc = found->desc;
    desc.rate = rate;
    if (!catch_up(renderer, found, &desc, 0))
        return dip_failure(renderer);
    take_desc(found, &desc);
    return DIP_OK;
}

static bool check_burst(dip_renderer *renderer, const char *caller, const Emitter *emitter,
                        size_t count)
{
    double now = renderer->scene->time;
    size_t capacity = (size_t)emitter->desc.capacity;
    return dip_emitter_most_at(renderer->scene, emitter, now) + count <= capacity ||
           dip_check_count(renderer, caller, "particles",
                           dip_emitter_count_at(renderer->scene, emitter, now) + count, capacity);
}

dip_result dip_emitter_burst(dip_renderer *renderer, dip_node emitter, int32_t count)
{
    Emitter *found = edit_emitter(renderer, __func__, emitter);
    if (!found || !dip_check_range(renderer, __func__, "count", count, 0, INT32_MAX))
        return dip_failure(renderer);
    if ((count > 0 && !check_burst(renderer, __func__, found, (size_t)count)) ||
        !catch_up(renderer, found, &found->desc, (size_t)count))
        return dip_failure(renderer);
    if (count == 0)
        return DIP_OK;
    member_will_change(renderer, &found->node->member);
    dip_emitter_give_off(found, count);
    dip_emitter_measure(found);
    return DIP_OK;
}

dip_result dip_emitter_get(dip_renderer *renderer, dip_node emitter, dip_emitter_info *info)
{
    const Node *node = dip_node_find(renderer, __func__, emitter, dip_emitter_kind());
    if (!node || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    const Emitter *found = node->content;
    size_t count = found->is_asleep
                       ? dip_emitter_count_at(renderer->scene, found, renderer->nodes->emitter_time)
                       : found->particles.count;
    *info = (dip_emitter_info){.count = (int32_t)count, .dropped = found->dropped};
    return DIP_OK;
}
