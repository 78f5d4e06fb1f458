/* Puts shaders together from their embedded parts, and compiles and links them. */
#include "gpu/programs.h"

#include "core/base/memory.h"

#include <embedded_shaders.h>
#include <stdio.h>

enum {
    PARTS = 8,
    DECLARATIONS_CAPACITY = DIP_MAX_CONSTANTS * (DIP_MAX_NAME_LENGTH + 20) + 20,
    PRELUDE_CAPACITY = 1024,
    LOG_CAPACITY = 860 /* An error's message has room for this much of the driver's log. */
};

typedef struct ProgramSource {
    const char *vertex[PARTS], *fragment[PARTS]; /* The parts are joined up to the first NULL. */
    QuadKind most_general;
    Coloring coloring;
    bool mixes, minifies;
    Extra extra;
    const Shader *shader; /* A custom material's shader, or NULL. */
} ProgramSource;

/* Writes the GLSL version, the variant's switches, and the constants that the shaders share with
 * the C code. custom.glsl has to undefine each. */
static void write_prelude(char prelude[PRELUDE_CAPACITY], const GpuContext *context,
                          const ProgramSource *source, GLenum stage)
{
    static const char core[] = "#version 330 core\n";
    static const char es[] = "#version 300 es\n"
                             "precision highp float;\n"
                             "precision highp int;\n"
                             "precision highp sampler2D;\n"
                             "precision highp isampler2D;\n";
    snprintf(prelude, PRELUDE_CAPACITY,
             "%s"
             "#define VARYING %s\n"
             "#define MOST_GENERAL %d\n"
             "#define MIXES %d\n"
             "#define MINIFIES %d\n"
             "#define UNCHANGED %d\n"
             "#define RECOLORED %d\n"
             "#define INPUTS %d\n"
             "#define SHARES %d\n"
             "#define MASKED %d\n"
             "#define WARPS %d\n"
             "#define CUSTOM %d\n"
             "#define QUAD_COPY %d\n"
             "#define QUAD_OBLIQUE %d\n"
             "#define QUAD_TRIANGLE %d\n"
             "#define COLOR_BITS %d\n"
             "#define WEIGHT_BITS %d\n"
             "#define BILINEAR_ROUNDING %d\n",
             context->es ? es : core, stage == GL_VERTEX_SHADER ? "out" : "in",
             (int)source->most_general, source->mixes, source->minifies,
             source->coloring == COLORING_NONE, source->coloring >= COLORING_MATRIX,
             source->coloring == COLORING_INPUTS, source->extra == EXTRA_PLACE,
             source->extra >= EXTRA_MASK, source->extra == EXTRA_WARPED_MASK,
             source->shader != NULL, QUAD_COPY, QUAD_OBLIQUE, QUAD_TRIANGLE, COLOR_BITS,
             WEIGHT_BITS, BILINEAR_ROUNDING);
}

static void report_log(const GpuContext *context, const ProgramSource *source, const char *action,
                       const char *log)
{
    if (dip_gpu_ran_out_of_memory(context))
        dip_fail(context->renderer, DIP_ERROR_MEMORY,
                 "could not %s a shader: the GPU is out of memory", action);
    else if (source->shader)
        dip_fail(context->renderer, DIP_ERROR_BACKEND, "GL could not %s the material \"%s\": %s",
                 action, shader_name(source->shader), log);
    else
        dip_fail(context->renderer, DIP_ERROR_BACKEND, "GL could not %s a built-in shader: %s",
                 action, log);
}

static bool attach_shader(const GpuContext *context, GLuint program, const ProgramSource *source,
                          GLenum stage)
{
    const GladGLContext *gl = &context->gl;
    char prelude[PRELUDE_CAPACITY];
    write_prelude(prelude, context, source, stage);
    const char *const *parts = stage == GL_VERTEX_SHADER ? source->vertex : source->fragment;
    const char *texts[1 + PARTS] = {prelude};
    GLsizei count = 1;
    for (size_t i = 0; i < PARTS && parts[i]; i++)
        texts[count++] = parts[i];

    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, texts, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        char log[LOG_CAPACITY] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        report_log(context, source, "compile", log);
    }
    gl->DeleteShader(shader); /* An attached shader lasts as long as the program. */
    return compiled;
}

