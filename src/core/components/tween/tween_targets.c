/* Reads and sets the one value of a target that a tween changes. An easing may overshoot, so each
 * value is held within what its target takes. */
#include "core/components/node/node.h"
#include "core/components/sprite/sprite.h"
#include "core/components/tween/tween.h"
#include "core/vector/path.h"

const Pool *dip_tween_pool(const dip_renderer *renderer, TweenTarget target)
{
    const Pool *const pools[TWEEN_TARGETS] = {&renderer->sprites->pool, &renderer->nodes->pool,
                                              &renderer->scene->layers, &renderer->scene->views};
    return pools[target];
}

/* Returns NULL if it has been destroyed. */
static void *find(const dip_renderer *renderer, TweenTarget target, uint64_t id)
{
    const Pool *pool = dip_tween_pool(renderer, target);
    return pool_has(pool, id) ? pool_at(pool, id_slot(id)) : NULL;
}

bool dip_tween_has_target(const dip_renderer *renderer, const Tween *tween)
{
    return find(renderer, tween->target, tween->target_id) != NULL;
}

const Member *dip_tween_member(const dip_renderer *renderer, const Tween *tween)
{
    return tween->target <= TARGET_NODE ? find(renderer, tween->target, tween->target_id) : NULL;
}

/* `picture` is a layer or a view. */
static Transition *transition_of(TweenTarget target, void *picture)
{
    return target == TARGET_LAYER ? &((Layer *)picture)->transition
                                  : &((View *)picture)->transition;
}

static dip_tween_value member_value(const Member *member, dip_tween_kind kind)
{
    dip_point scale = {member->scale.x, member->scale.y};
    return (dip_tween_value){kind == DIP_TWEEN_ROTATION ? member->rotation_degrees
                                                        : member->opacity,
                             kind == DIP_TWEEN_SCALE ? scale : member->position, member->tint};
}

/* A pan starts from where the camera is shown. */
static dip_tween_value take_camera(const Scene *scene, View *view, dip_tween_kind kind)
{
    dip_camera camera = dip_view_resolve(scene, view, view_surface(scene, view)).camera;
    if (kind == DIP_TWEEN_POSITION) {
        view->following = (Following){0};
        view->was_panned = true;
    }
    return (dip_tween_value){.number =
                                 kind == DIP_TWEEN_ZOOM ? camera.zoom : camera.rotation_degrees,
                             .point = camera.position};
}

static dip_tween_value take_transition(Transition *transition, const Tween *tween)
{
    dip_point direction = {tween->desc.direction.x, tween->desc.direction.y};
    switch (tween_channel(tween)) {
    case DIP_TWEEN_SLIDE:
        transition->shake = (dip_point){0, 0};
        return (dip_tween_value){.point = tween->desc.kind == DIP_TWEEN_SLIDE ? transition->slide
                                                                              : transition->shake};
    case DIP_TWEEN_WIPE:
        transition->is_iris = tween->desc.kind == DIP_TWEEN_IRIS;
        transition->iris_center = tween->center;
        transition->direction = point_length(direction) > 0
                                    ? point_scale(direction, 1 / point_length(direction))
                                    : (dip_point){1, 0};
        return (dip_tween_value){.number = transition->reveal};
    case DIP_TWEEN_MAGNIFY:
        transition->magnified_center = tween->center;
        return (dip_tween_value){.number = transition->magnification};
    default:
        return (dip_tween_value){.number = transition->opacity};
    }
}

static bool is_transition(const Tween *tween)
{
    return tween->desc.kind >= DIP_TWEEN_SLIDE;
}

void dip_tween_take_over(dip_renderer *renderer, Tween *tween)
{
    void *found = find(renderer, tween->target, tween->target_id);
    void *old = find(renderer, tween->target, tween->old_id);
    if (old)
        tween->old_opacity = transition_of(tween->target, old)->opacity;
    Untweened before = {0};
    if (is_transition(tween)) {
        before.transition = *transition_of(tween->target, found);
        before.value = take_transition(transition_of(tween->target, found), tween);
    } else if (tween->target == TARGET_VIEW) {
        before.value = take_camera(renderer->scene, found, tween->desc.kind);
    } else if (tween->target == TARGET_LAYER) {
        const Layer *layer = found;
        before.value = (dip_tween_value){.number = layer->opacity, .point = layer->offset};
    } else {
        before.value = member_value(found, tween->desc.kind);
    }
    /* One that has held its `from` during a delay has noted what a cancel goes back to. */
    if (!tween->has_set)
        tween->before = before;
    tween->has_set = true;
}

static dip_point point_within(dip_point point, double limit)
{
    return (dip_point){clamp_real(point.x, -limit, limit), clamp_real(point.y, -limit, limit)};
}

