/* Turns a workload and a frame number into sprites. */
#include "scene.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

static void cut_art(Scene *scene)
{
    const Workload *workload = scene->workload;
    int32_t side = workload->cell_side;
    int32_t columns = workload->art_size.width / side;
    int32_t cell_count = columns * (workload->art_size.height / side);
    scene->art = art_create(workload->look, workload->art_size, side);
    scene->cell_count = (size_t)cell_count;
    scene->cells = allocate(scene->cell_count, sizeof(dip_rect));
    for (int32_t i = 0; i < cell_count; i++)
        scene->cells[i] = (dip_rect){i % columns * side, i / columns * side, side, side};
}

Scene scene_create(const Workload *workload)
{
    size_t count = workload->sprite_count;
    Scene scene = {
        .workload = workload,
        .sprite_count = count,
        .cell_indices = allocate(count, sizeof(size_t)),
        .frames = allocate(count, sizeof(dip_rect)),
        .centers = allocate(count, sizeof(dip_point)),
        .scales = allocate(count, sizeof(dip_vec2)),
        .rotations_degrees = allocate(count, sizeof(float)),
    };
    if (workload->cell_side > 0)
        cut_art(&scene);
    if (workload->kind == KIND_TEXT)
        scene.page = page_create();
    if (workload->kind == KIND_MAP)
        scene.map = map_create(workload->screen);
    scene_seek(&scene, 0);
    return scene;
}

void scene_destroy(Scene *scene)
{
    picture_destroy(&scene->art);
    map_destroy(&scene->map);
    page_destroy(scene->page);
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
    scene->seconds = LIFE_SECONDS + frame_number / 60.0;
    if (scene->page)
        scene->page->scroll = frame_number % LINE_STEP;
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
        scene->frames[i] = scene->cells ? scene->cells[cell] : (dip_rect){0};
        scene->centers[i] =
            workload->between_pixels ? (dip_point){x, y} : (dip_point){floor(x), floor(y)};
        scene->scales[i] = (dip_vec2){scale, scale};
        scene->rotations_degrees[i] = rotates ? (float)(360 * erand48(seed)) : 0;
    }
}

RoundedRect scene_rounded_rect(const Scene *scene, size_t sprite)
{
    uint32_t number = (uint32_t)sprite;
    uint32_t half_width = 16 + number % 47;
    uint32_t half_height = 12 + number % 19;
    dip_point center = scene->centers[sprite];
    return (RoundedRect){
        {center.x - half_width, center.y - half_height, 2 * half_width, 2 * half_height},
        (float)(4 + number % 9),
        0xff000000 | number * 0x9e3779b9U >> 8};
}
