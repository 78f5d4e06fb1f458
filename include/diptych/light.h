/** @file
 * Lights, the darkness that they erase, and the polygons that cast shadows. All three are nodes, so
 * they are placed, faded, tinted, tweened and destroyed as any other. None of them is ever picked.
 *
 * A light does two things. It draws a glow at its own depth, and it erases every darkness that is
 * shown in the same view. The groups that it lies in fade both. Their effects and masks apply only
 * to the glow, and their clips cut the erasure by their bounds. */
#ifndef DIPTYCH_LIGHT_H
#define DIPTYCH_LIGHT_H

#include "node.h"

#define DIP_MAX_CASTER_POINTS 65536
#define DIP_MAX_FLICKER_HZ 1000

DIP_BEGIN_DECLS

/** A light shines from its node's position. Its node's opacity is its strength.
 *
 * The glow is full out to 0.06 of the radius, 35% at 0.55 and nothing at the rim. It is
 * screen-blended, unless its material has a blend mode other than normal. The darkness is wholly
 * erased out to 0.2 of the radius, by 45% at 0.62 and not at the rim. */
typedef struct dip_light_desc {
    float radius;           /**< Required. */
    const dip_color *color; /**< The glow's. A transparent one only erases. Default: white. */
    /** The whole angle of a cone about the node's x axis. Default: all round. */
    float cone_degrees;
    /** An image in place of both falloffs, fitted to the square around the radius. Its alpha,
     * sampled linearly, is what erases. An atlas frame must not be trimmed. Default: none. */
    dip_texture texture;
    dip_rect frame; /**< In texels, inside the texture. Default: all of it. */
    dip_atlas_frame atlas_frame;
    float flicker;      /**< The most that the strength drops by, from 0 to 1. A flame has 0.08. */
    float flicker_hz;   /**< How often it changes, on the layer's clock. Default 12. */
    bool casts_shadows; /**< The casters on the light's layer block it. */
    DIP_RESERVED(6);
} dip_light_desc;

/** A darkness is drawn at its node's depth, over all that lies beneath. Its material's blend mode
 * applies, so multiplying gives a coloured night. It cannot lie in a group. On a layer that is
 * composed with an effect that spreads pixels, as a blur does, only that layer's lights erase it.
 */
typedef struct dip_darkness_desc {
    const dip_color *color; /**< Default: black, with an alpha of 190. */
    const dip_box *box;     /**< In the node's coordinates. Default: all of the view. */
    dip_view view;          /**< No other view shows it. Default: any that shows its layer. */
    DIP_RESERVED(4);
} dip_darkness_desc;

/** A polygon that blocks lights, and is not drawn. A light that lies inside it is not blocked. */
typedef struct dip_caster_desc {
    const dip_point *points; /**< At least two, in the node's coordinates and either way round. */
    size_t point_count;
    bool is_open; /**< The last point is not joined to the first: it is a thin wall. */
    bool is_lit; /**< The shadow starts behind the polygon. By default it covers the polygon too. */
    DIP_RESERVED(4);
} dip_caster_desc;

/** Creates a light. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_light_create(dip_renderer *renderer, const dip_node_desc *node,
                                  const dip_light_desc *desc);

/** Replaces a light's descriptor.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_light_set(dip_renderer *renderer, dip_node light,
                                 const dip_light_desc *desc);

/** Creates a darkness. Either argument may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_darkness_create(dip_renderer *renderer, const dip_node_desc *node,
                                     const dip_darkness_desc *desc);

/** Replaces a darkness's descriptor. NULL means every default.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_darkness_set(dip_renderer *renderer, dip_node darkness,
                                    const dip_darkness_desc *desc);

/** Creates a caster. `node` may be NULL. A hidden caster blocks nothing.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_caster_create(dip_renderer *renderer, const dip_node_desc *node,
                                   const dip_caster_desc *desc);

/** Replaces a caster's polygon.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_caster_set(dip_renderer *renderer, dip_node caster,
                                  const dip_caster_desc *desc);

DIP_END_DECLS
#endif
