/* The pixel formats that a texture takes, held to a reference in doubles on every instruction set.
 */
#include "core/base/cpu.h"
#include "core/resource/resources.h"
#include "support/random.h"
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMATS = DIP_IMAGE_YUYV + 1
};

/* An image of noise. Each plane ends where its allocation does, for the sanitizers to watch. */
typedef struct Noise {
    dip_image image;
    dip_yuv yuv;
    uint8_t *blocks[3];
    const uint8_t *planes[3];
    size_t pitches[3];
} Noise;

static void make_noise(Noise *noise, Random *random, dip_image_format format, dip_size size)
{
    size_t width = (size_t)size.width;
    size_t pairs = (width + 1) / 2;
    const size_t row_bytes[FORMATS][3] = {{4 * width},           {4 * width}, {4 * width},
                                          {3 * width},           {3 * width}, {width, 2 * pairs},
                                          {width, pairs, pairs}, {4 * pairs}};
    *noise = (Noise){0};
    for (int i = 0; i < 3 && row_bytes[format][i]; i++) {
        size_t rows = (size_t)(i ? (size.height + 1) / 2 : size.height);
        size_t start = random_bits(random) % 4;
        noise->pitches[i] = row_bytes[format][i] + random_bits(random) % 6;
        size_t length = start + (rows - 1) * noise->pitches[i] + row_bytes[format][i];
        noise->blocks[i] = malloc(length);
        for (size_t at = 0; at < length; at++)
            noise->blocks[i][at] = (uint8_t)(one_in(random, 8) ? 255 : random_bits(random));
        noise->planes[i] = noise->blocks[i] + start;
    }
    noise->yuv = (dip_yuv){.matrix = one_in(random, 2) ? DIP_YUV_BT709 : DIP_YUV_BT601,
                           .u = noise->planes[1],
                           .v = noise->planes[2],
                           .u_pitch = noise->pitches[1],
                           .v_pitch = noise->pitches[2]};
    noise->yuv.full_range = one_in(random, 2);
    noise->image = (dip_image){.size = size,
                               .pixels = noise->planes[0],
                               .pitch = noise->pitches[0],
                               .premultiplied = one_in(random, 2),
                               .yuv = &noise->yuv,
                               .format = format};
}

static void free_noise(Noise *noise)
{
    for (int i = 0; i < 3; i++)
        free(noise->blocks[i]);
}

/* The rounded coefficients of the standards' inverse equations: for red, green twice, and blue. */
static void decode_yuv(const dip_yuv *yuv, int y, int u, int v, double rgba[4])
{
    static const double coefficients[2][4] = {{1.402, 0.344136, 0.714136, 1.772},
                                              {1.5748, 0.187324, 0.468124, 1.8556}};
    const double *k = coefficients[yuv->matrix];
    double luma = yuv->full_range ? y / 255.0 : (y - 16) / 219.0;
    double cb = (u - 128) / (yuv->full_range ? 255.0 : 224.0);
    double cr = (v - 128) / (yuv->full_range ? 255.0 : 224.0);
    const double levels[] = {luma + k[0] * cr, luma - k[1] * cb - k[2] * cr, luma + k[3] * cb, 1};
    for (int i = 0; i < 4; i++)
        rgba[i] = 255 * fmin(fmax(levels[i], 0), 1);
}

