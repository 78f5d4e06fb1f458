/* Finds, uploads and deletes the buffers of blocks. */
#include "gpu/block_buffers.h"

/* Frames repeat their blocks in order, so the search starts after the last one found. */
static BlockBuffer *find(BlockBuffers *buffers, uint64_t key)
{
    for (size_t step = 1; step <= buffers->list.count; step++) {
        size_t index = (buffers->last_found + step) % buffers->list.count;
        if (buffers->list.items[index].key == key) {
            buffers->last_found = index;
            return &buffers->list.items[index];
        }
    }
    return NULL;
}

static void delete_unwanted(const GpuContext *context, BlockBuffers *buffers)
{
    size_t kept = 0;
    for (size_t i = 0; i < buffers->list.count; i++) {
        BlockBuffer buffer = buffers->list.items[i];
        if (buffer.is_wanted)
            buffers->list.items[kept++] = (BlockBuffer){buffer.key, buffer.name, false};
        else
            context->gl.DeleteBuffers(1, &buffer.name);
    }
    buffers->list.count = kept;
}

bool dip_gpu_blocks_update(GpuContext *context, BlockBuffers *buffers, const FrameRecord *record)
{
    const GladGLContext *gl = &context->gl;
    if (!ARRAY_RESERVE(context->renderer, buffers->list, record->blocks.capacity))
        return false;
    for (size_t i = 0; i < record->blocks.count; i++) {
        BlockBuffer *buffer = find(buffers, record->blocks.items[i]->entry.key);
        if (buffer)
            buffer->is_wanted = true;
    }
    delete_unwanted(context, buffers);
    for (size_t i = 0; i < record->blocks.count; i++) {
        const QuadBlock *block = record->blocks.items[i];
        if (find(buffers, block->entry.key))
            continue;
        BlockBuffer *added = &buffers->list.items[buffers->list.count++];
        *added = (BlockBuffer){.key = block->entry.key};
        dip_gpu_start_checking(context);
        gl->GenBuffers(1, &added->name);
        gl->BindBuffer(GL_ARRAY_BUFFER, added->name);
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(block->count * sizeof(Quad)), block->quads,
                       GL_STATIC_DRAW);
    }
    return true;
}

GLuint dip_gpu_block_buffer(BlockBuffers *buffers, const QuadBlock *block)
{
    return find(buffers, block->entry.key)->name;
}

void dip_gpu_blocks_delete(const GpuContext *context, BlockBuffers *buffers)
{
    delete_unwanted(context, buffers);
}