static void set_member(dip_renderer *renderer, const Tween *tween, dip_tween_value value)
{
    dip_sprite sprite = tween->desc.sprite;
    dip_node node = tween->desc.node;
    dip_point position = point_within(value.point, DIP_MAX_COORDINATE);
    dip_point factors = point_within(value.point, DIP_MAX_FACTOR);
    dip_vec2 scale = {(float)factors.x, (float)factors.y};
    float number = (float)clamp_real(value.number, -FLT_MAX, FLT_MAX);
    const Member *member = dip_tween_member(renderer, tween);
    const SpatialIndex *index = member_index(renderer->scene, member);
    bool had_changed = member_has_changed(index, member);
    bool was_edited = renderer->edited;
    switch (tween->desc.kind) {
    case DIP_TWEEN_POSITION:
        (void)(node.id ? dip_node_set_position(renderer, node, position)
                       : dip_sprite_set_position(renderer, sprite, position));
        break;
    case DIP_TWEEN_SCALE:
        (void)(node.id ? dip_node_set_scale(renderer, node, scale)
                       : dip_sprite_set_scale(renderer, sprite, scale));
        break;
    case DIP_TWEEN_ROTATION:
        (void)(node.id ? dip_node_set_rotation(renderer, node, number)
                       : dip_sprite_set_rotation(renderer, sprite, number));
        break;
    case DIP_TWEEN_OPACITY:
        (void)(node.id ? dip_node_set_opacity(renderer, node, number)
                       : dip_sprite_set_opacity(renderer, sprite, number));
        break;
    default:
        (void)(node.id ? dip_node_set_tint(renderer, node, value.color)
                       : dip_sprite_set_tint(renderer, sprite, value.color));
    }
    renderer->edited = was_edited;
    renderer->scene->animated_count += !had_changed && member_has_changed(index, member);
}

static void set_layer(Layer *layer, dip_tween_kind kind, dip_tween_value value)
{
    if (kind == DIP_TWEEN_POSITION)
        layer->offset = point_within(value.point, DIP_MAX_COORDINATE);
    else
        layer->opacity = (float)clamp_real(value.number, 0, 1);
}

static void set_camera(View *view, dip_tween_kind kind, dip_tween_value value)
{
    if (kind == DIP_TWEEN_POSITION) {
        view->camera.position = point_within(value.point, DIP_MAX_COORDINATE);
    } else if (kind == DIP_TWEEN_ZOOM) {
        view->camera.zoom = clamp_real(value.number, 1 / DIP_MAX_FACTOR, DIP_MAX_FACTOR);
    } else {
        view->camera.rotation_degrees = clamp_real(value.number, -DBL_MAX, DBL_MAX);
        view->direction = dip_direction(view->camera.rotation_degrees);
    }
}

static void set_transition(Transition *transition, dip_tween_kind kind, dip_tween_value value)
{
    if (kind == DIP_TWEEN_SLIDE)
        transition->slide = value.point;
    else if (kind == DIP_TWEEN_SHAKE)
        transition->shake = value.point;
    else if (kind == DIP_TWEEN_MAGNIFY)
        transition->magnification =
            clamp_real(value.number, 1 / DIP_MAX_FACTOR, DIP_MAX_MAGNIFICATION);
    else if (kind == DIP_TWEEN_WIPE || kind == DIP_TWEEN_IRIS)
        transition->reveal = clamp_real(value.number, 0, 1);
    else
        transition->opacity = clamp_real(value.number, 0, 1);
}

/* Only the picture in front fades, so nothing shows through the two. A rank starts both a layer and
 * a view. */
static void crossfade(TweenTarget target, void *picture, void *old, double share)
{
    bool is_in_front = ranks_below(old, picture);
    transition_of(target, picture)->opacity = is_in_front ? share : share > 0;
    transition_of(target, old)->opacity = is_in_front ? share < 1 : 1 - share;
}

void dip_tween_set(dip_renderer *renderer, const Tween *tween, dip_tween_value value)
{
    void *found = find(renderer, tween->target, tween->target_id);
    void *old = find(renderer, tween->target, tween->old_id);
    if (old)
        crossfade(tween->target, found, old, clamp_real(value.number, 0, 1));
    else if (is_transition(tween))
        set_transition(transition_of(tween->target, found), tween->desc.kind, value);
    else if (tween->target == TARGET_VIEW)
        set_camera(found, tween->desc.kind, value);
    else if (tween->target == TARGET_LAYER)
        set_layer(found, tween->desc.kind, value);
    else
        set_member(renderer, tween, value);
}

/* The picture may have been destroyed. */
static void set_opacity(const dip_renderer *renderer, TweenTarget target, uint64_t id,
                        double opacity)
{
    void *picture = find(renderer, target, id);
    if (picture)
        transition_of(target, picture)->opacity = opacity;
}

void dip_tween_hold(dip_renderer *renderer, const Tween *tween)
{
    if (tween->old_id)
        set_opacity(renderer, tween->target, tween->target_id, 0);
    else
        dip_tween_set(renderer, tween, tween->from);
}

void dip_tween_hand_over(const dip_renderer *renderer, const Tween *tween, const Tween *next)
{
    if (!tween_changes(next, tween->old_id))
        set_opacity(renderer, tween->target, tween->old_id, 0);
    if (!tween_changes(next, tween->target_id))
        set_opacity(renderer, tween->target, tween->target_id, 1);
}

static void restore_shape(Transition *transition, const Tween *tween)
{
    const Transition *before = &tween->before.transition;
    if (tween_channel(tween) == DIP_TWEEN_WIPE) {
        transition->is_iris = before->is_iris;
        transition->iris_center = before->iris_center;
        transition->direction = before->direction;
    } else if (tween->desc.kind == DIP_TWEEN_MAGNIFY) {
        transition->magnified_center = before->magnified_center;
    }
}

void dip_tween_undo(dip_renderer *renderer, const Tween *tween)
{
    if (tween->old_id) {
        set_opacity(renderer, tween->target, tween->target_id, tween->before.value.number);
        if (tween->state == TWEEN_PLAYING)
            set_opacity(renderer, tween->target, tween->old_id, tween->old_opacity);
        return;
    }
    dip_tween_set(renderer, tween, tween->before.value);
    if (is_transition(tween))
        restore_shape(transition_of(tween->target, find(renderer, tween->target, tween->target_id)),
                      tween);
}
