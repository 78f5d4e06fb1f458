/* Makes, resolves and reads surfaces. */
#include "gpu/surface.h"

/* GL rounds a count up to one that it has, and 3.3 cannot list those, so each count is tried. */
int32_t dip_gpu_supported_samples(const GpuContext *context, int32_t asked)
{
    const GladGLContext *gl = &context->gl;
    GLuint probe = 0;
    gl->GenRenderbuffers(1, &probe);
    gl->BindRenderbuffer(GL_RENDERBUFFER, probe);
    int32_t count = clamp_int(context->max_samples, 1, asked);
    for (; count > 1; count--) {
        GLint given = 0;
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, count, GL_RGBA8, 1, 1);
        gl->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &given);
        if (given == count)
            break;
    }
    gl->DeleteRenderbuffers(1, &probe);
    return count;
}

static dip_result check_bound_framebuffer(const GpuContext *context, const char *action,
                                          dip_size size)
{
    dip_result result = dip_gpu_check(context, action, size);
    if (result != DIP_OK)
        return result;
    GLenum status = context->gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return DIP_OK;
    return dip_fail(context->renderer, DIP_ERROR_BACKEND,
                    "could not %s of %dx%d: its framebuffer is incomplete (GL status 0x%04X)",
                    action, size.width, size.height, status);
}

static dip_result add_texture(GpuContext *context, Surface *surface)
{
    const GladGLContext *gl = &context->gl;
    surface->texture = dip_gpu_new_texture(context);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, surface->size.width, surface->size.height, 0,
                   GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->GenFramebuffers(1, &surface->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture,
                             0);
    return check_bound_framebuffer(context, "create a surface", surface->size);
}

static dip_result add_samples(const GpuContext *context, Surface *surface)
{
    const GladGLContext *gl = &context->gl;
    gl->GenRenderbuffers(1, &surface->sample_buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, surface->sample_buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, surface->samples, GL_RGBA8,
                                       surface->size.width, surface->size.height);
    gl->BindRenderbuffer(GL_RENDERBUFFER, 0);
    gl->GenFramebuffers(1, &surface->sample_framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->sample_framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                surface->sample_buffer);
    return check_bound_framebuffer(context, "create a multisampled surface", surface->size);
}

dip_result dip_gpu_surface_replace(GpuContext *context, Surface *surface, dip_size size,
                                   int32_t samples)
{
    if (max_int(size.width, size.height) > context->max_surface_side)
        return dip_fail(context->renderer, DIP_ERROR_LIMIT,
                        "a surface of %dx%d is too large: this GL driver allows %d pixels a side",
                        size.width, size.height, context->max_surface_side);
    Surface fresh = {.size = size, .samples = samples};
    dip_result result = add_texture(context, &fresh);
    if (result == DIP_OK && samples > 1)
        result = add_samples(context, &fresh);
    if (result != DIP_OK) {
        dip_gpu_surface_delete(context, &fresh);
        return result;
    }
    dip_gpu_surface_delete(context, surface);
    *surface = fresh;
    return DIP_OK;
}

void dip_gpu_surface_delete(const GpuContext *context, const Surface *surface)
{
    const GladGLContext *gl = &context->gl;
    gl->DeleteFramebuffers(1, &surface->sample_framebuffer);
    gl->DeleteRenderbuffers(1, &surface->sample_buffer);
    gl->DeleteFramebuffers(1, &surface->framebuffer);
    gl->DeleteTextures(1, &surface->texture);
}

void dip_gpu_surface_bind(const GpuContext *context, const Surface *surface)
{
    context->gl.BindFramebuffer(GL_FRAMEBUFFER, surface_framebuffer(surface));
    context->gl.Viewport(0, 0, surface->size.width, surface->size.height);
}

void dip_gpu_surface_clear(const GpuContext *context, const Surface *surface)
{
    context->gl.BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    dip_gpu_clear(context, 0);
    if (surface->samples == 1)
        return;
    context->gl.BindFramebuffer(GL_FRAMEBUFFER, surface->sample_framebuffer);
    dip_gpu_clear(context, 0);
}

void dip_gpu_surface_resolve(const GpuContext *context, Surface *surface, Rect wanted)
{
    const GladGLContext *gl = &context->gl;
    Rect part = rect_intersect(wanted, surface->unresolved);
    if (rect_is_empty(part))
        return;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, surface->sample_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    gl->BlitFramebuffer(part.left, part.top, part.right, part.bottom, part.left, part.top,
                        part.right, part.bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (rect_equal(part, surface->unresolved))
        surface->unresolved = (Rect){0};
}

dip_result dip_gpu_surface_read(const GpuContext *context, const Surface *surface, void *pixels)
{
    const GladGLContext *gl = &context->gl;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, surface->framebuffer);
    /* glReadPixels() should wait by itself, but Mesa 22's llvmpipe can give the previous frame if
     * the texture was also sampled. */
    gl->Finish();
    gl->ReadPixels(0, 0, surface->size.width, surface->size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                   pixels);
    return dip_gpu_check(context, "read a picture", surface->size);
}
