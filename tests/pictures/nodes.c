/* Scenes of meshes, panels and particles. */
#include "pictures/art.h"
#include "support/svg_text.h"

enum {
    FLAG_COLUMNS = 6
};

/* Vertex colours, a textured strip that waves, a faded and turned copy, and a node's constant. */
void scene_meshes(dip_renderer *renderer)
{
    static const float wave[FLAG_COLUMNS] = {4, 0, 2.5F, 8, 10, 5.25F};
    const dip_vertex corners[] = {{.position = {32, 4}, .color = coral},
                                  {.position = {60.5F, 54}, .color = leaf},
                                  {.position = {4, 50.25F}, .color = azure}};
    dip_triangles triangle = {.vertices = corners, .vertex_count = 3};
    ASSERT_CREATED(renderer, dip_mesh_create(renderer, NULL, &triangle));
    dip_node flashed = dip_mesh_create(renderer, &(dip_node_desc){.position = {96, 60}}, &triangle);
    ASSERT_OK(renderer,
              dip_node_set_constants(renderer, flashed,
                                     &(dip_constant){"flash", .value = {1, 1, 1, 0.375F}}, 1));

    dip_vertex vertices[2 * FLAG_COLUMNS];
    uint16_t indices[3 * (2 * FLAG_COLUMNS - 2)];
    for (int32_t i = 0; i < 2 * FLAG_COLUMNS; i++) {
        int32_t column = i / 2;
        float side = (float)(i % 2);
        vertices[i] = (dip_vertex){{16 * (float)column, wave[column] + 42 * side},
                                   {(float)column / (FLAG_COLUMNS - 1), side},
                                   {255, 255, 255, 255}};
    }
    for (size_t i = 0; i < sizeof indices / sizeof *indices; i++)
        indices[i] = (uint16_t)(i / 3 + i % 3);
    dip_triangles flag = {.vertices = vertices,
                          .vertex_count = sizeof vertices / sizeof *vertices,
                          .short_indices = indices,
                          .index_count = sizeof indices / sizeof *indices,
                          .texture = art_landscape(renderer)};
    ASSERT_CREATED(renderer,
                   dip_mesh_create(renderer, &(dip_node_desc){.position = {74, 4}}, &flag));
    dip_material nearest =
        add_material(renderer, (dip_material_desc){.sampler = DIP_SAMPLER_NEAREST});
    flag.frame = (dip_rect){40, 8, 36, 30};
    dip_node_desc turned = {.position = {10, 70},
                            .material = nearest,
                            .scale = &(dip_vec2){1.25F, 1},
                            .rotation_degrees = -9,
                            .opacity = &(float){0.75F}};
    ASSERT_CREATED(renderer, dip_mesh_create(renderer, &turned, &flag));
}

/* A frame four texels wide, with studs at its corners, about a chequered middle. */
static dip_color frame_texel(int32_t x, int32_t y)
{
    int32_t dx = x < 8 ? x : 15 - x;
    int32_t dy = y < 8 ? y : 15 - y;
    if (dx < 4 && dy < 4)
        return dx + dy < 2 ? (dip_color){0} : gold;
    if (dx == 0 || dy == 0)
        return (dip_color){0};
    if (dx < 4 || dy < 4)
        return (x + y) % 8 < 4 ? coral : cream;
    return (x < 8) == (y < 8) ? azure : (dip_color){55, 115, 190, 255};
}

