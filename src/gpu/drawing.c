/* Drawing a frame record: its quads are uploaded as they are, and each is one instance. */
#include "gpu/drawing.h"

#include <assert.h>

enum {
    ATTRIBUTES = 3, /* quad_vertex.glsl reads a quad as this many vectors of four words. */
    ATTRIBUTE_BYTES = 4 * sizeof(uint32_t),
    CORNERS = 4
};

static_assert(sizeof(Quad) == (size_t)ATTRIBUTES * ATTRIBUTE_BYTES &&
                  offsetof(Quad, frame_x) == 8 && offsetof(Quad, tint) == 16 &&
                  offsetof(Quad, kind) == 20 && offsetof(Quad, u) == 24 &&
                  offsetof(Quad, du_dx) == 32,
              "quad_vertex.glsl unpacks this layout");

/* Does all that can fail, before a pixel is touched. That also keeps uploads out of the middle of
 * the frame, where they would make a tiling GPU store and reload the surface. */
static dip_result prepare_objects(const GpuContext *context, Programs *programs, Drawing *drawing,
                                  const FrameRecord *record)
{
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->kind == OBJECT_CLEAR)
            continue;
        if (!dip_gpu_quad_program(context, programs, object->most_general, object->sampler) ||
            dip_gpu_texture_bind(context, &drawing->textures, &object->texture) != DIP_OK)
            return dip_failure(context->renderer);
    }
    return DIP_OK;
}

static void upload_quads(const GladGLContext *gl, Drawing *drawing, const FrameRecord *record)
{
    if (!drawing->vertex_array) {
        gl->GenBuffers(1, &drawing->quad_buffer);
        gl->GenVertexArrays(1, &drawing->vertex_array);
        gl->BindVertexArray(drawing->vertex_array);
        for (GLuint i = 0; i < ATTRIBUTES; i++) {
            gl->EnableVertexAttribArray(i);
            gl->VertexAttribDivisor(i, 1);
        }
    }
    gl->BindVertexArray(drawing->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, drawing->quad_buffer);
    /* New storage, so that nothing waits for the GPU to finish with the last frame's. */
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(record->quads.count * sizeof(Quad)),
                   record->quads.items, GL_STREAM_DRAW);
}

static void clear_bounds(const GpuContext *context, const Quad *quad)
{
    const GladGLContext *gl = &context->gl;
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(quad->left, quad->top, quad->right - quad->left, quad->bottom - quad->top);
    dip_gpu_clear(context, quad->tint);
    gl->Disable(GL_SCISSOR_TEST);
}

static void set_blend(const GladGLContext *gl, dip_blend blend)
{
    static const struct {
        GLenum source, destination;
    } factors[] = {[DIP_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                   [DIP_BLEND_ADD] = {GL_ONE, GL_ONE},
                   [DIP_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
                   [DIP_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR}};
    if (blend == DIP_BLEND_REPLACE) {
        gl->Disable(GL_BLEND);
        return;
    }
    gl->Enable(GL_BLEND);
    gl->BlendFunc(factors[blend].source, factors[blend].destination);
}

/* There is no base instance in these APIs, so the attributes are moved to the first quad. */
static void draw_instances(const GladGLContext *gl, uint32_t first, uint32_t count)
{
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        uintptr_t offset = first * sizeof(Quad) + (size_t)i * ATTRIBUTE_BYTES;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer. */
        gl->VertexAttribIPointer(i, 4, GL_UNSIGNED_INT, sizeof(Quad), (const void *)offset);
    }
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, CORNERS, (GLsizei)count);
}

static dip_result draw_objects(const GpuContext *context, Programs *programs, Drawing *drawing,
                               const Surface *surface, const FrameRecord *record)
{
    const GladGLContext *gl = &context->gl;
    const Program *in_use = NULL;
    const RenderObject *previous = NULL;
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->kind == OBJECT_CLEAR) {
            clear_bounds(context, &record->quads.items[object->first_quad]);
            continue;
        }
        const Program *program =
            dip_gpu_quad_program(context, programs, object->most_general, object->sampler);
        if (!program ||
            dip_gpu_texture_bind(context, &drawing->textures, &object->texture) != DIP_OK)
            return dip_failure(context->renderer);
        if (program != in_use) {
            gl->UseProgram(program->name);
            gl->Uniform3i(program->placement, surface->size.width, surface->size.height,
                          surface->samples);
        }
        if (!previous || previous->blend != object->blend)
            set_blend(gl, object->blend);
        draw_instances(gl, object->first_quad, object->quad_count);
        context->renderer->stats.draw_calls++;
        in_use = program;
        previous = object;
    }
    return DIP_OK;
}

dip_result dip_gpu_draw(const GpuContext *context, Programs *programs, Drawing *drawing,
                        const Surface *surface, const FrameRecord *record)
{
    dip_gpu_textures_sweep(context, &drawing->textures);
    dip_result result = prepare_objects(context, programs, drawing, record);
    if (result != DIP_OK)
        return result;
    upload_quads(&context->gl, drawing, record);
    result = dip_gpu_check(context, "upload the quads for a frame", surface->size);
    if (result != DIP_OK)
        return result;

    dip_gpu_surface_bind(context, surface);
    result = draw_objects(context, programs, drawing, surface, record);
    if (result != DIP_OK)
        return result;
    dip_gpu_surface_resolve(context, surface);
    context->renderer->stats.pixels_repainted += rect_area(rect_of_size(surface->size));
    return dip_gpu_check(context, "draw a frame", surface->size);
}

void dip_gpu_drawing_delete(const GpuContext *context, const Drawing *drawing)
{
    dip_gpu_textures_delete(context, &drawing->textures);
    context->gl.DeleteVertexArrays(1, &drawing->vertex_array);
    context->gl.DeleteBuffers(1, &drawing->quad_buffer);
}
