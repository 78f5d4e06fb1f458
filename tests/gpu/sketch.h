/* A GL backbuffer on its own, frame records written by hand, and what they ought to look like. */
#ifndef DIP_TESTS_GPU_SKETCH_H
#define DIP_TESTS_GPU_SKETCH_H

#include "core/base/renderer.h"
#include "gpu/gpu.h"
#include "gpu/owner.h"
#include "support/random.h"
#include "support/rig.h"

#define SKETCH_BACKGROUND 0xff604020U

typedef struct Sketch {
    Owner owner;
    dip_renderer renderer; /* Only its allocator, error and counters are used. */
    Backbuffer *gpu;
    dip_size size;
    FrameRecord record;
    ARRAY(TextureState) textures;
    Random random;
    uint64_t last_version;
} Sketch;

/* Opens a context and a backbuffer in it, with a surface unless `size` is empty. */
void sketch_open(Sketch *sketch, dip_size size, int32_t samples);
/* Makes a new backbuffer, which reads the driver's limits again. */
void sketch_restart(Sketch *sketch);
/* Fails the test if the backbuffer leaves a GL object behind. */
void sketch_close(Sketch *sketch);

dip_result sketch_ensure(Sketch *sketch, dip_size size, int32_t samples, bool *is_new);

Pixel sketch_random_pixel(Sketch *sketch);

/* Translucent noise with a version of its own, in rows that are longer than it is wide. */
TextureState sketch_texture(Sketch *sketch, uint32_t slot, dip_size size);

/* Starts the record again, with a clear to SKETCH_BACKGROUND. */
void sketch_begin(Sketch *sketch);
void sketch_clear(Sketch *sketch, Rect bounds, Pixel color);
void sketch_batch(Sketch *sketch, TextureState texture, dip_blend blend, dip_sampler sampler);
/* Adds to the last batch. */
void sketch_quad(Sketch *sketch, Quad quad);

Quad copy_quad(dip_rect frame, int32_t x, int32_t y);
/* An oblique quad with the middle of its frame at `centre`, and `clip` for its bounds. */
Quad turned_quad(dip_rect frame, dip_point centre, dip_point scale, double degrees, Rect clip);

/* These give a picture of the surface's size, to be freed: what it holds now, what it holds once
 * the record is rendered, and what the functions of quad.h make of the record. */
Pixel *sketch_read(Sketch *sketch);
Pixel *sketch_render(Sketch *sketch);
Pixel *sketch_reference(const Sketch *sketch);

void sketch_assert_renders_reference(Sketch *sketch, int32_t tolerance);

#endif
