/* Sprites: what their public functions and their component type share. */
#ifndef DIP_CORE_COMPONENTS_SPRITE_H
#define DIP_CORE_COMPONENTS_SPRITE_H

#include "core/render/component.h"
#include "core/scene/scene.h"

/* Two cache lines. */
typedef struct Sprite {
    Member member;
    uint64_t serial;
    float z;
    uint32_t texture;  /* A slot. */
    uint16_t material; /* A slot. */
    uint8_t flip;
    dip_color tint;
    float opacity;
    uint16_t frame_x, frame_y, frame_width, frame_height;
    dip_vec2 pivot, scale;
    float rotation_degrees;
    dip_vec2 direction; /* Of the rotation. */
    uint64_t user;
} Sprite;

typedef struct Sprites {
    Pool pool;
} Sprites;

/* Sets renderer->sprites and adds the component type. It needs the pipeline. */
bool dip_sprites_create(dip_renderer *renderer);
void dip_sprites_destroy(dip_renderer *renderer);

void dip_sprite_remove(dip_renderer *renderer, uint32_t slot);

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

static inline Rect sprite_frame(const Sprite *sprite)
{
    return (Rect){sprite->frame_x, sprite->frame_y, sprite->frame_x + sprite->frame_width,
                  sprite->frame_y + sprite->frame_height};
}

#endif
