/* Destroys atlases, advances their animated tiles, and finds frames and animations in them. */
#include "core/components/atlas/atlas.h"

bool dip_atlases_create(dip_renderer *renderer)
{
    renderer->atlases = dip_pool_create(renderer, (Pool){.noun = "atlas",
                                                         .item_size = sizeof(Atlas),
                                                         .limit = DIP_MAX_ATLASES,
                                                         .page_shift = 3});
    return renderer->atlases != NULL;
}

void dip_atlases_destroy(dip_renderer *renderer)
{
    Pool *pool = renderer->atlases;
    for (uint32_t slot = 0; pool && slot < pool->generations.count; slot++)
        dip_arena_free(renderer, &((Atlas *)pool_at(pool, slot))->arena);
    dip_pool_destroy(renderer, pool);
}

void dip_atlas_release(dip_renderer *renderer, Atlas *atlas)
{
    if (--atlas->users > 0)
        return;
    for (int32_t i = 0; i < atlas->frame_count; i++) {
        if (atlas->frames[i].texture)
            dip_texture_release(renderer, atlas->frames[i].texture);
    }
    for (int32_t i = 0; i < atlas->page_count; i++) {
        if (atlas->pages[i].texture)
            dip_texture_release(renderer, atlas->pages[i].texture);
    }
    dip_arena_free(renderer, &atlas->arena);
    dip_pool_recycle(renderer->atlases, atlas->slot);
}

void dip_atlas_discard(dip_renderer *renderer, Atlas *atlas)
{
    dip_pool_retire(renderer->atlases, atlas->slot);
    dip_atlas_release(renderer, atlas);
}

dip_result dip_atlas_destroy(dip_renderer *renderer, dip_atlas atlas)
{
    Atlas *found =
        dip_check_open(renderer, __func__) ? find_atlas(renderer, __func__, atlas) : NULL;
    if (!found)
        return dip_failure(renderer);
    dip_atlas_retire_pages(renderer, found);
    dip_atlas_discard(renderer, found);
    return DIP_OK;
}

Moment dip_tile_moment(const Scene *scene, const Atlas *atlas, const Animation *animation,
                       double seconds)
{
    const dip_playback playback = {.speed = 1};
    if (!pool_has(&scene->layers, atlas->clock.id))
        return dip_timeline_at(animation->timeline, &playback, seconds);
    const Layer *layer = scene_layer(scene, id_slot(atlas->clock.id));
    Moment moment = dip_timeline_at(animation->timeline, &playback, layer_time(layer, seconds));
    moment.seconds_left = layer_wait(layer, moment.seconds_left);
    return moment;
}

double dip_atlases_advance(dip_renderer *renderer, double seconds, bool *any_stepped)
{
    double wait = INFINITY;
    *any_stepped = false;
    for (uint32_t slot = 0; slot < renderer->atlases->generations.count; slot++) {
        Atlas *atlas = pool_at(renderer->atlases, slot);
        atlas->has_stepped = false;
        for (int32_t i = 0; atlas->animates_tiles && i < atlas->animation_count; i++) {
            Animation *animation = &atlas->animations[i];
            if (!animation->current)
                continue;
            Moment moment = dip_tile_moment(renderer->scene, atlas, animation, seconds);
            animation->has_stepped = animation->current != &atlas->frames[moment.frame];
            animation->current = &atlas->frames[moment.frame];
            atlas->has_stepped |= animation->has_stepped;
            wait = min_real(wait, moment.seconds_left);
        }
        *any_stepped |= atlas->has_stepped;
    }
    return seconds + wait;
}

static bool check_index(dip_renderer *renderer, const char *caller, const char *noun, int32_t index,
                        int32_t count)
{
    if (index >= 0 && index < count)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: there is no %s %d; the atlas has %d", caller, noun,
             index, count);
    return false;
}

static const AtlasFrame *find_frame_or_gap(dip_renderer *renderer, const char *caller,
                                           dip_atlas_frame id)
{
    const Atlas *atlas = find_atlas(renderer, caller, id.atlas);
    return atlas && check_index(renderer, caller, "frame", id.index, atlas->frame_count)
               ? &atlas->frames[id.index]
               : NULL;
}

const AtlasFrame *dip_atlas_frame_find(dip_renderer *renderer, const char *caller,
                                       dip_atlas_frame id)
{
    const AtlasFrame *frame = find_frame_or_gap(renderer, caller, id);
    if (!frame || frame->texture)
        return frame;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: frame %d is a gap in the atlas", caller, id.index);
    return NULL;
}

const Animation *dip_animation_find(dip_renderer *renderer, const char *caller, dip_animation id)
{
    const Atlas *atlas = find_atlas(renderer, caller, id.atlas);
    return atlas && check_index(renderer, caller, "animation", id.index, atlas->animation_count)
               ? &atlas->animations[id.index]
               : NULL;
}

