/* Sprites that show an atlas's frames, and play its animations.
 *
 * An endless animation that no view shows falls asleep, and then costs a frame nothing. Its sprite
 * keeps an old frame, and waits in the spatial index with bounds that hold all of its frames. It is
 * woken by a view or a pick that touches those, and by any edit. */
#include "core/components/sprite/sprite.h"
#include "core/frame/visibility.h"

enum {
    STEPS_BETWEEN_TESTS = 16
};

/* Swaps an animation with the one at an index, and returns it in its new place. */
static SpriteAnimation *move_to(Sprites *sprites, SpriteAnimation *playing, size_t index)
{
    SpriteAnimation *place = &sprites->animations.items[index];
    if (place != playing) {
        SpriteAnimation other = *place;
        *place = *playing;
        *playing = other;
        playing->sprite->animation = place->sprite->animation;
        place->sprite->animation = (uint32_t)index;
    }
    return place;
}

/* These two return the animation in its new place. */
static SpriteAnimation *start_running(Sprites *sprites, SpriteAnimation *playing)
{
    if (playing->sprite->animation < sprites->running_count)
        return playing;
    return move_to(sprites, playing, sprites->running_count++);
}

static SpriteAnimation *stop_running(Sprites *sprites, SpriteAnimation *playing)
{
    if (playing->sprite->animation >= sprites->running_count)
        return playing;
    return move_to(sprites, playing, --sprites->running_count);
}

static void show_frame(dip_renderer *renderer, SpriteAnimation *playing, const AtlasFrame *frame)
{
    if (playing->frame == frame)
        return;
    dip_sprite_show(renderer, playing->sprite, frame);
    playing->frame = frame;
}

SpriteAnimation *dip_sprite_show_atlas_frame(dip_renderer *renderer, Sprite *sprite, Atlas *atlas,
                                             const AtlasFrame *frame)
{
    Sprites *sprites = renderer->sprites;
    if (!(sprite->member.flags & SPRITE_SHOWS_ATLAS)) {
        sprite->member.flags |= SPRITE_SHOWS_ATLAS;
        sprite->animation = (uint32_t)sprites->animations.count++;
        sprites->animations.items[sprite->animation] = (SpriteAnimation){.sprite = sprite};
    }
    SpriteAnimation *playing = stop_running(sprites, &sprites->animations.items[sprite->animation]);
    Atlas *old = playing->atlas;
    show_frame(renderer, playing, frame);
    *playing = (SpriteAnimation){
        .next_change = INFINITY, .sprite = sprite, .atlas = atlas, .frame = frame};
    atlas->users++;
    if (old)
        dip_atlas_release(renderer, old);
    return playing;
}

void dip_sprite_leave_atlas(dip_renderer *renderer, Sprite *sprite)
{
    Sprites *sprites = renderer->sprites;
    SpriteAnimation *playing = sprite_animation(sprites, sprite);
    if (!playing)
        return;
    dip_atlas_release(renderer, playing->atlas);
    move_to(sprites, stop_running(sprites, playing), --sprites->animations.count);
    sprite->member.flags &= (uint8_t)~SPRITE_SHOWS_ATLAS;
}

static Moment moment_at(const Scene *scene, const SpriteAnimation *playing, double seconds)
{
    seconds = layer_time(member_layer(scene, &playing->sprite->member), seconds);
    return dip_timeline_at(playing->animation->timeline, &playing->playback,
                           max_real(seconds - playing->started, 0));
}

static void advance(dip_renderer *renderer, SpriteAnimation *playing, double seconds)
{
    Moment moment = moment_at(renderer->scene, playing, seconds);
    show_frame(renderer, playing, &playing->atlas->frames[moment.frame]);
    /* This is early by the microsecond that rounding can take off. Looking too soon does no
     * harm. */
    double wait = layer_wait(member_layer(renderer->scene, &playing->sprite->member),
                             moment.seconds_left - 1 / MICROSECONDS / playing->playback.speed);
    playing->next_change =
        isinf(moment.seconds_left) ? INFINITY : min_real(seconds + wait, DBL_MAX);
}

static void step(dip_renderer *renderer, SpriteAnimation *playing, double seconds)
{
    const Member *member = &playing->sprite->member;
    const SpatialIndex *index = member_index(renderer->scene, member);
    bool was_edited = member_has_changed(index, member);
    advance(renderer, playing, seconds);
    renderer->scene->animated_count += !was_edited && member_has_changed(index, member);
    /* A sprite that the program keeps editing would be woken at once. */
    if (!was_edited && playing->steps_until_test-- == 0) {
        playing->steps_until_test = STEPS_BETWEEN_TESTS;
        playing->may_fall_asleep = renderer->sprites->any_may_fall_asleep = true;
    }
}

