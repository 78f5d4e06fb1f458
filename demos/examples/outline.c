/* Outlines round frames that touch their neighbours in the atlas. The padding gives each outline
 * room, and dip_frame_texel() keeps the neighbours out of it. */
#include <diptych/diptych.h>

/* dip_values is the outline's colour. */
static const char OUTLINE[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    float near = 0.0;\n"
    "    for (int y = -1; y <= 1; y++) {\n"
    "        for (int x = -1; x <= 1; x++)\n"
    "            near = max(near, dip_frame_texel(ivec2(floor(position)) + ivec2(x, y)).a);\n"
    "    }\n"
    "    return color + dip_values * near * (1.0 - color.a);\n"
    "}\n";

static dip_material create_outline(dip_renderer *renderer)
{
    dip_shader shader = {.glsl = OUTLINE, .reach = &(int32_t){1}};
    dip_material_desc desc = {.sampler = DIP_SAMPLER_NEAREST, .shader = &shader, .padding = 1};
    return dip_material_create(renderer, &desc);
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_texture cast = dip_texture_load(renderer, DEMO_ASSETS "showcase/cast.png");
    dip_material outline = create_outline(renderer);
    if (!cast.id || !outline.id)
        return false;
    dip_gradient_stop stops[] = {{0, {22, 20, 48, 255}}, {1, {70, 96, 128, 255}}};
    dip_gradient night = {.to = {0, 360}, .stops = stops, .stop_count = 2};
    dip_shape_create(renderer, &(dip_node_desc){.z = -1},
                     &(dip_shape){.box = {0, 0, 640, 360}, .gradient = &night});
    const dip_vec4 colors[] = {{1, 1, 1, 1}, {1, 0.8F, 0.2F, 1}, {0.3F, 1, 0.8F, 1}};
    for (int i = 0; i < 6; i++) {
        dip_sprite_desc desc = {.texture = cast,
                                .frame = {(i < 3 ? 128 : 64) + 32 * i, i < 3 ? 64 : 96, 32, 32},
                                .material = outline,
                                .position = {76 + 180 * (i % 3), i < 3 ? 30 : 196},
                                .scale = &(dip_vec2){4, 4},
                                .values = colors[i % 3]};
        dip_sprite_create(renderer, &desc);
    }
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