static void reference(const Noise *noise, size_t x, size_t y, double rgba[4])
{
    dip_image_format format = noise->image.format;
    const uint8_t *row = noise->planes[0] + y * noise->pitches[0];
    size_t u_row = y / 2 * noise->pitches[1];
    size_t block = x / 2;
    if (format == DIP_IMAGE_YUYV) {
        decode_yuv(&noise->yuv, row[2 * x], row[4 * block + 1], row[4 * block + 3], rgba);
    } else if (format == DIP_IMAGE_NV12) {
        const uint8_t *both = &noise->planes[1][u_row + 2 * block];
        decode_yuv(&noise->yuv, row[x], both[0], both[1], rgba);
    } else if (format == DIP_IMAGE_I420) {
        decode_yuv(&noise->yuv, row[x], noise->planes[1][u_row + block],
                   noise->planes[2][y / 2 * noise->pitches[2] + block], rgba);
    } else {
        const uint8_t *bytes = row + x * (format >= DIP_IMAGE_RGB ? 3 : 4);
        bool is_reversed = format != DIP_IMAGE_RGBA && format != DIP_IMAGE_RGB;
        rgba[3] = format <= DIP_IMAGE_BGRA ? bytes[3] : 255;
        for (int i = 0; i < 3; i++) {
            double level = bytes[is_reversed ? 2 - i : i];
            rgba[i] = noise->image.premultiplied ? fmin(level, rgba[3]) : level * rgba[3] / 255;
        }
    }
}

static Texture *texture_of(const dip_renderer *renderer, dip_texture id)
{
    return texture_in_slot(renderer->resources, id_slot(must_exist(renderer, id.id)));
}

/* Rounding alone is off by half a level, and YUV's weights in fixed point by a little more. */
static void assert_holds(const Texture *texture, const Noise *noise, int32_t left, int32_t top)
{
    double tolerance = noise->image.format >= DIP_IMAGE_NV12 ? 0.55 : 0.5;
    for (int32_t y = 0; y < noise->image.size.height; y++) {
        for (int32_t x = 0; x < noise->image.size.width; x++) {
            double rgba[4];
            reference(noise, (size_t)x, (size_t)y, rgba);
            Pixel got = *pixmap_at(texture->state.pixmap, left + x, top + y);
            for (int i = 0; i < 4; i++) {
                if (fabs(pixel_channel(got, i) - rgba[i]) > tolerance)
                    ck_abort_msg("format %d: channel %d at (%d, %d) is %u, not %g",
                                 noise->image.format, i, x, y, pixel_channel(got, i), rgba[i]);
            }
        }
    }
}

/* Returns the bounds of the texels that differ. */
static Rect difference(const Pixmap *a, const Pixmap *b)
{
    Rect bounds = {0};
    for (int32_t y = 0; y < a->size.height; y++) {
        for (int32_t x = 0; x < a->size.width; x++) {
            if (*pixmap_at(a, x, y) != *pixmap_at(b, x, y))
                bounds = rect_union(bounds, (Rect){x, y, x + 1, y + 1});
        }
    }
    return bounds;
}

static void assert_counted(const Texture *texture)
{
    const Pixmap *pixmap = texture->state.pixmap;
    uint32_t translucent = 0;
    for (int32_t y = 0; y < pixmap->size.height; y++) {
        for (int32_t x = 0; x < pixmap->size.width; x++)
            translucent += pixel_alpha(*pixmap_at(pixmap, x, y)) < 255;
    }
    ck_assert_uint_eq(texture->translucent_texels, translucent);
    ck_assert(texture->state.opaque == (translucent == 0));
}

