/* Diptych's drivers of shapes, text, triangles and particles. All but the particles are given to
 * the canvas again in every frame. */
#include "drivers/diptych.h"
#include "support.h"

static void draw_shape(Diptych *diptych, const Workload *workload, const Shape *shape)
{
    static const dip_shape_kind kinds[] = {[SHAPE_ROUNDED_RECT] = DIP_SHAPE_RECT,
                                           [SHAPE_CIRCLE] = DIP_SHAPE_ELLIPSE,
                                           [SHAPE_GRADIENT_CIRCLE] = DIP_SHAPE_ELLIPSE,
                                           [SHAPE_POLYGON] = DIP_SHAPE_POLYGON,
                                           [SHAPE_LINE] = DIP_SHAPE_LINE};
    dip_box box = shape->box;
    dip_shape drawn = {.kind = kinds[workload->shape],
                       .box = box,
                       .radius = shape->radius,
                       .points = shape->points,
                       .point_count = workload->shape_points,
                       .width = (float)workload->shape_size,
                       .join = DIP_JOIN_BEVEL,
                       .color = to_color(shape->color)};
    dip_gradient_stop stops[2];
    dip_gradient gradient;
    if (workload->shape == SHAPE_GRADIENT_CIRCLE) {
        stops[0] = (dip_gradient_stop){0, drawn.color};
        stops[1] = (dip_gradient_stop){1, to_color(shape_far_color(shape))};
        gradient = (dip_gradient){.from = {box.x, box.y},
                                  .to = {box.x + box.width, box.y + box.height},
                                  .stops = stops,
                                  .stop_count = COUNT_OF(stops)};
        drawn.gradient = &gradient;
    }
    require(diptych, dip_canvas_shape(diptych->renderer, &drawn) == DIP_OK);
}

static void *open_shapes(const Stage *stage)
{
    return diptych_open(stage);
}

static void draw_shapes(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    require(diptych, dip_canvas_begin(diptych->renderer, (dip_layer){0}) == DIP_OK);
    for (size_t i = 0; i < scene->shapes.count; i++)
        draw_shape(diptych, scene->workload, &scene->shapes.items[i]);
    diptych_paint(diptych, scene);
}

static void *open_text(const Stage *stage)
{
    Diptych *diptych = diptych_open(stage);
    diptych->style.font = dip_font_load(diptych->renderer, PAGE_FONT, NULL);
    diptych->style.size = stage->scene->page->size;
    dip_text_metrics metrics = {0};
    require(diptych,
            diptych->style.font.id &&
                dip_measure_text(diptych->renderer, "", &diptych->style, &metrics) == DIP_OK);
    diptych->baseline_ems = (double)metrics.baseline / diptych->style.size;
    return diptych;
}

static void draw_text(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    const Page *page = scene->page;
    require(diptych, dip_canvas_begin(diptych->renderer, (dip_layer){0}) == DIP_OK);
    for (const PageLine *line = page->lines; line < page->lines + page->line_count; line++) {
        dip_color ink = to_color(line->color);
        dip_text_style style = diptych->style;
        style.size = page->size;
        style.color = &ink;
        dip_point corner = {line->start.x, line->start.y - diptych->baseline_ems * page->size};
        require(diptych, dip_canvas_text(diptych->renderer, corner, line->text, &style) == DIP_OK);
    }
    diptych_paint(diptych, scene);
}

static void *open_gui(const Stage *stage)
{
    Diptych *diptych = diptych_open(stage);
    diptych->sheets[0] = diptych_texture(diptych, &stage->scene->art);
    return diptych;
}

static void draw_gui(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_renderer *renderer = diptych->renderer;
    require(diptych, dip_canvas_begin(renderer, (dip_layer){0}) == DIP_OK);
    for (const DrawList *list = scene->gui->lists; list < scene->gui->lists + GUI_LISTS; list++) {
        dip_triangles triangles = {.vertices = list->vertices,
                                   .vertex_count = list->vertex_count,
                                   .short_indices = list->indices,
                                   .index_count = list->index_count,
                                   .texture = diptych->sheets[0]};
        require(diptych, dip_canvas_set_clip(renderer, &list->clip) == DIP_OK &&
                             dip_canvas_triangles(renderer, &triangles) == DIP_OK);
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

const Driver diptych_shapes = {.open = open_shapes,
                               .draw = draw_shapes,
                               .read = diptych_read,
                               .close = diptych_close,
                               .keeps_screen = true};
const Driver diptych_text = {.open = open_text,
                             .draw = draw_text,
                             .read = diptych_read,
                             .close = diptych_close,
                             .keeps_screen = true};
const Driver diptych_gui = {.open = open_gui,
                            .draw = draw_gui,
                            .read = diptych_read,
                            .close = diptych_close,
                            .keeps_screen = true};
const Driver diptych_particles = {.open = open_particles,
                                  .draw = draw_particles,
                                  .read = diptych_read,
                                  .close = diptych_close,
                                  .keeps_screen = true};
