/* An image that is loaded as data may have colours above its alpha. Blending it saturates, and does
 * not wrap, on every kernel and on GL. */
#include "bitmap/kernels/kernels.h"
#include "core/assets/image/encoders.h"
#include "support/rig.h"

#include <math.h>

enum {
    ART = 160,
    SCREEN = 40 /* The side of the screen, which is wider than any vector. */
};

static const dip_color data_colors[] = {{255, 200, 20, 64}, {250, 130, 0, 0}};
static const dip_color background = {240, 180, 90, 255};

/* Each takes another path through the kernels. */
static const struct {
    float scale, degrees;
    dip_flip flip;
    double shift;
} ways[] = {{1, 0, DIP_FLIP_NONE, 0},   {1, 0, DIP_FLIP_X, 0},       {1, 0, DIP_FLIP_NONE, 0.25},
            {2, 0, DIP_FLIP_NONE, 0},   {1.1F, 5, DIP_FLIP_NONE, 0}, {0.3F, 0, DIP_FLIP_NONE, 0},
            {0.3F, 5, DIP_FLIP_NONE, 0}};

static dip_texture import_data(dip_renderer *renderer, dip_color color)
{
    static Pixel pixels[ART * ART];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = (Pixel)color.a << 24 | (Pixel)color.b << 16 | (Pixel)color.g << 8 | color.r;
    dip_image_file file = encode_as(AS_PNG, (Original){.size = {ART, ART}, .pixels = pixels});
    file.is_data = true;
    return (dip_texture){must_exist(renderer, dip_texture_import(renderer, &file).id)};
}

static int32_t blended(double source, double alpha, double target, dip_blend blend)
{
    double level = source + target * (255 - alpha) / 255;
    if (blend == DIP_BLEND_ADD)
        level = source + target;
    else if (blend == DIP_BLEND_MULTIPLY)
        level = target * fmin(source + 255 - alpha, 255) / 255;
    else if (blend == DIP_BLEND_SCREEN)
        level = source + target * (255 - source) / 255;
    else if (blend == DIP_BLEND_ERASE)
        level = target * (255 - alpha) / 255;
    else if (blend == DIP_BLEND_KEEP_INSIDE)
        level = target * alpha / 255;
    return (int32_t)lround(fmin(level, 255));
}

/* Returns how far the middle row of any way of drawing is from the saturated result, in levels. */
static int32_t worst_error(dip_renderer *renderer, dip_color color, dip_blend blend)
{
    dip_texture data = import_data(renderer, color);
    const int32_t expected[] = {blended(color.r, color.a, background.r, blend),
                                blended(color.g, color.a, background.g, blend),
                                blended(color.b, color.a, background.b, blend)};
    dip_material material = dip_material_create(renderer, &(dip_material_desc){.blend = blend});
    int32_t worst = 0;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        dip_sprite sprite = rig_sprite(
            renderer, (dip_sprite_desc){.texture = data,
                                        .material = material,
                                        .position = {SCREEN / 2.0 + ways[i].shift, SCREEN / 2.0},
                                        .pivot = {0.5F, 0.5F},
                                        .scale = &(dip_vec2){ways[i].scale, ways[i].scale},
                                        .rotation_degrees = ways[i].degrees,
                                        .flip = ways[i].flip});
        Picture picture = rig_render(renderer);
        for (int32_t x = 0; x < SCREEN; x++) {
            for (int channel = 0; channel < 3; channel++) {
                int32_t level =
                    (int32_t)pixel_channel(picture_at(&picture, x, SCREEN / 2), channel);
                worst = max_int(worst, abs(level - expected[channel]));
            }
        }
        picture_free(&picture);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    }
    return worst;
}

static void assert_saturates(dip_backend backend, dip_simd simd)
{
    static const dip_blend blends[] = {DIP_BLEND_NORMAL, DIP_BLEND_ADD,   DIP_BLEND_MULTIPLY,
                                       DIP_BLEND_SCREEN, DIP_BLEND_ERASE, DIP_BLEND_KEEP_INSIDE};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = backend, .window = {SCREEN, SCREEN}, .simd = simd}});
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = rig_solid_texture(renderer, SCREEN, SCREEN,
                                                              pixel_from_color(background))});
    for (size_t i = 0; i < COUNT_OF(blends) * COUNT_OF(data_colors); i++) {
        dip_blend blend = blends[i % COUNT_OF(blends)];
        int32_t error = worst_error(renderer, data_colors[i / COUNT_OF(blends)], blend);
        ck_assert_msg(error <= (backend == DIP_BACKEND_GPU), "simd %d, blend %d: %d levels off",
                      simd, blend, error);
    }
    dip_renderer_destroy(renderer);
}

START_TEST(colours_above_alpha_saturate_when_blended)
{
    assert_saturates(THIS_BACKEND, DIP_SIMD_SCALAR);
    for (int simd = DIP_SIMD_SSE2; THIS_BACKEND == DIP_BACKEND_BITMAP && simd <= DIP_SIMD_WASM;
         simd++) {
        if (dip_choose_kernels((dip_simd)simd))
            assert_saturates(THIS_BACKEND, (dip_simd)simd);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, colours_above_alpha_saturate_when_blended);
}
