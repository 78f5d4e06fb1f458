/* A world's tweens, transitions and time scales, its following cameras and its layers that repeat.
 *
 * Tweens are short, and most transitions end at rest. That leaves many frames in which they hide no
 * other mistake. */
#include "core/base/memory.h"
#include "property/values.h"

/* An exact world has no kind that blends. Those come last in each list. */
static dip_tween_kind choose_target(World *world, dip_tween_desc *desc)
{
    static const dip_tween_kind of_members[] = {
        DIP_TWEEN_POSITION, DIP_TWEEN_SCALE, DIP_TWEEN_ROTATION, DIP_TWEEN_OPACITY, DIP_TWEEN_TINT};
    static const dip_tween_kind of_pictures[] = {
        DIP_TWEEN_ZOOM,     DIP_TWEEN_ROTATION, /* Only a view has these two. */
        DIP_TWEEN_POSITION, DIP_TWEEN_SLIDE,    DIP_TWEEN_SHAKE, DIP_TWEEN_MAGNIFY,
        DIP_TWEEN_WIPE,     DIP_TWEEN_IRIS,     DIP_TWEEN_FADE,  DIP_TWEEN_CROSSFADE};
    bool is_exact = world->style.exact;
    int32_t target = any_int(world, 0, 9);
    if (target < 3)
        desc->sprite = *PICK(world, sprites, world->style.sprites);
    else if (target < 6)
        desc->node = a_node(world);
    else if (target < 8)
        desc->layer = a_layer(world);
    else
        desc->view = a_view(world);
    if (target < 6)
        return of_members[any_choice(world, COUNT_OF(of_members) - (is_exact ? 3 : 1))];
    return of_pictures[any_int(world, desc->view.id ? 0 : 2,
                               COUNT_OF(of_pictures) - (is_exact ? 4 : 1))];
}

static dip_tween_value any_value(World *world, const dip_tween_desc *desc, bool is_at_rest)
{
    double share = is_at_rest ? 1 : any_int(world, 0, 16) / 16.0;
    dip_point offset = is_at_rest ? (dip_point){0, 0} : any_offset(world);
    dip_vec2 scale = any_scale(world);
    switch (desc->kind) {
    case DIP_TWEEN_POSITION:
        return (dip_tween_value){.point = desc->layer.id  ? offset
                                          : desc->view.id ? any_camera(world).position
                                                          : any_position(world)};
    case DIP_TWEEN_SCALE:
        return (dip_tween_value){.point = {scale.x, scale.y}};
    case DIP_TWEEN_ROTATION:
        return (dip_tween_value){.number = 360 * (1 - share)};
    case DIP_TWEEN_TINT:
        return (dip_tween_value){.color = any_tint(world)};
    case DIP_TWEEN_SLIDE:
        return (dip_tween_value){.point = {offset.x / 32, offset.y / 32}};
    case DIP_TWEEN_SHAKE:
        return (dip_tween_value){.number = any_length(world, 20)};
    case DIP_TWEEN_ZOOM:
        return (dip_tween_value){.number = 2.5 - 1.5 * share};
    case DIP_TWEEN_MAGNIFY:
        return (dip_tween_value){.number = is_at_rest ? 1 : 3 * share};
    case DIP_TWEEN_CROSSFADE:
        return (dip_tween_value){0};
    default:
        return (dip_tween_value){.number = share};
    }
}

static void start(World *world, const dip_tween_desc *desc)
{
    PICK(world, tweens, WORLD_TWEENS)->id =
        must_exist(world->renderer, dip_tween_start(world->renderer, desc).id);
}

/* The old picture is faded in again afterwards. */
static void crossfade(World *world, dip_tween_desc *desc)
{
    dip_tween_desc back = {
        .kind = DIP_TWEEN_FADE, .to.number = 1, .delay_seconds = desc->seconds + 0.1};
    while (desc->layer.id && (!back.layer.id || back.layer.id == desc->layer.id))
        back.layer = desc->old_layer = a_layer(world);
    while (desc->view.id && (!back.view.id || back.view.id == desc->view.id))
        back.view = desc->old_view = a_view(world);
    start(world, desc);
    start(world, &back);
}

static void start_any(World *world)
{
    Random *random = &world->random;
    dip_tween_desc desc = {.easing = any_choice(world, DIP_EASE_IN_OUT_BOUNCE),
                           .seconds = any_int(world, 0, 6) / 80.0,
                           .delay_seconds = any_length(world, 1) / 16,
                           .repeats = one_in(random, 5) ? any_int(world, 1, 2) : 0,
                           .alternates = one_in(random, 2),
                           .seed = random_bits(random)};
    desc.kind = choose_target(world, &desc);
    dip_tween_value from = any_value(world, &desc, false);
    dip_vec2 center = any_pivot(world);
    desc.to = any_value(world, &desc, !one_in(random, 4));
    desc.from = one_in(random, 3) ? NULL : &from;
    desc.center = one_in(random, 2) ? NULL : &center;
    desc.direction.x = (float)any_int(world, -1, 1);
    if (!world->style.exact || desc.direction.x == 0)
        desc.direction.y = (float)any_int(world, -1, 1);
    if (desc.sprite.id && desc.seconds > 0 && one_in(random, 10))
        desc.repeats = DIP_FOREVER;
    if (desc.kind == DIP_TWEEN_CROSSFADE)
        crossfade(world, &desc);
    else
        start(world, &desc);
}

static void follow(World *world)
{
    dip_point point = any_position(world);
    dip_follow desc = {.offset = {-90, -60},
                       .lag_seconds = any_int(world, 0, 1) / 100.0,
                       .dead_zone = {any_length(world, 80), any_length(world, 80)},
                       .axes = any_choice(world, DIP_FOLLOW_Y),
                       .jumps = one_in(&world->random, 3)};
    int32_t target = any_int(world, 0, 2);
    if (target == 0)
        desc.point = &point;
    else if (target == 1)
        desc.node = a_node(world);
    else
        desc.sprite = *PICK(world, sprites, world->style.sprites);
    MUST(world, dip_view_follow, a_view(world), &desc);
}

static double any_period(World *world, int32_t side)
{
    if (one_in(&world->random, 2))
        return 0;
    return any_int(world, side * 2 / 3, side * 3 / 2) + (double)any_length(world, 1);
}

/* A wild camera can take in thousands of copies, which would only slow the test. */
void motion_repeat_layer(World *world, dip_layer layer)
{
    if (world->style.moves && !world->style.wild)
        MUST(world, dip_layer_set_repeat, layer,
             (dip_point){any_period(world, world->style.size.width),
                         any_period(world, world->style.size.height)});
}

void motion_build(World *world)
{
    for (int32_t i = 0; world->style.moves && i < WORLD_LAYERS; i++) {
        motion_repeat_layer(world, world->layers[i]);
        start_any(world);
    }
}

void motion_edit(World *world)
{
    static const double scales[] = {0, 0.3, 1, 1, 1, 1, 2, 7};
    double scale = scales[any_choice(world, COUNT_OF(scales) - 1)];
    int32_t kind = any_int(world, 0, 29);
    if (kind == 0)
        MUST(world, dip_set_time_scale, scale);
    else if (kind == 1)
        follow(world);
    else if (kind < 4)
        motion_repeat_layer(world, a_layer(world));
    else if (kind < 8)
        MUST(world, dip_layer_set_time_scale, a_layer(world), scale);
    else if (kind < 13)
        MUST(world, dip_tween_stop, *PICK(world, tweens, WORLD_TWEENS),
             any_choice(world, DIP_STOP_AT_END));
    else
        start_any(world);
}
