/* Loads the GL context's functions, reports its errors, and resets its state. */
#include "gpu/context.h"

#include "core/base/memory.h"

#include <stdio.h>
#include <string.h>

enum {
    /* GL keeps one flag for each kind of error, but a lost context may raise one for ever. */
    MAX_PENDING_ERRORS = 16,
    CONTEXT_LOST = 0x0507, /* From KHR_robustness, which the loader leaves out. */
    CLIP_DISTANCES = 8
};

static GLADapiproc find_function(void *loader, const char *name)
{
    void *address = (*(dip_gl_loader *)loader)(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool is_software(const char *name)
{
    static const char *const rasterisers[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                              "Microsoft Basic Render"};
    for (size_t i = 0; i < COUNT_OF(rasterisers); i++) {
        if (strstr(name, rasterisers[i]))
            return true;
    }
    return false;
}

static void read_limits(GpuContext *context)
{
    const GladGLContext *gl = &context->gl;
    GLint renderbuffer_side = 0;
    GLint viewport_sides[2] = {0};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->max_texture_side);
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &renderbuffer_side);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport_sides);
    gl->GetIntegerv(GL_MAX_SAMPLES, &context->max_samples);
    context->max_surface_side = min_int(min_int(context->max_texture_side, renderbuffer_side),
                                        min_int(viewport_sides[0], viewport_sides[1]));
}

dip_result dip_gpu_context_load(GpuContext *context, dip_gl_loader load, GpuDriver *driver,
                                dip_error *error)
{
    GladGLContext *gl = &context->gl;
    gl->GetString = (PFNGLGETSTRINGPROC)find_function(&load, "glGetString");
    if (!gl->GetString)
        return dip_error_set(error, DIP_ERROR_BACKEND, "the GL loader cannot find glGetString");
    const char *version = (const char *)gl->GetString(GL_VERSION);
    const char *name = (const char *)gl->GetString(GL_RENDERER);
    if (!version || !name)
        return dip_error_set(error, DIP_ERROR_BACKEND, "no GL context is current");

    context->es = strstr(version, "OpenGL ES") == version;
    int loaded = context->es ? gladLoadGLES2ContextUserPtr(gl, find_function, &load)
                             : gladLoadGLContextUserPtr(gl, find_function, &load);
    if (loaded < (context->es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3)))
        return dip_error_set(error, DIP_ERROR_UNSUPPORTED,
                             "the gpu backend needs OpenGL 3.3 or OpenGL ES 3.0, but the context "
                             "is \"%s\" on %s",
                             version, name);

    context->load = load;
    context->has_sample_mask = loaded >= GLAD_MAKE_VERSION(3, 1);
    read_limits(context);
    snprintf(driver->name, sizeof driver->name, "%s", name);
    driver->software = is_software(name);
    return DIP_OK;
}

/* Takes the pending errors and returns the likeliest cause. Errors come in any order, and a call
 * that ran out of memory makes those that follow it fail in other ways. */
static GLenum take_errors(const GladGLContext *gl)
{
    GLenum cause = gl->GetError();
    GLenum next = cause;
    for (int i = 0; i < MAX_PENDING_ERRORS && next != GL_NO_ERROR; i++) {
        next = gl->GetError();
        cause = next == GL_OUT_OF_MEMORY ? next : cause;
    }
    return cause;
}

void dip_gpu_start_checking(GpuContext *context)
{
    if (!context->is_checking)
        take_errors(&context->gl);
    context->is_checking = true;
}

bool dip_gpu_ran_out_of_memory(const GpuContext *context)
{
    return take_errors(&context->gl) == GL_OUT_OF_MEMORY;
}

