/* Sixty lilies flash and burn away, each in its own time. They are one batch, and so one draw call,
 * because each sprite carries its own values and flash. */
#include <diptych/diptych.h>

#include <math.h>

enum {
    COLUMNS = 10,
    COUNT = 60
};

/* dip_values.x is how much has burnt, from 0 to 1, and dip_values.y picks the pattern. */
static const char DISSOLVE[] =
    "float hash(ivec2 cell)\n"
    "{\n"
    "    uint bits = uint(cell.x) * 0x2c9277b5u + uint(cell.y) * 0x5f356495u;\n"
    "    return float((bits ^ bits >> 15) * 0x2c9277b5u >> 24) / 255.0;\n"
    "}\n"
    "float value_noise(vec2 at)\n"
    "{\n"
    "    ivec2 cell = ivec2(at);\n"
    "    vec2 part = smoothstep(0.0, 1.0, fract(at));\n"
    "    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), part.x),\n"
    "               mix(hash(cell + ivec2(0, 1)), hash(cell + 1), part.x), part.y);\n"
    "}\n"
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    float fuel = value_noise(dip_uv * 7.0 + dip_values.y) + 0.25 - 1.25 * dip_values.x;\n"
    "    vec4 ember = vec4(1.0, 0.45, 0.1, 1.0) * color.a;\n"
    "    return mix(ember, color, smoothstep(0.1, 0.25, fuel)) * smoothstep(0.0, 0.08, fuel);\n"
    "}\n";

static void burn(dip_renderer *renderer, dip_sprite lily, float burnt, float pattern)
{
    uint8_t strength = burnt > 0 && burnt < 0.2F ? (uint8_t)(255 * (1 - 5 * burnt)) : 0;
    dip_sprite_set_values(renderer, lily, (dip_vec4){burnt, pattern, 0, 0});
    dip_sprite_set_flash(renderer, lily, (dip_color){255, 255, 255, strength});
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_sprite *lilies = user;
    dip_texture lily = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    dip_material dissolve = dip_material_create(
        renderer, &(dip_material_desc){.shader = &(dip_shader){.glsl = DISSOLVE}});
    if (!lily.id || !dissolve.id)
        return false;
    for (int i = 0; i < COUNT; i++) {
        int row = i / COLUMNS;
        dip_sprite_desc desc = {.texture = lily,
                                .material = dissolve,
                                .position = {12 + 62 * (i % COLUMNS), 7 + 58 * row},
                                .scale = &(dip_vec2){0.5F, 0.5F}};
        lilies[i] = dip_sprite_create(renderer, &desc);
    }
    dip_set_clear_color(renderer, (dip_color){14, 40, 52, 255});
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    const dip_sprite *lilies = user;
    for (int i = 0; i < COUNT; i++) {
        int diagonal = i % COLUMNS + i / COLUMNS;
        double age = fmod(0.4 * dip_time(renderer) + 1.6 + 0.09 * diagonal, 1.5);
        burn(renderer, lilies[i], (float)fmin(fmax(age - 0.4, 0), 1), 7 * (float)i);
    }
}

int main(int argc, char **argv)
{
    dip_sprite lilies[COUNT];
    dip_app_desc app = {.config.logical = {640, 360}, .user = lilies, .init = init, .frame = frame};
    return dip_run(&app, argc, argv);
}
