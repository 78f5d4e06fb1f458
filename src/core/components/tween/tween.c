/* The public functions of tweens, and the lists that they are kept in. */
#include "core/components/tween/tween.h"

#define DEFAULT_SHAKE_PIXELS 8

enum {
    OF_MEMBERS = 1 << TARGET_SPRITE | 1 << TARGET_NODE,
    OF_PICTURES = 1 << TARGET_LAYER | 1 << TARGET_VIEW
};

/* What each kind applies to, and the range of its number or of its point. */
static const struct {
    const char *name;
    uint32_t targets;
    double lowest, highest;
} kinds[] = {[DIP_TWEEN_POSITION] = {"POSITION", OF_MEMBERS | OF_PICTURES, -DIP_MAX_COORDINATE,
                                     DIP_MAX_COORDINATE},
             [DIP_TWEEN_SCALE] = {"SCALE", OF_MEMBERS, -DIP_MAX_FACTOR, DIP_MAX_FACTOR},
             [DIP_TWEEN_ROTATION] = {"ROTATION", OF_MEMBERS | 1 << TARGET_VIEW, -DIP_MAX_COORDINATE,
                                     DIP_MAX_COORDINATE},
             [DIP_TWEEN_OPACITY] = {"OPACITY", OF_MEMBERS | 1 << TARGET_LAYER, 0, 1},
             [DIP_TWEEN_TINT] = {"TINT", OF_MEMBERS, 0, 0},
             [DIP_TWEEN_ZOOM] = {"ZOOM", 1 << TARGET_VIEW, 1 / DIP_MAX_FACTOR, DIP_MAX_FACTOR},
             [DIP_TWEEN_SLIDE] = {"SLIDE", OF_PICTURES, -DIP_MAX_FACTOR, DIP_MAX_FACTOR},
             [DIP_TWEEN_SHAKE] = {"SHAKE", OF_PICTURES, 0, DIP_MAX_SIZE},
             [DIP_TWEEN_WIPE] = {"WIPE", OF_PICTURES, 0, 1},
             [DIP_TWEEN_IRIS] = {"IRIS", OF_PICTURES, 0, 1},
             [DIP_TWEEN_MAGNIFY] = {"MAGNIFY", OF_PICTURES, 0, DIP_MAX_MAGNIFICATION},
             [DIP_TWEEN_FADE] = {"FADE", OF_PICTURES, 0, 1},
             [DIP_TWEEN_CROSSFADE] = {"CROSSFADE", OF_PICTURES, 0, 0}};

bool dip_tweens_create(dip_renderer *renderer)
{
    renderer->tweens = dip_allocate(renderer, 1, sizeof *renderer->tweens);
    if (renderer->tweens)
        renderer->tweens->pool = (Pool){
            .noun = "tween", .item_size = sizeof(Tween), .limit = DIP_MAX_TWEENS, .page_shift = 5};
    return renderer->tweens != NULL;
}

void dip_tweens_destroy(dip_renderer *renderer)
{
    Tweens *tweens = renderer->tweens;
    if (!tweens)
        return;
    dip_pool_free(renderer, &tweens->pool);
    dip_free(renderer, tweens->all.items);
    for (int i = 0; i < TWEEN_TARGETS; i++)
        dip_free(renderer, tweens->chains[i].items);
    dip_free(renderer, tweens);
}

void dip_tween_retire(Tweens *tweens, Tween *tween, TweenState state)
{
    Tween **link = tween_chain(tweens, tween);
    while (*link != tween)
        link = &(*link)->next;
    *link = tween->next;
    dip_pool_retire(&tweens->pool, id_slot(tween->id.id));
    tween->state = state == TWEEN_COMPLETE && tween->desc.done ? TWEEN_COMPLETE : TWEEN_GONE;
    tweens->gone_count += tween->state == TWEEN_GONE;
}

void dip_tweens_sweep(Tweens *tweens)
{
    size_t kept = 0;
    for (size_t i = 0; i < tweens->all.count; i++) {
        Tween *tween = tweens->all.items[i];
        if (tween->state == TWEEN_GONE)
            dip_pool_recycle(&tweens->pool, id_slot(tween->id.id));
        else
            tweens->all.items[kept++] = tween;
    }
    tweens->all.count = kept;
    tweens->gone_count = 0;
}

