/* Scenes of paths, strokes, paints and clips, and of materials on shapes. Each is a grid of four
 * cells by three, drawn on the canvas with the origin in the middle of the cell. */
#include "pictures/alphabet.h"
#include "pictures/art.h"

enum {
    CELL = 40,
    COLUMNS = SCENE_WIDTH / CELL
};

static const char heart[] = "M0 16C-27-4-11-24 0-8 11-24 27-4 0 16z";
static const char pentagram[] = "M0-17l10 31-26-19h32l-26 19z";
static const dip_box square = {-16, -16, 32, 32};

/* Ends the last cell, unless this is the first. */
static void enter_cell(dip_renderer *renderer, int32_t cell)
{
    int32_t row = cell / COLUMNS;
    ASSERT_OK(renderer, cell == 0 ? dip_canvas_begin(renderer, (dip_layer){0})
                                  : dip_canvas_restore(renderer));
    ASSERT_OK(renderer, dip_canvas_save(renderer));
    ASSERT_OK(renderer,
              dip_canvas_translate(renderer, CELL * (cell % COLUMNS + 0.5), CELL * (row + 0.5)));
}

static void draw(dip_renderer *renderer, dip_shape shape)
{
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
}

static void draw_in(dip_renderer *renderer, int32_t cell, dip_shape shape)
{
    enter_cell(renderer, cell);
    draw(renderer, shape);
}

static dip_shape path_shape(dip_renderer *renderer, const char *svg, dip_color color)
{
    dip_path path = {must_exist(renderer, dip_path_create(renderer, svg).id)};
    return (dip_shape){DIP_SHAPE_PATH, .path = path, .color = color};
}

/* The rows are curves of each kind; two paths under each fill rule; and arcs, a pie and radii. */
void scene_paths(dip_renderer *renderer)
{
    static const char *const curves[] = {heart, "M-17 15Q-9-35 0 0T17-15V15z",
                                         "M-14 4A15 9 30 1 1 8 12a8 8 0 0 0-22-8",
                                         "M-16-16h14v14h-14zM2 2h14l-7 14zM2-2q7-28 14 0"};
    static const char *const wound_twice[] = {
        pentagram, "M16 0A16 16 0 0 1-16 0 16 16 0 0 1 16 0zM-8-8h16v16h-16z"};
    for (int32_t i = 0; i < COLUMNS; i++)
        draw_in(renderer, i, path_shape(renderer, curves[i], coral));
    for (int32_t i = 0; i < COLUMNS; i++) {
        dip_shape shape = path_shape(renderer, wound_twice[i / 2], gold);
        shape.fill_rule = (dip_fill_rule)(i % 2);
        draw_in(renderer, 4 + i, shape);
    }
    draw_in(renderer, 8,
            (dip_shape){DIP_SHAPE_ARC,
                        {-14, -14, 28, 28},
                        .width = 6,
                        .cap = DIP_CAP_ROUND,
                        .start_degrees = 135,
                        .sweep_degrees = 270,
                        .color = leaf});
    draw_in(
        renderer, 9,
        (dip_shape){
            DIP_SHAPE_ARC, {-16, -10, 32, 20}, .width = 3, .sweep_degrees = -230, .color = leaf});
    draw_in(renderer, 10,
            (dip_shape){DIP_SHAPE_PIE, square, .start_degrees = 30, .sweep_degrees = 300,
                        .color = azure, .border_width = 2, .border_color = cream});
    draw_in(renderer, 11,
            (dip_shape){.box = square, .radii = (const float[]){0, 6, 16, 3}, .color = plum});
}

/* The rows are each alignment on a path, and the last on a rectangle; each cap and join, and a
 * miter past its limit; and dashes. */
