/* Random values that suit a world's style. */
#include "property/values.h"

#include <math.h>

dip_texture a_texture(World *world)
{
    return *PICK(world, textures, WORLD_TEXTURES);
}

dip_material a_material(World *world)
{
    return *PICK(world, materials, WORLD_MATERIALS);
}

dip_layer a_layer(World *world)
{
    return *PICK(world, layers, WORLD_LAYERS);
}

dip_view a_view(World *world)
{
    return *PICK(world, views, WORLD_VIEWS);
}

int32_t any_int(World *world, int32_t low, int32_t high)
{
    return random_int(&world->random, low, high);
}

uint32_t any_choice(World *world, int32_t last)
{
    return (uint32_t)any_int(world, 0, last);
}

float any_length(World *world, int32_t most)
{
    return one_in(&world->random, 2) ? 0 : (float)any_int(world, 1, 4 * most) / 4;
}

static bool goes_wild(World *world)
{
    return world->style.wild && one_in(&world->random, 12);
}

static double any_magnitude(World *world, double smallest_power, double largest_power)
{
    double magnitude = pow(10, random_real(&world->random, smallest_power, largest_power));
    return one_in(&world->random, 2) ? magnitude : -magnitude;
}

static double any_real(World *world, double low, double high)
{
    double value = random_real(&world->random, low, high);
    int32_t kind = random_int(&world->random, 0, 3);
    if (kind == 0)
        return value;
    return kind == 1 ? round(value * 2) / 2 : round(value);
}

dip_point any_position(World *world)
{
    if (goes_wild(world))
        return (dip_point){any_magnitude(world, 0, 12), any_magnitude(world, 0, 5)};
    dip_size size = world->style.size;
    return (dip_point){any_real(world, -40, size.width + 40),
                       any_real(world, -40, size.height + 40)};
}

dip_point any_offset(World *world)
{
    if (one_in(&world->random, 2))
        return (dip_point){0, 0};
    return (dip_point){any_real(world, -30, 30), any_real(world, -30, 30)};
}

dip_point any_parallax(World *world)
{
    if (one_in(&world->random, 2))
        return (dip_point){1, 1};
    return (dip_point){any_real(world, 0, 1.5), any_real(world, 0, 1.5)};
}

dip_vec2 any_pivot(World *world)
{
    if (goes_wild(world))
        return (dip_vec2){(float)any_magnitude(world, -2, 6), 0.5F};
    return (dip_vec2){(float)any_real(world, -0.2, 1.2), (float)any_real(world, -0.2, 1.2)};
}

dip_vec2 any_scale(World *world)
{
    if (goes_wild(world))
        return (dip_vec2){(float)any_magnitude(world, -8, 6), (float)any_magnitude(world, -8, 6)};
    if (one_in(&world->random, 2))
        return (dip_vec2){1, 1};
    if (one_in(&world->random, 3)) {
        float shrunk = (float)exp2(any_real(world, -4, 0));
        return (dip_vec2){shrunk, one_in(&world->random, 2) ? shrunk : shrunk * 3};
    }
    return (dip_vec2){(float)any_real(world, -1.5, 2.5), (float)any_real(world, -1.5, 2.5)};
}

float any_angle(World *world)
{
    if (goes_wild(world))
        return (float)any_magnitude(world, -12, 30);
    int32_t kind = random_int(&world->random, 0, 5);
    if (kind < 3)
        return 0;
    return kind == 3 ? 45.0F * (float)random_int(&world->random, -8, 8)
                     : (float)random_real(&world->random, -360, 360);
}

float any_opacity(World *world)
{
    if (world->style.exact || one_in(&world->random, 2))
        return 1;
    return (float)random_real(&world->random, -0.1, 1.1);
}

float any_z(World *world)
{
    return (float)any_real(world, -2, 2);
}

dip_color any_color(World *world)
{
    uint32_t bits = random_bits(&world->random);
    dip_color color = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                       (uint8_t)(bits >> 24)};
    if (world->style.exact || one_in(&world->random, 2))
        color.a = one_in(&world->random, 3) ? 0 : 255;
    return color;
}

dip_color any_tint(World *world)
{
    if (world->style.exact || one_in(&world->random, 2))
        return (dip_color){255, 255, 255, 255};
    return any_color(world);
}

dip_color any_flash(World *world)
{
    return one_in(&world->random, 5) ? any_color(world) : (dip_color){0};
}

dip_vec4 any_values(World *world)
{
    uint32_t bits = one_in(&world->random, 3) ? random_bits(&world->random) : 0;
    return (dip_vec4){(float)(bits & 1), (float)(bits >> 1 & 7), 0, 0};
}

dip_blend any_blend(World *world)
{
    if (world->style.exact)
        return one_in(&world->random, 4) ? DIP_BLEND_REPLACE : DIP_BLEND_NORMAL;
    return (dip_blend)random_int(&world->random, DIP_BLEND_NORMAL, DIP_BLEND_KEEP_INSIDE);
}

dip_sampler any_sampler(World *world)
{
    return world->style.exact || one_in(&world->random, 2) ? DIP_SAMPLER_NEAREST
                                                           : DIP_SAMPLER_LINEAR;
}

