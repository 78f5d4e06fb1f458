/* Sets up the textures and uniforms of filter_fragment.glsl, and draws with it. */
#include "gpu/filtering.h"

#include <string.h>

enum {
    SOURCE_WORDS = 8,
    FAR_AWAY = 1 << 24 /* An offset that takes any input off any surface. */
};

/* Resolves and binds a source, and describes it as `dip_sources` wants. One without a surface reads
 * as transparent, since it is moved far away. */
static void bind_source(const GpuContext *context, const FilterSource *source, Surface *surface,
                        GLint words[SOURCE_WORDS])
{
    Rect rect = source->rect;
    const GLint nothing[SOURCE_WORDS] = {0, 0, 0, 0, FAR_AWAY};
    const GLint given[SOURCE_WORDS] = {rect.left, rect.top,  rect.right - 1, rect.bottom - 1,
                                       source->x, source->y, source->clamps, source->is_alpha};
    memcpy(words, surface ? given : nothing, sizeof given);
    if (surface)
        dip_gpu_surface_resolve(context, surface, rect);
    context->gl.BindTexture(GL_TEXTURE_2D, surface ? surface->texture : 0);
}

static void set_weights(const GladGLContext *gl, const FilterProgram *program,
                        const FilterPass *pass)
{
    GLfloat weights[MOST_FILTER_WEIGHTS];
    GLsizei count = pass->kind == FILTER_DILATE ? MOST_FILTER_WEIGHTS : pass->radius + 1;
    for (GLsizei i = 0; i < count; i++)
        weights[i] = (GLfloat)pass->weights[i] / FILTER_ONE;
    gl->Uniform1fv(program->weights, count, weights);
}

void dip_gpu_filter(const GpuContext *context, const FilterProgram *program, GLuint *vertex_array,
                    const FilterPass *pass, FilterSurfaces surfaces)
{
    const GladGLContext *gl = &context->gl;
    GLint sources[2 * SOURCE_WORDS] = {0};
    bind_source(context, &pass->source, surfaces.source, sources);
    if (pass->kind == FILTER_BLEND) {
        gl->ActiveTexture(GL_TEXTURE0 + UNIT_BACKDROP);
        bind_source(context, &pass->backdrop, surfaces.backdrop, sources + SOURCE_WORDS);
        gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    }

    dip_size size = rect_size(pass->rect);
    gl->UseProgram(program->program.name);
    gl->Uniform3i(program->program.placement, size.width, size.height, 1);
    gl->Uniform4iv(program->sources, pass->kind == FILTER_BLEND ? 4 : 2, sources);
    gl->Uniform4i(program->settings, (pass->axes & AXIS_X) != 0, (pass->axes & AXIS_Y) != 0,
                  pass->radius,
                  pass->kind == FILTER_BLEND    ? (GLint)pass->blend
                  : pass->kind == FILTER_DILATE ? pass->solid_reach
                                                : pass->gain);
    if (pass->kind == FILTER_CONVOLVE || pass->kind == FILTER_DILATE)
        set_weights(gl, program, pass);

    surfaces.target->unresolved = (Rect){0};
    gl->BindFramebuffer(GL_FRAMEBUFFER, surfaces.target->framebuffer);
    gl->Viewport(pass->rect.left, pass->rect.top, size.width, size.height);
    gl->Disable(GL_BLEND);
    /* The vertex array has no attributes, but a core context draws nothing without one. */
    if (!*vertex_array)
        gl->GenVertexArrays(1, vertex_array);
    gl->BindVertexArray(*vertex_array);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    context->renderer->stats.draw_calls++;
}
