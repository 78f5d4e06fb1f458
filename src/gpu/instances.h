/* Streams a frame record's quads and triangles to the GPU. They are uploaded as they are, and each
 * quad, with any triangle, minification and inputs that it has, is one instance. A masked quad is
 * instead one instance for each of its pieces, and those have buffers of their own. */
#ifndef DIP_GPU_INSTANCES_H
#define DIP_GPU_INSTANCES_H

#include "gpu/block_buffers.h"
#include "gpu/calls.h"
#include "gpu/mask_stream.h"

/* A buffer that is filled afresh for each frame. */
typedef struct StreamBuffer {
    GLuint name;
    size_t checked_bytes; /* The driver has had room for this much. */
    int32_t underused_fills;
} StreamBuffer;

typedef struct InstanceBuffers {
    StreamBuffer quads, triangles, minifications, inputs;
    StreamBuffer extras; /* Plain instances' places on the shared page, or masked ones' pieces. */
} InstanceBuffers;

/* Zeroed, the struct is ready for use. */
typedef struct Instances {
    InstanceBuffers plain, masked;
    BlockBuffers blocks;
    GLuint arrays[1 << 4]; /* A bit each for reading triangles, minifications, inputs and extras. */
    GLuint level_texture;
    size_t level_capacity;
    uint64_t level_hash; /* The hash of the levels that the texture has, or zero if unknown. */
} Instances;

void dip_gpu_instances_upload(GpuContext *context, Instances *instances, const FrameRecord *record,
                              const DrawCalls *calls);
/* Draws a call's instances with the program and the state that are already set. */
void dip_gpu_instances_draw(const GpuContext *context, Instances *instances,
                            const RenderObject *object, const DrawCall *call);

/* Uploads the stream's current part, and binds its levels to UNIT_MASK. */
void dip_gpu_pieces_upload(GpuContext *context, Instances *instances, const MaskStream *masks);
/* Draws some of that part's pieces, which are all of this object. */
void dip_gpu_pieces_draw(const GpuContext *context, Instances *instances,
                         const RenderObject *object, Range pieces);

/* Forgets how much room the driver has given, since a failed frame may have been refused some. */
void dip_gpu_instances_forget_sizes(Instances *instances);
void dip_gpu_instances_delete(const GpuContext *context, Instances *instances);

#endif
