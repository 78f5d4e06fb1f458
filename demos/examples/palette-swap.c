/* One picture of a hero in five cloaks. Each sprite's values choose a row of a palette. */
#include <diptych/diptych.h>

/* The first row has the cloak's shades as they are in the art. */
static const dip_pixel CLOAKS[5][4] = {
    {{124, 36, 64, 255}, {184, 52, 68, 255}, {232, 84, 80, 255}, {255, 140, 104, 255}},
    {{24, 76, 70, 255}, {40, 128, 80, 255}, {88, 184, 88, 255}, {176, 228, 120, 255}},
    {{40, 48, 120, 255}, {52, 92, 184, 255}, {80, 148, 236, 255}, {152, 212, 255, 255}},
    {{136, 76, 40, 255}, {204, 132, 40, 255}, {244, 192, 60, 255}, {255, 240, 150, 255}},
    {{96, 96, 132, 255}, {156, 160, 192, 255}, {216, 220, 236, 255}, {255, 255, 255, 255}},
};

static const char SWAP[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        if (distance(color, dip_texel(dip_textures[0], ivec2(i, 0))) < 0.01)\n"
    "            return dip_texel(dip_textures[0], ivec2(i, dip_values.x));\n"
    "    }\n"
    "    return color;\n"
    "}\n";

static dip_material create_swap(dip_renderer *renderer)
{
    dip_texture palette =
        dip_texture_create(renderer, &(dip_image){.size = {4, 5}, .pixels = CLOAKS});
    return dip_material_create(renderer, &(dip_material_desc){.sampler = DIP_SAMPLER_NEAREST,
                                                              .shader = &(dip_shader){.glsl = SWAP},
                                                              .textures = {palette}});
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_texture cast = dip_texture_load(renderer, DEMO_ASSETS "showcase/cast.png");
    dip_material swap = create_swap(renderer);
    if (!cast.id || !swap.id)
        return false;
    dip_gradient_stop stops[] = {{0, {58, 60, 112, 255}}, {1, {206, 150, 140, 255}}};
    dip_gradient dusk = {.to = {0, 360}, .stops = stops, .stop_count = 2};
    dip_shape_create(renderer, &(dip_node_desc){.z = -1},
                     &(dip_shape){.box = {0, 0, 640, 360}, .gradient = &dusk});
    for (int i = 0; i < 10; i++) {
        dip_sprite_desc hero = {.texture = cast,
                                .frame = {i < 5 ? 0 : 128, i < 5 ? 0 : 32, 32, 32},
                                .material = swap,
                                .position = {120 * (i % 5), i < 5 ? 5 : 165},
                                .scale = &(dip_vec2){5, 5},
                                .values.x = (float)(i % 5)};
        dip_sprite_create(renderer, &hero);
    }
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
