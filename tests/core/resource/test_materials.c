/* Materials: the blend equations against floating point, and changing and destroying them. */
#include "support/fonts.h"
#include "support/mosaic.h"
#include "support/random.h"

#include <math.h>

enum {
    SIDE = 157, /* No multiple of a vector's width. */
    AREA = SIDE * SIDE
};

typedef struct Blending {
    dip_blend blend;
    Pixel source, destination;
} Blending;

static double equation(Blending blending, int channel)
{
    double s = pixel_channel(blending.source, channel) / 255.0;
    double sa = pixel_alpha(blending.source) / 255.0;
    double d = pixel_channel(blending.destination, channel) / 255.0;
    switch (blending.blend) {
    case DIP_BLEND_NORMAL:
        return s + d * (1 - sa);
    case DIP_BLEND_ADD:
        return fmin(s + d, 1);
    case DIP_BLEND_MULTIPLY:
        return d * (s + 1 - sa);
    case DIP_BLEND_SCREEN:
        return s + d * (1 - s);
    case DIP_BLEND_ERASE:
        return d * (1 - sa);
    case DIP_BLEND_KEEP_INSIDE:
        return d * sa;
    default:
        return s;
    }
}

/* The cases in which not even GL may be out by a level. */
static bool is_identity(Blending blending, int channel)
{
    uint32_t alpha = pixel_alpha(blending.source);
    if (blending.blend == DIP_BLEND_ERASE || blending.blend == DIP_BLEND_KEEP_INSIDE)
        return alpha == 0 || alpha == 255;
    return blending.blend == DIP_BLEND_REPLACE || alpha == 0 ||
           (alpha == 255 && blending.blend == DIP_BLEND_NORMAL) ||
           (channel == 3 && pixel_alpha(blending.destination) == 255);
}

static void check_pixel(Blending blending, Pixel found, double tolerance)
{
    for (int channel = 0; channel < 4; channel++) {
        double expected = round(255 * equation(blending, channel));
        if (fabs(pixel_channel(found, channel) - expected) >
            (is_identity(blending, channel) ? 0 : tolerance))
            ck_abort_msg("mode %d, %08x on %08x: %08x, but channel %d should be %g", blending.blend,
                         blending.source, blending.destination, found, channel, expected);
    }
}

/* Whole rows are transparent or opaque, as kernels have short cuts for such runs. */
static Picture noise(Random *random, bool opaque)
{
    Picture picture = picture_create((dip_size){SIDE, SIDE});
    int32_t kind = 0;
    for (int32_t i = 0; i < AREA; i++) {
        if (i % SIDE == 0)
            kind = opaque ? 1 : random_int(random, 0, 7);
        int32_t alpha = kind < 2 ? 255 * kind : random_int(random, 0, 255);
        picture.pixels[i] = (Pixel)alpha << 24;
        for (int channel = 0; channel < 3; channel++)
            picture.pixels[i] |= (Pixel)random_int(random, 0, alpha) << 8 * channel;
    }
    return picture;
}

static void check_every_mode(dip_renderer *renderer, bool opaque_source, double tolerance)
{
    Random random = {test_seed(51)};
    Picture below = noise(&random, false);
    Picture above = noise(&random, opaque_source);
    dip_material material = mosaic_material(renderer, (dip_material_desc){0});
    dip_material replace =
        mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_REPLACE});
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = rig_texture(renderer, SIDE, SIDE, below.pixels),
                                 .material = replace});
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = rig_texture(renderer, SIDE, SIDE, above.pixels),
                                 .material = material});
    for (dip_blend blend = DIP_BLEND_NORMAL; blend <= DIP_BLEND_KEEP_INSIDE; blend++) {
        ASSERT_OK(renderer, dip_material_set_blend(renderer, material, blend));
        Picture picture = rig_render(renderer);
        for (int32_t i = 0; i < AREA; i++)
            check_pixel((Blending){blend, above.pixels[i], below.pixels[i]}, picture.pixels[i],
                        tolerance);
        picture_free(&picture);
    }
    picture_free(&below);
    picture_free(&above);
}

