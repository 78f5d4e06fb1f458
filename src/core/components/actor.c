/* Sprites that show an atlas's frames, and play its animations. */
#include "core/components/sprite.h"

static void show_frame(dip_renderer *renderer, Actor *actor, const Frame *frame)
{
    if (actor->frame == frame)
        return;
    dip_sprite_show(renderer, actor->sprite, frame);
    actor->frame = frame;
}

Actor *dip_actor_cast(dip_renderer *renderer, Sprite *sprite, Atlas *atlas, const Frame *frame)
{
    Sprites *sprites = renderer->sprites;
    if (!(sprite->traits & SPRITE_HAS_ACTOR)) {
        sprite->traits |= SPRITE_HAS_ACTOR;
        sprite->actor = (uint32_t)sprites->actors.count++;
        sprites->actors.items[sprite->actor] = (Actor){.sprite = sprite};
    }
    Actor *actor = &sprites->actors.items[sprite->actor];
    Atlas *old = actor->atlas;
    show_frame(renderer, actor, frame);
    *actor = (Actor){.next_change = INFINITY, .sprite = sprite, .atlas = atlas, .frame = frame};
    atlas->users++;
    if (old)
        dip_atlas_release(renderer, old);
    return actor;
}

void dip_actor_dismiss(dip_renderer *renderer, Sprite *sprite)
{
    Sprites *sprites = renderer->sprites;
    Actor *actor = sprite_actor(sprites, sprite);
    if (!actor)
        return;
    dip_atlas_release(renderer, actor->atlas);
    *actor = sprites->actors.items[--sprites->actors.count];
    actor->sprite->actor = sprite->actor;
    sprite->traits &= (uint8_t)~SPRITE_HAS_ACTOR;
}

static void act(dip_renderer *renderer, Actor *actor, double seconds)
{
    Moment moment =
        dip_timeline_at(actor->animation->timeline, &actor->playback, seconds - actor->started);
    show_frame(renderer, actor, &actor->atlas->frames[moment.frame]);
    /* Early by the microsecond that rounding can take off. Looking too soon changes nothing. */
    actor->next_change = seconds + moment.seconds_left - 1 / MICROSECONDS / actor->playback.speed;
}

double dip_actors_animate(double seconds, void *user)
{
    dip_renderer *renderer = user;
    Sprites *sprites = renderer->sprites;
    if (seconds < sprites->next_change)
        return sprites->next_change;
    sprites->next_change = INFINITY;
    for (size_t i = 0; i < sprites->actors.count; i++) {
        Actor *actor = &sprites->actors.items[i];
        if (seconds >= actor->next_change)
            act(renderer, actor, seconds);
        sprites->next_change = min_real(sprites->next_change, actor->next_change);
    }
    return sprites->next_change;
}

dip_result dip_sprite_set_atlas_frame(dip_renderer *renderer, dip_sprite sprite,
                                      dip_atlas_frame frame)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    const Frame *wanted = found ? dip_atlas_frame_find(renderer, __func__, frame) : NULL;
    if (!wanted || !reserve_actor(renderer))
        return dip_failure(renderer);
    dip_actor_cast(renderer, found, atlas_of(renderer, frame.atlas), wanted);
    return DIP_OK;
}

static bool carries_on(const Actor *actor, const Animation *animation, const dip_playback *playback)
{
    return actor && !playback->restart && actor->animation == animation &&
           actor->playback.mode == playback->mode && actor->playback.reversed == playback->reversed;
}

/* What has been played so far becomes the start, so that the frame stays where it is. */
static void change_speed(Actor *actor, double speed, double now)
{
    actor->playback.start_seconds += (now - actor->started) * actor->playback.speed;
    actor->playback.speed = speed;
    actor->started = now;
}

dip_result dip_sprite_play(dip_renderer *renderer, dip_sprite sprite, dip_animation animation,
                           const dip_playback *playback)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    const Animation *wanted = found ? dip_animation_find(renderer, __func__, animation) : NULL;
    dip_playback read;
    if (!wanted || !dip_playback_read(renderer, __func__, playback, &read) ||
        !reserve_actor(renderer))
        return dip_failure(renderer);
    Sprites *sprites = renderer->sprites;
    double now = renderer->scene->time;
    Actor *actor = sprite_actor(sprites, found);
    if (!carries_on(actor, wanted, &read)) {
        Atlas *atlas = atlas_of(renderer, animation.atlas);
        const Frame *first = &atlas->frames[dip_timeline_at(wanted->timeline, &read, 0).frame];
        actor = dip_actor_cast(renderer, found, atlas, first);
        actor->animation = wanted;
        actor->playback = read;
        actor->started = now;
    } else if (read.speed != actor->playback.speed) {
        change_speed(actor, read.speed, now);
    } else {
        return DIP_OK;
    }
    act(renderer, actor, now);
    sprites->next_change = min_real(sprites->next_change, actor->next_change);
    return DIP_OK;
}

dip_result dip_sprite_stop(dip_renderer *renderer, dip_sprite sprite)
{
    const Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found)
        return dip_failure(renderer);
    Actor *actor = sprite_actor(renderer->sprites, found);
    if (actor) {
        actor->animation = NULL;
        actor->next_change = INFINITY;
    }
    return DIP_OK;
}
