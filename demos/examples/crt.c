/* A whole scene as an old monitor shows it: curved, in scan lines, with fringes of colour and dark
 * corners. The shader is the effect of the group that holds the scene. */
#include <diptych/diptych.h>

static const char CRT[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    vec2 glass = dip_uv * 2.0 - 1.0;\n"
    "    glass *= 1.0 + 0.06 * dot(glass, glass);\n"
    "    vec2 at = dip_frame.xy + (glass * 0.5 + 0.5) * dip_frame.zw;\n"
    "    vec3 light = vec3(dip_sample(dip_image, at + vec2(dip_values.x, 0.0)).r,\n"
    "                      dip_sample(dip_image, at).g,\n"
    "                      dip_sample(dip_image, at - vec2(dip_values.x, 0.0)).b);\n"
    "    vec2 rim = smoothstep(0.0, 0.03, 1.0 - abs(glass));\n"
    "    light *= 0.95 + 0.25 * sin(at.y / dip_values.x * 1.6);\n"
    "    return vec4(light * rim.x * rim.y * (1.0 - 0.25 * dot(glass, glass)), 1.0);\n"
    "}\n";

static dip_node create_monitor(dip_renderer *renderer)
{
    dip_material_desc desc = {.name = "crt", .shader = &(dip_shader){.glsl = CRT}};
    dip_effect crt = {DIP_EFFECT_MATERIAL, .material = dip_material_create(renderer, &desc)};
    return dip_group_create(renderer, NULL, &(dip_group_desc){.effects = &crt, .effect_count = 1});
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_node monitor = create_monitor(renderer);
    const struct {
        const char *path;
        double top;
    } parts[] = {{DEMO_ASSETS "harbour-sky.png", 0},
                 {DEMO_ASSETS "harbour-shore.png", 0},
                 {DEMO_ASSETS "harbour-lake.png", 224},
                 {DEMO_ASSETS "harbour-bank.png", 224}};
    for (int i = 0; i < 4; i++) {
        dip_sprite_desc desc = {.texture = dip_texture_load(renderer, parts[i].path),
                                .parent = monitor,
                                .position.y = parts[i].top,
                                .scale = &(dip_vec2){0.5F, 0.5F}};
        if (!desc.texture.id || !dip_sprite_create(renderer, &desc).id)
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
