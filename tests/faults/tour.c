/* The tour of content that is made in code. Most of it is translucent, so that anything which a
 * failed call left behind would show. */
#include "faults/tour.h"

#include "core/base/memory.h"

enum {
    SPRITES = 70 /* Enough to outgrow the first spatial index, and to need the long sort. */
};

typedef struct Tour {
    Trial *trial;
    dip_renderer *renderer;
    dip_texture texture, target, kept;
    dip_material swap;
    dip_layer sorted;
    dip_atlas atlas;
    dip_sprite sprites[SPRITES];
} Tour;

static const dip_constant flash = {"flash", .value = {1, 0, 0, 0.5F}};
static const dip_vertex corners[] = {{{9, 9}, {0, 0}, {255, 0, 0, 99}},
                                     {{80, 9}, {1, 0}, {0, 255, 0, 99}},
                                     {{9, 60}, {0, 1}, {0, 0, 255, 99}}};
static const dip_triangles triangle = {.vertices = corners, .vertex_count = 3};

static dip_texture add_texture(const Tour *tour, Pixel last)
{
    const Pixel texels[] = {OPAQUE(255, 0, 0), OPAQUE(0, 255, 0), OPAQUE(0, 0, 255), last};
    dip_image image = {.size = {2, 2}, .pixels = texels};
    dip_texture texture;
    PERSIST(tour->trial, (texture = dip_texture_create(tour->renderer, &image)).id);
    return texture;
}

static void add_sprites(Tour *tour, dip_sprite_desc desc)
{
    desc.scale = &(dip_vec2){4, 5};
    desc.opacity = &(float){0.5F};
    for (int32_t i = 0; i < SPRITES; i++) {
        desc.position = (dip_point){i * 37 % 90, i * 23 % 60};
        PERSIST(tour->trial, (tour->sprites[i] = dip_sprite_create(tour->renderer, &desc)).id);
    }
}

static dip_hit pick(const Tour *tour, dip_point logical)
{
    dip_pick_desc desc = {.mode = DIP_PICK_ALPHA};
    dip_hit hit;
    PERSIST_OK(tour->trial, dip_pick(tour->renderer, logical, &desc, &hit));
    return hit;
}

