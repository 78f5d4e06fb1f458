/** @file
 * Materials: how texels are sampled, coloured and blended, and the tags by which a draw selects
 * them.
 *
 * Every material has three constants. They apply in this order, to the premultiplied colour, after
 * the sprite's or the vertex's own tint:
 *
 * | name | type | default | effect |
 * |---|---|---|---|
 * | `color_matrix` | mat4 | identity | Multiplies (r, g, b, a). Its last column is an offset. |
 * | `tint` | vec4 | 1, 1, 1, 1 | A straight colour to multiply by. |
 * | `flash` | vec4 | 0, 0, 0, 0 | A straight colour to add. It leaves alpha alone. |
 *
 * Together they make one matrix, whose elements are kept to 1/1024 and from -16 to 16.
 */
#ifndef DIPTYCH_MATERIAL_H
#define DIPTYCH_MATERIAL_H

#include "base.h"

#define DIP_MAX_MATERIALS 65536
#define DIP_MAX_TAGS 32       /**< The most tags on one material, or in one predicate. */
#define DIP_MAX_TAG_NAMES 256 /**< The most different tag names in one renderer. */
#define DIP_MAX_NAME_LENGTH 63
#define DIP_MAX_CONSTANTS 32 /**< The most constants in one list. */
#define DIP_MATERIAL_TEXTURES 4
#define DIP_MAX_PADDING 255 /**< In texels. */

DIP_BEGIN_DECLS

/** The equations apply to all four premultiplied channels, from 0 to 1: s is the source, sa its
 * alpha and d the destination. */
typedef enum dip_blend {
    DIP_BLEND_NORMAL = 0,      /**< s + d(1 - sa) */
    DIP_BLEND_ADD = 1,         /**< min(s + d, 1) */
    DIP_BLEND_MULTIPLY = 2,    /**< d(s + 1 - sa); it leaves transparent pixels transparent. */
    DIP_BLEND_SCREEN = 3,      /**< s + d(1 - s) */
    DIP_BLEND_REPLACE = 4,     /**< s */
    DIP_BLEND_ERASE = 5,       /**< d(1 - sa) */
    DIP_BLEND_KEEP_INSIDE = 6, /**< d sa */

    /* Only a group can have the rest. They are those of CSS's mix-blend-mode. */
    DIP_BLEND_OVERLAY = 7,
    DIP_BLEND_DARKEN = 8,
    DIP_BLEND_LIGHTEN = 9,
    DIP_BLEND_COLOR_DODGE = 10,
    DIP_BLEND_COLOR_BURN = 11,
    DIP_BLEND_HARD_LIGHT = 12,
    DIP_BLEND_SOFT_LIGHT = 13,
    DIP_BLEND_DIFFERENCE = 14,
    DIP_BLEND_EXCLUSION = 15,
    DIP_BLEND_HUE = 16,
    DIP_BLEND_SATURATION = 17,
    DIP_BLEND_COLOR = 18,
    DIP_BLEND_LUMINOSITY = 19
} dip_blend;

/** Neither sampler reads outside a sprite's frame, so atlases need no padding. */
typedef enum dip_sampler {
    DIP_SAMPLER_LINEAR = 0, /**< Mixes neighbouring texels, and averages art that is shrunk. */
    DIP_SAMPLER_NEAREST = 1
} dip_sampler;

typedef enum dip_constant_type {
    DIP_CONSTANT_VEC4 = 0,
    DIP_CONSTANT_MAT4 = 1 /**< Column by column, as in GLSL. */
} dip_constant_type;

/** A named value. A node's or the canvas's constant overrides its material's, and a draw's
 * overrides both. An override applies to each material that has a constant of its name and type. */
typedef struct dip_constant {
    const char *name; /**< The name must be an identifier. */
    dip_constant_type type;
    float value[16];
} dip_constant;

typedef struct dip_material_desc {
    dip_blend blend;
    dip_sampler sampler;
    const char *tags; /**< Names with spaces between them, as in "world lit". Default: none. */
    const char *name; /**< A name for error messages and dip_dump_frame(). */
    /** Initial values for the built-in constants. With a shader, any other name declares a new
     * constant. */
    const dip_constant *constants;
    size_t constant_count;
    const struct dip_shader *shader; /**< Makes it a custom material: see shader.h. */
    /** Textures for the shader to read. Default: one white texel. */
    dip_texture textures[DIP_MATERIAL_TEXTURES];
    /** Antialiases the edges of sprites, particles, panels and canvas images, rectangles and lines
     * that are turned, and the outer edges of meshes. Default: edges are hard. */
    bool smooth_edges;
    /** Texels of room that a shader gets on each side of a sprite or a canvas image, as for an
     * outline or a glow. Its `color` is transparent there, and a pick finds nothing. Padded images
     * get no smooth edges. A draw's material has no more room than the one that it replaces. */
    int32_t padding;
    DIP_RESERVED(7);
} dip_material_desc;

/** Returns the material that content gets when it names none: normal blending, linear sampling, no
 * tags. It can be changed (to nearest, for pixel art) but not destroyed.
 * @fails Nothing. @ownership The renderer's. @thread The renderer's. */
DIP_API dip_material dip_default_material(const dip_renderer *renderer);

/** Creates a material. `desc` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE; and for GLSL, FORMAT, UNSUPPORTED, BACKEND.
 * @ownership Yours until dip_material_destroy(). It keeps a shader's `span` and `user`.
 * @thread The renderer's. */
DIP_API dip_material dip_material_create(dip_renderer *renderer, const dip_material_desc *desc);

/** Gives up the id. Whatever uses the material keeps it, and it is freed with its last user.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_material_destroy(dip_renderer *renderer, dip_material material);

/** Sets a material's blend mode.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_blend(dip_renderer *renderer, dip_material material,
                                          dip_blend blend);

/** Sets a material's sampler.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_sampler(dip_renderer *renderer, dip_material material,
                                            dip_sampler sampler);

/** Sets dip_material_desc::smooth_edges. A change repaints the whole picture once.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_smooth_edges(dip_renderer *renderer, dip_material material,
                                                 bool smooth_edges);

/** Replaces a material's tags. NULL or "" leaves none.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_tags(dip_renderer *renderer, dip_material material,
                                         const char *tags);

/** Sets a constant that the material has. Any other name is an error.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_constant(dip_renderer *renderer, dip_material material,
                                             const dip_constant *constant);

/** Replaces the source of a custom material, and drops its span function. Its constants and its
 * reach stay. After a failure the material is as it was.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE, FORMAT, UNSUPPORTED, BACKEND.
 * @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_glsl(dip_renderer *renderer, dip_material material,
                                         const char *glsl);

/** Sets one of dip_material_desc::textures. A zero id means the default.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_material_set_texture(dip_renderer *renderer, dip_material material,
                                            int32_t index, dip_texture texture);

DIP_END_DECLS
#endif
