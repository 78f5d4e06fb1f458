/* Which pixels a sprite covers and which texels they read: no bleeding, no fringes, no seams, and
 * no dependence on the clip. */
#include "support/mosaic.h"
#include "support/random.h"

enum {
    STEPS = 16, /* Offsets to a pixel, each way. */
    PITCH = 16, /* Pixels from one sprite of a sweep to the next. */
    SWEEP_SIDE = STEPS * PITCH,
    SWEEP_COUNT = STEPS * STEPS
};

typedef struct Sweep {
    dip_renderer *renderer;
    dip_sprite sprites[SWEEP_COUNT];
} Sweep;

static dip_point sweep_position(int32_t index)
{
    int32_t column = index % STEPS;
    int32_t row = index / STEPS;
    return (dip_point){(column + 0.5) * PITCH + (double)column / STEPS,
                       (row + 0.5) * PITCH + (double)row / STEPS};
}

/* A copy of one sprite, pivoted on its centre, at every sixteenth of a pixel. */
static Sweep create_sweep(dip_renderer *renderer, dip_sprite_desc desc)
{
    Sweep sweep = {.renderer = renderer};
    desc.pivot = (dip_vec2){0.5F, 0.5F};
    for (int32_t i = 0; i < SWEEP_COUNT; i++) {
        desc.position = sweep_position(i);
        sweep.sprites[i] = rig_sprite(renderer, desc);
    }
    return sweep;
}

/* The low bits of `variant` choose the flip, and the next the sampler. */
static Picture render_sweep(const Sweep *sweep, uint32_t variant, float degrees, float scale)
{
    dip_renderer *renderer = sweep->renderer;
    ASSERT_OK(renderer,
              dip_material_set_sampler(renderer, dip_default_material(renderer), variant / 4 % 2));
    for (int32_t i = 0; i < SWEEP_COUNT; i++) {
        ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sweep->sprites[i], variant % 4));
        ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sweep->sprites[i], degrees));
        ASSERT_OK(renderer,
                  dip_sprite_set_scale(renderer, sweep->sprites[i], (dip_vec2){scale, scale}));
    }
    return rig_render(renderer);
}

static const float turns[] = {0, 90, 180, 270, 45, 200};
static const float scales[] = {1, 2, 0.4F, 2.37F};