START_TEST(the_bitmap_backend_rounds_each_equation_once_to_nearest)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    ASSERT_OK(renderer, dip_configure(renderer, "simd", _i == DIP_SIMD_AUTO ? "auto" : "scalar"));
    check_every_mode(renderer, false, 0);
    check_every_mode(renderer, true, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(gl_is_within_a_level_of_each_equation_and_keeps_the_alpha_identities)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_GPU, SIDE, SIDE);
    check_every_mode(renderer, false, 1);
    check_every_mode(renderer, true, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(replace_writes_transparency_too_but_only_where_the_sprite_is)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 5);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
    dip_material replace =
        mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_REPLACE});
    mosaic_sprite(renderer, "RR|RR",
                  (dip_sprite_desc){.material = replace,
                                    .position = {2.5, 2.5},
                                    .pivot = {0.5F, 0.5F},
                                    .rotation_degrees = 45,
                                    .opacity = &(float){0}});
    ASSERT_SHOWS(renderer, "BBBBB|BB_BB|B___B|BB_BB|BBBBB");
    dip_renderer_destroy(renderer);
}
END_TEST

typedef enum Content {
    CONTENT_SPRITE,
    CONTENT_TURNED_SPRITE,
    CONTENT_SMOOTH_SPRITE,
    CONTENT_SMOOTH_MESH,
    CONTENT_SHAPE,
    CONTENT_TEXT,
    CONTENTS
} Content;

/* Draws white content of this opacity on the clear colour. */
static Picture draw_content(dip_backend backend, Content content, dip_blend blend, float opacity,
                            dip_color clear)
{
    dip_renderer *renderer = rig_open(backend, 48, 48);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, clear));
    dip_texture white = rig_solid_texture(renderer, 20, 20, PIXEL_WHITE);
    dip_material material = mosaic_material(
        renderer,
        (dip_material_desc){.blend = blend, .smooth_edges = content >= CONTENT_SMOOTH_SPRITE});
    dip_node_desc node = {.material = material, .position = {20, 4}, .opacity = &opacity};
    node.rotation_degrees = content == CONTENT_SPRITE ? 0 : 25;
    const dip_color color = mosaic_color('W');
    const dip_vertex vertices[] = {
        {{0, 0}, .color = color}, {{25, 3}, .color = color}, {{4, 30}, .color = color}};
    if (content <= CONTENT_SMOOTH_SPRITE)
        rig_sprite(renderer, (dip_sprite_desc){.texture = white,
                                               .material = material,
                                               .position = node.position,
                                               .rotation_degrees = node.rotation_degrees,
                                               .opacity = &opacity});
    else if (content == CONTENT_SMOOTH_MESH)
        dip_mesh_create(
            renderer, &node,
            &(dip_triangles){.texture = white, .vertices = vertices, .vertex_count = 3});
    else if (content == CONTENT_SHAPE)
        dip_shape_create(
            renderer, &node,
            &(dip_shape){.kind = DIP_SHAPE_ELLIPSE, .box = {0, 0, 25, 30}, .color = color});
    else
        dip_label_create(
            renderer, &node, "O",
            &(dip_text_style){.font = outline_font(renderer, "Sans", NULL), .size = 30});
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

/* White on transparency gives the coverage c, and with it d(1 - c sa) and d(1 - c + c sa). */
static void check_content(dip_backend backend, Content content, dip_blend blend, float opacity)
{
    const dip_color below = {240, 130, 20, 255};
    Picture coverage = draw_content(backend, content, DIP_BLEND_NORMAL, 1, (dip_color){0});
    Picture picture = draw_content(backend, content, blend, opacity, below);
    ck_assert(!picture_is_blank(&coverage));
    double taken = blend == DIP_BLEND_ERASE ? opacity : 1 - opacity;
    for (int32_t i = 0; i < 48 * 48; i++) {
        double kept = 1 - pixel_alpha(coverage.pixels[i]) / 255.0 * taken;
        for (int channel = 0; channel < 4; channel++) {
            double expected = pixel_channel(pixel_from_color(below), channel) * kept;
            /* The source is rounded and then the result, which on GL may be out by a level. */
            if (fabs(pixel_channel(picture.pixels[i], channel) - expected) >
                (backend == DIP_BACKEND_GPU ? 1.5 : 1))
                ck_abort_msg("content %d, mode %d, opacity %g: pixel %d is %08x", content, blend,
                             (double)opacity, i, picture.pixels[i]);
        }
    }
    picture_free(&coverage);
    picture_free(&picture);
}

START_TEST(erase_and_keep_inside_act_by_coverage_even_when_faded_out)
{
    for (Content content = 0; content < (TESTS_HAVE_OUTLINES ? CONTENTS : CONTENT_TEXT);
         content++) {
        check_content(THIS_BACKEND, content, DIP_BLEND_ERASE, 0.6F);
        check_content(THIS_BACKEND, content, DIP_BLEND_KEEP_INSIDE, 0.6F);
        check_content(THIS_BACKEND, content, DIP_BLEND_KEEP_INSIDE, 0);
    }
}
END_TEST

