/* Runs cases as one shader, with a row for each. Two pixels show the bits of each float. */
#include "core/glsl/cases.h"

#include <math.h>
#include <stdio.h>

enum {
    ROW_PIXELS = 8
};

static const char *const ones[] = {"1.0", "given.x", "min(2.0 * gl_FragCoord.x, 1.0)"};

static void write_widening(FILE *out)
{
    static const char *const types[][4] = {{"float", "vec2", "vec3", "vec4"},
                                           {"int", "ivec2", "ivec3", "ivec4"},
                                           {"uint", "uvec2", "uvec3", "uvec4"},
                                           {"bool", "bvec2", "bvec3", "bvec4"}};
    for (int i = 0; i < 16; i++)
        fprintf(out, "vec4 widen(%s v) { return vec4(v%s); }\n", types[i / 4][i % 4],
                &", 0, 0, 0"[3 * (i % 4)]);
    fputs("vec4 widen(mat2 v) { return vec4(v); }\n", out);
}

static char *write_source(const GlslCase *cases, size_t count, const char *one)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    ck_assert_ptr_nonnull(out);
    fprintf(out, "#define F %s\n#define I int(F)\n", one);
    write_widening(out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s\nvec4 case%zu() { %s\nreturn widen(%s); }\n",
                cases[i].globals ? cases[i].globals : "", i,
                cases[i].statements ? cases[i].statements : "", cases[i].result);
    fputs("vec4 shade(vec4 color, vec2 position) {\n"
          "ivec2 at = ivec2(gl_FragCoord.xy);\n"
          "switch (at.y) {\n",
          out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "case %zu: color = case%zu(); break;\n", i, i);
    fputs("}\n"
          "uint bits = floatBitsToUint(color[at.x / 2]) >> at.x % 2 * 16;\n"
          "return vec4(bits & 255u, bits >> 8 & 255u, 0, 255) / 255.0;\n"
          "}\n",
          out);
    fclose(out);
    return text;
}

static Picture draw(dip_backend backend, const char *source, int32_t rows)
{
    dip_renderer *renderer = rig_open(backend, ROW_PIXELS, rows);
    dip_material_desc desc = {.constants = &(dip_constant){"given", .value = {1}},
                              .constant_count = 1,
                              .shader = &(dip_shader){.glsl = source}};
    dip_material material = {must_exist(renderer, dip_material_create(renderer, &desc).id)};
    rig_sprite(renderer, (dip_sprite_desc){
                             .texture = rig_solid_texture(renderer, ROW_PIXELS, rows, PIXEL_WHITE),
                             .material = material});
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

static void check_together(dip_backend backend, const GlslCase *cases, size_t count,
                           const char *one, double tolerance)
{
    char *source = write_source(cases, count, one);
    Picture picture = draw(backend, source, (int32_t)count);
    free(source);
    for (size_t i = 0; i < 4 * count; i++) {
        uint32_t bits = (picture.pixels[2 * i] & 0xffff) | picture.pixels[2 * i + 1] << 16;
        float found = 0;
        memcpy(&found, &bits, sizeof found);
        const GlslCase *tried = &cases[i / 4];
        double expected = tried->expected[i % 4];
        ck_assert_msg(fabs(found - expected) <= tolerance * fmax(1, fabs(expected)),
                      "with F as %s, number %zu of `%s %s` is %.9g, not %.9g", one, i % 4,
                      tried->statements ? tried->statements : "", tried->result, found, expected);
    }
    picture_free(&picture);
}

void check_cases(dip_backend backend, const GlslCase *cases, size_t count, double tolerance)
{
    for (size_t i = 0; i < (backend == DIP_BACKEND_GPU ? 1 : sizeof ones / sizeof *ones); i++)
        check_together(backend, cases, count, ones[i], tolerance);
}
