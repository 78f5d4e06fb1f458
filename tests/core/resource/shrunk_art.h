/* Art and poses for the tests of minification and of the mip levels behind it. */
#ifndef TESTS_CORE_RESOURCE_SHRUNK_ART_H
#define TESTS_CORE_RESOURCE_SHRUNK_ART_H

#include "support/random.h"
#include "support/rig.h"

enum {
    SCREEN = 72,
    ART = 1024
};

/* The art's centre is `offset` pixels from the screen's. */
typedef struct Pose {
    dip_vec2 scale;
    float degrees;
    dip_point offset;
} Pose;

typedef struct Stripes {
    int32_t period, dark; /* In texels. */
    bool lie_flat;
} Stripes;

/* Black and white, and ART texels a side. */
dip_texture create_stripes(dip_renderer *renderer, Stripes stripes);

/* Noise with translucent texels. */
Picture any_art(Random *random, dip_size size);
void paste(Picture *picture, const Picture *part, int32_t x, int32_t y);
dip_texture texture_of(dip_renderer *renderer, const Picture *art);

Pose any_shrunk_pose(Random *random);

/* Draws a sprite in that pose, and destroys it again. */
Picture render_alone(dip_renderer *renderer, dip_sprite_desc desc, Pose pose);

#endif