double dip_sprites_animate(double seconds, void *user)
{
    dip_renderer *renderer = user;
    Sprites *sprites = renderer->sprites;
    sprites->time = seconds;
    bool is_retimed = sprites->retimings != renderer->scene->retimings;
    sprites->retimings = renderer->scene->retimings;
    if (seconds < sprites->next_change && !is_retimed)
        return sprites->next_change;
    sprites->next_change = INFINITY;
    renderer->visits.animations += sprites->running_count;
    for (size_t i = 0; i < sprites->running_count;) {
        SpriteAnimation *playing = &sprites->animations.items[i];
        if (seconds >= playing->next_change || (is_retimed && isfinite(playing->next_change)))
            step(renderer, playing, seconds);
        sprites->next_change = min_real(sprites->next_change, playing->next_change);
        if (isinf(playing->next_change))
            stop_running(sprites, playing);
        else
            i++;
    }
    return sprites->next_change;
}

static void measure_animation(SpriteAnimation *playing)
{
    const Timeline *timeline = &playing->animation->timeline;
    playing->is_measured = true;
    playing->ends = isinf(dip_timeline_at(*timeline, &playing->playback, INFINITY).seconds_left);
    playing->frames_box = NO_BOX;
    for (int32_t i = 0; i < timeline->step_count; i++) {
        const AtlasFrame *frame = &playing->atlas->frames[timeline->steps[i].frame];
        dip_size size = rect_size(frame->rect);
        playing->frames_box =
            box_union(playing->frames_box, box_about_pivot(size.width, size.height, frame->pivot));
    }
}

/* Returns what the sprite can cover with any frame of its animation, in texels about the pivot. */
static Box animation_box(const SpriteAnimation *playing)
{
    const Sprite *sprite = playing->sprite;
    Box box = playing->frames_box;
    if (sprite->member.flags & SPRITE_HAS_OWN_PIVOT) {
        dip_point size = {box.right - box.left, box.bottom - box.top};
        dip_vec2 pivot = sprite->pivot;
        box = box_union((Box){0}, (Box){-pivot.x * size.x, -pivot.y * size.y,
                                        (1 - pivot.x) * size.x, (1 - pivot.y) * size.y});
    }
    return box_grow(box, sprite->member.padding);
}

/* Returns the same about the sprite's position. */
static Box animation_extent(const SpriteAnimation *playing)
{
    return matrix_apply_box(member_matrix(&playing->sprite->member), animation_box(playing));
}

Box dip_sprite_frames_box(const Sprites *sprites, const Sprite *sprite)
{
    SpriteAnimation *playing = sprite_animation(sprites, sprite);
    if (!playing || !playing->animation)
        return sprite_padded_box(sprite);
    if (!playing->is_measured)
        measure_animation(playing);
    return animation_box(playing);
}

/* An animation that ends matters even out of sight, since the program may be waiting for its end.
 */
static bool matters(const dip_renderer *renderer, const Plan *plan, SpriteAnimation *playing)
{
    if (!playing->is_measured)
        measure_animation(playing);
    const Member *member = &playing->sprite->member;
    return playing->ends ||
           dip_plan_may_show(renderer, plan, member,
                             box_translate(box_pad(animation_extent(playing)), member->position.x,
                                           member->position.y));
}

/* Without memory for the index, the animation goes on running. */
static void fall_asleep(dip_renderer *renderer, SpriteAnimation *playing)
{
    Member *member = &playing->sprite->member;
    SpatialIndex *index = member_index(renderer->scene, member);
    bool is_shown = member_is_shown(member);
    if (is_shown && !dip_tree_reserve(renderer, &index->asleep))
        return;
    if (member_has_changed(index, member) && renderer->scene->animated_count > 0)
        renderer->scene->animated_count--;
    if (is_shown)
        dip_index_remove(index, member);
    member->flags |= MEMBER_IS_ASLEEP;
    member_touch_parent(renderer->scene, member);
    if (member_has_parent(member))
        member_note_held(renderer->scene, member, 1 << MEMBERS_SPRITES);
    member_set_extent(member, animation_extent(playing));
    if (is_shown)
        dip_index_make_static(index, member);
    stop_running(renderer->sprites, playing);
    renderer->sprites->asleep_count++;
}

static void sleep_unless_shown(dip_renderer *renderer, const Plan *plan)
{
    Sprites *sprites = renderer->sprites;
    for (size_t i = sprites->running_count; i-- > 0;) {
        SpriteAnimation *playing = &sprites->animations.items[i];
        bool is_tested = playing->may_fall_asleep;
        playing->may_fall_asleep = false;
        if (is_tested && !matters(renderer, plan, playing))
            fall_asleep(renderer, playing);
    }
    sprites->any_may_fall_asleep = false;
}

/* No picture shows the old frame, so the sprite is changed off the index, where that is no damage.
 * A block in the cache may hold the old frame, so the sprite's page is marked all the same. */
void dip_sprite_wake(dip_renderer *renderer, Sprite *sprite)
{
    Sprites *sprites = renderer->sprites;
    Member *member = &sprite->member;
    SpatialIndex *index = member_index(renderer->scene, member);
    SpriteAnimation *playing = start_running(sprites, sprite_animation(sprites, sprite));
    bool is_shown = member_is_shown(member);
    if (is_shown)
        dip_index_remove(index, member);
    member->flags &= (uint8_t)~MEMBER_IS_ASLEEP;
    sprites->asleep_count--;
    member_touch_parent(renderer->scene, member);
    const AtlasFrame *old = playing->frame;
    advance(renderer, playing, sprites->time);
    if (playing->frame != old)
        member_mark_page(renderer, member);
    member_measure(member);
    if (is_shown)
        dip_index_make_dynamic(index, member);
    sprites->next_change = min_real(sprites->next_change, playing->next_change);
}

