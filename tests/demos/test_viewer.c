/* diptych-view, as a script would run it. */
#include "run.h"
#include "support/scratch.h"

#include <stddef.h>
#include <string.h>

#define ART SOURCE_FOLDER "/demos/assets/lily.png"
#define IMAGE_FIXTURES SOURCE_FOLDER "/tests/core/assets/image/fixtures/"

static void write_text(const char *name, const char *text)
{
    write_scratch_file(name, text, strlen(text));
}

static const uint8_t *pixel_at(const Run *run, int x, int y)
{
    return &run->pixels[4 * ((ptrdiff_t)y * run->width + x)];
}

/* Fails unless `part` is what `whole` has from (x, y) on. */
static void assert_part_of(const Run *part, const Run *whole, int x, int y)
{
    ck_assert_int_gt(run_color_count(part), 100);
    for (int row = 0; row < part->height; row++)
        ck_assert_mem_eq(pixel_at(part, 0, row), pixel_at(whole, x, y + row),
                         4 * (size_t)part->width);
}

START_TEST(a_map_wider_than_any_texture_is_saved_whole_or_in_part)
{
    write_text(
        "wide.tmx",
        "<map width='200' height='1' tilewidth='100' tileheight='112' backgroundcolor='#ff0000'>"
        "<imagelayer repeatx='1' parallaxx='0.5'><image source='" ART "'/></imagelayer></map>");
    const char *backend = _i ? "gpu" : "bitmap";
    Run whole = run_viewer(backend, "wide.tmx");
    ck_assert_msg(whole.width == 20000 && whole.height == 112, "%s", whole.output);
    ck_assert_ptr_nonnull(strstr(whole.output, backend));
    ck_assert_int_eq(pixel_at(&whole, 0, 0)[3], 0);
    Run lily = run_viewer(backend, ART);
    for (int x = 0; x + 112 <= whole.width; x += 112)
        assert_part_of(&lily, &whole, x, 0);
    Run part = run_viewer(backend, "wide.tmx --region 2000,30,90,50");
    ck_assert(part.width == 90 && part.height == 50);
    assert_part_of(&part, &whole, 2000, 30);
    run_free(&whole);
    run_free(&lily);
    run_free(&part);
}
END_TEST

START_TEST(an_atlas_shows_its_animation_at_the_time_given)
{
    write_text(
        "petals.JSON",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 56, \"h\": 56}, \"duration\": 100},"
        "{\"frame\": {\"x\": 56, \"y\": 56, \"w\": 56, \"h\": 56}, \"duration\": 100}], \"meta\": "
        "{\"image\": \"" ART "\"}}");
    Run lily = run_viewer("bitmap", ART);
    Run early = run_viewer("bitmap", "petals.JSON --region 0,0,56,56 --time 99");
    Run late = run_viewer("bitmap", "petals.JSON --region 0,0,56,56 --time 100");
    assert_part_of(&early, &lily, 0, 0);
    assert_part_of(&late, &lily, 56, 56);
    run_free(&lily);
    run_free(&early);
    run_free(&late);
}
END_TEST

START_TEST(starling_and_libgdx_atlases_are_told_from_maps_and_images)
{
    write_text("petal.xml", "<TextureAtlas imagePath=\"" ART "\"><SubTexture x=\"56\" y=\"0\" "
                            "width=\"56\" height=\"56\"/></TextureAtlas>");
    write_text("petal.atlas", ART "\npetal\nbounds:0,56,56,56\n");
    Run lily = run_viewer("bitmap", ART);
    Run starling = run_viewer("bitmap", "petal.xml");
    Run libgdx = run_viewer("bitmap", "petal.atlas");
    assert_part_of(&starling, &lily, 56, 0);
    assert_part_of(&libgdx, &lily, 0, 56);
    run_free(&lily);
    run_free(&starling);
    run_free(&libgdx);
}
END_TEST

START_TEST(without_out_it_fits_the_picture_into_its_window)
{
    Run run = run_in(".", "diptych-view", ART " --window 400x240 --frames 1");
    Run lily = run_viewer("bitmap", ART);
    ck_assert_mem_eq(pixel_at(&run, 200 + 2 * 5, 120 - 2 * 9), pixel_at(&lily, 56 + 5, 56 - 9), 4);
    ck_assert_int_gt(run_color_count(&run), 500);
    run_free(&run);
    run_free(&lily);
}
END_TEST

START_TEST(an_image_opens_by_its_contents_whatever_its_name)
{
    uint8_t gif[1024];
    size_t size = read_whole_file(IMAGE_FIXTURES "plain.gif", gif, sizeof gif);
    write_scratch_file("download", gif, size);
    Run shown = run_viewer("bitmap", "download");
    Run expected = run_of_picture(IMAGE_FIXTURES "palette.png");
    ck_assert_int_eq(run_color_count(&shown), 4);
    ck_assert_int_eq(run_difference(&shown, &expected), 0);
    run_free(&shown);
    run_free(&expected);
}
END_TEST

