/* Uploads a frame record's quads and triangles, and draws runs of them. */
#include "gpu/instances.h"

#include <assert.h>

enum {
    QUAD_ATTRIBUTES = 3,
    TRIANGLE_ATTRIBUTES = 8,
    FIRST_MINIFICATION_ATTRIBUTE = QUAD_ATTRIBUTES + TRIANGLE_ATTRIBUTES,
    MINIFICATION_ATTRIBUTES = 2,
    CORNERS = 4
};

static_assert(sizeof(Quad) == 48 && offsetof(Quad, frame_x) == 8 && offsetof(Quad, tint) == 16 &&
                  offsetof(Quad, kind) == 20 && offsetof(Quad, u) == 24 &&
                  offsetof(Quad, du_dx) == 32,
              "quad_vertex.glsl unpacks this layout");
static_assert(sizeof(Triangle) == 108 && offsetof(Triangle, color) == 36 &&
                  offsetof(Triangle, x) == 84,
              "triangle_vertex.glsl unpacks this layout");
static_assert(offsetof(Minification, places) == 16 && offsetof(Minification, method) == 28,
              "minification.glsl unpacks this layout");

static void enable_attributes(const GladGLContext *gl, GLuint first, GLuint count)
{
    for (GLuint i = first; i < first + count; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
}

static GLuint new_vertex_array(const GladGLContext *gl, GLuint attributes, bool minifies)
{
    GLuint array = 0;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    enable_attributes(gl, 0, attributes);
    if (minifies)
        enable_attributes(gl, FIRST_MINIFICATION_ATTRIBUTE, MINIFICATION_ATTRIBUTES);
    return array;
}

/* Gives the buffer new storage, so that nothing waits for the GPU to finish with the last
 * frame's. */
static void stream(const GladGLContext *gl, GLuint buffer, const void *items, size_t bytes)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, GL_STREAM_DRAW);
}

void dip_gpu_instances_upload(const GpuContext *context, Instances *instances,
                              const FrameRecord *record, const DrawCalls *calls)
{
    const GladGLContext *gl = &context->gl;
    if (!instances->choice_array) {
        gl->GenBuffers(1, &instances->quad_buffer);
        gl->GenBuffers(1, &instances->triangle_buffer);
        gl->GenBuffers(1, &instances->choice_buffer);
        gl->GenBuffers(1, &instances->minification_buffer);
        instances->choice_array = new_vertex_array(gl, QUAD_ATTRIBUTES + 1, false);
        for (int minifies = 0; minifies < 2; minifies++) {
            instances->quad_arrays[minifies] = new_vertex_array(gl, QUAD_ATTRIBUTES, minifies);
            instances->triangle_arrays[minifies] =
                new_vertex_array(gl, QUAD_ATTRIBUTES + TRIANGLE_ATTRIBUTES, minifies);
        }
    }
    stream(gl, instances->quad_buffer, record->quads.items, record->quads.count * sizeof(Quad));
    if (record->triangles.count > 0)
        stream(gl, instances->triangle_buffer, record->triangles.items,
               record->triangles.count * sizeof(Triangle));
    if (record->minifications.count > 0)
        stream(gl, instances->minification_buffer, record->minifications.items,
               record->minifications.count * sizeof(Minification));
    if (calls->choices.count > 0)
        stream(gl, instances->choice_buffer, calls->choices.items,
               calls->choices.count * sizeof(uint32_t));
}

/* There is no base instance in these APIs, so the attributes are pointed at the first item. `words`
 * has the size of each attribute, and ends with a zero. */
static void point_attributes(const GladGLContext *gl, GLuint buffer, GLuint first,
                             const GLint *words, size_t item_size, uint32_t first_item)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    uintptr_t offset = first_item * item_size;
    for (GLuint i = 0; words[i]; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer. */
        const void *pointer = (const void *)offset;
        gl->VertexAttribIPointer(first + i, words[i], GL_UNSIGNED_INT, (GLsizei)item_size, pointer);
        offset += (size_t)words[i] * sizeof(uint32_t);
    }
}

void dip_gpu_instances_draw(const GpuContext *context, const Instances *instances,
                            const RenderObject *object, const DrawCall *call)
{
    static const GLint quad[QUAD_ATTRIBUTES + 1] = {4, 4, 4};
    static const GLint triangle[TRIANGLE_ATTRIBUTES + 1] = {3, 3, 3, 4, 4, 4, 3, 3};
    static const GLint choice[2] = {1};
    static const GLint minification[MINIFICATION_ATTRIBUTES + 1] = {4, 4};
    const GladGLContext *gl = &context->gl;
    uint32_t skipped = call->first_quad - object->first_quad;
    if (object->kind == OBJECT_TRIANGLES) {
        gl->BindVertexArray(instances->triangle_arrays[object->is_minified]);
        point_attributes(gl, instances->triangle_buffer, QUAD_ATTRIBUTES, triangle,
                         sizeof(Triangle), object->first_triangle + skipped);
    } else if (call->image_count > 1) {
        gl->BindVertexArray(instances->choice_array);
        point_attributes(gl, instances->choice_buffer, QUAD_ATTRIBUTES, choice, sizeof(uint32_t),
                         object->first_quad);
    } else {
        gl->BindVertexArray(instances->quad_arrays[object->is_minified]);
    }
    if (object->is_minified)
        point_attributes(gl, instances->minification_buffer, FIRST_MINIFICATION_ATTRIBUTE,
                         minification, sizeof(Minification), object->first_minification + skipped);
    point_attributes(gl, instances->quad_buffer, 0, quad, sizeof(Quad), call->first_quad);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, CORNERS, (GLsizei)call->quad_count);
}

void dip_gpu_instances_delete(const GpuContext *context, const Instances *instances)
{
    const GladGLContext *gl = &context->gl;
    gl->DeleteVertexArrays(2, instances->quad_arrays);
    gl->DeleteVertexArrays(2, instances->triangle_arrays);
    gl->DeleteVertexArrays(1, &instances->choice_array);
    gl->DeleteBuffers(1, &instances->choice_buffer);
    gl->DeleteBuffers(1, &instances->minification_buffer);
    gl->DeleteBuffers(1, &instances->quad_buffer);
    gl->DeleteBuffers(1, &instances->triangle_buffer);
}
