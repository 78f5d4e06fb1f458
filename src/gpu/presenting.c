/* Draws a surface on a destination, with the same integers that the bitmap backend uses. */
#include "gpu/presenting.h"

static dip_result bind_offscreen(GpuContext *context, Surface *offscreen, dip_size size)
{
    if (!surface_matches(offscreen, size, 1)) {
        dip_result result = dip_gpu_surface_replace(context, offscreen, size, 1);
        if (result != DIP_OK)
            return result;
    }
    dip_gpu_surface_bind(context, offscreen);
    return DIP_OK;
}

static dip_result bind_and_check(GpuContext *context, GLuint framebuffer)
{
    const GladGLContext *gl = &context->gl;
    dip_gpu_start_checking(context);
    if (framebuffer != 0 && !gl->IsFramebuffer(framebuffer))
        return dip_fail(context->renderer, DIP_ERROR_ARGUMENT,
                        "the destination, framebuffer %u, does not exist in this GL context",
                        framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    GLenum status = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        return dip_fail(context->renderer, DIP_ERROR_BACKEND,
                        "the destination, framebuffer %u, is incomplete (GL status 0x%04X)",
                        framebuffer, status);
    return DIP_OK;
}

/* The binding does not change if the program has deleted the framebuffer. */
static bool bind_unchecked(const GpuContext *context, GLuint framebuffer)
{
    GLuint bound = 0;
    context->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer == 0 ||
           (dip_gpu_bound_framebuffer(context, &bound) == DIP_OK && bound == framebuffer);
}

/* A framebuffer is checked when it is new or has a new size, and in any frame that is checked. */
static dip_result bind_framebuffer(GpuContext *context, Presenting *presenting,
                                   const Destination *destination)
{
    KnownFramebuffer *known = presenting->known;
    KnownFramebuffer *end = known + KNOWN_FRAMEBUFFERS;
    GLuint name = destination->framebuffer;
    while (known < end && (known->name != name || size_is_empty(known->size)))
        known++;
    if (known == end)
        known = &presenting->known[presenting->next_known++ % KNOWN_FRAMEBUFFERS];
    else if (!context->is_checking && size_equal(known->size, destination->size) &&
             bind_unchecked(context, name))
        return DIP_OK;
    *known = (KnownFramebuffer){name, destination->size};
    dip_result result = bind_and_check(context, name);
    if (result != DIP_OK)
        *known = (KnownFramebuffer){0};
    return result;
}

/* Binds the texture of taps to the active unit, and uploads them if they have changed. */
static dip_result bind_taps(GpuContext *context, Presenting *presenting,
                            const Presentation *presentation)
{
    const GladGLContext *gl = &context->gl;
    if (presenting->taps)
        gl->BindTexture(GL_TEXTURE_2D, presenting->taps);
    else
        presenting->taps = dip_gpu_new_texture(context);
    if (presenting->taps_width > 0 && presenting->taps_serial == presentation->serial)
        return DIP_OK;

    dip_rect image = rect_to_public(presentation->fitting.image);
    GLsizei longest = max_int(image.width, image.height);
    if (longest > context->max_surface_side)
        return dip_fail(context->renderer, DIP_ERROR_LIMIT,
                        "a picture of %dx%d is too large: this GL driver allows %d pixels a side",
                        image.width, image.height, context->max_surface_side);
    if (longest != presenting->taps_width) {
        dip_gpu_start_checking(context);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R32I, longest, 2, 0, GL_RED_INTEGER, GL_INT, NULL);
    }
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, 1, GL_RED_INTEGER, GL_INT,
                      presentation->column_taps);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 1, image.height, 1, GL_RED_INTEGER, GL_INT,
                      presentation->row_taps);
    dip_result result = dip_gpu_check(context, "upload the filter for a picture",
                                      (dip_size){image.width, image.height});
    presenting->taps_width = result == DIP_OK ? longest : 0;
    presenting->taps_serial = presentation->serial;
    return result;
}

/* Runs the program in use over a viewport. If `flipped`, the picture's top is GL's last row. */
static void draw_viewport(const GpuContext *context, Presenting *presenting, const Program *program,
                          dip_rect viewport, bool flipped)
{
    const GladGLContext *gl = &context->gl;
    gl->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gl->Uniform3i(program->placement, viewport.width, viewport.height, flipped ? -1 : 1);

    /* The vertex array has no attributes, but a core context draws nothing without one. */
    if (!presenting->vertex_array)
        gl->GenVertexArrays(1, &presenting->vertex_array);
    gl->BindVertexArray(presenting->vertex_array);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* Gets ready to shrink `source` along one axis. Returns NULL on failure. */
static const Program *use_averaging(GpuContext *context, Programs *programs, const Surface *source,
                                    const Fitting *fitting, bool vertically)
{
    const GladGLContext *gl = &context->gl;
    const PresentProgram *average = dip_gpu_present_program(context, programs, PRESENT_AVERAGE);
    if (!average)
        return NULL;
    FittedSide side = fitted_side(fitting, vertically);
    gl->UseProgram(average->program.name);
    gl->Uniform3i(average->shrink, fitting->numerator, fitting->denominator, vertically);
    gl->Uniform2i(average->side, side.first, side.pixels);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    gl->BindTexture(GL_TEXTURE_2D, source->texture);
    return &average->program;
}

/* Gets ready to stretch `source` through the taps. Returns NULL on failure. */
static const Program *use_taps(GpuContext *context, Programs *programs, Presenting *presenting,
                               const Surface *source, const Presentation *presentation)
{
    const GladGLContext *gl = &context->gl;
    const PresentProgram *stretch = dip_gpu_present_program(
        context, programs, presentation->mixes ? PRESENT_MIX : PRESENT_COPY);
    if (!stretch)
        return NULL;
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_TAPS);
    dip_result result = bind_taps(context, presenting, presentation);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    if (result != DIP_OK)
        return NULL;
    gl->BindTexture(GL_TEXTURE_2D, source->texture);
    gl->UseProgram(stretch->program.name);
    return &stretch->program;
}