static void assert_color(const Run *run, int x, int y, const char *rgba)
{
    ck_assert_msg(run->pixels, "%s", run->output);
    ck_assert_mem_eq(pixel_at(run, x, y), rgba, 4);
}

START_TEST(an_svg_is_saved_sharp_at_any_width_on_a_transparent_background)
{
    write_text("flag.SVG", "<svg viewBox='0 0 3 2'><path d='M1 0h2v1H1z' fill='red'/></svg>");
    const char *backend = _i ? "gpu" : "bitmap";
    Run own = run_viewer(backend, "flag.SVG");
    ck_assert_msg(own.width == 3 && own.height == 2, "%s", own.output);
    /* This is wider than the pieces that it is drawn in. */
    Run wide = run_viewer(backend, "flag.SVG --width 2100 --region 0,0.5,3,1");
    ck_assert_msg(wide.width == 2100 && wide.height == 700, "%s", wide.output);
    assert_color(&wide, 699, 0, "\0\0\0\0");
    assert_color(&wide, 700, 0, "\xff\0\0\xff");
    assert_color(&wide, 2099, 349, "\xff\0\0\xff");
    assert_color(&wide, 2099, 350, "\0\0\0\0");
    ck_assert_int_eq(run_color_count(&wide), 2);
    run_free(&own);
    run_free(&wide);
}
END_TEST

START_TEST(an_svg_fills_the_window_on_white)
{
    write_text("flag.svg", "<svg viewBox='0 0 30 20'><path d='M10 0h20v10H10z' fill='red'/></svg>");
    Run run = run_in(".", "diptych-view", "flag.svg --window 75x50 --frames 1");
    assert_color(&run, 24, 0, "\xff\xff\xff\xff");
    assert_color(&run, 25, 0, "\xff\0\0\xff");
    assert_color(&run, 74, 24, "\xff\0\0\xff");
    run_free(&run);
}
END_TEST

START_TEST(a_width_scales_images_and_maps_too)
{
    write_text("lily.tmx", "<map width='2' height='1' tilewidth='112' tileheight='112'>"
                           "<imagelayer><image source='" ART "'/></imagelayer></map>");
    Run lily = run_viewer("bitmap", ART);
    Run doubled = run_viewer("bitmap", "lily.tmx --width 448");
    Run shrunk = run_viewer("bitmap", ART " --width 75");
    ck_assert(doubled.width == 448 && doubled.height == 224);
    for (int i = 0; i < 224 * 224; i++)
        ck_assert_mem_eq(pixel_at(&doubled, i % 224, i / 224),
                         pixel_at(&lily, i % 224 / 2, i / 448), 4);
    ck_assert(shrunk.width == 75 && shrunk.height == 75);
    ck_assert_int_gt(run_color_count(&shrunk), 500);
    run_free(&lily);
    run_free(&doubled);
    run_free(&shrunk);
}
END_TEST

START_TEST(mistakes_have_their_exit_status_and_leave_no_picture)
{
    const struct {
        const char *arguments;
        int status;
        const char *words;
    } cases[] = {{"", 2, "name a file"},
                 {ART " --region 0,0,0,9", 2, "--region"},
                 {ART " --time soon", 2, "--time"},
                 {ART " --width 0", 2, "--width"},
                 {ART " --width 1.5", 2, "--width"},
                 {ART " --width 99999", 1, "99999x99999"},
                 {"gone.svg", 1, "gone.svg"},
                 {ART " --colour", 2, "colour"},
                 {"gone.tmx", 1, "gone.tmx"},
                 {ART " --region 0,0,99999,99999", 1, "99999x99999"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Run run = run_viewer("bitmap", cases[i].arguments);
        ck_assert_msg(run.status == cases[i].status && strstr(run.output, cases[i].words) &&
                          !run.pixels,
                      "%d: %s", run.status, run.output);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_map_wider_than_any_texture_is_saved_whole_or_in_part, 0,
                        TESTS_HAVE_GL ? 2 : 1);
    tcase_add_test(tests, an_atlas_shows_its_animation_at_the_time_given);
    tcase_add_test(tests, starling_and_libgdx_atlases_are_told_from_maps_and_images);
    tcase_add_test(tests, without_out_it_fits_the_picture_into_its_window);
    tcase_add_test(tests, an_image_opens_by_its_contents_whatever_its_name);
    tcase_add_loop_test(tests, an_svg_is_saved_sharp_at_any_width_on_a_transparent_background, 0,
                        TESTS_HAVE_GL ? 2 : 1);
    tcase_add_test(tests, an_svg_fills_the_window_on_white);
    tcase_add_test(tests, a_width_scales_images_and_maps_too);
    tcase_add_test(tests, mistakes_have_their_exit_status_and_leave_no_picture);
}
