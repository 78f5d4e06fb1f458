/* Fuzzes the GLSL compiler, and runs what it accepts. Its oracle is that the scalar kernels and the
 * best vector kernels draw the same pixels. */
#include "core/base/memory.h"
#include "core/glsl/program.h"
#include "fuzz/fuzz.h"

enum {
    MOST_LOOPED_STEPS = 400 /* A longer body could take minutes to use up its rounds. */
};

static const dip_constant constants[] = {{"given", .value = {1.25F, 3}},
                                         {"turned", DIP_CONSTANT_MAT4, .value = {0, 1, 2, 3, 4}}};

static dip_renderer *open_renderer(dip_simd simd)
{
    return rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {3, 2}, .threads = 1, .simd = simd}});
}

static bool is_quick(const SpanProgram *program)
{
    bool loops = false;
    for (uint32_t i = 0; i < program->body_length; i++)
        loops |= program->body[i].operation == OP_REPEAT;
    return !loops || program->body_length <= MOST_LOOPED_STEPS;
}

static Picture draw(dip_simd simd, const char *source)
{
    static const Pixel texels[] = {0, PIXEL_WHITE, 0x80402010, 0xff0000ff, 0xff00ff00, 0x01010101};
    dip_renderer *renderer = open_renderer(simd);
    dip_texture texture = rig_texture(renderer, 3, 2, texels);
    dip_material_desc desc = {.constants = constants,
                              .constant_count = COUNT_OF(constants),
                              .textures = {texture},
                              .shader = &(dip_shader){.glsl = source}};
    dip_material material = {must_exist(renderer, dip_material_create(renderer, &desc).id)};
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .material = material});
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static dip_renderer *renderer;
    renderer = renderer ? renderer : open_renderer(DIP_SIMD_AUTO);
    char *source = strndup((const char *)data, size);
    dip_error error = {0};
    SpanProgram *program =
        dip_glsl_compile(renderer, source, constants, COUNT_OF(constants), &error);
    if (!program)
        assert_explained(&error);
    else if (is_quick(program))
        assert_same_picture(draw(DIP_SIMD_AUTO, source), draw(DIP_SIMD_SCALAR, source));
    dip_free(renderer, program);
    free(source);
    return 0;
}