/* Runs the first of the two passes that shrink. With both axes in one pass, a tiny destination
 * would have a fragment read millions of texels, which drivers cut short or take for a hang. */
static dip_result average_rows(GpuContext *context, Programs *programs, Presenting *presenting,
                               const Surface *surface, const Fitting *fitting)
{
    dip_size size = {surface->size.width, fitting->image.bottom - fitting->image.top};
    dip_result result = bind_offscreen(context, &presenting->averaged_rows, size);
    if (result != DIP_OK)
        return result;
    const Program *program = use_averaging(context, programs, surface, fitting, true);
    if (!program)
        return dip_failure(context->renderer);
    draw_viewport(context, presenting, program, rect_to_public(rect_of_size(size)), false);
    return DIP_OK;
}

static dip_result draw_image(GpuContext *context, Programs *programs, Presenting *presenting,
                             const Surface *surface, const Presentation *presentation, bool flipped)
{
    const Program *program = presentation->averages
                                 ? use_averaging(context, programs, &presenting->averaged_rows,
                                                 &presentation->fitting, false)
                                 : use_taps(context, programs, presenting, surface, presentation);
    if (!program)
        return dip_failure(context->renderer);

    dip_rect viewport = rect_to_public(presentation->fitting.image);
    if (flipped)
        viewport.y = presentation->fitting.destination.height - viewport.y - viewport.height;
    draw_viewport(context, presenting, program, viewport, flipped);
    return DIP_OK;
}

static dip_result bind_destination(GpuContext *context, Presenting *presenting,
                                   const Destination *destination)
{
    return destination->offscreen
               ? bind_offscreen(context, &presenting->offscreen, destination->size)
               : bind_framebuffer(context, presenting, destination);
}

/* Copies the undithered surface to the destination. */
static dip_result dither(GpuContext *context, Programs *programs, Presenting *presenting,
                         const Destination *destination, ChannelBits depth)
{
    const GladGLContext *gl = &context->gl;
    const PresentProgram *pass = dip_gpu_present_program(context, programs, PRESENT_DITHER);
    if (!pass || bind_destination(context, presenting, destination) != DIP_OK)
        return dip_failure(context->renderer);
    GLint highest[3];
    for (int i = 0; i < 3; i++)
        highest[i] = (1 << clamp_int(depth.bits[i], 1, 8)) - 1;
    gl->UseProgram(pass->program.name);
    gl->Uniform3iv(pass->highest, 1, highest);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    gl->BindTexture(GL_TEXTURE_2D, presenting->undithered.texture);
    draw_viewport(context, presenting, &pass->program,
                  rect_to_public(rect_of_size(destination->size)), !destination->offscreen);
    return DIP_OK;
}

dip_result dip_gpu_present(GpuContext *context, Programs *programs, Presenting *presenting,
                           const Surface *surface, const Presentation *presentation,
                           const Destination *destination, ChannelBits depth)
{
    bool dithers = presentation->dithers && lacks_color_bits(depth);
    dip_result result = DIP_OK;
    if (presentation->averages)
        result = average_rows(context, programs, presenting, surface, &presentation->fitting);
    if (result == DIP_OK)
        result = dithers ? bind_offscreen(context, &presenting->undithered, destination->size)
                         : bind_destination(context, presenting, destination);
    if (result != DIP_OK)
        return result;

    Rect image = presentation->fitting.image;
    bool flipped = !dithers && !destination->offscreen; /* A host's row 0 is at the bottom. */
    if (!rect_equal(image, rect_of_size(destination->size)))
        dip_gpu_clear(context, presentation->clear);
    if (!rect_is_empty(image))
        result = draw_image(context, programs, presenting, surface, presentation, flipped);
    if (result == DIP_OK && dithers)
        result = dither(context, programs, presenting, destination, depth);
    if (result != DIP_OK)
        return result;
    /* No swap of buffers will come to send the work on its way. */
    if (destination->offscreen)
        context->gl.Flush();
    return dip_gpu_check(context, "present a picture", destination->size);
}

void dip_gpu_presenting_delete(const GpuContext *context, const Presenting *presenting)
{
    dip_gpu_surface_delete(context, &presenting->averaged_rows);
    dip_gpu_surface_delete(context, &presenting->undithered);
    dip_gpu_surface_delete(context, &presenting->offscreen);
    context->gl.DeleteTextures(1, &presenting->taps);
    context->gl.DeleteVertexArrays(1, &presenting->vertex_array);
}
