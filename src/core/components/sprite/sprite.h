/* Sprites: what their public functions and their component type share. */
#ifndef DIP_CORE_COMPONENTS_SPRITE_SPRITE_H
#define DIP_CORE_COMPONENTS_SPRITE_SPRITE_H

#include "core/components/atlas/atlas.h"
#include "core/frame/component.h"
#include "core/scene/scene.h"

enum {
    SPRITE_SHOWS_ATLAS = 1,
    SPRITE_HAS_OWN_PIVOT = 2,
    SPRITE_HAS_MOVED = 4 /* Ever. It decides how a layer that snaps places the sprite. */
};

enum {
    SPRITE_PAGE_SHIFT = 9,
    SPRITES_A_PAGE = 1 << SPRITE_PAGE_SHIFT
};

/* The size of two cache lines. sprite_type.c compares runs of its fields as bytes. */
typedef struct Sprite {
    Member member;
    uint64_t serial;
    float z;
    uint32_t texture;  /* A slot. */
    uint16_t material; /* A slot. */
    uint8_t flip;
    uint8_t traits;
    dip_color tint;
    float opacity;
    union {
        struct {
            uint16_t frame_x, frame_y;
        };
        uint32_t playing; /* Its index, if it has one. That then has the frame. */
    };
    uint16_t frame_width, frame_height;
    dip_vec2 pivot, scale;
    float rotation_degrees;
    dip_vec2 direction; /* Of the rotation. */
    uint64_t user;
} Sprite;

/* What a sprite needs besides, while it shows an atlas's frames. */
typedef struct SpriteAnimation {
    double next_change; /* INFINITY unless it is playing. */
    Sprite *sprite;
    Atlas *atlas;
    const AtlasFrame *frame;
    const Animation
        *animation; /* NULL unless one was started and not stopped. It may have ended. */
    dip_playback playback;
    double started;
} SpriteAnimation;

typedef struct Sprites {
    Pool pool;
    ARRAY(SpriteAnimation) animations;
    double next_change; /* No later than any sprite animation's. */
} Sprites;

/* Sets renderer->sprites and adds the component type. It needs the pipeline. */
bool dip_sprites_create(dip_renderer *renderer);
void dip_sprites_destroy(dip_renderer *renderer);

void dip_sprite_remove(dip_renderer *renderer, uint32_t slot);

/* Takes a frame's texture, size and pivot. Where in the texture it lies is left to the caller. */
void dip_sprite_show(dip_renderer *renderer, Sprite *sprite, const AtlasFrame *frame);

/* Makes a sprite stand still on one of an atlas's frames. It needs reserve_animation() first. */
SpriteAnimation *dip_sprite_show_atlas_frame(dip_renderer *renderer, Sprite *sprite, Atlas *atlas,
                                             const AtlasFrame *frame);
void dip_sprite_leave_atlas(dip_renderer *renderer, Sprite *sprite);
double dip_sprites_animate(double seconds, void *user);

/* pool_at(), with constants. */
static inline Sprite *sprite_in_slot(const Sprites *sprites, uint32_t slot)
{
    return (Sprite *)sprites->pool.pages.items[slot / SPRITES_A_PAGE] + slot % SPRITES_A_PAGE;
}

static inline Sprite *find_sprite(dip_renderer *renderer, const char *caller, dip_sprite id)
{
    if (renderer && pool_has(&renderer->sprites->pool, id.id))
        return sprite_in_slot(renderer->sprites, id_slot(id.id));
    if (renderer)
        dip_pool_refuse(renderer, &renderer->sprites->pool, caller, id.id);
    return NULL;
}

static inline Sprite *edit_sprite(dip_renderer *renderer, const char *caller, dip_sprite id)
{
    return dip_check_editable(renderer, caller) ? find_sprite(renderer, caller, id) : NULL;
}

static inline bool reserve_animation(dip_renderer *renderer)
{
    return ARRAY_RESERVE(renderer, renderer->sprites->animations,
                         renderer->sprites->animations.count + 1);
}

/* NULL if it has none. */
static inline SpriteAnimation *sprite_animation(const Sprites *sprites, const Sprite *sprite)
{
    return sprite->traits & SPRITE_SHOWS_ATLAS ? &sprites->animations.items[sprite->playing] : NULL;
}

/* From texels of the frame to the layer, less the translation. */
static inline Matrix sprite_matrix(const Sprite *sprite)
{
    return matrix_scale_and_turn(sprite->scale, sprite->direction);
}

/* The frame, in texels about the pivot. */
static inline Box sprite_box(const Sprite *sprite)
{
    return box_about_pivot(sprite->frame_width, sprite->frame_height, sprite->pivot);
}

/* For one that has no sprite animation. */
static inline Rect sprite_frame(const Sprite *sprite)
{
    return (Rect){sprite->frame_x, sprite->frame_y, sprite->frame_x + sprite->frame_width,
                  sprite->frame_y + sprite->frame_height};
}

#endif
