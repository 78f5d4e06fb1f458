/* Scenes of materials: blend modes, the built-in constants, a shader, and smooth edges. */
#include "pictures/art.h"

/* A column for each blend mode. The rows are a soft glow, a cut-out and a faded, turned picture. */
static void add_blended(dip_renderer *renderer)
{
    dip_texture glow = art_glow(renderer);
    dip_texture bird = art_bird(renderer);
    dip_texture landscape = art_landscape(renderer);
    for (int32_t i = 0; i <= DIP_BLEND_REPLACE; i++) {
        dip_material material = add_material(renderer, (dip_material_desc){.blend = (dip_blend)i});
        double x = 16 + 32 * i;
        add_centered(
            renderer, 1,
            (dip_sprite_desc){
                .texture = glow, .material = material, .position = {x, 20}, .tint = &coral});
        add_centered(renderer, 2,
                     (dip_sprite_desc){.texture = bird, .material = material, .position = {x, 60}});
        add_centered(renderer, 1,
                     (dip_sprite_desc){.texture = landscape,
                                       .frame = {48, 10, 24, 24},
                                       .material = material,
                                       .position = {x, 100},
                                       .rotation_degrees = 15,
                                       .opacity = &(float){0.625F}});
    }
}

void scene_blend_modes(dip_renderer *renderer)
{
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = art_landscape(renderer), .scale = &(dip_vec2){2, 2}});
    add_blended(renderer);
}

/* Half of each row lies over a translucent band, and half over nothing. */
void scene_blend_on_transparent(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    dip_layer bands = add_layer(renderer, (dip_layer_desc){.order = -1});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, bands));
    for (int32_t row = 0; row < 3; row++)
        ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 20 + 40 * row, SCENE_WIDTH, 18},
                                            with_alpha(leaf, 160)));
    add_blended(renderer);
}

/* The rows show tints, opacities, and the constants: grey, inverted, tint, flash and all three. */
void scene_colors(dip_renderer *renderer)
{
    static const dip_constant constants[] = {
        {"color_matrix",
         DIP_CONSTANT_MAT4,
         {0.25F, 0.25F, 0.25F, 0, 0.625F, 0.625F, 0.625F, 0, 0.125F, 0.125F, 0.125F, 0, 0, 0, 0,
          1}},
        {"color_matrix", DIP_CONSTANT_MAT4, {-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1, 1, 1, 1}},
        {"tint", DIP_CONSTANT_VEC4, {1, 0.75F, 0.25F, 0.75F}},
        {"flash", DIP_CONSTANT_VEC4, {1, 0.25F, 0.25F, 0.625F}}};
    const dip_color tints[] = {coral, gold, leaf, azure, with_alpha(plum, 160)};
    use_nearest(renderer);
    dip_texture bird = art_bird(renderer);
    for (int32_t i = 0; i < 5; i++) {
        dip_material material =
            add_material(renderer, (dip_material_desc){.sampler = DIP_SAMPLER_NEAREST,
                                                       .constants = &constants[i < 4 ? i : 1],
                                                       .constant_count = i < 4 ? 1 : 3});
        double x = 16 + 32 * i;
        add_centered(renderer, 2.5F,
                     (dip_sprite_desc){.texture = bird, .position = {x, 20}, .tint = &tints[i]});
        add_centered(renderer, 2.5F,
                     (dip_sprite_desc){.texture = bird,
                                       .position = {x, 60},
                                       .opacity = &(float){1 - 0.1875F * (float)i}});
        add_centered(
            renderer, 2.5F,
            (dip_sprite_desc){.texture = bird, .position = {x, 100}, .material = material});
    }
}

/* Both halves shift each row of texels along a zigzag, and black out where the mask is clear. */
static const char ripple_glsl[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    ivec2 at = ivec2(position);\n"
    "    int shift = abs((at.y + int(phase.x)) % 8 - 4) - 2;\n"
    "    bool masked = dip_texel(dip_textures[0], at % 12).a == 0.0 && at.y < 24;\n"
    "    return masked ? vec4(0.0, 0.0, 0.0, color.a)\n"
    "                  : dip_texel(dip_image, at + ivec2(shift, 0));\n"
    "}\n";

static void ripple_span(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++) {
        int32_t x = (int32_t)span->positions[i].x;
        int32_t y = (int32_t)span->positions[i].y;
        int32_t shift = abs((y + (int32_t)span->constants[0].value[0]) % 8 - 4) - 2;
        bool masked = dip_texel(&span->textures[0], x % 12, y % 12).a == 0 && y < 24;
        span->colors[i] =
            masked ? (dip_pixel){.a = span->colors[i].a} : dip_texel(&span->image, x + shift, y);
    }
}

void scene_custom_material(dip_renderer *renderer)
{
    dip_texture landscape = art_landscape(renderer);
    dip_texture mask = art_bird(renderer);
    dip_material ripple = add_material(
        renderer,
        (dip_material_desc){.constants = &(dip_constant){.name = "phase", .value = {3}},
                            .constant_count = 1,
                            .textures = {mask},
                            .shader = &(dip_shader){.glsl = ripple_glsl, .span = ripple_span}});
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = landscape, .material = ripple, .position = {4, 4}});
    add_centered(renderer, 1.125F,
                 (dip_sprite_desc){.texture = landscape,
                                   .material = ripple,
                                   .position = {108, 78},
                                   .rotation_degrees = -12,
                                   .tint = &gold});
}

