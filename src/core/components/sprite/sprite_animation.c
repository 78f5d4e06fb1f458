/* Sprites that show an atlas's frames, and play its animations. */
#include "core/components/sprite/sprite.h"
#include "core/frame/visibility.h"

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
    SpriteAnimation *playing = &sprites->animations.items[sprite->animation];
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
    *playing = sprites->animations.items[--sprites->animations.count];
    playing->sprite->animation = sprite->animation;
    sprite->member.flags &= (uint8_t)~SPRITE_SHOWS_ATLAS;
}

static void advance(dip_renderer *renderer, SpriteAnimation *playing, double seconds)
{
    Moment moment = dip_timeline_at(playing->animation->timeline, &playing->playback,
                                    seconds - playing->started);
    show_frame(renderer, playing, &playing->atlas->frames[moment.frame]);
    /* This is early by the microsecond that rounding can take off. Looking too soon does no
     * harm. */
    playing->next_change =
        seconds + moment.seconds_left - 1 / MICROSECONDS / playing->playback.speed;
}

double dip_sprites_animate(double seconds, void *user)
{
    dip_renderer *renderer = user;
    Sprites *sprites = renderer->sprites;
    if (seconds < sprites->next_change)
        return sprites->next_change;
    sprites->next_change = INFINITY;
    for (size_t i = 0; i < sprites->animations.count; i++) {
        SpriteAnimation *playing = &sprites->animations.items[i];
        if (seconds >= playing->next_change) {
            const SpatialIndex *index = member_index(renderer->scene, &playing->sprite->member);
            uint32_t changed_before = index->changed_count;
            advance(renderer, playing, seconds);
            renderer->scene->animated_count += index->changed_count - changed_before;
        }
        sprites->next_change = min_real(sprites->next_change, playing->next_change);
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

/* Returns the part of its layer that the sprite can cover with any frame of its animation. */
static Box animation_bounds(const SpriteAnimation *playing)
{
    const Sprite *sprite = playing->sprite;
    Box box = playing->frames_box;
    if (sprite->member.flags & SPRITE_HAS_OWN_PIVOT) {
        dip_point size = {box.right - box.left, box.bottom - box.top};
        dip_vec2 pivot = sprite->pivot;
        box = box_union((Box){0}, (Box){-pivot.x * size.x, -pivot.y * size.y,
                                        (1 - pivot.x) * size.x, (1 - pivot.y) * size.y});
    }
    return box_translate(box_pad(matrix_apply_box(member_matrix(&sprite->member), box)),
                         sprite->member.position.x, sprite->member.position.y);
}

/* An animation that ends counts even out of sight, since the program may be waiting for its end. */
double dip_sprites_animate_shown(const Plan *plan, bool may_sleep, void *user)
{
    const dip_renderer *renderer = user;
    const Sprites *sprites = renderer->sprites;
    double next_change = INFINITY;
    for (size_t i = 0;
         may_sleep && i < sprites->animations.count && next_change > sprites->next_change; i++) {
        SpriteAnimation *playing = &sprites->animations.items[i];
        if (playing->next_change >= next_change)
            continue;
        if (!playing->is_measured)
            measure_animation(playing);
        if (playing->ends ||
            dip_plan_may_show(renderer, plan, &playing->sprite->member, animation_bounds(playing)))
            next_change = playing->next_change;
    }
    return next_change;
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
    double now = renderer->scene->time;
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
    advance(renderer, playing, now);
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
    }
    return DIP_OK;
}
