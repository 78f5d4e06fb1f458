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
    const void *found = find(renderer, tween->target, tween->target_id);
    bool pans = tween->target == TARGET_VIEW && tween->desc.kind == DIP_TWEEN_POSITION &&
                tween->state == TWEEN_PLAYING;
    return found && !(pans && ((const View *)found)->following.is_active);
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

static void *find_old_picture(const dip_renderer *renderer, const Tween *tween)
{
    uint64_t id =
        tween->target == TARGET_LAYER ? tween->desc.old_layer.id : tween->desc.old_view.id;
    return tween->desc.kind == DIP_TWEEN_CROSSFADE ? find(renderer, tween->target, id) : NULL;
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
    return tween->target >= TARGET_LAYER &&
           (tween->desc.kind >= DIP_TWEEN_SLIDE || tween->desc.kind == DIP_TWEEN_OPACITY);
}

void dip_tween_take_over(dip_renderer *renderer, Tween *tween)
{
    void *found = find(renderer, tween->target, tween->target_id);
    void *old = find_old_picture(renderer, tween);
    if (old)
        tween->old_opacity = transition_of(tween->target, old)->opacity;
    if (is_transition(tween))
        tween->before = take_transition(transition_of(tween->target, found), tween);
    else if (tween->target == TARGET_VIEW)
        tween->before = take_camera(renderer->scene, found, tween->desc.kind);
    else if (tween->target == TARGET_LAYER)
        tween->before.point = ((const Layer *)found)->offset;
    else
        tween->before = member_value(found, tween->desc.kind);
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
}

static void set_camera(View *view, dip_tween_kind kind, dip_tween_value value)
{
    if (kind == DIP_TWEEN_POSITION) {
        view->camera.position = point_within(value.point, DIP_MAX_COORDINATE);
    } else if (kind == DIP_TWEEN_ZOOM) {
        view->camera.zoom = clamp_real(value.number, 1 / DIP_MAX_FACTOR, DIP_MAX_FACTOR);
    } else {
        view->camera.rotation_degrees = value.number;
        view->direction = dip_direction(value.number);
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
    void *old = find_old_picture(renderer, tween);
    if (old)
        crossfade(tween->target, found, old, clamp_real(value.number, 0, 1));
    else if (is_transition(tween))
        set_transition(transition_of(tween->target, found), tween->desc.kind, value);
    else if (tween->target == TARGET_VIEW)
        set_camera(found, tween->desc.kind, value);
    else if (tween->target == TARGET_LAYER)
        ((Layer *)found)->offset = point_within(value.point, DIP_MAX_COORDINATE);
    else
        set_member(renderer, tween, value);
}

void dip_tween_undo(dip_renderer *renderer, const Tween *tween)
{
    void *old = find_old_picture(renderer, tween);
    if (!old) {
        dip_tween_set(renderer, tween, tween->before);
        return;
    }
    transition_of(tween->target, old)->opacity = tween->old_opacity;
    transition_of(tween->target, find(renderer, tween->target, tween->target_id))->opacity =
        tween->before.number;
}