START_TEST(every_instruction_set_gives_the_same_texels_and_they_are_true)
{
    static const int32_t widths[] = {1, 2, 3, 31, 32, 33, 34, 35, 64, 67, 511, 512, 513, 514, 1061};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Random random = {test_seed((uint64_t)_i)};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Noise noise;
        make_noise(&noise, &random, (dip_image_format)_i,
                   (dip_size){widths[i], random_int(&random, 1, 9)});
        renderer->simd = DIP_SIMD_SCALAR;
        const Texture *scalar = texture_of(renderer, dip_texture_create(renderer, &noise.image));
        assert_holds(scalar, &noise, 0, 0);
        static const dip_simd sets[] = {DIP_SIMD_SSE2, DIP_SIMD_AVX2, DIP_SIMD_AVX512,
                                        DIP_SIMD_NEON, DIP_SIMD_WASM};
        for (size_t set = 0; set < COUNT_OF(sets); set++) {
            renderer->simd = dip_resolve_simd(sets[set]);
            const Texture *other = texture_of(renderer, dip_texture_create(renderer, &noise.image));
            ck_assert(rect_is_empty(difference(scalar->state.pixmap, other->state.pixmap)));
            assert_counted(other);
        }
        free_noise(&noise);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(every_colour_is_premultiplied_to_nearest_under_every_alpha)
{
    static dip_color colors[256][256];
    for (int i = 0; i < 256 * 256; i++)
        colors[i / 256][i % 256] =
            (dip_color){(uint8_t)i, (uint8_t)~i, (uint8_t)(7 * i), (uint8_t)(i / 256)};
    Noise all = {.image = {.size = {256, 256}, .pixels = colors},
                 .planes[0] = (const uint8_t *)colors,
                 .pitches[0] = sizeof colors[0]};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    assert_holds(texture_of(renderer, dip_texture_create(renderer, &all.image)), &all, 0, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The pixmap is held throughout, as a frame record on another thread would hold it. */
START_TEST(an_update_writes_its_part_and_reports_just_what_differs)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Random random = {test_seed(9)};
    const dip_size size = {600, 7};
    dip_texture id = dip_texture_create(renderer, &(dip_image){.size = size});
    Texture *texture = texture_of(renderer, id);
    for (int i = 0; i < 120; i++) {
        dip_size part = {random_int(&random, 1, size.width), 0};
        part.height = random_int(&random, 1, size.height);
        part = one_in(&random, 3) ? size : part;
        int32_t x = random_int(&random, 0, size.width - part.width);
        int32_t y = random_int(&random, 0, size.height - part.height);
        Noise noise;
        make_noise(&noise, &random, (dip_image_format)(i % FORMATS), part);
        for (int pass = 0; pass < 2; pass++) {
            Pixmap *held = dip_pixmap_retain(texture->state.pixmap);
            uint64_t version = texture->state.version;
            dip_resources_end_frame(renderer);
            ASSERT_OK(renderer, dip_texture_update(renderer, id, x, y, &noise.image));
            Rect differs = difference(held, texture->state.pixmap);
            ck_assert(rect_is_empty(differs) ? texture->state.version == version
                                             : rect_equal(differs, texture->state.changed));
            assert_holds(texture, &noise, x, y);
            assert_counted(texture);
            dip_pixmap_release(renderer, held);
            noise.blocks[0][noise.planes[0] - noise.blocks[0] + part.width / 2] ^= 64;
        }
        free_noise(&noise);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(planes_follow_each_other_unless_they_are_given)
{
    uint8_t bytes[64];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(60 + i * 37 % 130);
    /* The image is 3x3: its format, its pitch, and the offsets and pitch of its chroma. */
    static const size_t layouts[][5] = {{DIP_IMAGE_NV12, 0, 9, 0, 4},
                                        {DIP_IMAGE_NV12, 8, 24, 0, 8},
                                        {DIP_IMAGE_I420, 0, 9, 13, 2},
                                        {DIP_IMAGE_I420, 8, 24, 32, 4}};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const size_t *layout = layouts[i];
        Noise packed = {.image = {.size = {3, 3},
                                  .pixels = bytes,
                                  .pitch = layout[1],
                                  .format = (dip_image_format)layout[0]},
                        .planes = {bytes, bytes + layout[2], bytes + layout[3]},
                        .pitches = {layout[1] ? layout[1] : 3, layout[4], layout[4]}};
        assert_holds(texture_of(renderer, dip_texture_create(renderer, &packed.image)), &packed, 0,
                     0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_layout_is_refused_by_the_name_of_its_field)
{
    static const uint8_t bytes[64];
    static const struct {
        dip_image_format format;
        size_t pitch;
        dip_yuv yuv;
        const char *words;
    } cases[] = {{(dip_image_format)FORMATS, .words = "format has the unknown value"},
                 {DIP_IMAGE_RGB, 8, .words = "a pitch of 8 bytes"},
                 {DIP_IMAGE_YUYV, 6, .words = "which in YUYV take 8"},
                 {DIP_IMAGE_NV12, .yuv.u_pitch = 3, .words = "yuv->u_pitch of 3"},
                 {DIP_IMAGE_I420, .yuv.v_pitch = 1, .words = "yuv->v_pitch of 1"},
                 {DIP_IMAGE_I420, .yuv.u_pitch = (size_t)-2, .words = "yuv->u_pitch"},
                 {DIP_IMAGE_I420, .yuv.u = bytes, .words = "yuv->v is NULL"},
                 {DIP_IMAGE_I420, .yuv.v = bytes, .words = "yuv->u is NULL"},
                 {DIP_IMAGE_NV12, .yuv.v = bytes, .words = "yuv->v is set"},
                 {DIP_IMAGE_YUYV, .yuv.u = bytes, .words = "yuv->u is set"},
                 {DIP_IMAGE_NV12, .yuv.matrix = 2, .words = "yuv->matrix"},
                 {DIP_IMAGE_NV12, .yuv.reserved[3] = 1, .words = "`reserved`"}};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_texture texture = rig_solid_texture(renderer, 3, 3, PIXEL_WHITE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dip_image image = {.size = {3, 3},
                           .pixels = bytes,
                           .pitch = cases[i].pitch,
                           .yuv = &cases[i].yuv,
                           .format = cases[i].format};
        ck_assert_uint_eq(dip_texture_create(renderer, &image).id, 0);
        assert_refused(renderer, dip_texture_update(renderer, texture, 0, 0, &image),
                       DIP_ERROR_ARGUMENT, cases[i].words);
        assert_refused(renderer, dip_texture_replace(renderer, texture, &image), DIP_ERROR_ARGUMENT,
                       cases[i].words);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static void *count_requests(void *memory, size_t size, void *requests)
{
    *(size_t *)requests += size > 0;
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

/* The last two frames are held, as they are by a window's thread that lags. */
START_TEST(a_video_whose_frames_are_held_soon_allocates_nothing)
{
    size_t requests = 0;
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.allocator = {count_requests, &requests}});
    dip_texture id = rig_solid_texture(renderer, 2, 1, OPAQUE(0, 0, 0));
    Pixmap *held[2] = {0};
    for (uint32_t frame = 0; frame < 200; frame++) {
        if (frame == 3)
            requests = 0;
        dip_pixmap_release(renderer, held[frame % 2]);
        held[frame % 2] = dip_pixmap_retain(texture_of(renderer, id)->state.pixmap);
        const Pixel pixels[] = {OPAQUE(frame + 1, 0, 0), PIXEL_WHITE};
        ASSERT_OK(renderer, dip_texture_replace(renderer, id,
                                                &(dip_image){.size = {2, 1}, .pixels = pixels}));
        ck_assert_uint_eq(held[frame % 2]->pixels[0], OPAQUE(frame, 0, 0));
        dip_resources_end_frame(renderer);
    }
    ck_assert_uint_eq(requests, 0);
    for (int frame = 0; frame < SPARE_PIXMAP_FRAMES; frame++)
        dip_resources_end_frame(renderer);
    ck_assert_uint_eq(renderer->resources->spares.count, 0);
    dip_pixmap_release(renderer, held[0]);
    dip_pixmap_release(renderer, held[1]);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_instruction_set_gives_the_same_texels_and_they_are_true, 0,
                        FORMATS);
    tcase_add_test(tests, every_colour_is_premultiplied_to_nearest_under_every_alpha);
    tcase_add_test(tests, an_update_writes_its_part_and_reports_just_what_differs);
    tcase_add_test(tests, planes_follow_each_other_unless_they_are_given);
    tcase_add_test(tests, a_bad_layout_is_refused_by_the_name_of_its_field);
    tcase_add_test(tests, a_video_whose_frames_are_held_soon_allocates_nothing);
}