static Tween *first_in_chain(const Tweens *tweens, TweenTarget target, uint64_t id)
{
    size_t index = tween_chain_index(target, id);
    return index < tweens->chains[target].count ? tweens->chains[target].items[index] : NULL;
}

void dip_tweens_end_pan(Tweens *tweens, dip_view view)
{
    for (Tween *one = first_in_chain(tweens, TARGET_VIEW, view.id); one; one = one->next) {
        if (one->target_id == view.id && one->desc.kind == DIP_TWEEN_POSITION &&
            one->state == TWEEN_PLAYING)
            dip_tween_retire(tweens, one, TWEEN_GONE);
    }
}

void dip_tweens_retime(const dip_renderer *renderer, const Member *member, double lead)
{
    TweenTarget target = member->kind == MEMBERS_SPRITES ? TARGET_SPRITE : TARGET_NODE;
    uint64_t id = dip_pool_id_of(dip_tween_pool(renderer, target), member);
    for (Tween *one = first_in_chain(renderer->tweens, target, id); one; one = one->next)
        one->begins += lead;
}

static bool read_target(dip_renderer *renderer, const char *caller, const dip_tween_desc *desc,
                        Tween *tween)
{
    const uint64_t ids[TWEEN_TARGETS] = {desc->sprite.id, desc->node.id, desc->layer.id,
                                         desc->view.id};
    int count = 0;
    for (TweenTarget target = TARGET_SPRITE; target < TWEEN_TARGETS; target++) {
        count += ids[target] != 0;
        tween->target = ids[target] ? target : tween->target;
    }
    const Pool *pool = dip_tween_pool(renderer, tween->target);
    tween->target_id = ids[tween->target];
    uint64_t old = tween->target == TARGET_LAYER ? desc->old_layer.id : desc->old_view.id;
    tween->old_id = desc->kind == DIP_TWEEN_CROSSFADE ? old : 0;
    if (count != 1)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: give exactly one of sprite, node, layer and view", caller);
    else if (!(kinds[desc->kind].targets >> tween->target & 1))
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: DIP_TWEEN_%s does not apply to a %s", caller,
                 kinds[desc->kind].name, pool->noun);
    else if (desc->kind == DIP_TWEEN_CROSSFADE && (!old || old == tween->target_id))
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: a crossfade needs another %s as its old_%s",
                 caller, pool->noun, pool->noun);
    else
        return pool_find(renderer, pool, caller, tween->target_id) &&
               (desc->kind != DIP_TWEEN_CROSSFADE || pool_find(renderer, pool, caller, old));
    return false;
}

/* A value in a field that the kind does not read is a mistake that would otherwise go to zero. */
static bool check_value(dip_renderer *renderer, const char *caller, const char *name,
                        dip_tween_kind kind, dip_tween_value value)
{
    bool is_point =
        kind == DIP_TWEEN_POSITION || kind == DIP_TWEEN_SCALE || kind == DIP_TWEEN_SLIDE;
    bool is_number = !is_point && kind != DIP_TWEEN_TINT && kind != DIP_TWEEN_CROSSFADE;
    const char *stray = !is_number && value.number != 0                             ? "number"
                        : !is_point && !point_equal(value.point, (dip_point){0, 0}) ? "point"
                        : kind != DIP_TWEEN_TINT && !color_equal(value.color, (dip_color){0})
                            ? "color"
                            : NULL;
    if (stray) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: %s.%s is set, but DIP_TWEEN_%s does not read it", caller, name, stray,
                 kinds[kind].name);
        return false;
    }
    if (is_point)
        return dip_check_pair(renderer, caller, name, value.point.x, value.point.y,
                              kinds[kind].highest);
    return dip_check_limit(renderer, caller, name, value.number, kinds[kind].lowest,
                           kinds[kind].highest);
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_tween_desc *desc)
{
    if (!CHECK_DESC(renderer, caller, "desc", desc) ||
        !dip_check_enum(renderer, caller, "kind", desc->kind, DIP_TWEEN_CROSSFADE) ||
        !dip_check_enum(renderer, caller, "easing", desc->easing, DIP_EASE_IN_OUT_BOUNCE) ||
        !check_value(renderer, caller, "to", desc->kind, desc->to) ||
        (desc->from && !check_value(renderer, caller, "from", desc->kind, *desc->from)) ||
        !dip_check_limit(renderer, caller, "seconds", desc->seconds, 0, DIP_MAX_FACTOR) ||
        !dip_check_limit(renderer, caller, "delay_seconds", desc->delay_seconds, 0,
                         DIP_MAX_FACTOR) ||
        !dip_check_range(renderer, caller, "repeats", desc->repeats, DIP_FOREVER, INT32_MAX) ||
        !dip_check_factors(renderer, caller, "direction", desc->direction) ||
        (desc->center && !dip_check_factors(renderer, caller, "center", *desc->center)))
        return false;
    if (desc->repeats != DIP_FOREVER || desc->seconds > 0)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: a tween that repeats for ever needs `seconds`",
             caller);
    return false;
}

