/* A rig for a GL backbuffer on its own: frame records that the test writes itself, and what they
 * ought to look like. */
#ifndef DIP_TESTS_GPU_RECORD_RIG_H
#define DIP_TESTS_GPU_RECORD_RIG_H

#include "core/base/renderer.h"
#include "gpu/gpu.h"
#include "gpu/owner.h"
#include "support/random.h"
#include "support/rig.h"

#define RECORD_RIG_BACKGROUND 0xff604020U

typedef struct RecordRig {
    Owner owner;
    dip_renderer renderer; /* Only its allocator, error and counters are used. */
    Backbuffer *gpu;
    dip_size size;
    FrameRecord record;
    ARRAY(TextureState) textures;
    Random random;
    uint64_t last_version;
} RecordRig;

/* Opens a context and a backbuffer in it, with a surface unless `size` is empty. */
void record_rig_open(RecordRig *record_rig, dip_size size, int32_t samples);
/* Makes a new backbuffer, which reads the driver's limits again. */
void record_rig_restart(RecordRig *record_rig);
/* Fails the test if the backbuffer leaves a GL object behind. */
void record_rig_close(RecordRig *record_rig);

dip_result record_rig_ensure(RecordRig *record_rig, dip_size size, int32_t samples, bool *is_new);

Pixel record_rig_random_pixel(RecordRig *record_rig);

/* Translucent noise with a version of its own, in rows that are longer than it is wide. */
TextureState record_rig_texture(RecordRig *record_rig, uint32_t slot, dip_size size);

/* Starts the record again, with a clear to RECORD_RIG_BACKGROUND. */
void record_rig_begin(RecordRig *record_rig);
void record_rig_clear(RecordRig *record_rig, Rect bounds, Pixel color);
void record_rig_batch(RecordRig *record_rig, TextureState texture, dip_blend blend,
                      dip_sampler sampler);
/* Adds a quad to the last batch. */
void record_rig_quad(RecordRig *record_rig, Quad quad);

Quad copy_quad(dip_rect frame, int32_t x, int32_t y);
/* An oblique quad with the middle of its frame at `centre`, and `clip` for its bounds. */
Quad turned_quad(dip_rect frame, dip_point centre, dip_point scale, double degrees, Rect clip);

/* These give a picture of the surface's size, to be freed: what it holds now, what it holds once
 * the record is rendered, and what the functions of quad.h make of the record. */
Pixel *record_rig_read(RecordRig *record_rig);
Pixel *record_rig_render(RecordRig *record_rig);
Pixel *record_rig_reference(const RecordRig *record_rig);

void record_rig_assert_renders_reference(RecordRig *record_rig, int32_t tolerance);

#endif
