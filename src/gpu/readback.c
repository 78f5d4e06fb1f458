/* Reads back what a destination shows. The host's framebuffer may have been swapped or drawn over,
 * so the picture is made again, in a surface that holds no more than the destination does. */
#include "gpu/readback.h"

#include "core/base/memory.h"

#include <string.h>

/* Returns the name under which the bound framebuffer's first colour buffer is queried, or
 * GL_NONE. */
static GLenum color_attachment(const GpuContext *context)
{
    const GladGLContext *gl = &context->gl;
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return GL_NONE;
    GLint buffer = GL_NONE;
    gl->GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    /* Desktop GL draws on groups of buffers, but describes only single ones. */
    if (!context->es && buffer == GL_BACK)
        buffer = GL_BACK_LEFT;
    if (buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK)
        buffer = GL_FRONT_LEFT;
    GLint type = GL_NONE;
    if (buffer != GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, (GLenum)buffer,
                                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    return type == GL_NONE ? GL_NONE : (GLenum)buffer;
}

ChannelBits dip_gpu_query_bits(const GpuContext *context, const Destination *destination)
{
    static const GLenum sizes[] = {
        GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE,
        GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE};
    const GladGLContext *gl = &context->gl;
    ChannelBits depth = {{8, 8, 8, 8}};
    GLuint framebuffer = destination->framebuffer;
    if (!destination->offscreen && (framebuffer == 0 || gl->IsFramebuffer(framebuffer))) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        GLenum attachment = color_attachment(context);
        /* Firefox takes it as an error to ask for the alpha of a canvas that has none. */
        int channels = destination->opaque ? 3 : 4;
        for (int i = 0; i < channels && attachment != GL_NONE; i++)
            gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, sizes[i],
                                                    &depth.bits[i]);
    }
    if (destination->opaque)
        depth.bits[3] = 0;
    return depth;
}

/* Creates a surface with the destination's own format. GL lets a driver round to either of the two
 * nearest levels, so no other surface has the same banding. Returns an empty surface if none is
 * needed or possible. */
static Surface create_shallow_surface(const GpuContext *context, dip_size size, ChannelBits depth)
{
    static const struct {
        ChannelBits depth;
        GLenum format;
    } formats[] = {{{{5, 6, 5, 0}}, GL_RGB565},
                   {{{4, 4, 4, 4}}, GL_RGBA4},
                   {{{5, 5, 5, 1}}, GL_RGB5_A1},
                   {{{10, 10, 10, 2}}, GL_RGB10_A2}};
    size_t i = 0;
    while (i < COUNT_OF(formats) && memcmp(&formats[i].depth, &depth, sizeof depth) != 0)
        i++;
    if (i == COUNT_OF(formats))
        return (Surface){0};

    const GladGLContext *gl = &context->gl;
    Surface surface = {.size = size, .samples = 1};
    gl->GenRenderbuffers(1, &surface.sample_buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, surface.sample_buffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER, formats[i].format, size.width, size.height);
    gl->BindRenderbuffer(GL_RENDERBUFFER, 0);
    gl->GenFramebuffers(1, &surface.framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                surface.sample_buffer);
    if (gl->GetError() == GL_NO_ERROR &&
        gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return surface;
    dip_gpu_surface_delete(context, &surface);
    return (Surface){0};
}

dip_result dip_gpu_read_presentation(GpuContext *context, Programs *programs,
                                     Presenting *presenting, const Surface *surface,
                                     const Presentation *presentation, const Destination *shown_on,
                                     void *pixels)
{
    Destination copy = {.size = presentation->fitting.destination, .offscreen = true};
    ChannelBits depth = dip_gpu_query_bits(context, shown_on);
    Surface shallow = create_shallow_surface(context, copy.size, depth);
    Surface kept = presenting->offscreen;
    if (shallow.framebuffer)
        presenting->offscreen = shallow;
    dip_result result =
        dip_gpu_present(context, programs, presenting, surface, presentation, &copy, depth);
    if (result == DIP_OK)
        result = dip_gpu_surface_read(context, &presenting->offscreen, pixels);
    if (result == DIP_OK)
        dip_quantize_pixels(pixels, copy.size, depth);
    if (shallow.framebuffer) {
        dip_gpu_surface_delete(context, &shallow);
        presenting->offscreen = kept;
    }
    return result;
}
