/* Sprites are the lightest members of a layer: one frame of a texture each, kept in a pool of fixed
 * pages. This header has what their public functions and their component type share. */
#ifndef DIP_CORE_COMPONENTS_SPRITE_SPRITE_H
#define DIP_CORE_COMPONENTS_SPRITE_SPRITE_H

#include "core/components/atlas/atlas.h"
#include "core/components/member_edit.h"

enum {
    SPRITE_PAGE_SHIFT = 9,
    SPRITES_A_PAGE = 1 << SPRITE_PAGE_SHIFT,
    SHORTEST_RUN = 16,
    SPRITE_PREFETCH_DISTANCE = 12 /* How many sprites ahead to prefetch. */
};

/* A run is sprites that lie side by side in a page, were created one after another, and are shown
 * on one layer with one z, material and texture. Nothing can sort between them, so one entry of the
 * render list can stand for them all. */
typedef struct PageRuns {
    struct {
        uint16_t first, end;
    } items[SPRITES_A_PAGE / SHORTEST_RUN];
    uint16_t count;
} PageRuns;

/* The extra state of a sprite that shows an atlas's frames, whether or not it is playing. */
typedef struct SpriteAnimation {
    double next_change; /* When the frame next changes; INFINITY unless playing, and DBL_MAX while
                           frozen. */
    Sprite *sprite;
    Atlas *atlas;
    const AtlasFrame *frame;
    const Animation *animation; /* NULL unless started and not stopped. It may have ended. */
    dip_playback playback;
    double started;           /* On the clock of the sprite's layer. Other times are the scene's. */
    uint8_t steps_until_test; /* The steps until it is next asked whether anything shows it. */
    bool may_fall_asleep;     /* This frame is to ask that. */
    /* These are worked out when they are first needed. */
    bool is_measured;
    bool ends;
    Box frames_box; /* It holds every frame of the animation, about that frame's own pivot. */
} SpriteAnimation;

typedef struct Sprites {
    Pool pool;
    ARRAY(PageRuns) runs; /* For each page. They are out of date while it is marked as reordered. */
    ARRAY(StampExtras) extras; /* By slot, as far as the last sprite that was ever given any. */
    ARRAY(SpriteAnimation) animations;
    /* The animations that are running come first in the array, and a frame walks only those. */
    size_t running_count;
    size_t asleep_count;
    bool any_may_fall_asleep;
    double time;        /* The time that the running animations have been brought to. */
    uint64_t retimings; /* Scene.retimings at that time. */
    double next_change; /* No later than the `next_change` of any of the animations. */
} Sprites;

/* Sets renderer->sprites and adds the component type. It needs the pipeline. */
bool dip_sprites_create(dip_renderer *renderer);
void dip_sprites_destroy(dip_renderer *renderer);

/* Makes room for what is kept about the page of the next sprite. */
bool dip_sprites_reserve_page(dip_renderer *renderer);
/* These three are callbacks of the component type. */
bool dip_sprite_register(void *registration, const Member *member);
void dip_sprites_register(dip_registration *base, void *user);
void dip_sprites_draw(dip_batch *base, void *user);

void dip_sprite_remove(dip_renderer *renderer, Member *member);

/* Makes room for the extras of the sprites up to this slot. */
bool dip_sprites_reserve_extras(dip_renderer *renderer, uint32_t slot);
/* Sets the flash, the values or both; either may be NULL. What is not zero needs that room. */
void dip_sprite_set_extras(const dip_renderer *renderer, Sprite *sprite, const dip_color *flash,
                           const dip_vec4 *values);

/* Gives a sprite a frame's texture, size and pivot. The caller sets its place in the texture. */
void dip_sprite_show(dip_renderer *renderer, Sprite *sprite, const AtlasFrame *frame);

/* Makes a sprite stand still on one of an atlas's frames. It needs reserve_animation() first. */
SpriteAnimation *dip_sprite_show_atlas_frame(dip_renderer *renderer, Sprite *sprite, Atlas *atlas,
                                             const AtlasFrame *frame);
void dip_sprite_leave_atlas(dip_renderer *renderer, Sprite *sprite);
double dip_sprites_animate(double seconds, void *user);
double dip_sprites_animate_shown(const Plan *plan, bool may_sleep, void *user);

