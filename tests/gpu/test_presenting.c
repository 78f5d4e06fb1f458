/* Presentation against bilinear(), with tables of taps written by hand. */
#include "gpu/record_rig.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = OWNER_WINDOW_WIDTH,
    HEIGHT = OWNER_WINDOW_HEIGHT,
    MARGIN_COLOR = 0x70302010
};

static const dip_size logical = {37, 29};
static const dip_size window = {WIDTH, HEIGHT};

/* A surface full of noise, and a way of showing it. */
typedef struct Show {
    RecordRig record_rig;
    const Pixmap *noise;
    Presentation presentation;
    int32_t column_taps[WIDTH], row_taps[HEIGHT];
    Pixel expected[WIDTH * HEIGHT];
} Show;

static void spread_taps(int32_t *taps, int32_t count, int32_t texels, bool mixes)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t coordinate = (int32_t)((i + 0.5) * texels / count * 65536);
        taps[i] = mixes ? linear_tap(coordinate, 16, texels)
                        : nearest_texel(coordinate, 16, texels) << WEIGHT_BITS;
    }
}

static void show_fit(Show *show, Rect image, bool mixes)
{
    spread_taps(show->column_taps, image.right - image.left, logical.width, mixes);
    spread_taps(show->row_taps, image.bottom - image.top, logical.height, mixes);
    show->presentation = (Presentation){
        .fitting = {.source = logical, .destination = window, .whole = image, .image = image},
        .column_taps = show->column_taps,
        .row_taps = show->row_taps,
        .mixes = mixes,
        .clear = MARGIN_COLOR,
        .serial = show->presentation.serial + 1};
    for (size_t i = 0; i < COUNT_OF(show->expected); i++)
        show->expected[i] = MARGIN_COLOR;
    for (int32_t y = image.top; y < image.bottom; y++) {
        for (int32_t x = image.left; x < image.right; x++) {
            int32_t column = show->column_taps[x - image.left];
            int32_t row = show->row_taps[y - image.top];
            show->expected[y * WIDTH + x] = bilinear(
                pixmap_at(show->noise, column >> WEIGHT_BITS, row >> WEIGHT_BITS),
                show->noise->stride, (uint32_t)column % WEIGHT_ONE, (uint32_t)row % WEIGHT_ONE);
        }
    }
}

static void show_open(Show *show)
{
    *show = (Show){0};
    RecordRig *record_rig = &show->record_rig;
    record_rig_open(record_rig, logical, 1);
    TextureState noise = record_rig_texture(record_rig, 0, logical);
    show->noise = noise.pixmap;
    record_rig_begin(record_rig);
    record_rig_batch(record_rig, noise, DIP_BLEND_REPLACE, DIP_SAMPLER_NEAREST);
    record_rig_quad(record_rig, copy_quad(rect_to_public(rect_of_size(logical)), 0, 0));
    record_rig_assert_renders_reference(record_rig, 0);
    show_fit(show, (Rect){11, 3, 150, 112}, true);
}

static dip_result try_present(Show *show, Destination destination)
{
    Backbuffer *gpu = show->record_rig.gpu;
    Presented presented;
    destination.size = window;
    dip_result result = gpu->ops->present(gpu, &show->presentation, &destination, &presented);
    ck_assert_uint_eq(presented.count, result == DIP_OK);
    if (result == DIP_OK)
        ck_assert(rect_equal(rect_from_public(presented.rects[0]), rect_of_size(window)));
    return result;
}

static void assert_holds_expected(Show *show, GLuint framebuffer)
{
    Pixel *pixels = owner_read(&show->record_rig.owner, framebuffer, window);
    assert_same_picture(pixels, show->expected, window, 0);
    free(pixels);
}

static void assert_reads_expected(Show *show)
{
    Backbuffer *gpu = show->record_rig.gpu;
    uint8_t bytes[1 + sizeof show->expected];
    Pixel pixels[COUNT_OF(show->expected)];
    ck_assert_int_eq(gpu->ops->read(gpu, &show->presentation, bytes + 1), DIP_OK);
    memcpy(pixels, bytes + 1, sizeof pixels);
    assert_same_picture(pixels, show->expected, window, 0);
}

START_TEST(the_picture_is_exact_and_the_right_way_up_on_every_destination)
{
    Show show;
    show_open(&show);
    const GLuint framebuffers[] = {0,
                                   owner_framebuffer(&show.record_rig.owner, window, GL_RGBA8, 0)};
    const Rect images[] = {
        {0, 0, WIDTH, HEIGHT}, {11, 3, 150, 112}, {60, 70, 83, 87}, {5, 9, 6, 10}};
    for (size_t i = 0; i < 2 * COUNT_OF(images); i++) {
        show_fit(&show, images[i / 2], i % 2);
        for (size_t j = 0; j < COUNT_OF(framebuffers); j++) {
            Destination destination = {.framebuffer = framebuffers[j]};
            ck_assert_int_eq(try_present(&show, destination), DIP_OK);
            assert_holds_expected(&show, framebuffers[j]);
        }
        ck_assert_int_eq(try_present(&show, (Destination){.offscreen = true}), DIP_OK);
        assert_reads_expected(&show);
    }
    record_rig_close(&show.record_rig);
}
END_TEST

