/* Every kind of content looks as its reference picture does, on every platform.
 *
 * The bitmap backend must give the hash in references/hashes.inc, which needs neither a file system
 * nor an image decoder. A native build that has both also checks that each reference PNG has that
 * hash, and holds GL to the PNG. A reference records what was drawn and looked at; accept another
 * only for a change that is meant to alter pixels, and never for one platform. */
#include "pictures/art.h"

#include <inttypes.h>
#include <stdio.h>

/* How many levels GL may differ by, in any channel of any pixel. */
enum {
    EXACT = 0, /* Opaque or cut-out art under the nearest sampler. */
    BLENDED = 2
};

enum {
    PAINTS = 4,
    PATH_BYTES = 4096
};

typedef struct PinnedScene {
    const char *name;
    BuildScene *build;
    int32_t gl_levels;
    bool is_unsupported; /* This build cannot load the scene's font or file. */
} PinnedScene;

#define SCENE(id, levels) .name = #id, .build = scene_##id, .gl_levels = (levels)

static const PinnedScene scenes[] = {
    {SCENE(sprites_nearest, EXACT)},
    {SCENE(sprites_linear, BLENDED)},
    {SCENE(shrunk, BLENDED)},
    {SCENE(atlas_frames, BLENDED)},
    {SCENE(animation, EXACT)},
    {SCENE(blend_modes, BLENDED)},
    {SCENE(blend_on_transparent, BLENDED)},
    {SCENE(colors, BLENDED)},
    {SCENE(custom_material, BLENDED)},
    {SCENE(sprite_effects, BLENDED)},
    {SCENE(smooth_edges, BLENDED)},
    {SCENE(tiles_orthogonal, EXACT)},
    {SCENE(tiles_isometric, EXACT)},
    {SCENE(tiles_staggered, EXACT)},
    {SCENE(tiles_hexagonal, EXACT)},
    {SCENE(tiles_oblique, EXACT)},
    {SCENE(tiles_turned, BLENDED)},
    {SCENE(tiles_far, BLENDED)},
    {SCENE(tiles_overviews, BLENDED)},
    {SCENE(tiles_y_sorted, EXACT)},
    {SCENE(tiles_scrolled, EXACT)},
    {SCENE(shapes, BLENDED)},
    {SCENE(gradients, BLENDED)},
    {SCENE(lines, BLENDED)},
    {SCENE(shadows, BLENDED)},
    {SCENE(paths, BLENDED)},
    {SCENE(strokes, BLENDED)},
    {SCENE(paints, BLENDED)},
    {SCENE(clips, BLENDED)},
    {SCENE(shape_materials, BLENDED)},
    {SCENE(text_materials, BLENDED), .is_unsupported = !TESTS_HAVE_OUTLINES},
    {SCENE(meshes, BLENDED)},
    {SCENE(panels, BLENDED)},
    {SCENE(particles, BLENDED)},
    {SCENE(svg, BLENDED), .is_unsupported = !TESTS_HAVE_MAPS},
    {SCENE(group_hierarchy, BLENDED)},
    {SCENE(group_blend_modes, BLENDED)},
    {SCENE(group_effects, BLENDED)},
    {SCENE(lights, BLENDED)},
    {SCENE(text_bitmap, BLENDED), .is_unsupported = !TESTS_HAVE_IMAGES},
    {SCENE(text_outline, BLENDED), .is_unsupported = !TESTS_HAVE_OUTLINES},
    {SCENE(text_runs, BLENDED)},
    {SCENE(canvas, BLENDED)},
    {SCENE(script, BLENDED)},
    {SCENE(component, EXACT)},
    {SCENE(layers, BLENDED)},
    {SCENE(snapping, BLENDED)},
    {SCENE(views, BLENDED)},
    {SCENE(edits, BLENDED)},
    {SCENE(present_linear, BLENDED)},
    {SCENE(present_nearest, EXACT)},
    {SCENE(present_sharp, BLENDED)},
    {SCENE(present_integer, BLENDED)},
    {SCENE(present_shrunk, BLENDED)},
};