/* The tiles are all that there is at first, so that panning moves the old picture. */
static void show_tiles(Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    const dip_animation_step steps[] = {{0, 0.1}, {1, 0.1}, {2, 0.1}};
    const dip_frame_desc frames[] = {
        {.name = "whole", .texture = tour->texture},
        {.name = "turned", .texture = tour->texture, .rotated = true},
        {.texture = tour->texture, .size = {4, 4}, .trim_x = 1},
        {.texture = tour->texture, .tile_animation = &(int32_t){0}},
    };
    dip_atlas_desc atlas = {.frames = frames,
                            .frame_count = COUNT_OF(frames),
                            .animations = &(dip_animation_desc){"walk", steps, .step_count = 3},
                            .animation_count = 1};
    PERSIST(trial, (tour->atlas = dip_atlas_create(renderer, &atlas)).id);

    dip_node map;
    dip_tilemap_desc desc = {.atlas = tour->atlas, .grid.cell = {2, 2}};
    uint32_t tiles[3 * 200];
    for (uint32_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = i % 3;
    PERSIST(trial, (map = dip_tilemap_create(renderer, NULL, &desc)).id);
    PERSIST_OK(trial, dip_tilemap_set_tiles(renderer, map, (dip_rect){-90, -1, 200, 3}, tiles));
    trial_paint(trial);
    PERSIST_OK(trial, dip_view_set_camera(renderer, dip_default_view(renderer),
                                          &(dip_camera){.position = {0, -2}}));
    trial_paint(trial);
    PERSIST_OK(trial, dip_tilemap_set_tile(renderer, map, (dip_cell){3, 40}, 4));
    ck_assert_uint_eq(pick(tour, (dip_point){2, 0}).node.id, map.id);

    dip_layer_desc sorted = {.flags = DIP_LAYER_Y_SORT | DIP_LAYER_FREE_ORDER};
    PERSIST(trial, (tour->sorted = dip_layer_create(renderer, &sorted)).id);
    dip_node_desc node = {.layer = tour->sorted, .position = {40, 20}};
    desc.grid = (dip_grid){DIP_GRID_ISOMETRIC, .cell = {4, 2}};
    PERSIST(trial, (map = dip_tilemap_create(renderer, &node, &desc)).id);
    PERSIST_OK(trial, dip_tilemap_set_tiles(renderer, map, (dip_rect){-2, -2, 10, 10}, tiles));
    trial_paint(trial);
}

static void show_sprites(Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_sprite_desc desc = {.texture = tour->texture};
    add_sprites(tour, desc);
    PERSIST_OK(trial, dip_sprite_play(renderer, tour->sprites[1],
                                      (dip_animation){.atlas = tour->atlas}, NULL));
    trial_paint(trial);

    dip_material_desc glow = {.blend = DIP_BLEND_ADD, .tags = "a b c d e f"};
    dip_view_desc inset = {.viewport = &(dip_rect){50, 9, 40, 40}, .background = {9, 9, 99, 99}};
    dip_view view;
    PERSIST(trial, (desc.material = dip_material_create(renderer, &glow)).id);
    PERSIST_OK(trial, dip_material_set_tags(renderer, desc.material, "g h i j k l m n o p"));
    PERSIST(trial, (view = dip_view_create(renderer, &inset)).id);
    desc.layer = tour->sorted;
    add_sprites(tour, desc);
    PERSIST_OK(trial, dip_view_follow(renderer, view, &(dip_follow){.sprite = tour->sprites[5]}));
    ck_assert_uint_eq(pick(tour, (dip_point){1, 3}).sprite.id, tour->sprites[0].id);
    trial_paint(trial);

    dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    dip_sprite_arrays moves = {.positions = (dip_point[]){{70, 40}, {3, 50}}};
    PERSIST_OK(trial, dip_texture_update(renderer, tour->texture, 1, 1, &texel));
    dip_image video = {
        .size = {3, 4}, .pixels = "any twenty bytes, or more", .format = DIP_IMAGE_NV12};
    PERSIST_OK(trial, dip_texture_replace(renderer, tour->texture, &video));
    PERSIST_OK(trial, dip_sprites_set(renderer, tour->sprites, 2, &moves));
    PERSIST_OK(trial, dip_sprite_set_atlas_frame(renderer, tour->sprites[2],
                                                 (dip_atlas_frame){tour->atlas, 1}));
    trial_paint(trial);
}

static void show_drawables(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    const dip_point points[] = {{3, 3}, {90, 20}, {40, 25}, {60, 60}, {5, 40}};
    const dip_gradient_stop stops[] = {{0, {255, 0, 0, 99}}, {1, {0, 0, 255, 40}}};
    dip_shape shape = {.kind = DIP_SHAPE_ELLIPSE,
                       .box = {5, 5, 40, 30},
                       .border_width = 3,
                       .border_color = {255, 255, 0, 99}};
    dip_panel panel = {.texture = tour->texture, .box = {60, 2, 20, 9}, .tiled = true};
    dip_emitter_desc sparks = {.rate = 90, .warm_seconds = 0.2F, .speed = {9, 60}, .size = {3, 3}};
    dip_node draw_op;
    dip_node frame;
    dip_node emitter;
    PERSIST(trial, (draw_op = dip_shape_create(renderer, NULL, &shape)).id);
    PERSIST(trial, (frame = dip_panel_create(renderer, NULL, &panel)).id);
    PERSIST(trial, (emitter = dip_emitter_create(renderer, NULL, &sparks)).id);
    PERSIST_OK(trial, dip_emitter_burst(renderer, emitter, 50));
    PERSIST_OK(trial, dip_canvas_begin(renderer, (dip_layer){0}));
    PERSIST_OK(trial, dip_canvas_panel(renderer, &panel));
    PERSIST_OK(trial, dip_canvas_shape(renderer, &shape));
    trial_paint(trial);

    shape.kind = DIP_SHAPE_POLYGON;
    shape.points = points;
    shape.point_count = COUNT_OF(points);
    shape.gradient = &(dip_gradient){.to = {90, 0}, .stops = stops, .stop_count = 2};
    panel.scroll.x = 1;
    sparks.rate = 900;
    PERSIST_OK(trial, dip_shape_set(renderer, draw_op, &shape));
    PERSIST_OK(trial, dip_panel_set(renderer, frame, &panel));
    PERSIST_OK(trial, dip_emitter_set(renderer, emitter, &sparks));
    ck_assert(pick(tour, (dip_point){30, 20}).found);
    trial_paint(trial);
    PERSIST_OK(trial, dip_node_destroy(renderer, emitter));
}

static dip_path build_path(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_path path;
    PERSIST(trial, (path = dip_path_create(renderer, "M9 9h40q20 20 0 40z")).id);
    PERSIST_OK(trial, dip_path_add_svg(renderer, path, "M20 20a9 7 30 1 0 9 9c9 9 20 0 9-9t9 9"));
    PERSIST_OK(trial, dip_path_move_to(renderer, path, (dip_point){60, 5}));
    for (int i = 0; i < 3; i++) {
        dip_point point = {70 + 5 * i, 9 + 15 * i};
        PERSIST_OK(trial, dip_path_line_to(renderer, path, point));
        PERSIST_OK(trial, dip_path_quad_to(renderer, path, (dip_point){95, 30}, point));
        PERSIST_OK(trial, dip_path_cubic_to(renderer, path, point, (dip_point){50, 60}, point));
        PERSIST_OK(trial, dip_path_arc(renderer, path, (dip_box){point.x, point.y, 9, 9}, 0, 300));
        PERSIST_OK(trial, dip_path_close(renderer, path));
    }
    return path;
}

/* The path is drawn for two frames, so that it is cached in the second. */
static void show_paths(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    const dip_gradient_stop stops[] = {{0, {0, 255, 0, 99}}, {1, {255, 0, 255, 40}}};
    dip_gradient conic = {DIP_GRADIENT_CONIC, {40, 30}, {50, 30}, stops, .stop_count = 2};
    dip_pattern shrunk = {tour->texture, .box = {0, 0, 1, 1}, .extend = DIP_EXTEND_REFLECT};
    dip_stroke stroke = {.width = 3,
                         .align = DIP_STROKE_OUTSIDE,
                         .gradient = &conic,
                         .cap = DIP_CAP_ROUND,
                         .dashes = (const float[]){9, 4},
                         .dash_count = 2};
    dip_shape shape = {DIP_SHAPE_PATH, .path = build_path(tour), .pattern = &shrunk,
                       .stroke = &stroke, .fill_rule = DIP_FILL_EVEN_ODD};
    dip_shape pie = {DIP_SHAPE_PIE, {5, 5, 80, 55}, .sweep_degrees = 250, .gradient = &conic};
    dip_node node;
    PERSIST(trial, (node = dip_shape_create(renderer, NULL, &shape)).id);
    trial_paint(trial);

    PERSIST_OK(trial, dip_canvas_begin(renderer, (dip_layer){0}));
    PERSIST_OK(trial, dip_canvas_clip(renderer, &pie));
    PERSIST_OK(trial, dip_canvas_triangles(renderer, &triangle));
    PERSIST_OK(trial, dip_canvas_clip(renderer, &shape));
    PERSIST_OK(trial, dip_canvas_shape(renderer, &pie));
    PERSIST_OK(trial, dip_path_destroy(renderer, shape.path));
    ck_assert(pick(tour, (dip_point){14, 12}).found);
    trial_paint(trial);
    PERSIST_OK(trial, dip_node_destroy(renderer, node));
}

static const char swap_glsl[] = "vec4 shade(vec4 color, vec2 at) { return color.bgra; }";

static void swap_span(const dip_span *span)
{
    for (dip_pixel *color = span->colors; color < span->colors + span->count; color++)
        *color = (dip_pixel){color->b, color->g, color->r, color->a};
}

/* Like most scripts, this one ignores its results. The paint fails in its place. */
static void script(dip_renderer *renderer, void *user)
{
    const Tour *tour = user;
    dip_script_use_target(renderer, tour->target);
    dip_script_clear(renderer, (dip_color){0, 40, 0, 40});
    dip_script_draw(renderer,
                    &(dip_draw_desc){.tags = "g new", .constants = &flash, .constant_count = 1});
    dip_script_default(renderer);
    dip_script_use_target(renderer, (dip_texture){0});
    dip_canvas_image(renderer, &(dip_stamp){.texture = tour->target, .material = tour->swap});

    /* The clear makes a frame that is painted twice, or after a loss, come out the same. */
    dip_script_use_target(renderer, tour->kept);
    dip_script_clear(renderer, (dip_color){90, 0, 0, 90});
    dip_canvas_image(renderer, &(dip_stamp){.texture = tour->target});
    dip_script_use_target(renderer, tour->target);
    dip_canvas_image(renderer, &(dip_stamp){.texture = tour->kept, .position = {3, 3}});
    dip_script_use_target(renderer, (dip_texture){0});
    dip_canvas_image(renderer, &(dip_stamp){.texture = tour->target, .position = {60, 40}});
}

static void draw_hook(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_canvas_set_constants(renderer, &flash, 1);
    dip_canvas_clip(renderer, &(dip_shape){DIP_SHAPE_ELLIPSE, .box = {0, 0, 70, 50}});
    dip_canvas_triangles(renderer, &triangle);
}

static void raw_hook(const dip_raw_surface *surface, void *user)
{
    (void)user;
    if (surface->pixels)
        surface->pixels->g ^= 0x80;
}

static void register_many(dip_registration *registration, void *user)
{
    for (int i = 0; i < 4 * SPRITES; i++)
        dip_register_entry(registration, &(dip_entry){.data = user});
}

static void draw_last(dip_batch *batch, void *user)
{
    dip_batch_select(batch, batch->count - 1);
    draw_hook(batch->renderer, user);
}

static void show_meshes_and_components(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_triangles more = triangle;
    more.indices = (const uint32_t[]){0, 1, 2, 2, 1, 0, 1, 2, 0};
    more.index_count = 9;
    dip_node mesh;
    PERSIST(trial, (mesh = dip_mesh_create(renderer, NULL, &triangle)).id);
    PERSIST_OK(trial, dip_mesh_set(renderer, mesh, &more));
    PERSIST_OK(trial, dip_node_set_constants(renderer, mesh, &flash, 1));
    dip_component_desc type = {.register_entries = register_many, .batch = draw_last};
    dip_component component;
    PERSIST(trial, (component = dip_component_create(renderer, &type)).id);
    PERSIST_OK(trial, dip_canvas_begin(renderer, tour->sorted));
    PERSIST_OK(trial, dip_canvas_outline(renderer, (dip_box){2, 2, 40, 50}, 2, corners[1].color));
    PERSIST_OK(trial, dip_canvas_set_clip(renderer, &(dip_rect){0, 0, 30, 30}));
    PERSIST_OK(trial, dip_canvas_triangles(renderer, &triangle));
    PERSIST_OK(trial, dip_canvas_line(renderer, (dip_point){2, 3}, (dip_point){20, 9}, 2,
                                      corners[1].color));
    trial_paint(trial);
    dip_material plain = dip_default_material(renderer);
    PERSIST_OK(trial, dip_material_set_smooth_edges(renderer, plain, true));
    trial_paint(trial);
    PERSIST_OK(trial, dip_material_set_smooth_edges(renderer, plain, false));
    PERSIST_OK(trial, dip_component_destroy(renderer, component));
}

static void show_a_script(Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_shader swap = {.glsl = swap_glsl, .span = swap_span};
    dip_material_desc material = {
        .shader = &swap, .constants = &(dip_constant){.name = "spare"}, .constant_count = 1};
    dip_hook_desc hooks = {.canvas = draw_hook, .raw = raw_hook, .rect = &(dip_rect){0, 0, 1, 1}};
    dip_hook hook;
    PERSIST(trial, (tour->swap = dip_material_create(renderer, &material)).id);
    PERSIST(trial, (tour->target = dip_target_create(renderer, (dip_size){80, 50})).id);
    PERSIST(trial, (tour->kept = dip_target_create(renderer, (dip_size){20, 20})).id);
    PERSIST_OK(trial, dip_target_set(renderer, tour->kept,
                                     &(dip_target_desc){.name = "kept", .keeps_contents = true}));
    PERSIST(trial, (hook = dip_hook_create(renderer, &hooks)).id);
    PERSIST_OK(trial, dip_set_script(renderer, script, tour));
    trial_paint(trial);
    PERSIST(trial, dip_dump_frame(renderer));

    /* The new target takes the old one's slot, and the mesh needs another variant of the shader. */
    PERSIST_OK(trial, dip_hook_destroy(renderer, hook));
    PERSIST_OK(trial, dip_texture_destroy(renderer, tour->target));
    PERSIST(trial, (tour->target = dip_target_create(renderer, (dip_size){90, 60})).id);
    dip_node_desc shaded = {.material = tour->swap, .position = {5, 0}};
    PERSIST(trial, dip_mesh_create(renderer, &shaded, &triangle).id);
    dip_shape card = {.box = {9, 30, 40, 20}, .radius = 5, .color = corners[0].color};
    card.shadow = &(dip_shadow){{0, 0, 0, 99}, .offset = {2, 3}, .sigma = 2};
    PERSIST(trial, dip_shape_create(renderer, &shaded, &card).id);
    card.shadow = &(dip_shadow){{0, 0, 0, 99}, .spread = 2};
    PERSIST(trial, dip_shape_create(renderer, &(dip_node_desc){.rotation_degrees = 9}, &card).id);
    trial_paint(trial);
    PERSIST_OK(trial, dip_set_script(renderer, NULL, NULL));
}

/* The span function gives way to a span program, which reads a repacked atlas. */
static void show_effects(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    dip_shader shader = {.glsl = swap_glsl, .span = swap_span};
    dip_material material;
    PERSIST(trial, (material = dip_material_create(
                        renderer, &(dip_material_desc){.shader = &shader, .padding = 2}))
                       .id);
    PERSIST_OK(trial,
               dip_material_set_glsl(
                   renderer, material,
                   "vec4 shade(vec4 c, vec2 p) { return dip_frame_sample(p + dip_values.xy); }"));
    dip_frame_desc frame = {.rotated = true};
    dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    PERSIST(trial, (frame.texture = dip_texture_create(renderer, &texel)).id);
    dip_atlas_desc atlas = {.frames = &frame, .frame_count = 1};
    dip_sprite_desc desc = {.material = material, .position = {9, 9}, .values = {1, 1, 0, 0}};
    PERSIST(trial, (desc.atlas_frame.atlas = dip_atlas_create(renderer, &atlas)).id);
    dip_sprite sprite;
    PERSIST(trial, (sprite = dip_sprite_create(renderer, &desc)).id);
    PERSIST_OK(trial, dip_sprite_set_flash(renderer, sprite, corners[0].color));
    PERSIST_OK(trial, dip_canvas_begin(renderer, tour->sorted));
    dip_stamp stamp = {.texture = frame.texture, .flash = &corners[1].color};
    PERSIST_OK(trial, dip_canvas_image(renderer, &stamp));
    trial_paint(trial);
    PERSIST_OK(trial, dip_sprite_destroy(renderer, sprite));
}

/* Enough opaque layers for the bitmap backend to trim them, and textures for GL to share a call. */
static void show_a_crowd(const Tour *tour)
{
    Trial *trial = tour->trial;
    dip_renderer *renderer = tour->renderer;
    static Pixel texels[96 * 32];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = OPAQUE(i % 256, i / 96 * 8, 0);
    dip_image image = {.size = {96, 32}, .pixels = texels};
    dip_texture textures[2];
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        PERSIST(trial, (textures[i] = dip_texture_create(renderer, &image)).id);
    PERSIST_OK(trial, dip_layer_destroy(renderer, tour->sorted));
    for (int i = 0; i < 12; i++) {
        dip_sprite_desc desc = {.texture = textures[i % 2], .position = {i, 30}, .z = 1};
        PERSIST(trial, dip_sprite_create(renderer, &desc).id);
    }
    trial_paint(trial);
}

static void change_settings(Trial *trial)
{
    trial_paint_with(trial, "on-demand", "on");
    trial_paint_with(trial, "threads", "2");
    trial_resize(trial, "200x100");
    trial_paint_with(trial, "logical", "130x70");
    trial_paint_with(trial, "msaa", "4");
}

void tour_scene(Trial *trial)
{
    Tour tour = {.trial = trial, .renderer = trial->renderer};
    tour.texture = add_texture(&tour, 0);
    show_tiles(&tour);
    show_sprites(&tour);
    show_drawables(&tour);
    show_paths(&tour);
    show_meshes_and_components(&tour);
    show_a_script(&tour);
    show_effects(&tour);
    show_a_crowd(&tour);
    change_settings(trial);
}
