/* Embedded ICC profiles. lcms2 only writes them here: what they should give is worked out apart. */
#include "core/assets/image/encoders.h"
#include "core/assets/image/texels.h"
#include "support/scratch.h"

#include <lcms2.h>
#include <math.h>

static const cmsCIExyY d65 = {0.3127, 0.3290, 1};
static const cmsCIExyYTRIPLE srgb_primaries = {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
static const cmsCIExyYTRIPLE p3_primaries = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
static const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};

/* Display P3's (200, 100, 50) is sRGB's (215, 93, 31), by the matrix between the linear spaces. */
#define P3_ORANGE RGBA(200, 100, 50, 255)
#define SRGB_ORANGE RGBA(215, 93, 31, 255)

static Heap heap;
static dip_renderer *renderer;
static int warning_count;

static void count_warning(dip_log_level level, const char *message, void *user)
{
    (void)user;
    warning_count += level == DIP_LOG_WARNING && strstr(message, "its colour profile is damaged");
}

static void start(void)
{
    heap = (Heap){0};
    warning_count = 0;
    dip_renderer_desc desc = {.config = {.threads = 1},
                              .allocator = {heap_reallocate, &heap},
                              .logger = {.write = count_warning}};
    renderer = dip_renderer_create(&desc, NULL);
}

static void finish(void)
{
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(heap.live_blocks, 0);
}

/* Closes the profile. Its bytes last until the next call. */
static Bytes saved(cmsHPROFILE profile)
{
    static uint8_t bytes[8192];
    cmsUInt32Number size = 0;
    ck_assert(cmsSaveProfileToMem(profile, NULL, &size) && size <= sizeof bytes);
    ck_assert(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    return (Bytes){bytes, size};
}

/* Frees the curve. With no primaries, the profile is for grey. */
static Bytes profile_of(const cmsCIExyYTRIPLE *primaries, cmsToneCurve *curve)
{
    cmsHPROFILE profile =
        primaries ? cmsCreateRGBProfile(&d65, primaries, (cmsToneCurve *[]){curve, curve, curve})
                  : cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return saved(profile);
}

static Bytes display_p3(void)
{
    return profile_of(&p3_primaries, cmsBuildParametricToneCurve(NULL, 4, srgb_curve));
}

static dip_image_file one_pixel(FileFormat format, Pixel color, Bytes profile)
{
    return encode_as(format, (Original){.size = {1, 1}, .pixels = &color, .profile = profile});
}

static Pixel srgb_grey(double light)
{
    long level =
        lround(255 * (light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055));
    return RGBA(level, level, level, 255);
}

START_TEST(display_p3_becomes_srgb_unless_it_is_data)
{
    dip_image_file file = one_pixel((FileFormat)_i, P3_ORANGE, display_p3());
    assert_texel(import_texels(renderer, file), 0, 0, SRGB_ORANGE, _i == AS_JPEG ? 3 : 1);
    file.is_data = true;
    assert_texel(import_texels(renderer, file), 0, 0, P3_ORANGE, _i == AS_JPEG);
    ck_assert_int_eq(warning_count, 0);
}
END_TEST

START_TEST(a_profile_applies_to_straight_colours)
{
    const Pixel expected = RGBA(108, 47, 16, 128);
    dip_image_file file = one_pixel(AS_PNG, RGBA(200, 100, 50, 128), display_p3());
    assert_texel(import_texels(renderer, file), 0, 0, expected, 1);

    /* A quarter of the light, premultiplied by a half. */
    file = one_pixel(AS_PNG, RGBA(32, 32, 32, 128),
                     profile_of(&srgb_primaries, cmsBuildGamma(NULL, 1)));
    file.premultiplied = true;
    assert_texel(import_texels(renderer, file), 0, 0, RGBA(69, 69, 69, 128), 1);
}
END_TEST

/* Small profiles of sRGB give its curve as a short table, which moves some colours by a level. */
START_TEST(an_srgb_profile_changes_no_byte)
{
    static Pixel pixels[4096];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = i * i * 2654435761U | 0xff000000;
    cmsToneCurve *exact = cmsBuildParametricToneCurve(NULL, 4, srgb_curve);
    uint16_t table[26];
    for (size_t i = 0; i < COUNT_OF(table); i++)
        table[i] = cmsEvalToneCurve16(exact, (uint16_t)(i * 65535 / (COUNT_OF(table) - 1)));
    cmsFreeToneCurve(exact);
    Bytes profile =
        profile_of(&srgb_primaries, cmsBuildTabulatedToneCurve16(NULL, COUNT_OF(table), table));
    Original original = {.size = {COUNT_OF(pixels), 1}, .pixels = pixels, .profile = profile};
    ck_assert_mem_eq(import_texels(renderer, encode_as(AS_PNG, original))->pixels, pixels,
                     sizeof pixels);
    ck_assert_int_eq(warning_count, 0);
}
END_TEST

START_TEST(a_grey_profile_is_applied)
{
    uint8_t greys[256 * 8]; /* There are eight of each grey, which a JPEG keeps exactly. */
    for (size_t i = 0; i < sizeof greys; i++)
        greys[i] = (uint8_t)(i / 8);
    Original original = {.size = {sizeof greys, 1}, .pixels = greys, .samples = SAMPLES_GREY};
    original.profile = profile_of(NULL, cmsBuildGamma(NULL, 1));
    const Pixmap *texels = import_texels(renderer, encode_as((FileFormat)_i, original));
    for (int level = 0; level < 256; level++)
        assert_texel(texels, 8 * level, 0, srgb_grey(level / 255.0), 1);
}
END_TEST

START_TEST(sixteen_bits_are_converted_before_they_are_cut)
{
    const uint8_t shadow[] = {0, 200, 0, 200, 0, 200, 255, 255};
    Original original = {.size = {1, 1}, .pixels = shadow, .samples = SAMPLES_RGBA16};
    original.profile = profile_of(&srgb_primaries, cmsBuildGamma(NULL, 1));
    assert_texel(import_texels(renderer, encode_as(AS_PNG, original)), 0, 0,
                 srgb_grey(200 / 65535.0), 1);
}
END_TEST

/* A press on which every ink is black, and full cyan gives an L* of 50. */
static int print_inks(const cmsUInt16Number inks[], cmsUInt16Number lab[], void *user)
{
    (void)user;
    double lightness = inks[1] || inks[2] || inks[3] ? 0 : 100 - 50.0 * inks[0] / 65535;
    cmsFloat2LabEncodedV2(lab, &(cmsCIELab){lightness, 0, 0});
    return TRUE;
}

static Bytes press_profile(void)
{
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_inks, NULL, 0);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    ck_assert(cmsWriteTag(profile, cmsSigAToB0Tag, pipeline));
    cmsPipelineFree(pipeline);
    return saved(profile);
}

