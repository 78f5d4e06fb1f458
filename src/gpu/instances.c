/* Uploads a frame record's quads and triangles, and draws runs of them. */
#include "gpu/instances.h"

#include "core/base/hash.h"

#include <assert.h>

enum {
    QUAD_ATTRIBUTES = 3,
    TRIANGLE_ATTRIBUTES = 8,
    FIRST_MINIFICATION_ATTRIBUTE = QUAD_ATTRIBUTES + TRIANGLE_ATTRIBUTES,
    MINIFICATION_ATTRIBUTES = 2,
    EXTRA_ATTRIBUTE = FIRST_MINIFICATION_ATTRIBUTE + MINIFICATION_ATTRIBUTES,
    /* GL promises sixteen attributes. The inputs' values take a triangle's first, since no triangle
     * has any. */
    VALUES_ATTRIBUTE = QUAD_ATTRIBUTES,
    FIRST_INPUTS_ATTRIBUTE = EXTRA_ATTRIBUTE + 1,
    INPUTS_ATTRIBUTES = 2,
    CORNERS = 4,
    SPARE_BYTES = 64 << 10,
    MOST_HASHED_LEVELS = 256 << 10 /* More are seldom the same, and take too long to compare. */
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
static_assert(offsetof(QuadInputs, frame_x) == 16 && offsetof(QuadInputs, upright_x) == 32 &&
                  offsetof(QuadInputs, flash) == 44,
              "quad_vertex.glsl unpacks this layout");
static_assert(sizeof(MaskPiece) == 16 && LEVEL_ROW == 2048, "mask.glsl unpacks this layout");

static void enable_attributes(const GladGLContext *gl, GLuint first, GLuint count)
{
    for (GLuint i = first; i < first + count; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
}

/* Gives the buffer new storage, so that nothing waits for the GPU to finish with the last frame's.
 * Only growth is checked. It asks for room to spare, so that a growing scene is seldom checked. */
static void stream(GpuContext *context, StreamBuffer *buffer, const void *items, size_t bytes)
{
    const GladGLContext *gl = &context->gl;
    if (bytes == 0)
        return;
    if (!buffer->name)
        gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer->name);
    size_t roomy = bytes + bytes / 2 + SPARE_BYTES;
    if (bytes > buffer->checked_bytes) {
        dip_gpu_start_checking(context);
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)roomy, NULL, GL_STREAM_DRAW);
        gl->BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)bytes, items);
        *buffer = (StreamBuffer){buffer->name, roomy, 0};
        return;
    }
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, GL_STREAM_DRAW);
    /* Room that has long been given back may have gone to something else. */
    buffer->underused_fills = roomy < buffer->checked_bytes / 2 ? buffer->underused_fills + 1 : 0;
    if (buffer->underused_fills > CACHE_MEMORY_FRAMES)
        *buffer = (StreamBuffer){buffer->name, roomy, 0};
}

void dip_gpu_instances_upload(GpuContext *context, Instances *instances, const FrameRecord *record,
                              const DrawCalls *calls)
{
    InstanceBuffers *buffers = &instances->plain;
    stream(context, &buffers->quads, record->quads.items, record->quads.count * sizeof(Quad));
    stream(context, &buffers->triangles, record->triangles.items,
           record->triangles.count * sizeof(Triangle));
    stream(context, &buffers->minifications, record->minifications.items,
           record->minifications.count * sizeof(Minification));
    stream(context, &buffers->inputs, record->inputs.items,
           record->inputs.count * sizeof(QuadInputs));
    stream(context, &buffers->extras, calls->places.items, calls->places.count * sizeof(uint32_t));
}

