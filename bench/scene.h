/* One frame of a workload, as the plain data that a game would hand to its renderer. */
#ifndef DIP_BENCH_SCENE_H
#define DIP_BENCH_SCENE_H

#include "map.h"
#include "page.h"
#include "workloads.h"

#define BACKGROUND 0xff1b2633U

#define LIFE_SECONDS 2 /* Of a particle. */

typedef struct Scene {
    const Workload *workload;
    Picture art;
    size_t cell_count;
    dip_rect *cells; /* Where each lies in the art. */
    Map map;         /* Only for KIND_MAP. */
    Page *page;      /* Only for KIND_TEXT. */
    double seconds;

    /* One element a sprite, from back to front. */
    size_t sprite_count;
    size_t *cell_indices;
    dip_rect *frames; /* The rectangles of those cells. */
    dip_point *centers;
    dip_vec2 *scales; /* Always the same in x and y. */
    float *rotations_degrees;
} Scene;

Scene scene_create(const Workload *workload);
void scene_destroy(Scene *scene);

/* Gives every sprite a new place and cell, or on a map moves the camera and the movers. The result
 * depends on the frame's number alone. */
void scene_seek(Scene *scene, int32_t frame_number);

typedef struct RoundedRect {
    dip_box box;
    float radius;
    uint32_t color;
} RoundedRect;

/* What takes a sprite's place in KIND_SHAPES. No two have one size and radius. */
RoundedRect scene_rounded_rect(const Scene *scene, size_t sprite);

/* The pixels that a sprite covers, if it is neither turned nor scaled. */
static inline dip_rect scene_blit_rect(const Scene *scene, size_t sprite)
{
    int32_t side = scene->workload->cell_side;
    dip_point center = scene->centers[sprite];
    return (dip_rect){(int32_t)center.x - side / 2, (int32_t)center.y - side / 2, side, side};
}

#endif
