/* A harbour, and its reflection in water: the same two pictures upside down, under a shader. */
#include <diptych/diptych.h>

static const char WATER[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    float near = 1.0 - dip_uv.y;\n"
    "    float crest = 14.0 / (near + 0.15) + 2.0 * time.x;\n"
    "    float wave = sin(crest + 1.5 * sin(position.x * 0.012 + near * 9.0 - time.x));\n"
    "    vec4 seen = dip_sample(dip_image, position + wave * (near + 0.1) * vec2(14.0, 22.0));\n"
    "    return mix(seen, vec4(0.05, 0.12, 0.3, 1.0) * seen.a, 0.25 + 0.5 * near + 0.06 * wave);\n"
    "}\n";

static dip_material create_water(dip_renderer *renderer)
{
    return dip_material_create(renderer,
                               &(dip_material_desc){.name = "water",
                                                    .constants = &(dip_constant){.name = "time"},
                                                    .constant_count = 1,
                                                    .shader = &(dip_shader){.glsl = WATER}});
}

static void frame(dip_renderer *renderer, void *user)
{
    const dip_material *water = user;
    dip_constant time = {"time", .value = {(float)dip_time(renderer)}};
    dip_material_set_constant(renderer, *water, &time);
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_material *water = user;
    *water = create_water(renderer);
    const char *const paths[] = {DEMO_ASSETS "harbour-sky.png", DEMO_ASSETS "harbour-shore.png"};
    for (int i = 0; i < 2; i++) {
        dip_sprite_desc desc = {.texture = dip_texture_load(renderer, paths[i]),
                                .position = {0, 200},
                                .pivot = {0, 1},
                                .scale = &(dip_vec2){0.5F, 0.5F}};
        if (!desc.texture.id || !water->id)
            return false;
        dip_sprite_create(renderer, &desc);
        desc.scale = &(dip_vec2){0.5F, -0.5F};
        desc.material = *water;
        dip_sprite_create(renderer, &desc);
    }
    return true;
}

int main(int argc, char **argv)
{
    dip_material water;
    dip_app_desc app = {.config.logical = {640, 360}, .user = &water, .init = init, .frame = frame};
    return dip_run(&app, argc, argv);
}
