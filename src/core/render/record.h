/* The frame record: everything that a backbuffer needs to render one frame. It is plain data that
 * keeps its textures alive and never points into the scene, so any thread may read it. */
#ifndef DIP_CORE_RENDER_RECORD_H
#define DIP_CORE_RENDER_RECORD_H

#include "core/base/memory.h"
#include "core/render/quad.h"

/* A texture as it stood when the frame was recorded. */
typedef struct TextureState {
    Pixmap *pixmap;
    uint32_t slot; /* Small and dense: the key for a backend's own copy. */
    /* No two contents ever have the same version, even in different textures, and none has zero.
     * This one differs from `base_version`, if that is not zero, only within `changed`. */
    uint64_t version, base_version;
    Rect changed;
    bool opaque;
} TextureState;

typedef enum ObjectKind {
    OBJECT_CLEAR, /* Sets the bounds of its one quad to that quad's tint. It has no texture. */
    OBJECT_QUADS
} ObjectKind;

/* One draw call. */
typedef struct RenderObject {
    ObjectKind kind;
    dip_blend blend;
    dip_sampler sampler;
    TextureState texture;
    uint32_t first_quad, quad_count; /* At least one. */
    QuadKind most_general;           /* Among those quads. */
    /* Since the last scene frame. They tell what to repaint, and backends need not look. */
    bool texture_changed, material_changed;
} RenderObject;

/* The first object clears the whole surface.
 *
 * If the surface is multisampled, every quad whose edges do not lie between pixels is oblique, and
 * its bounds take in each pixel that it touches. It then covers the samples within its bounds that
 * map inside its frame, and gives them the colour of their pixel's centre. */
typedef struct FrameRecord {
    ARRAY(RenderObject) objects;
    ARRAY(Quad) quads;
} FrameRecord;

/* Empties the record and lets go of its textures, but keeps its memory. */
void dip_record_reset(const dip_renderer *renderer, FrameRecord *record);
void dip_record_free(const dip_renderer *renderer, FrameRecord *record);

#endif