START_TEST(the_texels_around_a_frame_never_show)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, SWEEP_SIDE, SWEEP_SIDE);
    dip_texture atlas = mosaic_texture(renderer, "MMMMMM|MGGGGM|MGGGGM|MGGGGM|MMMMMM");
    Sweep sweep =
        create_sweep(renderer, (dip_sprite_desc){.texture = atlas, .frame = {1, 1, 4, 3}});
    for (uint32_t variant = 0; variant < 8; variant++) {
        for (int pose = 0; pose < 6 * 4; pose++) {
            Picture picture = render_sweep(&sweep, variant, turns[pose / 4], scales[pose % 4]);
            size_t green = picture_count(&picture, mosaic_pixel('G'));
            size_t black = picture_count(&picture, mosaic_pixel('.'));
            ck_assert_msg(green > SWEEP_COUNT && green + black == SWEEP_SIDE * SWEEP_SIDE,
                          "variant %u, pose %d: %zu green and %zu black", variant, pose, green,
                          black);
            picture_free(&picture);
        }
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(white_art_with_black_transparent_texels_leaves_no_fringe_on_white)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, SWEEP_SIDE, SWEEP_SIDE);
    const dip_color art[9] = {
        [1] = {255, 255, 255, 77}, [4] = {255, 255, 255, 255}, [5] = {255, 255, 255, 200}};
    dip_texture texture = dip_texture_create(renderer, &(dip_image){.size = {3, 3}, .pixels = art});
    Sweep sweep = create_sweep(renderer, (dip_sprite_desc){.texture = texture});
    Picture on_black = render_sweep(&sweep, 0, 0, 2);
    ck_assert(!picture_is_blank(&on_black));
    picture_free(&on_black);

    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('W')));
    for (int pose = 0; pose < 6 * 4; pose++) {
        ASSERT_OK(renderer, dip_layer_set_opacity(renderer, dip_default_layer(renderer),
                                                  pose % 3 ? 1 : 0.6F));
        Picture picture = render_sweep(&sweep, 0, turns[pose / 4], scales[pose % 4]);
        ck_assert_uint_eq(picture_count(&picture, PIXEL_WHITE), SWEEP_SIDE * SWEEP_SIDE);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* The pixels of a sweep whose centres lie in a box, taking its left and top edges only. */
static Picture covered_by_boxes(double width, double height)
{
    Picture picture = picture_create((dip_size){SWEEP_SIDE, SWEEP_SIDE});
    for (int32_t y = 0; y < SWEEP_SIDE; y++) {
        for (int32_t x = 0; x < SWEEP_SIDE; x++) {
            dip_point centre = sweep_position(y / PITCH * STEPS + x / PITCH);
            double right = x + 0.5 - centre.x;
            double down = y + 0.5 - centre.y;
            bool covered = right >= -width / 2 && right < width / 2 && down >= -height / 2 &&
                           down < height / 2;
            picture.pixels[y * SWEEP_SIDE + x] = covered ? PIXEL_WHITE : OPAQUE(0, 0, 0);
        }
    }
    return picture;
}

START_TEST(an_upright_sprite_covers_the_pixel_centres_from_its_left_and_top_edges_on)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, SWEEP_SIDE, SWEEP_SIDE);
    Sweep sweep = create_sweep(
        renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 5, 2, PIXEL_WHITE)});
    const float exact_scales[] = {1, 1.5F, -0.25F};
    for (int pose = 0; pose < 3 * 4; pose++) {
        float scale = exact_scales[pose / 4];
        double size = scale < 0 ? -scale : scale;
        Picture expected =
            pose % 2 ? covered_by_boxes(2 * size, 5 * size) : covered_by_boxes(5 * size, 2 * size);
        for (uint32_t variant = 0; variant < 8; variant++) {
            Picture picture = render_sweep(&sweep, variant, turns[pose % 4], scale);
            assert_pictures_match(&picture, &expected, 0);
            picture_free(&picture);
        }
        picture_free(&expected);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(odd_sizes_flips_and_quarter_turns_read_the_same_texels_on_both_backends)
{
    Sweep sweeps[2];
    for (int i = 0; i < 2; i++) {
        dip_renderer *renderer =
            rig_open(i ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP, SWEEP_SIDE, SWEEP_SIDE);
        sweeps[i] = create_sweep(
            renderer, (dip_sprite_desc){.texture = mosaic_texture(renderer, "RGBCM|YW_rg|bcmyw")});
    }
    for (uint32_t variant = 4; variant < 8; variant++) {
        for (int pose = 0; pose < 4 * 4; pose++) {
            Picture bitmap = render_sweep(&sweeps[0], variant, turns[pose / 4], scales[pose % 4]);
            Picture gpu = render_sweep(&sweeps[1], variant, turns[pose / 4], scales[pose % 4]);
            assert_pictures_match(&bitmap, &gpu, 0);
            picture_free(&bitmap);
            picture_free(&gpu);
        }
    }
    dip_renderer_destroy(sweeps[0].renderer);
    dip_renderer_destroy(sweeps[1].renderer);
}
END_TEST

START_TEST(texels_stretched_over_a_thousand_pixels_each_get_exactly_that_many)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3010, 1);
    mosaic_sprite(renderer, "RGB",
                  (dip_sprite_desc){.position = {5, 0}, .scale = &(dip_vec2){1000, 1}});
    Picture picture = rig_render(renderer);
    for (const char *letter = "RGB"; *letter; letter++)
        ck_assert_uint_eq(picture_count(&picture, mosaic_pixel(*letter)), 1000);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

