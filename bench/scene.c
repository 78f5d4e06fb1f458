/* Turns a workload and a frame number into a scene. */
#include "scene.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void cut_art(Scene *scene)
{
    const Workload *workload = scene->workload;
    int32_t side = workload->cell_side;
    dip_size size = workload->art_size;
    size.height *= (int32_t)scene->sheet_count;
    int32_t columns = size.width / side;
    int32_t cell_count = columns * (size.height / side);
    scene->art = art_create(workload->look, size, side);
    scene->cell_count = (size_t)cell_count;
    scene->cells = allocate(scene->cell_count, sizeof(dip_rect));
    for (int32_t i = 0; i < cell_count; i++)
        scene->cells[i] = (dip_rect){i % columns * side, i / columns * side, side, side};
}

/* `chance` is from 0 up to 1. */
static void choose_cell(Scene *scene, size_t sprite, double chance)
{
    size_t cells_a_sheet = scene->cell_count / scene->sheet_count;
    size_t cell = scene->workload->keeps_cells ? sprite / scene->sheet_count % cells_a_sheet
                                               : (size_t)(chance * (double)cells_a_sheet);
    scene->cell_indices[sprite] = scene_sheet_of(scene, sprite) * cells_a_sheet + cell;
    scene->frames[sprite] = scene->cells[cell];
}

static dip_point choose_center(const Workload *workload, size_t sprite, int32_t frame_number,
                               unsigned short seed[3])
{
    dip_size screen = workload->screen;
    double x = erand48(seed) * screen.width;
    double y = erand48(seed) * screen.height;
    if (sprite < workload->mover_count) {
        x = fmod(x + 2 * frame_number, screen.width);
    } else if (workload->sprites_a_screen) {
        double spread = sqrt((double)workload->sprite_count / (double)workload->sprites_a_screen);
        x = (x - screen.width / 2.0) * spread + screen.width / 2.0;
        y = (y - screen.height / 2.0) * spread + screen.height / 2.0;
    }
    if (workload->between_pixels)
        return (dip_point){x, y};
    /* The shift is half a texel. On whole pixels, a shrunken sprite would be sampled on the very
     * edges of its texels, where either neighbour is right. */
    double shift = workload->scale / 2;
    return (dip_point){floor(x) + shift, floor(y) + shift};
}

static uint8_t choose_level(unsigned short seed[3])
{
    return (uint8_t)(64 + 192 * erand48(seed));
}

static void place_sprites(Scene *scene, size_t count, int32_t frame_number)
{
    const Workload *workload = scene->workload;
    /* POSIX fixes erand48()'s sequence, so every machine draws the same frames. */
    unsigned short seed[3] = {0x330e, (unsigned short)(workload->mover_count ? 0 : frame_number),
                              0x2d2d};
    for (size_t i = 0; i < count; i++) {
        double chance = erand48(seed);
        if (scene->cells)
            choose_cell(scene, i, chance);
        scene->centers[i] = choose_center(workload, i, frame_number, seed);
        float scale = workload->scale > 0 ? workload->scale : 1;
        if (workload->turned) {
            scale = (float)(0.5 + erand48(seed));
            scene->rotations_degrees[i] = (float)(360 * erand48(seed));
        }
        scene->scales[i] = (dip_vec2){scale, scale};
        if (workload->tinted) {
            scene->tints[i].r = choose_level(seed);
            scene->tints[i].g = choose_level(seed);
            scene->tints[i].b = choose_level(seed);
        }
    }
}

Scene scene_create(const Workload *workload)
{
    size_t count = workload->sprite_count;
    Scene scene = {
        .workload = workload,
        .background = workload->background ? workload->background : BACKGROUND,
        .sheet_count = workload->sheet_count ? (size_t)workload->sheet_count : 1,
        .shapes = shapes_create(workload),
        .sprite_count = count,
        .cell_indices = allocate(count, sizeof(size_t)),
        .frames = allocate(count, sizeof(dip_rect)),
        .centers = allocate(count, sizeof(dip_point)),
        .scales = allocate(count, sizeof(dip_vec2)),
        .rotations_degrees = allocate(count, sizeof(float)),
        .tints = allocate(count, sizeof(dip_color)),
        .order = allocate(workload->y_sorted ? count : 0, sizeof(uint64_t)),
    };
    if (scene.sheet_count > MAX_SHEETS || scene.sheet_count & (scene.sheet_count - 1))
        give_up(workload->name, "its sheet_count is not a power of two up to MAX_SHEETS");
    memset(scene.tints, 255, count * sizeof(dip_color));
    if (workload->cell_side > 0)
        cut_art(&scene);
    if (workload->kind == KIND_TEXT)
        scene.page = page_create(workload);
    if (workload->kind == KIND_GUI)
        scene.gui = allocate(1, sizeof(Gui));
    if (workload->map_layers > 0)
        scene.map = map_create(workload);
    if (workload->mover_count)
        place_sprites(&scene, count, 0);
    scene_seek(&scene, 0);
    return scene;
}

void scene_destroy(Scene *scene)
{
    picture_destroy(&scene->art);
    map_destroy(&scene->map);
    page_destroy(scene->page);
    shapes_destroy(&scene->shapes);
    free(scene->gui);
    free(scene->cells);
    free(scene->cell_indices);
    free(scene->frames);
    free(scene->centers);
    free(scene->scales);
    free(scene->rotations_degrees);
    free(scene->tints);
    free(scene->order);
}

void scene_seek(Scene *scene, int32_t frame_number)
{
    const Workload *workload = scene->workload;
    scene->seconds = LIFE_SECONDS + frame_number * FRAME_SECONDS;
    if (scene->page)
        page_seek(scene->page, frame_number);
    if (scene->gui)
        gui_seek(scene->gui, workload, frame_number);
    shapes_seek(&scene->shapes, workload, frame_number);
    if (workload->map_layers > 0)
        map_scroll_to(&scene->map, workload, frame_number * workload->scroll_speed);
    place_sprites(scene, workload->mover_count ? workload->mover_count : scene->sprite_count,
                  frame_number);
}

/* From 1 to 2 and back in 150 frames, which is what a run of 15 rounds plays. */
float scene_zoom(const Scene *scene)
{
    return (float)(1.5 - 0.5 * cos(2 * M_PI * (scene->seconds - LIFE_SECONDS) / 2.5));
}

float scene_turn_degrees(const Scene *scene)
{
    return scene->workload->illustration_turns ? (float)(12 * (scene->seconds - LIFE_SECONDS)) : 0;
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* A key is the sprite's row and then its number, so the oldest of a row comes first. */
void scene_sort(const Scene *scene)
{
    if (!scene->workload->y_sorted)
        return;
    for (size_t i = 0; i < scene->sprite_count; i++)
        scene->order[i] = (uint64_t)scene->centers[i].y << 32 | i;
    qsort(scene->order, scene->sprite_count, sizeof *scene->order, compare_keys);
}

Picture scene_sheet(const Scene *scene, size_t sheet)
{
    dip_size size = scene->workload->art_size;
    return (Picture){size, picture_at(&scene->art, 0, (int32_t)sheet * size.height)};
}
