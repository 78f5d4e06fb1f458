/* Putting shaders together from their embedded parts, compiling them and linking them. */
#include "gpu/programs.h"

#include "core/base/memory.h"

#include <embedded_shaders.h>
#include <stdio.h>

enum {
    PARTS = 3,
    PRELUDE_CAPACITY = 512,
    LOG_CAPACITY = 900 /* What an error's message has room for. */
};

typedef struct ProgramSource {
    const char *vertex[PARTS], *fragment[PARTS]; /* Joined in order, up to the first NULL. */
    QuadKind most_general;
    bool mixes;
} ProgramSource;

/* The dialect, the variant, and the constants that the shaders share with the C code. */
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
             "#define QUAD_COPY %d\n"
             "#define QUAD_OBLIQUE %d\n"
             "#define WEIGHT_BITS %d\n"
             "#define BILINEAR_ROUNDING %d\n",
             context->es ? es : core, stage == GL_VERTEX_SHADER ? "out" : "in",
             (int)source->most_general, source->mixes, QUAD_COPY, QUAD_OBLIQUE, WEIGHT_BITS,
             BILINEAR_ROUNDING);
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
        dip_fail(context->renderer, DIP_ERROR_BACKEND, "GL could not compile a %s shader: %s",
                 stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
    }
    gl->DeleteShader(shader); /* If it is attached, it lasts as long as the program. */
    return compiled;
}

static bool link_program(const GpuContext *context, GLuint program)
{
    const GladGLContext *gl = &context->gl;
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[LOG_CAPACITY] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    dip_fail(context->renderer, DIP_ERROR_BACKEND, "GL could not link a shader program: %s", log);
    return false;
}

static const Program *build(const GpuContext *context, Program *program,
                            const ProgramSource *source)
{
    const GladGLContext *gl = &context->gl;
    GLuint name = gl->CreateProgram();
    if (!attach_shader(context, name, source, GL_VERTEX_SHADER) ||
        !attach_shader(context, name, source, GL_FRAGMENT_SHADER) || !link_program(context, name)) {
        gl->DeleteProgram(name);
        return NULL;
    }
    gl->UseProgram(name);
    gl->Uniform1i(gl->GetUniformLocation(name, "image"), UNIT_IMAGE);
    gl->Uniform1i(gl->GetUniformLocation(name, "taps"), UNIT_TAPS);
    *program = (Program){name, gl->GetUniformLocation(name, "placement")};
    return program;
}

const Program *dip_gpu_quad_program(const GpuContext *context, Programs *programs,
                                    QuadKind most_general, dip_sampler sampler)
{
    bool mixes = sampler == DIP_SAMPLER_LINEAR && most_general != QUAD_COPY;
    Program *program = &programs->quads[most_general][mixes];
    if (program->name)
        return program;
    ProgramSource source = {.vertex = {quad_varyings_glsl, quad_vertex_glsl},
                            .fragment = {texels_glsl, quad_varyings_glsl, quad_fragment_glsl},
                            .most_general = most_general,
                            .mixes = mixes};
    return build(context, program, &source);
}

const Program *dip_gpu_present_program(const GpuContext *context, Programs *programs, bool mixes)
{
    Program *program = &programs->presenting[mixes];
    if (program->name)
        return program;
    ProgramSource source = {.vertex = {present_vertex_glsl},
                            .fragment = {texels_glsl, present_fragment_glsl},
                            .mixes = mixes};
    return build(context, program, &source);
}

void dip_gpu_programs_delete(const GpuContext *context, const Programs *programs)
{
    for (size_t mixes = 0; mixes < COUNT_OF(programs->presenting); mixes++) {
        context->gl.DeleteProgram(programs->presenting[mixes].name);
        for (size_t kind = 0; kind < COUNT_OF(programs->quads); kind++)
            context->gl.DeleteProgram(programs->quads[kind][mixes].name);
    }
}