/* Outlines its frame, and dissolves the texels whose number is under the sprite's first value. */
static const char outline_glsl[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    ivec2 at = ivec2(floor(position));\n"
    "    ivec2 own = at - ivec2(dip_frame.xy);\n"
    "    if (float((own.x * 7 + own.y * 13 + own.x * own.y) & 15) < dip_values.x)\n"
    "        discard;\n"
    "    float near = 0.0;\n"
    "    for (int i = 0; i < 9; i++)\n"
    "        near = max(near, dip_frame_texel(at + ivec2(i % 3, i / 3) - 1).a);\n"
    "    return color + vec4(1.0, clamp(dip_uv.y, 0.0, 1.0), 0.3, 1.0) * near * (1.0 - color.a);\n"
    "}\n";

/* A bird in the middle of an opaque sheet, which an outline must not notice. */
static dip_color sheet_texel(int32_t x, int32_t y)
{
    bool is_bird = x / BIRD_SIDE == 1 && y / BIRD_SIDE == 1;
    return is_bird ? bird_texel(x - BIRD_SIDE, y - BIRD_SIDE) : leaf;
}

/* The rows flash, dissolve, and turn. The last one's frame is repacked. */
void scene_sprite_effects(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_texture sheet =
        art_compute(renderer, (dip_size){3 * BIRD_SIDE, 3 * BIRD_SIDE}, sheet_texel);
    dip_frame_desc frame = {
        .texture = sheet, .rect = {BIRD_SIDE, BIRD_SIDE, BIRD_SIDE, BIRD_SIDE}, .rotated = true};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    dip_material outline =
        add_material(renderer, (dip_material_desc){.sampler = DIP_SAMPLER_NEAREST,
                                                   .shader = &(dip_shader){.glsl = outline_glsl},
                                                   .padding = 1});
    for (int32_t i = 0; i < 4; i++) {
        dip_color flash = with_alpha(coral, (uint8_t)(85 * i));
        dip_sprite_desc desc = {
            .texture = sheet, .frame = frame.rect, .position = {20 + 40 * i, 20}, .flash = &flash};
        add_centered(renderer, 2, desc);
        desc.position.y = 56;
        desc.flash = NULL;
        desc.material = outline;
        desc.values.x = (float)(4 * i);
        add_centered(renderer, 2, desc);
        add_centered(renderer, 2,
                     (dip_sprite_desc){.atlas_frame = {atlas, 0},
                                       .material = outline,
                                       .position = {desc.position.x, 97},
                                       .rotation_degrees = (float)(30 * i),
                                       .flip = (dip_flip)i});
    }
}

/* A translucent star, as a fan whose colours vary. */
static void add_star(dip_renderer *renderer, dip_node_desc node)
{
    static const dip_vec2 rim[] = {{0, -26}, {6, -8},   {25, -8}, {10, 3},   {15, 21},
                                   {0, 10},  {-15, 21}, {-10, 3}, {-25, -8}, {-6, -8}};
    dip_vertex vertices[30];
    for (size_t i = 0; i < 10; i++) {
        vertices[3 * i] = (dip_vertex){.color = with_alpha(cream, 200)};
        for (size_t k = 0; k < 2; k++)
            vertices[3 * i + 1 + k] =
                (dip_vertex){.position = rim[(i + k) % 10],
                             .color = with_alpha((i + k) % 2 ? gold : coral, 200)};
    }
    ASSERT_CREATED(renderer,
                   dip_mesh_create(renderer, &node,
                                   &(dip_triangles){.vertices = vertices, .vertex_count = 30}));
}

/* The top row has sprites: shrunk, enlarged and flipped, and with hard edges for comparison. The
 * bottom row has a mesh, a panel, and the canvas's outline, rectangle and line. */
void scene_smooth_edges(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_set_clear_color(renderer, night));
    dip_texture landscape = art_landscape(renderer);
    dip_material smooth = add_material(renderer, (dip_material_desc){.smooth_edges = true});
    dip_sprite_desc sprite = {
        .texture = landscape, .material = smooth, .position = {28, 30}, .rotation_degrees = 8};
    add_centered(renderer, 0.5F, sprite);
    sprite.position.x = 80;
    sprite.frame = (dip_rect){48, 10, 24, 24};
    sprite.flip = DIP_FLIP_X;
    add_centered(renderer, 1.5F, sprite);
    sprite.position.x = 132;
    sprite.material = dip_default_material(renderer);
    add_centered(renderer, 1.5F, sprite);

    dip_node_desc node = {.material = smooth, .position = {28, 90}, .rotation_degrees = -10};
    add_star(renderer, node);
    node.position.x = 80;
    node.opacity = &(float){0.75F};
    ASSERT_CREATED(renderer, dip_panel_create(renderer, &node,
                                              &(dip_panel){.texture = landscape,
                                                           .frame = {48, 10, 24, 24},
                                                           .box = {-20, -18, 40, 36},
                                                           .border = {6, 6, 6, 6}}));
    ASSERT_OK(renderer, dip_canvas_begin(renderer, dip_default_layer(renderer)));
    ASSERT_OK(renderer, dip_canvas_set_material(renderer, smooth));
    ASSERT_OK(renderer, dip_canvas_translate(renderer, 132, 88));
    ASSERT_OK(renderer, dip_canvas_rotate(renderer, 14));
    ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){-20, -18, 40, 36}, 2, leaf));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){-14, -12, 28, 10}, azure));
    ASSERT_OK(renderer,
              dip_canvas_line(renderer, (dip_point){-14, 12}, (dip_point){14, 4}, 0.5F, cream));
}