static bool link_program(const GpuContext *context, GLuint program, const ProgramSource *source)
{
    const GladGLContext *gl = &context->gl;
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[LOG_CAPACITY] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    report_log(context, source, "link", log);
    return false;
}

static const Program *build(GpuContext *context, Program *program, const ProgramSource *source)
{
    const GladGLContext *gl = &context->gl;
    dip_gpu_start_checking(context);
    GLuint name = gl->CreateProgram();
    if (!attach_shader(context, name, source, GL_VERTEX_SHADER) ||
        !attach_shader(context, name, source, GL_FRAGMENT_SHADER) ||
        !link_program(context, name, source)) {
        gl->DeleteProgram(name);
        return NULL;
    }
    gl->UseProgram(name);
    gl->Uniform1i(gl->GetUniformLocation(name, "dip_image"), UNIT_IMAGE);
    gl->Uniform1i(gl->GetUniformLocation(name, "dip_given_image"), UNIT_GIVEN_IMAGE);
    gl->Uniform1i(gl->GetUniformLocation(name, "dip_taps"), UNIT_TAPS);
    static const char *const pages[MIP_ROLES] = {"dip_fine_page", "dip_middle_page",
                                                 "dip_coarse_page"};
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++)
        gl->Uniform1i(gl->GetUniformLocation(name, pages[role]), mip_page_unit(role));
    gl->Uniform1i(gl->GetUniformLocation(name, "dip_mask_levels"), UNIT_MASK);
    GLint units[DIP_MATERIAL_TEXTURES];
    for (GLint i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        units[i] = UNIT_MATERIAL + i;
    gl->Uniform1iv(gl->GetUniformLocation(name, "dip_textures"), DIP_MATERIAL_TEXTURES, units);
    *program = (Program){name,
                         gl->GetUniformLocation(name, "dip_placement"),
                         gl->GetUniformLocation(name, "dip_color_matrix"),
                         gl->GetUniformLocation(name, "dip_multiplies"),
                         gl->GetUniformLocation(name, "dip_erases"),
                         gl->GetUniformLocation(name, "dip_keeps")};
    return program;
}

static ProgramSource quad_source(QuadKind most_general, Filtering filtering, Coloring coloring)
{
    return (ProgramSource){.vertex = {quad_varyings_glsl, triangle_vertex_glsl, quad_vertex_glsl},
                           .fragment = {texels_glsl, quad_varyings_glsl, minification_glsl,
                                        mask_glsl, quad_fragment_glsl},
                           .most_general = most_general,
                           .mixes = filtering != FILTERING_NONE,
                           .minifies = filtering == FILTERING_MINIFIED,
                           .coloring = coloring};
}

/* Declares the shader's constants, and then restarts the line numbers so that a driver's log refers
 * to the author's source. */
static void declare_constants(char text[DECLARATIONS_CAPACITY], const Shader *shader)
{
    int length = 0;
    for (size_t i = 0; i < shader->constant_count; i++) {
        const Constant *constant = &shader->constants[i];
        length +=
            snprintf(text + length, (size_t)(DECLARATIONS_CAPACITY - length), "uniform %s %s;\n",
                     constant_type_name(constant->type), constant->name.text);
    }
    snprintf(text + length, (size_t)(DECLARATIONS_CAPACITY - length), "#line 1\n");
}

static void delete_custom(const GpuContext *context, const CustomPrograms *custom)
{
    for (int i = 0; i < 4 * FILTERING_COUNT; i++)
        context->gl.DeleteProgram(custom->variants[i % 2][i / 2 % 2][i / 4].program.name);
}

/* Returns the shader's variants, after deleting those of the material that last had its slot. */
static CustomPrograms *find_custom(const GpuContext *context, Programs *programs,
                                   const Shader *shader)
{
    if (!ARRAY_EXTEND(context->renderer, programs->custom, (size_t)shader->slot + 1))
        return NULL;
    CustomPrograms *custom = &programs->custom.items[shader->slot];
    if (custom->serial != shader->serial) {
        delete_custom(context, custom);
        *custom = (CustomPrograms){.serial = shader->serial};
    }
    return custom;
}

