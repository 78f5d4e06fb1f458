/* A random scene, and random edits that between them call every setter. Two worlds with the same
 * seed and style make the same edits, whatever their renderers' settings. */
#ifndef DIP_TESTS_PROPERTY_WORLD_H
#define DIP_TESTS_PROPERTY_WORLD_H

#include "support/random.h"
#include "support/rig.h"

typedef struct Style {
    /* Only what the backends must draw identically: nearest sampling of opaque or cut-out art,
     * with no tint. */
    bool exact;
    bool wild;     /* Now and then, values at the edge of what is allowed. */
    dip_size size; /* Roughly the logical size. */
    int32_t sprites;
} Style;

enum {
    WORLD_TEXTURES = 5,
    WORLD_MATERIALS = 6,
    WORLD_LAYERS = 4,
    WORLD_VIEWS = 3,
    WORLD_SPRITES = 400
};

/* Every id is a living one; the first material and the first layer are the default ones. */
typedef struct World {
    dip_renderer *renderer;
    Random random;
    Style style;
    dip_texture textures[WORLD_TEXTURES];
    dip_material materials[WORLD_MATERIALS];
    dip_layer layers[WORLD_LAYERS];
    dip_view views[WORLD_VIEWS];
    dip_sprite sprites[WORLD_SPRITES];
} World;

typedef struct Edit {
    const char *name;
    int32_t weight;
    void (*apply)(World *world);
} Edit;

void world_build(World *world, dip_renderer *renderer, uint64_t seed, Style style);

/* Makes one random edit, and returns its name. */
const char *world_edit(World *world);

#endif
