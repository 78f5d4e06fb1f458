/* The GPU's copies of a frame record's blocks of quads. Each is uploaded once, and lasts for as
 * long as every frame draws it. */
#ifndef DIP_GPU_BLOCK_BUFFERS_H
#define DIP_GPU_BLOCK_BUFFERS_H

#include "gpu/context.h"

typedef struct BlockBuffer {
    uint64_t key; /* The block's. */
    GLuint name;
    bool is_wanted;
} BlockBuffer;

/* Zeroed, it is ready for use. */
typedef struct BlockBuffers {
    ARRAY(BlockBuffer) list;
    size_t last_found;
} BlockBuffers;

/* Uploads the record's new blocks, and deletes those that it does not have. */
bool dip_gpu_blocks_update(GpuContext *context, BlockBuffers *buffers, const FrameRecord *record);
/* Returns the buffer of one of that record's blocks. */
GLuint dip_gpu_block_buffer(BlockBuffers *buffers, const QuadBlock *block);
/* Deletes GL's objects, but does not free the list. */
void dip_gpu_blocks_delete(const GpuContext *context, BlockBuffers *buffers);

#endif