START_TEST(the_destination_may_be_multisampled)
{
    Show show;
    show_open(&show);
    const Owner *owner = &show.record_rig.owner;
    GLuint multisampled = owner_framebuffer(owner, window, GL_RGBA8, 4);
    GLuint resolved = owner_framebuffer(owner, window, GL_RGBA8, 0);
    ck_assert_int_eq(try_present(&show, (Destination){.framebuffer = multisampled}), DIP_OK);
    owner->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
    owner->gl.BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT,
                              GL_NEAREST);
    assert_holds_expected(&show, resolved);
    record_rig_close(&show.record_rig);
}
END_TEST

/* A driver may widen 5 or 6 bits to 8 by repeating them, which is up to a level from rounding. */
START_TEST(a_framebuffer_is_read_back_with_only_the_levels_that_it_holds)
{
    const GLenum formats[] = {GL_RGB565, GL_RGBA4, GL_RGB5_A1, GL_RGB10_A2, GL_RGB8};
    Show show;
    show_open(&show);
    Backbuffer *gpu = show.record_rig.gpu;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        GLuint framebuffer = owner_framebuffer(&show.record_rig.owner, window, formats[i], 0);
        ck_assert_int_eq(try_present(&show, (Destination){.framebuffer = framebuffer}), DIP_OK);
        Pixel *held = owner_read(&show.record_rig.owner, framebuffer, window);
        ck_assert_int_eq(gpu->ops->read(gpu, &show.presentation, show.expected), DIP_OK);
        assert_same_picture(show.expected, held, window, 1);
        free(held);
    }
    record_rig_close(&show.record_rig);
}
END_TEST

START_TEST(presenting_again_moves_no_pixels_and_no_taps)
{
    Show show;
    show_open(&show);
    ck_assert_int_eq(try_present(&show, (Destination){0}), DIP_OK);
    ck_assert_int_eq(spy()->taps_uploaded, 139 + 109);
    Spy before = *spy();
    ck_assert_int_eq(try_present(&show, (Destination){0}), DIP_OK);
    ck_assert_int_eq(try_present(&show, (Destination){.offscreen = true}), DIP_OK);
    ck_assert_int_eq(spy()->taps_uploaded, before.taps_uploaded);
    ck_assert_int_eq(spy()->texels_uploaded, before.texels_uploaded);
    ck_assert_int_eq(spy()->reads, before.reads);
    record_rig_close(&show.record_rig);
}
END_TEST

START_TEST(an_empty_image_clears_the_destination_and_needs_no_surface)
{
    Show show = {.presentation = {.fitting = {.destination = window}, .clear = MARGIN_COLOR}};
    record_rig_open(&show.record_rig, (dip_size){0}, 1);
    ck_assert_int_eq(try_present(&show, (Destination){0}), DIP_OK);
    Pixel *pixels = owner_read(&show.record_rig.owner, 0, window);
    Backbuffer *gpu = show.record_rig.gpu;
    ck_assert_int_eq(gpu->ops->read(gpu, &show.presentation, show.expected), DIP_OK);
    for (size_t i = 0; i < COUNT_OF(show.expected); i++)
        ck_assert(pixels[i] == MARGIN_COLOR && show.expected[i] == MARGIN_COLOR);
    free(pixels);
    record_rig_close(&show.record_rig);
}
END_TEST

START_TEST(a_missing_or_incomplete_framebuffer_is_refused_by_name)
{
    Show show;
    show_open(&show);
    assert_refused(&show.record_rig.renderer,
                   try_present(&show, (Destination){.framebuffer = 4321}), DIP_ERROR_ARGUMENT,
                   "framebuffer 4321, does not exist");
    spy()->incomplete_framebuffers = true;
    assert_refused(&show.record_rig.renderer, try_present(&show, (Destination){0}),
                   DIP_ERROR_BACKEND, "framebuffer 0, is incomplete");
    spy()->incomplete_framebuffers = false;
    assert_reads_expected(&show);
    record_rig_close(&show.record_rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_picture_is_exact_and_the_right_way_up_on_every_destination);
    tcase_add_test(tests, the_destination_may_be_multisampled);
    tcase_add_test(tests, a_framebuffer_is_read_back_with_only_the_levels_that_it_holds);
    tcase_add_test(tests, presenting_again_moves_no_pixels_and_no_taps);
    tcase_add_test(tests, an_empty_image_clears_the_destination_and_needs_no_surface);
    tcase_add_test(tests, a_missing_or_incomplete_framebuffer_is_refused_by_name);
}