static const struct {
    const char *name;
    uint64_t hash;
} hashes[] = {
#include "pictures/references/hashes.inc"
};

/* Returns zero for a scene that has no pinned hash. */
static uint64_t pinned_hash(const PinnedScene *scene)
{
    for (size_t i = 0; i < sizeof hashes / sizeof *hashes; i++) {
        if (strcmp(hashes[i].name, scene->name) == 0)
            return hashes[i].hash;
    }
    return 0;
}

static void format_path(char path[PATH_BYTES], const char *folder, const PinnedScene *scene,
                        const char *ending)
{
    snprintf(path, PATH_BYTES, "%s/%s%s", folder, scene->name, ending);
}

/* The paints after the first are partial ones, in which animations and particles move. */
static dip_renderer *draw(const PinnedScene *scene, dip_config config)
{
    config.window = (dip_size){SCENE_WIDTH, SCENE_HEIGHT};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = config});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, night));
    scene->build(renderer);
    for (int32_t i = 0; i < PAINTS; i++)
        ASSERT_OK(renderer, dip_paint(renderer, 0.25 * i));
    return renderer;
}

static uint64_t hash_of_destination(dip_renderer *renderer)
{
    Picture picture = picture_of_destination(renderer);
    ck_assert_msg(!picture_is_blank(&picture), "the picture is blank");
    uint64_t hash = picture_hash(&picture);
    picture_free(&picture);
    return hash;
}

/* Writes a PAM file, for a build that has no PNG encoder. */
static void save_pam(dip_renderer *renderer, const char *path)
{
    static uint8_t bytes[SCENE_WIDTH * SCENE_HEIGHT * 4];
    ASSERT_OK(renderer, dip_read_pixels(renderer, 0, bytes, sizeof bytes));
    FILE *file = fopen(path, "wb");
    if (!file)
        ck_abort_msg("cannot write %s", path);
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
            SCENE_WIDTH, SCENE_HEIGHT);
    fwrite(bytes, 1, sizeof bytes, file);
    fclose(file);
}

/* Saves what was drawn in the build folder, and gives its path. */
static void save_drawn(dip_renderer *renderer, const PinnedScene *scene, const char *variant,
                       char path[PATH_BYTES])
{
    char ending[64];
    snprintf(ending, sizeof ending, "%s.%s", variant, TESTS_HAVE_IMAGES ? "png" : "pam");
    format_path(path, DRAWN_FOLDER, scene, ending);
    if (TESTS_HAVE_IMAGES)
        ASSERT_OK(renderer, dip_save_screenshot(renderer, path));
    else
        save_pam(renderer, path);
}

/* Leaves the picture and its line of hashes.inc for tools/accept-pictures, and fails. */
static void fail_with_candidate(dip_renderer *renderer, const PinnedScene *scene, const char *why)
{
    char path[PATH_BYTES];
    format_path(path, DRAWN_FOLDER, scene, ".hash");
    FILE *file = fopen(path, "w");
    if (!file)
        ck_abort_msg("%s: %s, and %s cannot be written", scene->name, why, path);
    fprintf(file, "{\"%s\", UINT64_C(0x%016" PRIx64 ")},\n", scene->name,
            hash_of_destination(renderer));
    fclose(file);
    save_drawn(renderer, scene, "", path);
    ck_abort_msg("%s: %s. Look at %s. If the release build draws it too and it is right, run "
                 "./dev accept-pictures %s",
                 scene->name, why, path, scene->name);
}

static bool has_reference_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

/* What is wrong with a scene's reference PNG, or NULL. */
static const char *find_reference_fault(const PinnedScene *scene)
{
    char path[PATH_BYTES];
    format_path(path, REFERENCE_FOLDER, scene, ".png");
    if (!has_reference_file(path))
        return "its reference PNG is missing";
    Picture reference = rig_load_png(path);
    bool agrees = picture_hash(&reference) == pinned_hash(scene);
    picture_free(&reference);
    return agrees ? NULL : "its reference PNG does not have the hash in hashes.inc";
}