enum {
    SIDE = 80,
    PIECES = 24
};

/* Cuts the screen into pieces, by splitting one piece after another. Some may be empty. */
static void partition(Random *random, dip_rect pieces[PIECES])
{
    pieces[0] = (dip_rect){0, 0, SIDE, SIDE};
    for (int32_t count = 1; count < PIECES; count++) {
        dip_rect *old = &pieces[random_int(random, 0, count / 2)];
        dip_rect *cut = &pieces[count];
        *cut = *old;
        if (old->width > old->height) {
            old->width = random_int(random, 0, old->width);
            cut->x += old->width;
            cut->width -= old->width;
        } else {
            old->height = random_int(random, 0, old->height);
            cut->y += old->height;
            cut->height -= old->height;
        }
    }
}

static Picture render_in_pieces(dip_renderer *renderer, dip_sprite_desc desc,
                                const dip_rect *pieces, int32_t count)
{
    dip_layer layers[PIECES];
    for (int32_t i = 0; i < count; i++) {
        desc.layer = layers[i] = mosaic_layer(renderer, (dip_layer_desc){.clip = &pieces[i]});
        rig_sprite(renderer, desc);
    }
    Picture picture = rig_render(renderer);
    for (int32_t i = 0; i < count; i++)
        ASSERT_OK(renderer, dip_layer_destroy(renderer, layers[i]));
    return picture;
}

START_TEST(drawing_through_any_partition_gives_the_bytes_of_drawing_once)
{
    Random random = {test_seed(71)};
    dip_renderer *renderer = rig_open((dip_backend)_i, SIDE, SIDE);
    dip_color noise[23 * 17];
    for (int i = 0; i < 23 * 17; i++)
        noise[i] = pixel_to_color(random_bits(&random));
    dip_texture texture =
        dip_texture_create(renderer, &(dip_image){.size = {23, 17}, .pixels = noise});
    for (uint32_t round = 0; round < 200; round++) {
        dip_vec2 scale = {1, 1};
        dip_sprite_desc desc = {.texture = texture, .pivot = {0.5F, 0.5F}, .scale = &scale};
        desc.position.x = random_real(&random, 20, 60);
        desc.position.y = random_real(&random, 20, 60);
        desc.flip = random_bits(&random) % 4;
        desc.rotation_degrees = one_in(&random, 2) ? 0 : (float)random_real(&random, 0, 360);
        if (!one_in(&random, 5)) {
            scale.x = (float)random_real(&random, 0.3, 9);
            scale.y = (float)random_real(&random, 0.3, 9);
        }
        ASSERT_OK(renderer,
                  dip_material_set_sampler(renderer, dip_default_material(renderer), round % 2));
        dip_rect pieces[PIECES];
        partition(&random, pieces);
        Picture once = render_in_pieces(renderer, desc, &(dip_rect){0, 0, SIDE, SIDE}, 1);
        Picture pieced = render_in_pieces(renderer, desc, pieces, PIECES);
        assert_pictures_match(&pieced, &once, 0);
        picture_free(&once);
        picture_free(&pieced);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_texels_around_a_frame_never_show);
    ADD_ON_BOTH_BACKENDS(tests, white_art_with_black_transparent_texels_leaves_no_fringe_on_white);
    ADD_ON_BOTH_BACKENDS(tests,
                         an_upright_sprite_covers_the_pixel_centres_from_its_left_and_top_edges_on);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests,
                       odd_sizes_flips_and_quarter_turns_read_the_same_texels_on_both_backends);
    ADD_ON_BOTH_BACKENDS(tests, texels_stretched_over_a_thousand_pixels_each_get_exactly_that_many);
    ADD_ON_BOTH_BACKENDS(tests, drawing_through_any_partition_gives_the_bytes_of_drawing_once);
}
