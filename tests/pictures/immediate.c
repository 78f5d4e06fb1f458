/* Scenes that draw through the canvas: on a layer, in a script and its hooks, and in the batches of
 * a component type. */
#include "pictures/art.h"

static void draw_primitives(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){4, 4, 30, 24}, azure));
    ASSERT_OK(renderer,
              dip_canvas_outline(renderer, (dip_box){16, 12, 30, 24}, 3, with_alpha(gold, 180)));
    for (int32_t i = 0; i < 5; i++)
        ASSERT_OK(renderer, dip_canvas_line(renderer, (dip_point){54.5 + 5 * i, 34.5},
                                            (dip_point){54.5 + 13 * i, 6.5 + 4 * i},
                                            1 + 0.5F * (float)i, cream));
    const dip_vertex corners[] = {{.position = {134, 4}, .color = coral},
                                  {.position = {156, 36}, .color = gold},
                                  {.position = {112, 36}, .color = with_alpha(plum, 90)}};
    ASSERT_OK(renderer, dip_canvas_triangles(
                            renderer, &(dip_triangles){.vertices = corners, .vertex_count = 3}));
}

/* Rectangles, lines and triangles; a wheel of birds; then a sheared picture, clipped. */
void scene_canvas(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_texture bird = art_bird(renderer);
    dip_texture landscape = art_landscape(renderer);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    draw_primitives(renderer);

    ASSERT_OK(renderer, dip_canvas_save(renderer));
    ASSERT_OK(renderer, dip_canvas_translate(renderer, 40, 80));
    ASSERT_OK(renderer, dip_canvas_scale(renderer, 1.5, 1.5));
    dip_shape hub = {.kind = DIP_SHAPE_ELLIPSE, .box = {-12, -12, 24, 24}, .color = leaf};
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &hub));
    for (int32_t i = 0; i < 6; i++) {
        ASSERT_OK(renderer,
                  dip_canvas_image(renderer, &(dip_stamp){.texture = bird, .position = {-6, -24}}));
        ASSERT_OK(renderer, dip_canvas_rotate(renderer, 60));
    }
    ASSERT_OK(renderer, dip_canvas_restore(renderer));

    ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){84, 46, 72, 68}, 1, cream));
    ASSERT_OK(renderer, dip_canvas_set_clip(renderer, &(dip_rect){86, 48, 68, 64}));
    ASSERT_OK(renderer, dip_canvas_transform(renderer, &(dip_transform){1, -0.375, 96, 0, 1, 42}));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = landscape,
                                                                .size = &(dip_vec2){72, 48}}));
    ASSERT_OK(renderer, dip_canvas_set_constants(
                            renderer, &(dip_constant){"flash", .value = {1, 0, 0, 0.5F}}, 1));
    dip_panel flock = {.texture = bird, .box = {0, 51, 96, 24}, .tiled = true};
    ASSERT_OK(renderer, dip_canvas_panel(renderer, &flock));
}

typedef struct Passes {
    dip_texture lights, inset;
    dip_material multiply;
} Passes;

/* Lights are drawn on a target that then multiplies the world. Another target gets the world
 * inverted and culled to its left half, and is shown as an inset. */
static void run_passes(dip_renderer *renderer, void *user)
{
    static const dip_constant inverted = {
        "color_matrix", DIP_CONSTANT_MAT4, {-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1, 1, 1, 1}};
    static const dip_frustum_desc left_half = {
        .matrix = {1.0F / 32, 0, 0, 0, 0, 1.0F / 64, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1}};
    const Passes *passes = user;
    ASSERT_OK(renderer, dip_script_use_target(renderer, passes->lights));
    ASSERT_OK(renderer, dip_script_clear(renderer, (dip_color){70, 70, 120, 255}));
    ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = "light"}));

    ASSERT_OK(renderer, dip_script_use_target(renderer, passes->inset));
    ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = "world",
                                                                   .frustum = &left_half,
                                                                   .constants = &inverted,
                                                                   .constant_count = 1}));

    ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
    ASSERT_OK(renderer, dip_script_draw(renderer, &(dip_draw_desc){.tags = "world"}));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = passes->lights,
                                                                .material = passes->multiply}));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = passes->inset,
                                                                .position = {5, 5},
                                                                .size = &(dip_vec2){60, 45}}));
}

static void frame_the_inset(dip_renderer *renderer, void *user)
{
    (void)user;
    ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){4, 4, 62, 47}, 1, cream));
}

void scene_script(dip_renderer *renderer)
{
    static Passes passes;
    const dip_color colors[] = {gold, leaf, coral};
    passes.lights = dip_target_create(renderer, (dip_size){SCENE_WIDTH, SCENE_HEIGHT});
    passes.inset = dip_target_create(renderer, (dip_size){SCENE_WIDTH, SCENE_HEIGHT});
    passes.multiply = add_material(renderer, (dip_material_desc){.blend = DIP_BLEND_MULTIPLY});
    dip_material world = add_material(
        renderer, (dip_material_desc){.tags = "world", .sampler = DIP_SAMPLER_NEAREST});
    dip_material light =
        add_material(renderer, (dip_material_desc){.tags = "light", .blend = DIP_BLEND_ADD});
    dip_texture bird = art_bird(renderer);
    dip_texture glow = art_glow(renderer);
    add_centered(renderer, 2,
                 (dip_sprite_desc){
                     .texture = art_landscape(renderer), .material = world, .position = {80, 60}});
    for (int32_t i = 0; i < 3; i++) {
        dip_point at = {32 + 52 * i, 88 - 6 * i};
        add_centered(renderer, 2,
                     (dip_sprite_desc){.texture = bird, .material = world, .position = at});
        add_centered(renderer, 2.5F,
                     (dip_sprite_desc){
                         .texture = glow, .material = light, .position = at, .tint = &colors[i]});
    }
    ASSERT_OK(renderer, dip_set_script(renderer, run_passes, &passes));
    ASSERT_CREATED(renderer,
                   dip_hook_create(renderer, &(dip_hook_desc){.canvas = frame_the_inset}));
}

static const dip_box bars[] = {
    {10, 70, 20, 40}, {40, 44, 20, 66}, {70, 58, 20, 52}, {100, 24, 20, 86}, {130, 12, 20, 98}};

static void register_bars(dip_registration *registration, void *user)
{
    (void)user;
    for (size_t i = 0; i < sizeof bars / sizeof *bars; i++) {
        dip_entry entry = {.data = &bars[i], .z = i % 2 ? 1 : -1, .batch_key = i % 2};
        ASSERT_OK(registration->renderer, dip_register_entry(registration, &entry));
    }
}

static void draw_bars(dip_batch *batch, void *user)
{
    (void)user;
    for (size_t i = 0; i < batch->count; i++) {
        const dip_box *bar = dip_batch_select(batch, i);
        dip_color color = batch->batch_key ? coral : leaf;
        ASSERT_OK(batch->renderer, dip_canvas_rect(batch->renderer, *bar, color));
        ASSERT_OK(batch->renderer, dip_canvas_outline(batch->renderer, *bar, 1, cream));
    }
}

/* A chart's bars are entries of a user's type, sorted behind and before sprites by turns. */
void scene_component(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_component_desc type = {
        .name = "bar", .register_entries = register_bars, .batch = draw_bars};
    ASSERT_CREATED(renderer, dip_component_create(renderer, &type));
    dip_texture bird = art_bird(renderer);
    for (int32_t i = 0; i < 4; i++)
        add_centered(renderer, 2,
                     (dip_sprite_desc){.texture = bird, .position = {35 + 30 * i, 90}});
}