START_TEST(cmyk_follows_its_profile_or_is_the_opposite_of_rgb)
{
    const uint8_t cyan[] = {0, 255, 255, 255};
    Original original = {.size = {1, 1}, .pixels = cyan, .samples = SAMPLES_CMYK};
    assert_texel(import_texels(renderer, encode_as(AS_JPEG, original)), 0, 0,
                 RGBA(0, 255, 255, 255), 1);
    original.profile = press_profile();
    assert_texel(import_texels(renderer, encode_as(AS_JPEG, original)), 0, 0,
                 srgb_grey(pow(66 / 116.0, 3)), 1);
}
END_TEST

START_TEST(a_profile_that_cannot_be_used_is_a_warning)
{
    for (int i = 0; i < 4; i++) {
        Bytes profile = i == 0   ? profile_of(NULL, cmsBuildGamma(NULL, 1))
                        : i == 1 ? press_profile()
                                 : display_p3();
        if (i >= 2)
            profile.size = i == 2 ? 200 : 20;
        assert_texel(import_texels(renderer, one_pixel((FileFormat)_i, P3_ORANGE, profile)), 0, 0,
                     P3_ORANGE, _i == AS_JPEG);
        ck_assert_int_eq(warning_count, i + 1);
    }
}
END_TEST

START_TEST(the_renderer_that_takes_a_decoded_image_logs_its_warning)
{
    Bytes profile = display_p3();
    profile.size = 200;
    dip_image_file file = one_pixel(AS_PNG, P3_ORANGE, profile);
    dip_decoded_image *image = dip_image_decode(&file, NULL, NULL);
    import_texels(renderer, (dip_image_file){.decoded = image});
    dip_image_free(image);
    ck_assert_int_eq(warning_count, 1);
}
END_TEST