static void upload_levels(GpuContext *context, Instances *instances, const MaskStream *masks)
{
    const GladGLContext *gl = &context->gl;
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_MASK);
    if (instances->level_texture)
        gl->BindTexture(GL_TEXTURE_2D, instances->level_texture);
    else
        instances->level_texture = dip_gpu_new_texture(context);
    if (instances->level_capacity != masks->capacity) {
        dip_gpu_start_checking(context);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R8, LEVEL_ROW, (GLsizei)(masks->capacity / LEVEL_ROW),
                       0, GL_RED, GL_UNSIGNED_BYTE, NULL);
        instances->level_hash = 0;
    }
    instances->level_capacity = masks->capacity;
    GLsizei rows = (GLsizei)((masks->level_count + LEVEL_ROW - 1) / LEVEL_ROW);
    /* Text and still shapes give the same levels in every frame. */
    uint64_t hash = masks->level_count <= MOST_HASHED_LEVELS
                        ? hash_bytes(masks->level_count, masks->levels.items, masks->level_count)
                        : 0;
    if (rows > 0 && (hash == 0 || hash != instances->level_hash))
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, LEVEL_ROW, rows, GL_RED, GL_UNSIGNED_BYTE,
                          masks->levels.items);
    instances->level_hash = hash;
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

void dip_gpu_pieces_upload(GpuContext *context, Instances *instances, const MaskStream *masks)
{
    InstanceBuffers *buffers = &instances->masked;
    size_t count = masks->pieces.count;
    upload_levels(context, instances, masks);
    stream(context, &buffers->quads, masks->quads.items, count * sizeof(Quad));
    stream(context, &buffers->extras, masks->pieces.items, count * sizeof(MaskPiece));
    if (masks->has_triangles)
        stream(context, &buffers->triangles, masks->triangles.items, count * sizeof(Triangle));
    if (masks->has_minifications)
        stream(context, &buffers->minifications, masks->minifications.items,
               count * sizeof(Minification));
    if (masks->has_inputs)
        stream(context, &buffers->inputs, masks->inputs.items, count * sizeof(QuadInputs));
}

/* There is no base instance in these APIs, so the attributes are pointed at the first item's
 * offset. `words` has the size of each attribute, and ends with a zero. */
static void point_attributes(const GladGLContext *gl, GLuint buffer, GLuint first,
                             const GLint *words, size_t item_size, uintptr_t offset)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; words[i]; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer. */
        const void *pointer = (const void *)offset;
        gl->VertexAttribIPointer(first + i, words[i], GL_UNSIGNED_INT, (GLsizei)item_size, pointer);
        offset += (size_t)words[i] * sizeof(uint32_t);
    }
}

static void bind_vertex_array(const GladGLContext *gl, Instances *instances,
                              const RenderObject *object, bool has_extras)
{
    bool has_triangles = object->kind == OBJECT_TRIANGLES;
    GLuint *array = &instances->arrays[has_triangles << 3 | object->is_minified << 2 |
                                       object->has_inputs << 1 | has_extras];
    bool is_new = !*array;
    if (is_new)
        gl->GenVertexArrays(1, array);
    gl->BindVertexArray(*array);
    if (is_new) {
        enable_attributes(gl, 0, QUAD_ATTRIBUTES + (has_triangles ? TRIANGLE_ATTRIBUTES : 0));
        enable_attributes(gl, FIRST_MINIFICATION_ATTRIBUTE,
                          object->is_minified ? MINIFICATION_ATTRIBUTES : 0);
        enable_attributes(gl, EXTRA_ATTRIBUTE, has_extras);
        enable_attributes(gl, VALUES_ATTRIBUTE, object->has_inputs);
        enable_attributes(gl, FIRST_INPUTS_ATTRIBUTE, object->has_inputs ? INPUTS_ATTRIBUTES : 0);
    }
}

/* A run of instances: where it starts in each buffer, and how many it has. */
typedef struct InstanceRun {
    uint32_t quad, triangle, minification, inputs, count;
    GLint extra_words; /* The size of an instance's extra, or zero. Extras go with quads. */
} InstanceRun;