START_TEST(a_material_refuses_the_modes_that_only_a_group_can_have)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 4, 4);
    for (dip_blend blend = DIP_BLEND_OVERLAY; blend <= DIP_BLEND_LUMINOSITY; blend++) {
        assert_refused(renderer,
                       dip_material_set_blend(renderer, dip_default_material(renderer), blend),
                       DIP_ERROR_ARGUMENT, "only a group");
        ck_assert_uint_eq(dip_material_create(renderer, &(dip_material_desc){.blend = blend}).id,
                          0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_default_material_filters_linearly_until_it_is_changed)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 4, 1);
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){.scale = &(dip_vec2){2, 1}});
    ASSERT_SHOWS(renderer, "R??G");
    assert_blended(renderer, 1, 0, OPAQUE(191, 64, 0), 0);
    assert_blended(renderer, 2, 0, OPAQUE(64, 191, 0), 0);
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, dip_default_material(renderer),
                                                 DIP_SAMPLER_NEAREST));
    ASSERT_SHOWS(renderer, "RRGG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_default_script_draws_whatever_the_tags)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 2, 1);
    dip_material material = mosaic_material(renderer, (dip_material_desc){.tags = " world\tlit  "});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = material});
    const char *const tags[] = {"gui", "", "a b a", NULL};
    for (int i = 0; i < 4; i++) {
        ASSERT_SHOWS(renderer, "R.");
        ASSERT_OK(renderer, dip_material_set_tags(renderer, material, tags[i]));
    }
    ASSERT_SHOWS(renderer, "R.");
    ck_assert_uint_eq(dip_get_stats(renderer)->entries_pruned, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(changing_a_material_repaints_only_its_visible_users)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 128, 128);
    dip_material material = mosaic_material(renderer, (dip_material_desc){0});
    mosaic_sprite(renderer, "B", (dip_sprite_desc){.scale = &(dip_vec2){128, 128}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = material, .position = {70, 70}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = material, .hidden = true});
    rig_paint(renderer);

    ASSERT_OK(renderer, dip_material_set_blend(renderer, material, DIP_BLEND_NORMAL));
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, material, DIP_SAMPLER_LINEAR));
    ASSERT_OK(renderer, dip_material_set_tags(renderer, material, ""));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_material_set_blend(renderer, material, DIP_BLEND_SCREEN));
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    assert_blended(renderer, 70, 70, mosaic_pixel('M'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_destroyed_material_lives_on_in_its_users)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 3, 1);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
    dip_material glow = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    dip_sprite first = mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = glow});
    dip_sprite second = mosaic_sprite(renderer, "_G", (dip_sprite_desc){.material = glow});
    ASSERT_OK(renderer, dip_material_destroy(renderer, glow));
    dip_material shade =
        mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_MULTIPLY});
    ASSERT_SHOWS(renderer, "MCB");
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, first, &info));
    ck_assert_uint_eq(info.material.id, 0);

    ASSERT_OK(renderer, dip_sprite_set_material(renderer, first, shade));
    mosaic_material(renderer, (dip_material_desc){0});
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, second, (dip_point){1, 0}));
    ASSERT_SHOWS(renderer, ".BC");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_bitmap_backend_rounds_each_equation_once_to_nearest,
                        DIP_SIMD_AUTO, DIP_SIMD_SCALAR + 1);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests, gl_is_within_a_level_of_each_equation_and_keeps_the_alpha_identities);
    ADD_ON_BOTH_BACKENDS(tests, replace_writes_transparency_too_but_only_where_the_sprite_is);
    ADD_ON_BOTH_BACKENDS(tests, erase_and_keep_inside_act_by_coverage_even_when_faded_out);
    tcase_add_test(tests, a_material_refuses_the_modes_that_only_a_group_can_have);
    ADD_ON_BOTH_BACKENDS(tests, the_default_material_filters_linearly_until_it_is_changed);
    ADD_ON_BOTH_BACKENDS(tests, the_default_script_draws_whatever_the_tags);
    tcase_add_test(tests, changing_a_material_repaints_only_its_visible_users);
    ADD_ON_BOTH_BACKENDS(tests, a_destroyed_material_lives_on_in_its_users);
}
