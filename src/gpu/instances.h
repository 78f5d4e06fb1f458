/* Streams a frame record's quads and triangles to the GPU. They are uploaded as they are, and each
 * quad, with its triangle and its minification if it has them, is one instance. */
#ifndef DIP_GPU_INSTANCES_H
#define DIP_GPU_INSTANCES_H

#include "gpu/context.h"

/* Zeroed, the struct is ready for use. */
typedef struct Instances {
    GLuint quad_buffer, triangle_buffer, choice_buffer, minification_buffer;
    /* Every vertex array reads the quads. Index 1 of each pair also reads minifications. */
    GLuint quad_arrays[2], triangle_arrays[2], choice_array;
} Instances;

void dip_gpu_instances_upload(const GpuContext *context, Instances *instances,
                              const FrameRecord *record, const DrawCalls *calls);
/* Draws a call's instances with the program and the state that are already set. */
void dip_gpu_instances_draw(const GpuContext *context, const Instances *instances,
                            const RenderObject *object, const DrawCall *call);
void dip_gpu_instances_delete(const GpuContext *context, const Instances *instances);

#endif
