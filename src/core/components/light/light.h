/* Lights are made of what shapes and groups already have. A light is a radial gradient or an image,
 * through a mask: its disc or cone, less its shadows. A darkness is a composed group of one colour,
 * on which every light is drawn again with the erase blend.
 *
 * Nothing links a light to a darkness or to a caster. A light's bounds hold all that it changes in
 * a darkness too, so its own damage serves. And each frame compares the casters about every light
 * in view with those that it was last drawn with.
 *
 * A light is worked out in its *unit space*, where its radius is one. */
#ifndef DIP_CORE_COMPONENTS_LIGHT_LIGHT_H
#define DIP_CORE_COMPONENTS_LIGHT_LIGHT_H

#include "core/components/node/node.h"
#include "core/record/tracing.h"

#include <diptych/light.h>

/* All of a light that its descriptor sets. Its bytes are compared, so it has no padding. */
typedef struct LightForm {
    union {
        Texture *texture; /* NULL for the falloffs. */
        uint64_t texture_word;
    };
    Rect frame;
    dip_color color;
    float radius, cone_degrees, flicker, flicker_hz;
    uint16_t casts_shadows, is_atlas_frame;
} LightForm;

typedef struct Light {
    LightForm form;
    Box unit_box; /* Its bounds in its unit space. */
    /* What the light was last drawn with, or is about to be. */
    float strength;
    uint64_t shadow_hash;
    uint64_t updated_frame; /* The last frame in which a view showed it, and so those were set. */
    Node *next_changed;     /* A link in the list of those that a frame has found to differ. */
} Light;

typedef struct Caster {
    ARRAY(dip_point) points;
    bool is_open, is_lit;
    uint64_t hash;
} Caster;

/* Returns a hash of the casters that a light reaches, as it sees them. It is zero if there are
 * none. */
uint64_t dip_shadows_hash(const Scene *scene, const Node *light);
/* Traces their shadows, in the light's unit space. */
Coverage dip_shadows_trace(const Scene *scene, const Node *light, Tracer *tracer);

/* Draws a light's glow with the context's material, or what it erases of a darkness. */
void dip_light_write(DrawContext context, const Node *node, bool erases);
void dip_lights_draw(dip_batch *base, void *user);

/* Registers a node as one entry that no pick and no frustum looks at. */
bool dip_register_unpicked(void *registration, const Member *member);

#endif