START_TEST(the_bitmap_backend_draws_the_reference_exactly)
{
    const PinnedScene *scene = &scenes[_i];
    char path[PATH_BYTES];
    format_path(path, DRAWN_FOLDER, scene, ".hash");
    remove(path); /* An earlier failure's picture must not be accepted. */
    dip_renderer *renderer = draw(scene, (dip_config){.backend = DIP_BACKEND_BITMAP});
    const char *fault = NULL;
    if (hash_of_destination(renderer) != pinned_hash(scene))
        fault = pinned_hash(scene) ? "it differs from its reference" : "it has no reference";
    else if (TESTS_HAVE_IMAGES && REFERENCE_FOLDER[0] != '\0')
        fault = find_reference_fault(scene);
    if (fault)
        fail_with_candidate(renderer, scene, fault);
    dip_renderer_destroy(renderer);
}
END_TEST

static bool processor_has(dip_simd simd)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){
        .config = {
            .backend = DIP_BACKEND_BITMAP, .window = {SCENE_WIDTH, SCENE_HEIGHT}, .simd = simd}});
    dip_result result = dip_open_headless(renderer);
    if (result == DIP_OK)
        result = dip_paint(renderer, 0);
    dip_renderer_destroy(renderer);
    ck_assert(result == DIP_OK || (result == DIP_ERROR_UNSUPPORTED && simd != DIP_SIMD_SCALAR));
    return result == DIP_OK;
}

/* The scalar kernels repaint everything, and the others only what changed. */
START_TEST(every_instruction_set_draws_the_reference_exactly)
{
    const PinnedScene *scene = &scenes[_i];
    for (dip_simd simd = DIP_SIMD_SCALAR; simd <= DIP_SIMD_WASM; simd++) {
        if (!processor_has(simd))
            continue;
        dip_renderer *renderer = draw(scene, (dip_config){.backend = DIP_BACKEND_BITMAP,
                                                          .simd = simd,
                                                          .threads = (int32_t)simd,
                                                          .full_redraw = simd == DIP_SIMD_SCALAR});
        if (hash_of_destination(renderer) != pinned_hash(scene)) {
            char path[PATH_BYTES];
            save_drawn(renderer, scene, ".simd", path);
            ck_abort_msg("%s differs from its reference with simd %d: see %s", scene->name, simd,
                         path);
        }
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(gl_draws_the_reference_within_its_tolerance)
{
    const PinnedScene *scene = &scenes[_i];
    char path[PATH_BYTES];
    format_path(path, REFERENCE_FOLDER, scene, ".png");
    Picture reference = rig_load_png(path);
    dip_renderer *renderer = draw(scene, (dip_config){.backend = DIP_BACKEND_GPU});
    Picture drawn = picture_of_destination(renderer);
    Difference found = picture_difference(&drawn, &reference);
    if (found.worst > scene->gl_levels) {
        save_drawn(renderer, scene, ".gl", path);
        ck_abort_msg("%s: %zu pixels differ on GL, by %d levels at (%d, %d): see %s", scene->name,
                     found.pixels, found.worst, found.x, found.y, path);
    }
    picture_free(&drawn);
    picture_free(&reference);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    for (int i = 0; i < (int)(sizeof scenes / sizeof *scenes); i++) {
        if (scenes[i].is_unsupported)
            continue;
        if (!is_rerun_for_es()) {
            tcase_add_loop_test(tests, the_bitmap_backend_draws_the_reference_exactly, i, i + 1);
            tcase_add_loop_test(tests, every_instruction_set_draws_the_reference_exactly, i, i + 1);
        }
        if (TESTS_HAVE_GL && TESTS_HAVE_IMAGES)
            tcase_add_loop_test(tests, gl_draws_the_reference_within_its_tolerance, i, i + 1);
    }
}