/* A visitor must not change the index, so the sprites that it finds are woken afterwards. */
static void list_to_wake(void *context, const Member *member, const Area *area)
{
    (void)area;
    start_running(context, sprite_animation(context, (const Sprite *)member));
}

static void wake_listed(dip_renderer *renderer, size_t first)
{
    for (size_t i = first; i < renderer->sprites->running_count; i++)
        dip_sprite_wake(renderer, renderer->sprites->animations.items[i].sprite);
}

void dip_sprites_wake_in(dip_renderer *renderer, const LayerView *layer_view)
{
    size_t first = renderer->sprites->running_count;
    dip_layer_visit(renderer->scene, layer_view, MEMBERS_SPRITES, list_to_wake, renderer->sprites);
    wake_listed(renderer, first);
}

const AtlasFrame *dip_sprite_current_frame(const dip_renderer *renderer,
                                           const SpriteAnimation *playing)
{
    return playing->sprite->member.flags & MEMBER_IS_ASLEEP
               ? &playing->atlas
                      ->frames[moment_at(renderer->scene, playing, renderer->sprites->time).frame]
               : playing->frame;
}

double dip_sprites_animate_shown(const Plan *plan, bool may_sleep, void *user)
{
    dip_renderer *renderer = user;
    Sprites *sprites = renderer->sprites;
    if (sprites->any_may_fall_asleep)
        sleep_unless_shown(renderer, plan);
    if (sprites->asleep_count > 0) {
        size_t first = sprites->running_count;
        dip_plan_visit_shown(renderer, plan, MEMBERS_SPRITES, list_to_wake, sprites);
        wake_listed(renderer, first);
    }
    double next_change = INFINITY;
    for (size_t i = 0;
         may_sleep && i < sprites->running_count && next_change > sprites->next_change; i++) {
        SpriteAnimation *playing = &sprites->animations.items[i];
        if (playing->next_change < next_change && matters(renderer, plan, playing))
            next_change = playing->next_change;
    }
    return next_change < DBL_MAX ? next_change : INFINITY;
}

dip_result dip_sprite_set_atlas_frame(dip_renderer *renderer, dip_sprite sprite,
                                      dip_atlas_frame frame)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    const AtlasFrame *wanted = found ? dip_atlas_frame_find(renderer, __func__, frame) : NULL;
    if (!wanted || !reserve_animation(renderer))
        return dip_failure(renderer);
    dip_sprite_show_atlas_frame(renderer, found, atlas_of(renderer, frame.atlas), wanted);
    return DIP_OK;
}

static bool carries_on(const SpriteAnimation *playing, const Animation *animation,
                       const dip_playback *playback)
{
    return playing && !playback->restart && playing->animation == animation &&
           playing->playback.mode == playback->mode &&
           playing->playback.reversed == playback->reversed;
}

/* What has been played so far becomes the start, so that the frame stays where it is. */
static void change_speed(SpriteAnimation *playing, double speed, double now)
{
    playing->playback.start_seconds += (now - playing->started) * playing->playback.speed;
    playing->playback.speed = speed;
    playing->started = now;
}

dip_result dip_sprite_play(dip_renderer *renderer, dip_sprite sprite, dip_animation animation,
                           const dip_playback *playback)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    const Animation *wanted = found ? dip_animation_find(renderer, __func__, animation) : NULL;
    dip_playback read;
    if (!wanted || !dip_playback_read(renderer, __func__, playback, &read) ||
        !reserve_animation(renderer))
        return dip_failure(renderer);
    Sprites *sprites = renderer->sprites;
    double now = layer_time(member_layer(renderer->scene, &found->member), renderer->scene->time);
    SpriteAnimation *playing = sprite_animation(sprites, found);
    if (!carries_on(playing, wanted, &read)) {
        Atlas *atlas = atlas_of(renderer, animation.atlas);
        const AtlasFrame *first = &atlas->frames[dip_timeline_at(wanted->timeline, &read, 0).frame];
        playing = dip_sprite_show_atlas_frame(renderer, found, atlas, first);
        playing->animation = wanted;
        playing->playback = read;
        playing->started = now;
    } else if (read.speed != playing->playback.speed) {
        change_speed(playing, read.speed, now);
    } else {
        return DIP_OK;
    }
    playing = start_running(sprites, playing);
    advance(renderer, playing, renderer->scene->time);
    sprites->next_change = min_real(sprites->next_change, playing->next_change);
    return DIP_OK;
}

dip_result dip_sprite_stop(dip_renderer *renderer, dip_sprite sprite)
{
    const Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found)
        return dip_failure(renderer);
    SpriteAnimation *playing = sprite_animation(renderer->sprites, found);
    if (playing) {
        playing->animation = NULL;
        playing->next_change = INFINITY;
        stop_running(renderer->sprites, playing);
    }
    return DIP_OK;
}