static Choice custom_variant(GpuContext *context, CustomPrograms *custom, const Shader *shader,
                             bool triangles, bool masked, Filtering filtering)
{
    Program *program = &custom->variants[triangles][masked][filtering].program;
    GLint *locations = custom->variants[triangles][masked][filtering].constants;
    if (program->name)
        return (Choice){program, locations};

    char declarations[DECLARATIONS_CAPACITY];
    declare_constants(declarations, shader);
    ProgramSource source =
        quad_source(triangles ? QUAD_TRIANGLE : QUAD_OBLIQUE, filtering, COLORING_INPUTS);
    source.extra = masked ? EXTRA_WARPED_MASK : EXTRA_NONE;
    source.fragment[5] = custom_glsl;
    source.fragment[6] = declarations;
    source.fragment[7] = shader->glsl;
    source.shader = shader;
    if (!build(context, program, &source)) {
        custom->failed = dip_failure(context->renderer) != DIP_ERROR_MEMORY;
        return (Choice){0};
    }
    for (size_t i = 0; i < shader->constant_count; i++)
        locations[i] =
            context->gl.GetUniformLocation(program->name, shader->constants[i].name.text);
    return (Choice){program, locations};
}

dip_result dip_gpu_compile(GpuContext *context, Programs *programs, const Shader *shader)
{
    CustomPrograms *custom = find_custom(context, programs, shader);
    if (!custom ||
        !custom_variant(context, custom, shader, false, false, FILTERING_BILINEAR).program)
        return dip_failure(context->renderer);
    return DIP_OK;
}

Choice dip_gpu_call_program(GpuContext *context, Programs *programs, const DrawCall *call,
                            const RenderObject *object, const Effect *effect)
{
    Filtering filtering = object->sampler == DIP_SAMPLER_NEAREST ? FILTERING_NONE
                          : object->is_minified                  ? FILTERING_MINIFIED
                                                                 : FILTERING_BILINEAR;
    if (effect && effect->shader) {
        CustomPrograms *custom = find_custom(context, programs, effect->shader);
        if (!custom)
            return (Choice){0};
        if (!custom->failed)
            return custom_variant(context, custom, effect->shader, object->kind == OBJECT_TRIANGLES,
                                  object->is_masked, filtering);
    }
    filtering = call->most_general == QUAD_COPY ? FILTERING_NONE : filtering;
    Coloring coloring =
        call->is_untinted && filtering == FILTERING_NONE ? COLORING_NONE : COLORING_TINT;
    coloring = needs_color_matrix(object) ? COLORING_MATRIX : coloring;
    coloring = object->has_inputs ? COLORING_INPUTS : coloring;
    Extra extra = call->is_shared ? EXTRA_PLACE : EXTRA_NONE;
    if (object->is_masked)
        extra = object->is_warped ? EXTRA_WARPED_MASK : EXTRA_MASK;
    Program *program = &programs->quads[call->most_general][filtering][coloring][extra];
    if (program->name)
        return (Choice){.program = program};
    ProgramSource source = quad_source(call->most_general, filtering, coloring);
    source.extra = extra;
    return (Choice){.program = build(context, program, &source)};
}

const PresentProgram *dip_gpu_present_program(GpuContext *context, Programs *programs,
                                              PresentPass pass)
{
    const GladGLContext *gl = &context->gl;
    PresentProgram *present = &programs->presenting[pass];
    if (present->program.name)
        return present;
    const char *fragment = pass == PRESENT_AVERAGE  ? average_fragment_glsl
                           : pass == PRESENT_DITHER ? dither_fragment_glsl
                                                    : present_fragment_glsl;
    ProgramSource source = {.vertex = {present_vertex_glsl},
                            .fragment = {texels_glsl, fragment},
                            .coloring = COLORING_TINT,
                            .mixes = pass == PRESENT_MIX};
    if (!build(context, &present->program, &source))
        return NULL;
    present->shrink = gl->GetUniformLocation(present->program.name, "dip_shrink");
    present->side = gl->GetUniformLocation(present->program.name, "dip_side");
    present->highest = gl->GetUniformLocation(present->program.name, "dip_highest");
    return present;
}

