/* Diptych's drivers of shapes, text and particles. Shapes and text are redrawn on the canvas. */
#include "drivers/diptych.h"
#include "support.h"

static void *open_shapes(const Stage *stage)
{
    return diptych_open(stage);
}

static void draw_shapes(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    require(diptych, dip_canvas_begin(diptych->renderer, (dip_layer){0}) == DIP_OK);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        RoundedRect rect = scene_rounded_rect(scene, i);
        dip_shape shape = {
            .box = rect.box, .radius = rect.radius, .color = opaque_color(rect.color)};
        require(diptych, dip_canvas_shape(diptych->renderer, &shape) == DIP_OK);
    }
    diptych_paint(diptych, scene);
}

static void *open_text(const Stage *stage)
{
    Diptych *diptych = diptych_open(stage);
    diptych->style.font = dip_font_load(diptych->renderer, PAGE_FONT, NULL);
    diptych->style.size = TEXT_SIZE;
    dip_text_metrics metrics = {0};
    require(diptych,
            diptych->style.font.id &&
                dip_measure_text(diptych->renderer, "", &diptych->style, &metrics) == DIP_OK);
    diptych->baseline = metrics.baseline;
    return diptych;
}

static void draw_text(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_color ink = opaque_color(PAGE_INK);
    dip_text_style style = diptych->style;
    style.color = &ink;
    require(diptych, dip_canvas_begin(diptych->renderer, (dip_layer){0}) == DIP_OK);
    for (int32_t line = 0; line < PAGE_LINES; line++) {
        dip_point corner = line_start(line);
        corner.y += scene->page->scroll - (double)diptych->baseline;
        require(diptych, dip_canvas_text(diptych->renderer, corner, scene->page->lines[line],
                                         &style) == DIP_OK);
    }
    diptych_paint(diptych, scene);
}

static void *open_particles(const Stage *stage)
{
    static const dip_color colors[] = {{255, 255, 255, 255}, {255, 160, 40, 200}, {90, 0, 0, 0}};
    Diptych *diptych = diptych_open(stage);
    dip_size screen = stage->screen->size;
    dip_emitter_desc desc = {.texture = diptych_texture(diptych, &stage->scene->art),
                             .rate = (float)stage->scene->workload->particle_count / LIFE_SECONDS,
                             .spawn_size = {(float)screen.width, (float)screen.height},
                             .life_seconds = {LIFE_SECONDS, LIFE_SECONDS},
                             .speed = {0, 40},
                             .direction_degrees = {0, 360},
                             .size = {4, 8},
                             .gravity = {0, 10},
                             .colors = colors,
                             .color_count = COUNT_OF(colors)};
    dip_node_desc node = {.position = {screen.width / 2.0, screen.height / 2.0}};
    require(diptych, dip_emitter_create(diptych->renderer, &node, &desc).id != 0);
    return diptych;
}

static void draw_particles(void *state, const Scene *scene)
{
    diptych_paint(state, scene);
}

const Driver diptych_shapes = {open_shapes, draw_shapes, diptych_read, diptych_close};
const Driver diptych_text = {open_text, draw_text, diptych_read, diptych_close};
const Driver diptych_particles = {open_particles, draw_particles, diptych_read, diptych_close};
