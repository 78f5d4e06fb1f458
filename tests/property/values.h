/* Random values that suit a world's style. Many are whole or halves, where rounding is delicate.
 *
 * C leaves the order of a call's arguments and of initialisers open. Worlds are only ever compared
 * within one program, so that does no harm here. */
#ifndef DIP_TESTS_PROPERTY_VALUES_H
#define DIP_TESTS_PROPERTY_VALUES_H

#include "property/world.h"

#define PICK(world, array, count) (&(world)->array[random_int(&(world)->random, 0, (count)-1)])

#define MUST(world, function, ...)                                                                 \
    ASSERT_OK((world)->renderer, function((world)->renderer, __VA_ARGS__))

dip_texture a_texture(World *world);
dip_material a_material(World *world);
dip_layer a_layer(World *world);
dip_view a_view(World *world);

int32_t any_int(World *world, int32_t low, int32_t high);
uint32_t any_choice(World *world, int32_t last);
/* Returns zero half of the time, and otherwise a number of quarters. */
float any_length(World *world, int32_t most);
dip_point any_position(World *world);
dip_point any_offset(World *world);
dip_point any_parallax(World *world);
dip_vec2 any_pivot(World *world);
dip_vec2 any_scale(World *world);
float any_angle(World *world);
float any_opacity(World *world);
float any_z(World *world);
dip_color any_color(World *world);
dip_color any_tint(World *world);
/* These two are mostly zero. */
dip_color any_flash(World *world);
dip_vec4 any_values(World *world);
dip_blend any_blend(World *world);
dip_sampler any_sampler(World *world);
const char *any_tags(World *world);
dip_camera any_camera(World *world);
dip_node_desc any_node(World *world, const dip_vec2 *scale);
/* Returns a rectangle that is on the surface, or partly off it. */
dip_rect any_rect(World *world);
dip_rect any_frame(World *world, dip_size texture);
/* Gives up to three constants, for the built-in material and for test_shader(). Returns how
 * many. */
size_t any_constants(World *world, dip_constant constants[3]);
/* The triangles are valid until the next call with the same `vertices`. */
dip_triangles any_triangles(World *world, dip_texture texture, dip_vertex vertices[6]);
/* Noise, which shows any wrong texel. The caller frees it. */
Picture any_texels(World *world, dip_size size);

#endif
