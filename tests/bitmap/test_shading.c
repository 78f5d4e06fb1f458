/* The shading kernels take short cuts: for texels that lie close together, for operands that all
 * pixels share, and for inputs that a program does not read. Each must give the right pixels on
 * every instruction set. */
#include "bitmap/kernels/kernels.h"
#include "support/rig.h"

#include <stdio.h>

enum {
    WIDTH = 150,
    HEIGHT = 9
};

/* Every texel has a colour of its own. A place outside the texture gives the nearest. */
static Pixel texel(int32_t x, int32_t y)
{
    return OPAQUE(clamp_int(x, 0, WIDTH - 1), clamp_int(y, 0, HEIGHT - 1), 7);
}

/* The expression is valid in both languages, and gives an int from the ints x and y. */
#define EACH_COLUMN(X)                                                                             \
    X(x)                                                                                           \
    X(x - 3)                                                                                       \
    X(x + 5)                                                                                       \
    X(x / 2)                                                                                       \
    X(2 * x)                                                                                       \
    X(WIDTH - x)                                                                                   \
    X(9 * (x & 1))                                                                                 \
    X(x + 40 * (x % 5 / 4)) X((x - 20) >> 1) X(x << 1) X(x >> (x & 3)) X(x + (y << (x & 1)))
#define AS_TEXT(expression) #expression,
#define AS_NUMBER(expression) expression,

static const char *const COLUMNS[] = {EACH_COLUMN(AS_TEXT)};

static int32_t column(int which, int32_t x, int32_t y)
{
    const int32_t columns[] = {EACH_COLUMN(AS_NUMBER)};
    return columns[which];
}

static void check_reads(dip_simd simd, const char *read, int which)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .window = {WIDTH, HEIGHT}, .simd = simd}});
    Pixel pixels[WIDTH * HEIGHT];
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = texel(i % WIDTH, i / WIDTH);
    char glsl[400];
    snprintf(glsl, sizeof glsl,
             "#define WIDTH %d\n"
             "vec4 shade(vec4 color, vec2 position) {\n"
             "    int x = int(%s.x), y = int(gl_FragCoord.y);\n"
             "    ivec2 at = ivec2(%s, 2 * y - 3);\n"
             "    return %s;\n"
             "}\n",
             WIDTH, which % 2 ? "position" : "gl_FragCoord", COLUMNS[which], read);
    dip_material material =
        dip_material_create(renderer, &(dip_material_desc){.shader = &(dip_shader){.glsl = glsl}});
    must_exist(renderer, material.id);
    rig_sprite(renderer, (dip_sprite_desc){.texture = rig_texture(renderer, WIDTH, HEIGHT, pixels),
                                           .material = material});
    Picture picture = rig_render(renderer);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH;
        int32_t y = i / WIDTH;
        if (picture_at(&picture, x, y) != texel(column(which, x, y), 2 * y - 3))
            ck_abort_msg("simd %d is wrong at (%d, %d) for:\n%s", (int)simd, x, y, glsl);
    }
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}

START_TEST(a_shader_reads_the_texel_that_it_names)
{
    for (int simd = DIP_SIMD_SCALAR; simd <= DIP_SIMD_WASM; simd++) {
        if (!dip_choose_kernels((dip_simd)simd))
            continue;
        check_reads((dip_simd)simd, "dip_texel(dip_image, at)", _i);
        check_reads((dip_simd)simd, "dip_sample(dip_image, vec2(at) + 0.5)", _i);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shader_reads_the_texel_that_it_names, 0,
                        (int)(sizeof COLUMNS / sizeof *COLUMNS));
}