/* Brings a sleeping sprite up to date, and runs its animation again. */
void dip_sprite_wake(dip_renderer *renderer, Sprite *sprite);
/* Wakes the sprites that a layer view may show, within groups too. */
void dip_sprites_wake_in(dip_renderer *renderer, const LayerView *layer_view);
/* Returns what sprite_padded_box() does, for every frame of the sprite's animation. */
Box dip_sprite_frames_box(const Sprites *sprites, const Sprite *sprite);
/* Returns the frame that a sprite shows, or would show if it were awake. */
const AtlasFrame *dip_sprite_current_frame(const dip_renderer *renderer,
                                           const SpriteAnimation *playing);

/* Does what pool_at() does, with the sizes known at compile time. */
static inline Sprite *sprite_in_slot(const Sprites *sprites, uint32_t slot)
{
    return (Sprite *)sprites->pool.pages.items[slot / SPRITES_A_PAGE] + slot % SPRITES_A_PAGE;
}

static inline uint32_t sprite_slot(const Sprites *sprites, const Sprite *sprite)
{
    uint32_t first = (sprite->member.page - 1U) * SPRITES_A_PAGE;
    return first + (uint32_t)(sprite - sprite_in_slot(sprites, first));
}

/* Returns NULL if they are all zero. */
static inline const StampExtras *sprite_extras(const Sprites *sprites, const Sprite *sprite)
{
    return sprite->member.flags & SPRITE_HAS_EXTRAS
               ? &sprites->extras.items[sprite_slot(sprites, sprite)]
               : NULL;
}

static inline Sprite *find_sprite(dip_renderer *renderer, const char *caller, dip_sprite id)
{
    if (renderer && pool_has(&renderer->sprites->pool, id.id))
        return sprite_in_slot(renderer->sprites, id_slot(id.id));
    if (renderer)
        dip_pool_refuse(renderer, &renderer->sprites->pool, caller, id.id);
    return NULL;
}

/* Call this before any edit. */
static inline void sprite_wake(dip_renderer *renderer, Sprite *sprite)
{
    if (sprite->member.flags & MEMBER_IS_ASLEEP)
        dip_sprite_wake(renderer, sprite);
}

static ALWAYS_INLINE Sprite *edit_sprite(dip_renderer *renderer, const char *caller, dip_sprite id)
{
    Sprite *sprite =
        dip_check_editable(renderer, caller) ? find_sprite(renderer, caller, id) : NULL;
    if (sprite)
        sprite_wake(renderer, sprite);
    return sprite;
}

static inline bool reserve_animation(dip_renderer *renderer)
{
    return ARRAY_RESERVE(renderer, renderer->sprites->animations,
                         renderer->sprites->animations.count + 1);
}

/* Returns NULL if the sprite does not show an atlas's frame. */
static inline SpriteAnimation *sprite_animation(const Sprites *sprites, const Sprite *sprite)
{
    return sprite->member.flags & SPRITE_SHOWS_ATLAS ? &sprites->animations.items[sprite->animation]
                                                     : NULL;
}

/* Returns the frame of a sprite that does not show an atlas's frame. */
static inline Rect sprite_frame(const Sprite *sprite)
{
    return (Rect){sprite->frame_x, sprite->frame_y, sprite->frame_x + sprite->frame_width,
                  sprite->frame_y + sprite->frame_height};
}

static ALWAYS_INLINE void sprite_set_frame(const dip_renderer *renderer, Sprite *sprite, Rect frame)
{
    if (rect_equal(sprite_frame(sprite), frame))
        return;
    member_will_change(renderer, &sprite->member);
    sprite->frame_x = (uint16_t)frame.left;
    sprite->frame_y = (uint16_t)frame.top;
    if (size_equal(rect_size(frame), (dip_size){sprite->frame_width, sprite->frame_height}))
        return;
    sprite->frame_width = (uint16_t)(frame.right - frame.left);
    sprite->frame_height = (uint16_t)(frame.bottom - frame.top);
    member_measure(&sprite->member);
}

/* Checks a frame against the sprite's texture. */
static ALWAYS_INLINE bool resolve_frame(dip_renderer *renderer, const char *caller,
                                        const Sprite *sprite, dip_rect frame, Rect *resolved)
{
    if (sprite->member.flags & SPRITE_SHOWS_ATLAS) {
        dip_fail(renderer, DIP_ERROR_STATE,
                 "%s: the sprite shows an atlas frame; give it a texture first", caller);
        return false;
    }
    const Texture *texture = texture_in_slot(renderer->resources, sprite->member.texture);
    return resolve_frame_of(renderer, caller, texture, frame, resolved);
}

#endif