void scene_strokes(dip_renderer *renderer)
{
    dip_stroke stroke = {.width = 3, .color = with_alpha(cream, 170)};
    dip_shape shape = path_shape(renderer, heart, coral);
    shape.stroke = &stroke;
    for (int32_t i = 0; i < 3; i++) {
        stroke.align = (dip_stroke_align)i;
        draw_in(renderer, i, shape);
    }
    draw_in(renderer, 3,
            (dip_shape){.box = {-13, -11, 26, 22}, .radius = 5, .color = coral, .stroke = &stroke});

    shape = path_shape(renderer, "M-12 11-4-7 4 9Q9-9 13-9", (dip_color){0});
    shape.stroke = &stroke;
    for (int32_t i = 0; i < COLUMNS; i++) {
        stroke = (dip_stroke){.width = 6,
                              .color = with_alpha(gold, 200),
                              .cap = (dip_line_cap)(i % 3),
                              .join = (dip_line_join)(i % 3),
                              .miter_limit = i == 3 ? 2 : 0};
        draw_in(renderer, 4 + i, shape);
    }

    stroke = (dip_stroke){
        .width = 2, .color = azure, .dashes = (const float[]){7, 3, 2}, .dash_count = 2};
    draw_in(renderer, 8, (dip_shape){.box = square, .radius = 8, .stroke = &stroke});
    stroke.dash_count = 3;
    stroke.dash_offset = 4;
    draw_in(renderer, 9, (dip_shape){.box = square, .stroke = &stroke});
    stroke = (dip_stroke){.width = 4,
                          .color = leaf,
                          .cap = DIP_CAP_ROUND,
                          .dashes = (const float[]){0, 6.25F},
                          .dash_count = 2};
    draw_in(renderer, 10, (dip_shape){DIP_SHAPE_ELLIPSE, square, .stroke = &stroke});
    stroke = (dip_stroke){.width = 3,
                          .align = DIP_STROKE_INSIDE,
                          .color = cream,
                          .dashes = (const float[]){5},
                          .dash_count = 1};
    shape = path_shape(renderer, heart, plum);
    shape.stroke = &stroke;
    draw_in(renderer, 11, shape);
}

/* The columns are linear, radial with a focus, conic and an image. The rows pad, repeat and
 * reflect. In the last row each paints a stroke. */
void scene_paints(dip_renderer *renderer)
{
    const dip_gradient_stop sunset[] = {{0, gold}, {0.5F, coral}, {1, plum}};
    dip_texture landscape = art_landscape(renderer);
    for (int32_t cell = 0; cell < 3 * COLUMNS; cell++) {
        dip_extend extend = (dip_extend)(cell / COLUMNS);
        bool is_image = cell % COLUMNS == 3;
        dip_gradient gradient = {(dip_gradient_kind)(cell % COLUMNS % 3),
                                 {-1, -1},
                                 {9, 4},
                                 sunset,
                                 3,
                                 extend,
                                 .sweep_degrees = 120,
                                 .focus = &(dip_point){-5, -3}};
        dip_pattern pattern = {landscape, .box = {-10, -8, 20, 15}, .extend = extend,
                               .transform = &(dip_transform){1, -0.25, 0, 0.25, 1, 0}};
        dip_stroke stroke = {.width = 13,
                             .align = DIP_STROKE_INSIDE,
                             .gradient = &gradient,
                             .pattern = is_image ? &pattern : NULL};
        dip_shape shape = {.box = {-18, -18, 36, 36}, .radius = 7};
        if (extend == DIP_EXTEND_REFLECT) {
            shape.stroke = &stroke;
        } else {
            shape.gradient = stroke.gradient;
            shape.pattern = stroke.pattern;
        }
        draw_in(renderer, cell, shape);
    }
}

static void draw_content(dip_renderer *renderer, int32_t column, dip_texture image)
{
    const dip_vertex corners[] = {
        {{0, -30}, {0, 0}, gold}, {{25, 12}, {0, 0}, coral}, {{-25, 12}, {0, 0}, azure}};
    if (column == 0) {
        ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){-20, -20, 40, 20}, leaf));
        ASSERT_OK(renderer,
                  dip_canvas_line(renderer, (dip_point){-20, 0}, (dip_point){20, 9}, 6, cream));
    } else if (column == 1) {
        ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = image,
                                                                    .size = &(dip_vec2){60, 45},
                                                                    .pivot = {0.5F, 0.5F}}));
    } else if (column == 2) {
        ASSERT_OK(renderer, dip_canvas_triangles(renderer, &(dip_triangles){.vertices = corners,
                                                                            .vertex_count = 3}));
    } else {
        draw(renderer, (dip_shape){DIP_SHAPE_ELLIPSE,
                                   {-8, -20, 32, 32},
                                   .color = plum,
                                   .border_width = 4,
                                   .border_color = cream});
    }
}