bool dip_frame_resolve(dip_renderer *renderer, const char *caller, dip_texture texture,
                       dip_rect rect, dip_atlas_frame atlas_frame, AtlasFrame *frame)
{
    if (!atlas_frame.atlas.id) {
        *frame = (AtlasFrame){.texture = find_texture(renderer, caller, texture)};
        return frame->texture &&
               dip_resolve_frame(renderer, caller, frame->texture, rect, &frame->rect);
    }
    if (texture.id || (rect.x | rect.y | rect.width | rect.height) != 0) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: give a texture and its frame, or an atlas_frame, not both", caller);
        return false;
    }
    const AtlasFrame *found = dip_atlas_frame_find(renderer, caller, atlas_frame);
    if (found)
        *frame = *found;
    return found != NULL;
}

bool dip_playback_read(dip_renderer *renderer, const char *caller, const dip_playback *given,
                       dip_playback *playback)
{
    *playback = given ? *given : (dip_playback){0};
    if (playback->speed == 0)
        playback->speed = 1;
    return CHECK_DESC(renderer, caller, "playback", playback) &&
           dip_check_enum(renderer, caller, "mode", playback->mode, DIP_PLAY_PING_PONG) &&
           dip_check_range(renderer, caller, "speed", playback->speed, 1 / DIP_MAX_FACTOR,
                           DIP_MAX_FACTOR) &&
           dip_check_range(renderer, caller, "start_seconds", playback->start_seconds, 0,
                           LATEST_TIME);
}

static void refuse_name(dip_renderer *renderer, const char *caller, const char *noun,
                        const char *name)
{
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the atlas has no %s named \"%.200s\"", caller, noun,
             name);
}

dip_atlas_frame dip_atlas_find_frame(dip_renderer *renderer, dip_atlas atlas, const char *name)
{
    const Atlas *found = find_atlas(renderer, __func__, atlas);
    if (!found || !dip_check_pointer(renderer, __func__, "name", name))
        return (dip_atlas_frame){0};
    for (int32_t i = 0; i < found->frame_count; i++) {
        if (strcmp(found->frames[i].name, name) == 0)
            return (dip_atlas_frame){atlas, i};
    }
    refuse_name(renderer, __func__, "frame", name);
    return (dip_atlas_frame){0};
}

dip_animation dip_atlas_find_animation(dip_renderer *renderer, dip_atlas atlas, const char *name)
{
    const Atlas *found = find_atlas(renderer, __func__, atlas);
    if (!found || !dip_check_pointer(renderer, __func__, "name", name))
        return (dip_animation){0};
    for (int32_t i = 0; i < found->animation_count; i++) {
        if (strcmp(found->animations[i].name, name) == 0)
            return (dip_animation){atlas, i};
    }
    refuse_name(renderer, __func__, "animation", name);
    return (dip_animation){0};
}

dip_result dip_atlas_get(dip_renderer *renderer, dip_atlas atlas, dip_atlas_info *info)
{
    const Atlas *found = find_atlas(renderer, __func__, atlas);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    *info = (dip_atlas_info){.frame_count = found->frame_count,
                             .animation_count = found->animation_count,
                             .page_count = found->page_count};
    return DIP_OK;
}

dip_result dip_atlas_get_frame(dip_renderer *renderer, dip_atlas_frame frame, dip_frame_info *info)
{
    const AtlasFrame *found = find_frame_or_gap(renderer, __func__, frame);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    *info = (dip_frame_info){
        .name = found->name, .size = rect_size(found->rect), .pivot = found->pivot};
    return DIP_OK;
}

dip_result dip_animation_get(dip_renderer *renderer, dip_animation animation,
                             dip_animation_info *info)
{
    const Animation *found = dip_animation_find(renderer, __func__, animation);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    const Timeline *timeline = &found->timeline;
    *info = (dip_animation_info){
        .name = found->name,
        .steps = timeline->steps,
        .step_count = (size_t)timeline->step_count,
        .mode = timeline->mode,
        .reversed = timeline->reversed,
        .passes = timeline->passes,
        .seconds = (double)timeline->starts[timeline->step_count] / MICROSECONDS,
    };
    return DIP_OK;
}

dip_atlas_frame dip_animation_frame(dip_renderer *renderer, dip_animation animation,
                                    const dip_playback *playback, double seconds)
{
    const Animation *found = dip_animation_find(renderer, __func__, animation);
    dip_playback read;
    if (!found || !dip_playback_read(renderer, __func__, playback, &read) ||
        !dip_check_number(renderer, __func__, "the time", seconds, LATEST_TIME))
        return (dip_atlas_frame){0};
    return (dip_atlas_frame){animation.atlas,
                             dip_timeline_at(found->timeline, &read, seconds).frame};
}
