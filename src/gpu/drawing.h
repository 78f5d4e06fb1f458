/* Draws a frame record into a surface. Everything that can fail comes first: making targets and
 * programs, and uploading textures and quads. The draw calls follow. */
#ifndef DIP_GPU_DRAWING_H
#define DIP_GPU_DRAWING_H

#include "gpu/instances.h"
#include "gpu/programs.h"
#include "gpu/surface.h"
#include "gpu/textures.h"

/* The GL objects that last from one frame to the next. Zeroed, the struct is ready for use. */
typedef struct Drawing {
    Textures textures;
    SharedPage page;
    DrawCalls calls;
    Instances instances;
    MaskStream masks;
    GLuint filter_vertex_array;
    size_t next_unit; /* Of the masks, while a frame is drawn. */
    uint64_t frame;   /* It counts the records that were drawn. */
} Drawing;

/* Draws the record. If a texture, a program or the upload fails, the surface keeps its last
 * frame. */
dip_result dip_gpu_draw(GpuContext *context, Programs *programs, Drawing *drawing, Surface *surface,
                        const FrameRecord *record);

/* Deletes GL's objects, but frees no memory. */
void dip_gpu_drawing_delete(const GpuContext *context, Drawing *drawing);

#endif