const char *any_tags(World *world)
{
    static const char *const choices[] = {NULL, "lit", "world", "world lit"};
    return choices[random_int(&world->random, 0, 3)];
}

dip_camera any_camera(World *world)
{
    dip_camera camera = {.position = any_offset(world)};
    if (one_in(&world->random, 2))
        return camera;
    camera.position.x += world->style.size.width / 2.0;
    camera.position.y += world->style.size.height / 2.0;
    camera.anchor = (dip_vec2){0.5F, 0.5F};
    camera.zoom = goes_wild(world) ? fabs(any_magnitude(world, -6, 6)) : any_real(world, 0.6, 2.2);
    if (!world->style.wild && one_in(&world->random, 5))
        camera.zoom /= 4;
    if (world->style.far && one_in(&world->random, 4))
        camera.zoom /= 3;
    camera.rotation_degrees = any_angle(world);
    return camera;
}

dip_node_desc any_node(World *world, const dip_vec2 *scale)
{
    return (dip_node_desc){.layer = a_layer(world),
                           .material = a_material(world),
                           .position = any_position(world),
                           .scale = scale,
                           .rotation_degrees = any_angle(world),
                           .z = any_z(world)};
}

dip_rect any_rect(World *world)
{
    Random *random = &world->random;
    dip_size size = world->style.size;
    return (dip_rect){random_int(random, -20, size.width / 2),
                      random_int(random, -20, size.height / 2), random_int(random, 0, size.width),
                      random_int(random, 0, size.height)};
}

dip_rect any_frame(World *world, dip_size texture)
{
    Random *random = &world->random;
    if (one_in(random, 3))
        return (dip_rect){0, 0, texture.width, texture.height};
    dip_rect frame = {.width = random_int(random, 1, texture.width),
                      .height = random_int(random, 1, texture.height)};
    frame.x = random_int(random, 0, texture.width - frame.width);
    frame.y = random_int(random, 0, texture.height - frame.height);
    return frame;
}

/* Channels change places, in a way that makes no difference between the backends larger. */
static dip_constant any_color_matrix(World *world)
{
    dip_constant matrix = {.name = "color_matrix", .type = DIP_CONSTANT_MAT4, .value[15] = 1};
    for (int row = 0; row < 3; row++) {
        float weight = (float)any_real(world, -1, 1);
        matrix.value[4 * random_int(&world->random, 0, 2) + row] = weight;
        matrix.value[12 + row] = 1 - fabsf(weight);
    }
    return matrix;
}

size_t any_constants(World *world, dip_constant constants[3])
{
    dip_color color = any_color(world);
    dip_constant vector = {.name = one_in(&world->random, 2) ? "tint" : "flash",
                           .value = {(float)color.r / 255, (float)color.g / 255,
                                     (float)color.b / 255, any_opacity(world)}};
    vector.value[3] = fminf(fmaxf(vector.value[3], 0), 1);
    size_t count = 0;
    if (one_in(&world->random, 3))
        constants[count++] = vector;
    if (one_in(&world->random, 5))
        constants[count++] = any_color_matrix(world);
    if (one_in(&world->random, 4))
        constants[count++] = (dip_constant){.name = "offset",
                                            .value = {(float)random_int(&world->random, -3, 3),
                                                      (float)random_int(&world->random, -3, 3)}};
    return count;
}

dip_triangles any_triangles(World *world, dip_texture texture, dip_vertex vertices[6])
{
    static const uint16_t strip[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
    bool flat = one_in(&world->random, 2);
    dip_color color = any_tint(world);
    double reach = one_in(&world->random, 15) ? 1500 : 45;
    for (int i = 0; i < 6; i++) {
        dip_vec2 at = {(float)any_real(world, -reach, reach),
                       (float)any_real(world, -reach, reach)};
        if (goes_wild(world))
            at.x = (float)any_magnitude(world, -3, 11.9);
        if (!flat)
            color = any_color(world);
        if (world->style.exact)
            color.a = 255;
        vertices[i] = (dip_vertex){
            at, {(float)any_real(world, -0.2, 1.2), (float)any_real(world, -0.2, 1.2)}, color};
        if (goes_wild(world))
            vertices[i].uv.y = (float)any_real(world, -DIP_MAX_UV, DIP_MAX_UV);
    }
    dip_triangles triangles = {.vertices = vertices, .vertex_count = 6};
    if (one_in(&world->random, 2)) {
        triangles.short_indices = strip;
        triangles.index_count = 3 * (size_t)random_int(&world->random, 0, 4);
    }
    if (!one_in(&world->random, 4)) {
        triangles.texture = texture;
        triangles.frame = any_frame(world, dip_texture_get_size(world->renderer, texture));
    }
    return triangles;
}

Picture any_texels(World *world, dip_size size)
{
    Picture texels = picture_create(size);
    bool opaque = one_in(&world->random, 3);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        dip_color color = any_color(world);
        if (opaque)
            color.a = 255;
        texels.pixels[i] = pixel_from_color(color);
    }
    return texels;
}
