/* The bitmap backend gives the same bytes with any instruction set that this processor has, and
 * any number of threads. */
#include "bitmap/kernels/kernels.h"
#include "property/world.h"

enum {
    SCENES = 18, /* A third of them has each count of threads, with a tame scene and a wild one. */
    FRAMES = 3
};

typedef struct Frames {
    Picture backbuffers[FRAMES];
    Picture buffers[FRAMES];
} Frames;

/* The scene is large and full enough that the work is shared among threads. */
static Frames render(uint64_t seed, dip_simd simd, int32_t threads)
{
    Random random = {~seed};
    Style style = {.wild = seed % 2,
                   .size = {560, 400},
                   .sprites = WORLD_SPRITES,
                   .shapes = 40,
                   .groups = seed % 6 == 2 ? WORLD_GROUPS : 0,
                   .magnifies = true};
    dip_config config = {.logical = style.size, .simd = simd, .threads = threads};
    config.cache_kib = threads > 1 ? 1 : 0;
    config.filter = (dip_filter)(seed % 3);
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config = config});
    World world;
    world_build(&world, renderer, seed, style);

    Frames frames;
    for (int i = 0; i < FRAMES; i++) {
        dip_size size = {random_int(&random, 200, 1100), random_int(&random, 200, 800)};
        if (i == 1) /* One frame of each scene is shrunk, by any factor down to a pixel. */
            size.width = max_int(random_int(&random, 280, 559) >> random_int(&random, 0, 8), 1);
        frames.buffers[i] = picture_create(size);
        dip_pixel_buffer buffer = {
            .pixels = frames.buffers[i].pixels, .size = size, .format = random_bits(&random) % 5};
        ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
        frames.backbuffers[i] = rig_render(renderer);
        for (int edit = 0; edit < 20; edit++)
            world_edit(&world);
    }
    dip_renderer_destroy(renderer);
    return frames;
}

static void free_frames(Frames *frames)
{
    for (int i = 0; i < FRAMES; i++) {
        picture_free(&frames->backbuffers[i]);
        picture_free(&frames->buffers[i]);
    }
}

static void expect_same_frames(const Frames *reference, uint64_t seed, dip_simd simd,
                               int32_t threads)
{
    Frames frames = render(seed, simd, threads);
    for (int i = 0; i < FRAMES; i++) {
        Difference drawn = picture_difference(&frames.backbuffers[i], &reference->backbuffers[i]);
        Difference shown = picture_difference(&frames.buffers[i], &reference->buffers[i]);
        ck_assert_msg(
            drawn.pixels == 0 && shown.pixels == 0,
            "scene %llu, frame %d, simd %d, %d threads: %zu pixels drawn and %zu presented "
            "differ from the reference",
            (unsigned long long)seed, i, simd, threads, drawn.pixels, shown.pixels);
    }
    free_frames(&frames);
}

START_TEST(random_scenes_are_identical_however_they_are_drawn)
{
    uint64_t first = test_seed(7000);
    uint64_t scenes = (uint64_t)rounds_of(SCENES);
    uint64_t blank = 0;
    for (uint64_t seed = first; seed < first + scenes; seed++) {
        /* One thread cannot race, so a rerun for races spends little on it. */
        Frames reference = render(seed, is_rerun_for_races() ? DIP_SIMD_AUTO : DIP_SIMD_SCALAR, 1);
        blank += picture_is_blank(&reference.backbuffers[0]);
        for (int simd = DIP_SIMD_SCALAR; simd <= DIP_SIMD_WASM; simd++) {
            if (!dip_choose_kernels((dip_simd)simd))
                continue;
            if (simd != DIP_SIMD_SCALAR && !is_rerun_for_races())
                expect_same_frames(&reference, seed, (dip_simd)simd, 1);
            expect_same_frames(&reference, seed, (dip_simd)simd, 2 + (int32_t)(seed % 3));
        }
        free_frames(&reference);
    }
    ck_assert_uint_lt(blank, scenes / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_scenes_are_identical_however_they_are_drawn);
}