dip_result dip_gpu_check(const GpuContext *context, const char *action, dip_size size)
{
    GLenum error = context->is_checking ? take_errors(&context->gl) : GL_NO_ERROR;
    if (error == GL_NO_ERROR)
        return DIP_OK;
    if (error == GL_OUT_OF_MEMORY)
        return dip_fail(context->renderer, DIP_ERROR_MEMORY,
                        "could not %s of %dx%d: the GPU is out of memory", action, size.width,
                        size.height);
    if (error == CONTEXT_LOST)
        return dip_fail(context->renderer, DIP_ERROR_BACKEND,
                        "could not %s of %dx%d: the GL context was lost", action, size.width,
                        size.height);
    return dip_fail(context->renderer, DIP_ERROR_BACKEND, "could not %s of %dx%d: GL error 0x%04X",
                    action, size.width, size.height, error);
}

static void reset_shared_state(const GladGLContext *gl)
{
    static const GLenum off[] = {
        GL_BLEND,           GL_CULL_FACE,          GL_DEPTH_TEST,
        GL_DITHER,          GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,       GL_STENCIL_TEST};
    static const GLenum zero[] = {GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
                                  GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
    for (size_t i = 0; i < COUNT_OF(off); i++)
        gl->Disable(off[i]);
    for (size_t i = 0; i < COUNT_OF(zero); i++)
        gl->PixelStorei(zero[i], 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, sizeof(Pixel));
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, sizeof(Pixel));
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (GLuint unit = 0; unit <= UNIT_MASK; unit++)
        gl->BindSampler(unit, 0);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->BlendEquation(GL_FUNC_ADD);
}

static void reset_desktop_state(const GladGLContext *gl)
{
    static const GLenum off[] = {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH,
                                 GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE};
    for (size_t i = 0; i < COUNT_OF(off); i++)
        gl->Disable(off[i]);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++)
        gl->Disable(GL_CLIP_DISTANCE0 + i);
    gl->Enable(GL_MULTISAMPLE);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->PixelStorei(GL_PACK_SWAP_BYTES, GL_FALSE);
    gl->PixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
    if (gl->ARB_clip_control)
        gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

/* KHR_robustness has a lost context leave the result of a query unwritten. Unlike
 * glGetGraphicsResetStatus(), that does not take the news away from the program. */
dip_result dip_gpu_bound_framebuffer(const GpuContext *context, GLuint *framebuffer)
{
    const GLint unanswered = -1;
    GLint answer = unanswered;
    context->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &answer);
    if (answer == unanswered)
        return dip_fail(context->renderer, DIP_ERROR_BACKEND,
                        "could not use GL: the context was lost, or is not current");
    *framebuffer = (GLuint)answer;
    return DIP_OK;
}

void dip_gpu_begin(const GpuContext *context)
{
    const GladGLContext *gl = &context->gl;
    if (context->is_checking)
        take_errors(gl);
    reset_shared_state(gl);
    if (!context->es)
        reset_desktop_state(gl);
    if (context->has_sample_mask)
        gl->Disable(GL_SAMPLE_MASK);
}

void dip_gpu_end(const GpuContext *context, const GpuBinding *binding)
{
    const GladGLContext *gl = &context->gl;
    const GLint *viewport = binding->viewport;
    gl->BindFramebuffer(GL_FRAMEBUFFER, binding->framebuffer);
    if (viewport[2] > 0 && viewport[3] > 0)
        gl->Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    gl->UseProgram(0);
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->Disable(GL_BLEND);
    gl->Disable(GL_SCISSOR_TEST);
}

GLuint dip_gpu_new_texture(GpuContext *context)
{
    const GladGLContext *gl = &context->gl;
    GLuint texture = 0;
    dip_gpu_start_checking(context);
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    /* With the default filters it would be incomplete, and even texelFetch() would give black. */
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void dip_gpu_clear(const GpuContext *context, Pixel color)
{
    GLfloat channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (GLfloat)pixel_channel(color, i) / 255;
    context->gl.ClearColor(channels[0], channels[1], channels[2], channels[3]);
    context->gl.Clear(GL_COLOR_BUFFER_BIT);
}