static void take_desc(Tween *tween, const dip_tween_desc *desc)
{
    tween->desc = *desc;
    tween->center = desc->center ? *desc->center : (dip_vec2){0.5F, 0.5F};
    tween->has_from = desc->from != NULL;
    if (desc->from)
        tween->from = *desc->from;
    if (desc->kind == DIP_TWEEN_CROSSFADE) {
        tween->has_from = true;
        tween->desc.to.number = 1;
    } else if (desc->kind == DIP_TWEEN_SHAKE) {
        tween->has_from = false;
        tween->desc.to.number = desc->to.number > 0 ? desc->to.number : DEFAULT_SHAKE_PIXELS;
    }
}

dip_tween dip_tween_start(dip_renderer *renderer, const dip_tween_desc *desc)
{
    Tween read = {0};
    if (!dip_check_phase(renderer, __func__, PHASE_RECORDING) ||
        !check_desc(renderer, __func__, desc) || !read_target(renderer, __func__, desc, &read))
        return read.id;
    Tweens *tweens = renderer->tweens;
    if (!tweens->is_advancing && tweens->gone_count > tweens->all.count / 2)
        dip_tweens_sweep(tweens);
    Tween *tween = ARRAY_RESERVE(renderer, tweens->all, tweens->all.count + 1) &&
                           ARRAY_EXTEND(renderer, tweens->chains[read.target],
                                        tween_chain_index(read.target, read.target_id) + 1)
                       ? dip_pool_add(renderer, &tweens->pool, &read.id.id)
                       : NULL;
    if (!tween)
        return (dip_tween){0};
    *tween = read;
    take_desc(tween, desc);
    Tween **first = tween_chain(tweens, tween);
    tween->next = *first;
    *first = tweens->all.items[tweens->all.count++] = tween;
    dip_tween_wind(renderer, tween);
    renderer->owes_frame = true;
    return read.id;
}

bool dip_tween_is_running(const dip_renderer *renderer, dip_tween tween)
{
    return renderer && pool_has(&renderer->tweens->pool, tween.id) &&
           dip_tween_has_target(renderer, pool_at(&renderer->tweens->pool, id_slot(tween.id)));
}

/* A program that stops a tween may go on to free `user`, so no callback may be left to run. */
static void drop_callback(Tweens *tweens, dip_tween id)
{
    Tween *tween = id_slot(id.id) < tweens->pool.generations.count
                       ? pool_at(&tweens->pool, id_slot(id.id))
                       : NULL;
    if (tween && tween->state == TWEEN_COMPLETE && tween->id.id == id.id) {
        tween->state = TWEEN_GONE;
        tweens->gone_count++;
    }
}

dip_result dip_tween_stop(dip_renderer *renderer, dip_tween tween, dip_tween_stop_at at)
{
    if (!dip_check_phase(renderer, __func__, PHASE_RECORDING) ||
        !dip_check_enum(renderer, __func__, "at", at, DIP_STOP_AT_END))
        return dip_failure(renderer);
    drop_callback(renderer->tweens, tween);
    if (!dip_tween_is_running(renderer, tween))
        return DIP_OK;
    Tween *found = pool_at(&renderer->tweens->pool, id_slot(tween.id));
    if (at == DIP_STOP_AT_END)
        dip_tween_finish(renderer, found);
    else if (found->has_set && (at == DIP_STOP_AT_START || found->desc.kind == DIP_TWEEN_SHAKE))
        dip_tween_undo(renderer, found);
    dip_tween_retire(renderer->tweens, found, TWEEN_GONE);
    renderer->owes_frame = true;
    return DIP_OK;
}
