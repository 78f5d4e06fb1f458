/* The mapping of unrotated stamps, where rounding is closest. */
#include "core/primitive/mapping.h"
#include "support/suite.h"

static Quad map(Stamp stamp)
{
    AlignedSetup setup = {0};
    Mapper mapper = {{0, 0, 99, 99}, {0, 0, 99, 99}, DIP_SAMPLER_NEAREST, false, &setup};
    Quad quad;
    stamp.matrix = (Matrix){1, 0, 0, 1};
    stamp.frame = (Rect){40, 40, 57, 53};
    ck_assert(dip_map_stamp(&mapper, &stamp, &quad));
    return quad;
}

/* Code that trusts the `mirrored` flag does not clamp its texels. */
static void assert_mirror_is_whole(const Quad *quad)
{
    if (!quad->mirrored)
        return;
    for (int32_t y = quad->top; y < quad->bottom; y++) {
        for (int32_t x = quad->left; x < quad->right; x++) {
            ck_assert_uint_lt((uint32_t)(quad_u(quad, x, y) >> quad->u_shift), quad->frame_width);
            ck_assert_uint_lt((uint32_t)(quad_v(quad, x, y) >> quad->v_shift), quad->frame_height);
        }
    }
}

START_TEST(a_mirrored_copy_reads_only_its_frame_however_near_a_tie_or_trimmed)
{
    static const double places[] = {10, 10.5, 10.5 + 1e-8, 10.5 - 1e-8, 10.5 + 1e-12, -3.5 + 1e-9};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        Stamp stamp = {.corner = {places[i], places[i]}, .flip = (dip_flip)_i};
        Quad whole = map(stamp);
        ck_assert(whole.mirrored);
        assert_mirror_is_whole(&whole);
        stamp.trim = (Trim){2, 3, 1, 2};
        Quad trimmed = map(stamp);
        assert_mirror_is_whole(&trimmed);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mirrored_copy_reads_only_its_frame_however_near_a_tie_or_trimmed,
                        DIP_FLIP_X, DIP_FLIP_XY + 1);
}