static void draw_run(const GladGLContext *gl, Instances *instances, const InstanceBuffers *buffers,
                     const RenderObject *object, InstanceRun run)
{
    static const GLint quad[QUAD_ATTRIBUTES + 1] = {4, 4, 4};
    static const GLint triangle[TRIANGLE_ATTRIBUTES + 1] = {3, 3, 3, 4, 4, 4, 3, 3};
    static const GLint minification[MINIFICATION_ATTRIBUTES + 1] = {4, 4};
    bind_vertex_array(gl, instances, object, run.extra_words > 0);
    if (object->has_inputs) {
        size_t offset = run.inputs * sizeof(QuadInputs);
        point_attributes(gl, buffers->inputs.name, VALUES_ATTRIBUTE, (GLint[]){4, 0},
                         sizeof(QuadInputs), offset);
        point_attributes(gl, buffers->inputs.name, FIRST_INPUTS_ATTRIBUTE, (GLint[]){4, 4, 0},
                         sizeof(QuadInputs), offset + offsetof(QuadInputs, frame_x));
    }
    if (object->kind == OBJECT_TRIANGLES)
        point_attributes(gl, buffers->triangles.name, QUAD_ATTRIBUTES, triangle, sizeof(Triangle),
                         run.triangle * sizeof(Triangle));
    if (object->is_minified)
        point_attributes(gl, buffers->minifications.name, FIRST_MINIFICATION_ATTRIBUTE,
                         minification, sizeof(Minification),
                         run.minification * sizeof(Minification));
    size_t extra_size = (size_t)run.extra_words * sizeof(uint32_t);
    if (run.extra_words > 0)
        point_attributes(gl, buffers->extras.name, EXTRA_ATTRIBUTE, (GLint[]){run.extra_words, 0},
                         extra_size, run.quad * extra_size);
    point_attributes(gl, buffers->quads.name, 0, quad, sizeof(Quad), run.quad * sizeof(Quad));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, CORNERS, (GLsizei)run.count);
}

void dip_gpu_instances_draw(const GpuContext *context, Instances *instances,
                            const RenderObject *object, const DrawCall *call)
{
    if (object->block) {
        InstanceBuffers own = {.quads.name =
                                   dip_gpu_block_buffer(&instances->blocks, object->block)};
        draw_run(&context->gl, instances, &own, object, (InstanceRun){.count = object->quad_count});
        return;
    }
    uint32_t skipped = call->first_quad - object->first_quad;
    draw_run(&context->gl, instances, &instances->plain, object,
             (InstanceRun){call->first_quad, object->first_triangle + skipped,
                           object->first_minification + skipped, object->first_inputs + skipped,
                           call->quad_count, call->is_shared});
}

void dip_gpu_pieces_draw(const GpuContext *context, Instances *instances,
                         const RenderObject *object, Range pieces)
{
    uint32_t first = (uint32_t)pieces.first;
    draw_run(&context->gl, instances, &instances->masked, object,
             (InstanceRun){first, first, first, first, (uint32_t)pieces.end - first,
                           sizeof(MaskPiece) / sizeof(uint32_t)});
}

static void forget_sizes(InstanceBuffers *buffers)
{
    buffers->quads.checked_bytes = buffers->triangles.checked_bytes = 0;
    buffers->minifications.checked_bytes = buffers->extras.checked_bytes = 0;
    buffers->inputs.checked_bytes = 0;
}

void dip_gpu_instances_forget_sizes(Instances *instances)
{
    forget_sizes(&instances->plain);
    forget_sizes(&instances->masked);
    instances->level_capacity = 0;
}

static void delete_buffers(const GladGLContext *gl, const InstanceBuffers *buffers)
{
    const GLuint names[] = {buffers->quads.name, buffers->triangles.name,
                            buffers->minifications.name, buffers->inputs.name,
                            buffers->extras.name};
    gl->DeleteBuffers(COUNT_OF(names), names);
}

void dip_gpu_instances_delete(const GpuContext *context, Instances *instances)
{
    const GladGLContext *gl = &context->gl;
    dip_gpu_blocks_delete(context, &instances->blocks);
    gl->DeleteVertexArrays(COUNT_OF(instances->arrays), instances->arrays);
    delete_buffers(gl, &instances->plain);
    delete_buffers(gl, &instances->masked);
    gl->DeleteTextures(1, &instances->level_texture);
}
