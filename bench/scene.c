/* Turns a workload and a frame number into sprites. */
#include "scene.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

Scene scene_create(const Workload *workload)
{
    int32_t side = workload->cell_side;
    int32_t columns = workload->art_size.width / side;
    int32_t cell_count = columns * (workload->art_size.height / side);
    size_t count = workload->sprite_count;
    Scene scene = {
        .workload = workload,
        .art = art_create(workload->look, workload->art_size, side),
        .cell_count = (size_t)cell_count,
        .cells = allocate((size_t)cell_count, sizeof(dip_rect)),
        .sprite_count = count,
        .cell_indices = allocate(count, sizeof(size_t)),
        .frames = allocate(count, sizeof(dip_rect)),
        .centers = allocate(count, sizeof(dip_point)),
        .scales = allocate(count, sizeof(dip_vec2)),
        .rotations_degrees = allocate(count, sizeof(float)),
    };
    for (int32_t i = 0; i < cell_count; i++)
        scene.cells[i] = (dip_rect){i % columns * side, i / columns * side, side, side};
    if (workload->kind == KIND_MAP)
        scene.map = map_create(workload->screen);
    scene_seek(&scene, 0);
    return scene;
}

void scene_destroy(Scene *scene)
{
    picture_destroy(&scene->art);
    map_destroy(&scene->map);
    free(scene->cells);
    free(scene->cell_indices);
    free(scene->frames);
    free(scene->centers);
    free(scene->scales);
    free(scene->rotations_degrees);
}

void scene_seek(Scene *scene, int32_t frame_number)
{
    const Workload *workload = scene->workload;
    bool rotates = workload->kind == KIND_ROTATIONS;
    bool has_map = workload->kind == KIND_MAP;
    if (has_map)
        map_scroll_to(&scene->map, frame_number * workload->scroll_speed, workload->screen);
    /* POSIX fixes erand48()'s sequence, so every machine draws the same frames. */
    unsigned short seed[3] = {0x330e, (unsigned short)(has_map ? 0 : frame_number), 0x2d2d};
    for (size_t i = 0; i < scene->sprite_count; i++) {
        size_t cell = (size_t)(erand48(seed) * (double)scene->cell_count);
        double x = erand48(seed) * workload->screen.width;
        double y = erand48(seed) * workload->screen.height;
        if (i < workload->mover_count)
            x = fmod(x + 2 * frame_number, workload->screen.width);
        float scale = rotates ? (float)(0.5 + erand48(seed)) : 1;
        scene->cell_indices[i] = cell;
        scene->frames[i] = scene->cells[cell];
        scene->centers[i] = rotates ? (dip_point){x, y} : (dip_point){floor(x), floor(y)};
        scene->scales[i] = (dip_vec2){scale, scale};
        scene->rotations_degrees[i] = rotates ? (float)(360 * erand48(seed)) : 0;
    }
}
