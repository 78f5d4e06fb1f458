/* Diptych's drivers of custom materials: from the GLSL, and from the span function. */
#include "drivers/diptych.h"

#include "support.h"

#include <stdlib.h>

typedef struct ShadedScene {
    Diptych *diptych;
    dip_material material;
} ShadedScene;

static dip_texture create_palette(Diptych *diptych)
{
    Picture palette =
        art_create(LOOK_OPAQUE, (dip_size){PALETTE_COLORS, PALETTE_ROWS}, PALETTE_ROWS);
    dip_texture texture = diptych_texture(diptych, &palette);
    picture_destroy(&palette);
    return texture;
}

/* Neighbours in the draw order differ, so that no sprite can reuse the work of the one before. */
static dip_vec4 sprite_values(size_t sprite)
{
    return (dip_vec4){(float)(sprite % 13) / 16, (float)(sprite % PALETTE_ROWS) / PALETTE_ROWS,
                      0.5F, 1};
}

static void *open_shaded(const Stage *stage, dip_shader shader)
{
    const Scene *scene = stage->scene;
    ShadedScene *shaded = allocate(1, sizeof *shaded);
    Diptych *diptych = shaded->diptych = diptych_open(stage);
    dip_renderer *renderer = diptych->renderer;
    shaded->material = dip_material_create(
        renderer, &(dip_material_desc){.constants = &(dip_constant){.name = "time"},
                                       .constant_count = 1,
                                       .shader = &shader,
                                       .textures = {create_palette(diptych)},
                                       .padding = scene->workload->shader->padding});
    require(diptych, shaded->material.id != 0);
    diptych_add_sprites(diptych, scene);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        dip_sprite sprite = diptych->sprites[i];
        require(diptych, dip_sprite_set_material(renderer, sprite, shaded->material) == DIP_OK &&
                             dip_sprite_set_values(renderer, sprite, sprite_values(i)) == DIP_OK);
    }
    dip_sprite_desc picture = {.texture = diptych->sheets[0], .material = shaded->material};
    if (scene->sprite_count == 0)
        require(diptych, dip_sprite_create(renderer, &picture).id != 0);
    return shaded;
}

static void *open_glsl(const Stage *stage)
{
    return open_shaded(stage, (dip_shader){.glsl = stage->scene->workload->shader->glsl});
}

static void *open_span(const Stage *stage)
{
    return open_shaded(stage, (dip_shader){.span = stage->scene->workload->shader->span});
}

static void draw_shaded(void *state, const Scene *scene)
{
    const ShadedScene *shaded = state;
    Diptych *diptych = shaded->diptych;
    dip_constant time = {"time", .value = {(float)scene->seconds}};
    require(diptych,
            dip_material_set_constant(diptych->renderer, shaded->material, &time) == DIP_OK);
    diptych_move_sprites(diptych, scene);
    diptych_paint(diptych, scene);
}

static void read_shaded(void *state, Picture *screen)
{
    const ShadedScene *shaded = state;
    diptych_read(shaded->diptych, screen);
}

static void close_shaded(void *state)
{
    ShadedScene *shaded = state;
    diptych_close(shaded->diptych);
    free(shaded);
}

const Driver diptych_glsl = {.open = open_glsl,
                             .draw = draw_shaded,
                             .read = read_shaded,
                             .close = close_shaded,
                             .keeps_screen = true};
const Driver diptych_span = {
    .open = open_span, .draw = draw_shaded, .close = close_shaded, .keeps_screen = true};