/* Writes the kind of pass, and the constants that filter_fragment.glsl shares with the C code. */
static void define_filter(char text[PRELUDE_CAPACITY], FilterKind kind)
{
#define NAMED(constant)                                                                            \
    {                                                                                              \
#constant, constant                                                                        \
    }
    static const struct {
        const char *name;
        int value;
    } constants[] = {NAMED(FILTER_HALVE),
                     NAMED(FILTER_CONVOLVE),
                     NAMED(FILTER_DILATE),
                     NAMED(FILTER_BLEND),
                     NAMED(MOST_CONVOLVED_RADIUS),
                     NAMED(MOST_FILTER_WEIGHTS),
                     NAMED(GAIN_ONE),
                     NAMED(BLEND_CSS_MULTIPLY),
                     NAMED(DIP_BLEND_OVERLAY),
                     NAMED(DIP_BLEND_DARKEN),
                     NAMED(DIP_BLEND_LIGHTEN),
                     NAMED(DIP_BLEND_COLOR_DODGE),
                     NAMED(DIP_BLEND_COLOR_BURN),
                     NAMED(DIP_BLEND_HARD_LIGHT),
                     NAMED(DIP_BLEND_SOFT_LIGHT),
                     NAMED(DIP_BLEND_DIFFERENCE),
                     NAMED(DIP_BLEND_EXCLUSION),
                     NAMED(DIP_BLEND_HUE),
                     NAMED(DIP_BLEND_SATURATION),
                     NAMED(DIP_BLEND_COLOR),
                     NAMED(DIP_BLEND_LUMINOSITY)};
#undef NAMED
    int length = snprintf(text, PRELUDE_CAPACITY, "#define FILTER %d\n", (int)kind);
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        length += snprintf(text + length, (size_t)(PRELUDE_CAPACITY - length), "#define %s %d\n",
                           constants[i].name, constants[i].value);
}

const FilterProgram *dip_gpu_filter_program(GpuContext *context, Programs *programs,
                                            FilterKind kind)
{
    const GladGLContext *gl = &context->gl;
    FilterProgram *filter = &programs->filters[kind];
    if (filter->program.name)
        return filter;
    char definitions[PRELUDE_CAPACITY];
    define_filter(definitions, kind);
    ProgramSource source = {.vertex = {present_vertex_glsl},
                            .fragment = {definitions, texels_glsl, filter_fragment_glsl},
                            .coloring = COLORING_TINT};
    if (!build(context, &filter->program, &source))
        return NULL;
    GLuint name = filter->program.name;
    gl->Uniform1i(gl->GetUniformLocation(name, "dip_backdrop"), UNIT_BACKDROP);
    filter->sources = gl->GetUniformLocation(name, "dip_sources");
    filter->settings = gl->GetUniformLocation(name, "dip_settings");
    filter->weights = gl->GetUniformLocation(name, "dip_weights");
    return filter;
}

void dip_gpu_programs_delete(const GpuContext *context, const Programs *programs)
{
    for (size_t kind = 0; kind < COUNT_OF(programs->filters); kind++)
        context->gl.DeleteProgram(programs->filters[kind].program.name);
    for (size_t pass = 0; pass < PRESENT_PASSES; pass++)
        context->gl.DeleteProgram(programs->presenting[pass].program.name);
    for (int filtering = 0; filtering < FILTERING_COUNT; filtering++) {
        for (size_t kind = 0; kind < COUNT_OF(programs->quads); kind++)
            for (int i = 0; i < (int)EXTRA_COUNT * COLORING_COUNT; i++)
                context->gl.DeleteProgram(
                    programs->quads[kind][filtering][i / EXTRA_COUNT][i % EXTRA_COUNT].name);
    }
    for (size_t slot = 0; slot < programs->custom.count; slot++)
        delete_custom(context, &programs->custom.items[slot]);
}
