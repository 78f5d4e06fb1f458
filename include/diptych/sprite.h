/** @file
 * Sprites: a frame of a texture, placed on a layer.
 *
 * The frame is flipped in place, scaled and then rotated about the pivot, and the pivot is put at
 * the position. Setting a value that a sprite already has repaints nothing.
 */
#ifndef DIPTYCH_SPRITE_H
#define DIPTYCH_SPRITE_H

#include "base.h"

#define DIP_MAX_SPRITES 16777216

DIP_BEGIN_DECLS

/** Mirrors a frame within its own rectangle. To mirror about the pivot, use a negative scale. */
typedef enum dip_flip {
    DIP_FLIP_NONE = 0,
    DIP_FLIP_X = 1,
    DIP_FLIP_Y = 2,
    DIP_FLIP_XY = 3
} dip_flip;

typedef struct dip_sprite_desc {
    dip_texture texture; /**< This or `atlas_frame` is required. */
    dip_rect frame;      /**< In texels, inside the texture. Default: all of it. */
    dip_atlas_frame atlas_frame;
    dip_layer layer;       /**< Default: dip_default_layer(). */
    dip_material material; /**< Default: dip_default_material(). */
    dip_point position;
    /** The pivot, as fractions of the frame: (0.5, 1) is the middle of the bottom. A sprite that
     * has never been given a pivot takes that of each atlas frame that it shows. */
    dip_vec2 pivot;
    const dip_vec2 *scale; /**< Default (1, 1). */
    float rotation_degrees;
    dip_flip flip;
    const dip_color *tint; /**< Multiplies the texels. Default: white. */
    const float *opacity;  /**< From 0 to 1; default 1. */
    float z;               /**< Higher is in front, within the layer. */
    bool hidden;
    bool own_pivot; /**< Makes `pivot` count as given even if it is (0, 0). */
    uint64_t user;  /**< Your own value: an index, or a pointer cast through uintptr_t. */
    /** The group to lie in, whose layer is then the layer. Default: none. */
    dip_node parent;
    /** A colour to add, as when the sprite is hit. Its alpha is its strength. Default: none. */
    const dip_color *flash;
    dip_vec4 values; /**< What a custom material reads as `dip_values`. */
    DIP_RESERVED(2);
} dip_sprite_desc;

typedef struct dip_sprite_info {
    /** Zero if the texture's id was given up. The same holds for `material`. */
    dip_texture texture;
    dip_rect frame; /**< For an atlas frame, only its size; `texture` is then zero. */
    dip_atlas_frame atlas_frame;
    bool playing; /**< An animation has been started, and has not ended or been stopped. */
    dip_layer layer;
    dip_material material;
    dip_point position;
    dip_vec2 pivot;
    dip_vec2 scale;
    float rotation_degrees;
    dip_flip flip;
    dip_color tint;
    float opacity;
    float z;
    bool visible;
    uint64_t user;
    dip_node parent; /**< Zero if it is in no group. */
    dip_color flash;
    dip_vec4 values;
    DIP_RESERVED(4);
} dip_sprite_info;

/** New values for many sprites. Each array has one element for each sprite, or is NULL to leave
 * that property alone. */
typedef struct dip_sprite_arrays {
    const dip_point *positions;
    const dip_vec2 *scales;
    const float *rotations_degrees;
    const dip_rect *frames;
    const dip_color *tints;
    const float *opacities;
    const float *z;
    const dip_color *flashes;
    const dip_vec4 *values;
    DIP_RESERVED(6);
} dip_sprite_arrays;

/** Creates a sprite.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_sprite_destroy().
 * @thread The renderer's. */
DIP_API dip_sprite dip_sprite_create(dip_renderer *renderer, const dip_sprite_desc *desc);

/** Destroys a sprite.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_sprite_destroy(dip_renderer *renderer, dip_sprite sprite);

/** Describes a sprite.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_get(dip_renderer *renderer, dip_sprite sprite, dip_sprite_info *info);

/** Returns whether the id names a living sprite. Asking is never an error.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API bool dip_sprite_exists(const dip_renderer *renderer, dip_sprite sprite);

/** Shows a frame of a texture, and stops any animation. A frame that is all zero means the whole
 * texture.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_texture(dip_renderer *renderer, dip_sprite sprite,
                                          dip_texture texture, dip_rect frame);

/** Shows another frame of a sprite's texture; all zero means the whole texture. A sprite that shows
 * an atlas frame has no texture to take a rectangle of, and is refused.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_frame(dip_renderer *renderer, dip_sprite sprite, dip_rect frame);

/** Shows an atlas's frame, and stops any animation.
 * @fails ARGUMENT, STALE_ID, MEMORY, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_atlas_frame(dip_renderer *renderer, dip_sprite sprite,
                                              dip_atlas_frame frame);

/** Moves a sprite to a layer, and out of any group. A zero id means the default one.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_layer(dip_renderer *renderer, dip_sprite sprite, dip_layer layer);

/** Sets a sprite's material. A zero id means the default one.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_material(dip_renderer *renderer, dip_sprite sprite,
                                           dip_material material);

/** Sets a sprite's position.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_position(dip_renderer *renderer, dip_sprite sprite,
                                           dip_point position);

/** Gives a sprite a pivot of its own, as fractions of the frame.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_pivot(dip_renderer *renderer, dip_sprite sprite, dip_vec2 pivot);

/** Scales a sprite. A negative factor mirrors it.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_scale(dip_renderer *renderer, dip_sprite sprite, dip_vec2 scale);

/** Sets a sprite's rotation, clockwise about its pivot.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_rotation(dip_renderer *renderer, dip_sprite sprite,
                                           float degrees);

/** Mirrors a sprite's frame in place.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_flip(dip_renderer *renderer, dip_sprite sprite, dip_flip flip);

/** Sets the colour that a sprite is multiplied by.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_tint(dip_renderer *renderer, dip_sprite sprite, dip_color tint);

/** Sets the colour that is added to a sprite. Unlike a material's constant, it ends no batch.
 * @fails ARGUMENT, STALE_ID, MEMORY, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_flash(dip_renderer *renderer, dip_sprite sprite, dip_color flash);

/** Sets what a custom material reads as `dip_values` on this sprite. That ends no batch.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_values(dip_renderer *renderer, dip_sprite sprite,
                                         dip_vec4 values);

/** Fades a sprite. A finite opacity outside 0 to 1 is clamped.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_opacity(dip_renderer *renderer, dip_sprite sprite, float opacity);

/** Sets a sprite's depth within its layer. Higher is in front.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_z(dip_renderer *renderer, dip_sprite sprite, float z);

/** Shows or hides a sprite.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_visible(dip_renderer *renderer, dip_sprite sprite, bool visible);

/** Sets the value that a pick gives for a sprite.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_user(dip_renderer *renderer, dip_sprite sprite, uint64_t user);

/** Sets properties of many sprites at once. One bad id or value fails the whole call, and the error
 * gives its index.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprites_set(dip_renderer *renderer, const dip_sprite *sprites, size_t count,
                                   const dip_sprite_arrays *values);

DIP_END_DECLS
#endif
