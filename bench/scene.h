/* One frame of a workload, as the plain data that a game would hand to its renderer. */
#ifndef DIP_BENCH_SCENE_H
#define DIP_BENCH_SCENE_H

#include "gui.h"
#include "map.h"
#include "page.h"
#include "shapes.h"
#include "workloads.h"

#include <diptych/sprite.h>

#define BACKGROUND 0xff1b2633U
#define ILLUSTRATION DEMO_ASSETS "regatta.svg"

#define LIFE_SECONDS 2 /* How long a particle lives. */
#define FRAME_SECONDS (1 / 60.0)

typedef struct Scene {
    const Workload *workload;
    uint32_t background;
    Picture art; /* The art's sheets lie one below another. */
    size_t sheet_count;
    size_t cell_count;
    dip_rect *cells; /* Where each cell lies in the art. */
    Map map;         /* Only if the workload has a map. */
    Page *page;      /* Only for KIND_TEXT. */
    Gui *gui;        /* Only for KIND_GUI. */
    Shapes shapes;
    double seconds;
    bool is_checked;      /* This frame's picture will be read. */
    bool screen_is_stale; /* Another peer may have drawn on the screen since this one did. */

    /* These arrays have an element for each sprite, from back to front unless sorted by y. */
    size_t sprite_count;
    size_t *cell_indices;
    dip_rect *frames; /* The rectangles of those cells, each in its own sheet. */
    dip_point *centers;
    dip_vec2 *scales; /* Always the same in x and y. */
    float *rotations_degrees;
    dip_color *tints; /* The tints are opaque. */
    uint64_t *order;  /* For scene_sort(). */
} Scene;

/* The scene keeps the pointer to the workload. */
Scene scene_create(const Workload *workload);
void scene_destroy(Scene *scene);

/* Moves the camera and the sprites. The result depends on the frame's number alone. */
void scene_seek(Scene *scene, int32_t frame_number);

/* How the illustration is scaled and turned about the screen's centre. */
float scene_zoom(const Scene *scene);
float scene_turn_degrees(const Scene *scene);

/* Sorts by y, if the workload asks for that, as a program must whose renderer cannot. */
void scene_sort(const Scene *scene);

/* After scene_sort(): the sprite that has `rank` others behind it. */
static inline size_t scene_sprite_at(const Scene *scene, size_t rank)
{
    return scene->workload->y_sorted ? (uint32_t)scene->order[rank] : rank;
}

/* Returns one sheet, which shares the art's memory. */
Picture scene_sheet(const Scene *scene, size_t sheet);

/* The count is a power of two, which spares the timed loops a division. */
static inline size_t scene_sheet_of(const Scene *scene, size_t sprite)
{
    return sprite & (scene->sheet_count - 1);
}

static inline dip_flip scene_flip_of(const Scene *scene, size_t sprite)
{
    return scene->workload->flipped ? (dip_flip)(DIP_FLIP_X + sprite % 3) : DIP_FLIP_NONE;
}

/* The pixels that a sprite covers, if workload_blits(). */
static inline dip_rect scene_blit_rect(const Scene *scene, size_t sprite)
{
    int32_t side = scene->workload->cell_side;
    dip_point center = scene->centers[sprite];
    return (dip_rect){(int32_t)center.x - side / 2, (int32_t)center.y - side / 2, side, side};
}

#endif