/* The columns are plain rectangles, an image, a triangle and a shape. The rows clip them to a path,
 * to an even-odd one, and to a circle that a turned rectangle narrows. */
void scene_clips(dip_renderer *renderer)
{
    dip_texture landscape = art_landscape(renderer);
    dip_shape solid = path_shape(renderer, heart, cream);
    dip_shape hollow = path_shape(renderer, pentagram, cream);
    hollow.fill_rule = DIP_FILL_EVEN_ODD;
    dip_shape circle = {DIP_SHAPE_ELLIPSE, .box = {-17, -17, 34, 34}};
    const dip_shape *clips[] = {&solid, &hollow, &circle};
    for (int32_t cell = 0; cell < 3 * COLUMNS; cell++) {
        enter_cell(renderer, cell);
        ASSERT_OK(renderer, dip_canvas_clip(renderer, clips[cell / COLUMNS]));
        if (cell / COLUMNS == 2) {
            ASSERT_OK(renderer, dip_canvas_rotate(renderer, -25));
            ASSERT_OK(renderer, dip_canvas_clip(renderer, &(dip_shape){.box = {-12, -11, 40, 22},
                                                                       .radius = 4}));
        }
        draw_content(renderer, cell % COLUMNS, landscape);
    }
}

static const char stripes_glsl[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    return int(position.x + 64.125) / 4 % 2 == 0 ? color : color.bgra;\n"
    "}\n";

static void stripes_span(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++) {
        dip_pixel color = span->colors[i];
        if ((int32_t)(span->positions[i].x + 64.125F) / 4 % 2 != 0)
            span->colors[i] = (dip_pixel){color.b, color.g, color.r, color.a};
    }
}

/* Gives each blend mode in turn, and then a shader whose stripes show the positions that it gets.
 */
static void use_material(dip_renderer *renderer, int32_t index)
{
    dip_material_desc desc = {.shader = &(dip_shader){.glsl = stripes_glsl, .span = stripes_span}};
    if (index <= DIP_BLEND_REPLACE)
        desc = (dip_material_desc){.blend = (dip_blend)index};
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, add_material(renderer, desc)));
}

/* Each material paints a path with a colour, and then a bordered shape with a gradient. */
void scene_shape_materials(dip_renderer *renderer)
{
    const dip_gradient_stop fade[] = {{0, azure}, {1, with_alpha(gold, 120)}};
    dip_gradient gradient = {.from = {-16, -9}, .to = {16, 9}, .stops = fade, .stop_count = 2};
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = art_landscape(renderer), .scale = &(dip_vec2){2, 2}});
    for (int32_t cell = 0; cell < 3 * COLUMNS; cell++) {
        enter_cell(renderer, cell);
        use_material(renderer, cell / 2);
        if (cell % 2 == 0)
            draw(renderer, path_shape(renderer, heart, with_alpha(coral, 200)));
        else
            draw(renderer, (dip_shape){.box = square,
                                       .radius = 9,
                                       .gradient = &gradient,
                                       .border_width = 2.5F,
                                       .border_color = leaf});
    }
}

void scene_text_materials(dip_renderer *renderer)
{
    static const char *const names[] = {"OVER", "ADD", "TIMES", "LIGHT", "COPY", "SHADE"};
    dip_color color = with_alpha(coral, 200);
    dip_text_style style = {
        .font = alphabet_outline_font(renderer), .size = 21, .color = &color, .pivot = {0, 0.5F}};
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = art_landscape(renderer), .scale = &(dip_vec2){2, 2}});
    for (int32_t i = 0; i < 6; i++) {
        enter_cell(renderer, 2 * i);
        use_material(renderer, i);
        ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){-15, 0}, names[i], &style));
    }
}