/* Stretched, tiled, too small for its borders, scrolled with large texels, and turned. */
void scene_panels(dip_renderer *renderer)
{
    dip_texture frame = art_compute(renderer, (dip_size){16, 16}, frame_texel);
    dip_panel panels[] = {
        {.box = {4, 4, 60.5, 42}},
        {.box = {70, 4, 68, 42}, .tiled = true},
        {.box = {146, 4, 6, 42}},
        {.box = {4, 54, 76, 60}, .tiled = true, .texel_size = 2, .scroll = {5, 3}},
        {.box = {-28, -19, 56, 38}, .tiled = true}};
    for (int32_t i = 0; i < 5; i++) {
        panels[i].texture = frame;
        panels[i].border.left = panels[i].border.top = 4;
        panels[i].border.right = panels[i].border.bottom = 4;
        dip_node_desc turned = {.position = {121, 84}, .rotation_degrees = 20};
        ASSERT_CREATED(renderer, dip_panel_create(renderer, i == 4 ? &turned : NULL, &panels[i]));
    }
}

/* A fountain under gravity, a ring that is attached to a squeezed node, and a burst of birds. */
void scene_particles(dip_renderer *renderer)
{
    const dip_color embers[] = {cream, gold, coral, with_alpha(plum, 0)};
    dip_texture glow = art_glow(renderer);
    dip_emitter_desc fountain = {.texture = glow,
                                 .seed = 1,
                                 .rate = 45,
                                 .warm_seconds = 2,
                                 .spawn_size = {6, 0},
                                 .life_seconds = {1.25F, 1.75F},
                                 .speed = {100, 135},
                                 .direction_degrees = {-102, -78},
                                 .size = {4, 8},
                                 .gravity = {0, 90},
                                 .colors = embers,
                                 .color_count = 4,
                                 .scales = (float[]){0.5F, 1, 1.25F},
                                 .scale_count = 3};
    dip_node_desc node = {.position = {40, 114}};
    node.material = add_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    ASSERT_CREATED(renderer, dip_emitter_create(renderer, &node, &fountain));

    dip_emitter_desc ring = {.seed = 2,
                             .rate = 90,
                             .spawn = DIP_SPAWN_RING,
                             .spawn_size = {56, 56},
                             .attached = true,
                             .size = {2, 4},
                             .colors = (dip_color[]){leaf, azure},
                             .color_count = 2};
    node = (dip_node_desc){
        .position = {120, 28}, .scale = &(dip_vec2){1, 0.625F}, .rotation_degrees = -20};
    ASSERT_CREATED(renderer, dip_emitter_create(renderer, &node, &ring));

    dip_emitter_desc flock = {.texture = art_bird(renderer),
                              .seed = 3,
                              .spawn = DIP_SPAWN_ELLIPSE,
                              .spawn_size = {12, 8},
                              .speed = {16, 32},
                              .direction_degrees = {0, 360},
                              .rotation_degrees = {-20, 20},
                              .spin = {-60, 60}};
    dip_node birds = dip_emitter_create(renderer, &(dip_node_desc){.position = {120, 86}}, &flock);
    ASSERT_OK(renderer, dip_emitter_burst(renderer, birds, 9));
}

/* Three files at twice their size, and then elements of them alone and turned. */
void scene_svg(dip_renderer *renderer)
{
    dip_svg svgs[3];
    for (int32_t i = 0; i < 3; i++) {
        svgs[i] = svg_of_text(renderer, svg_sample((SvgSample)(SAMPLE_PAINTED + i)));
        dip_svg_picture picture = {
            .svg = svgs[i], .box = {i == 1 ? 80 : 0, i == 2 ? 60 : 0, 80, 0}, .color = &plum};
        ASSERT_CREATED(renderer, dip_svg_node_create(renderer, NULL, &picture));
    }
    dip_node_desc turned = {.position = {96, 62}, .rotation_degrees = 20};
    dip_svg_picture symbol = {
        .svg = svgs[0], .id = "b", .box = {0, 0, 44, 26}, .fit = DIP_SVG_COVER, .color = &gold};
    ASSERT_CREATED(renderer, dip_svg_node_create(renderer, &turned, &symbol));
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_svg(renderer, &(dip_svg_picture){.svg = svgs[1],
                                                                    .id = "a",
                                                                    .box = {138, 76, 20, 40},
                                                                    .fit = DIP_SVG_STRETCH,
                                                                    .color = &leaf}));
}