START_TEST(a_bmp_may_have_a_profile)
{
    uint8_t bmp[1024] = {
        'B',        'M', [10] = 138, [14] = 124, [18] = 1,    [22] = 1,   [26] = 1, [28] = 24,
        [70] = 'D', 'E', 'B',        'M',        [126] = 128, [138] = 50, 100,      200};
    Bytes profile = display_p3();
    memcpy(bmp + 130, &(uint32_t){(uint32_t)profile.size}, 4);
    memcpy(bmp + 142, profile.data, profile.size);
    dip_image_file file = {.bytes = bmp, .size = 142 + profile.size};
    assert_texel(import_texels(renderer, file), 0, 0, SRGB_ORANGE, 1);
}
END_TEST

static void write_text(const char *name, const char *text)
{
    write_scratch_file(name, text, strlen(text));
}

static void assert_painted(Pixel first, Pixel second)
{
    Pixel shown[2] = {0};
    dip_pixel_buffer buffer = {.pixels = shown, .size = {2, 1}};
    ck_assert_int_eq(dip_use_pixels(renderer, &buffer), DIP_OK);
    ck_assert_int_eq(dip_paint(renderer, 0), DIP_OK);
    Pixmap picture = {.pixels = shown, .size = buffer.size, .stride = 2};
    assert_texel(&picture, 0, 0, first, 1);
    assert_texel(&picture, 1, 0, second, 1);
}

/* The image is orange and white, in Display P3, and asks to be mirrored. */
static void write_tagged_image(void)
{
    Original original = {.size = {2, 1}, .pixels = (Pixel[]){P3_ORANGE, PIXEL_WHITE}};
    original.exif = exif_with_orientation(2, true);
    original.profile = display_p3();
    dip_image_file file = encode_as(AS_PNG, original);
    write_scratch_file("art.png", file.bytes, file.size);
}

START_TEST(a_tileset_stays_as_tiled_shows_it)
{
    write_tagged_image();
    write_text("map.tmx", "<map width='1' height='1' tilewidth='2' tileheight='1'>"
                          "<tileset firstgid='1' tilewidth='2' tileheight='1'>"
                          "<image source='art.png'/></tileset>"
                          "<layer><data encoding='csv'>1</data></layer></map>");
    ck_assert(dip_map_load(renderer, "map.tmx", &(dip_map_desc){0}).id);
    assert_painted(P3_ORANGE, PIXEL_WHITE);
}
END_TEST

START_TEST(an_atlas_shows_as_its_image_does)
{
    write_tagged_image();
    write_text("art.json", "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, "
                           "\"h\": 1}}}, \"meta\": {\"image\": \"art.png\"}}");
    dip_atlas_frame frame = {dip_atlas_load(renderer, "art.json"), 0};
    ck_assert(dip_sprite_create(renderer, &(dip_sprite_desc){.atlas_frame = frame}).id);
    assert_painted(PIXEL_WHITE, SRGB_ORANGE);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_loop_test(tests, display_p3_becomes_srgb_unless_it_is_data, AS_PNG, AS_WEBP + 1);
    tcase_add_test(tests, a_profile_applies_to_straight_colours);
    tcase_add_test(tests, an_srgb_profile_changes_no_byte);
    tcase_add_loop_test(tests, a_grey_profile_is_applied, AS_PNG, AS_JPEG + 1);
    tcase_add_test(tests, sixteen_bits_are_converted_before_they_are_cut);
    tcase_add_test(tests, cmyk_follows_its_profile_or_is_the_opposite_of_rgb);
    tcase_add_loop_test(tests, a_profile_that_cannot_be_used_is_a_warning, AS_PNG, AS_WEBP + 1);
    tcase_add_test(tests, the_renderer_that_takes_a_decoded_image_logs_its_warning);
    tcase_add_test(tests, a_bmp_may_have_a_profile);
    if (TESTS_HAVE_MAPS) {
        tcase_add_test(tests, a_tileset_stays_as_tiled_shows_it);
        tcase_add_test(tests, an_atlas_shows_as_its_image_does);
    }
}
