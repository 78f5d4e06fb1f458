/* The frame record: everything that a backbuffer needs to render one frame. It is plain data that
 * keeps its textures alive and never points into the scene, so any thread may read it. */
#ifndef DIP_CORE_RECORD_RECORD_H
#define DIP_CORE_RECORD_RECORD_H

#include "core/base/memory.h"
#include "core/primitive/minification.h"
#include "core/primitive/triangle.h"
#include "core/resource/color_matrix.h"
#include "core/resource/shader.h"

#include <diptych/hook.h>

/* A texture as it stood when the frame was recorded. */
typedef struct TextureState {
    Pixmap *pixmap;
    uint32_t slot; /* Small and dense: the key for a backend's own copy. */
    /* Zero, or it is not the texture in that slot but this page of its mip levels, from one. */
    uint32_t mip_page;
    /* No two contents ever have the same version, even in different textures, and none has zero.
     * This one differs from `base_version`, if that is not zero, only within `changed`. */
    uint64_t version, base_version;
    Rect changed;
    bool opaque, partly_opaque; /* All of its texels are, and any is. */
    bool is_raster; /* A page of the rasteriser's. Those have slots of their own, and stay. */
} TextureState;

static inline bool is_target(const TextureState *texture)
{
    return !texture->pixmap->pixels;
}

/* What a material does beyond sampling and blending, with every override applied. */
typedef struct Effect {
    ColorMatrix color_matrix;
    bool recolors;           /* The colour matrix changes colours. */
    Shader *shader;          /* NULL, or one that has this backend's half. */
    uint32_t first_constant; /* The shader's are in the record, from here on. */
    TextureState textures[DIP_MATERIAL_TEXTURES]; /* Only with a shader. */
} Effect;

typedef enum ObjectKind {
    OBJECT_CLEAR, /* Sets the bounds of its one quad to that quad's tint. It has no texture. */
    OBJECT_QUADS,
    OBJECT_TRIANGLES /* Each of its quads has a triangle. */
} ObjectKind;

/* Quads or triangles that are drawn alike: at most one draw call. */
typedef struct RenderObject {
    ObjectKind kind;
    dip_blend blend;
    dip_sampler sampler;
    TextureState texture;
    uint32_t first_quad, quad_count; /* At least one. */
    QuadKind most_general;           /* Among those quads. */
    uint32_t first_triangle;
    uint32_t first_minification;
    bool is_minified; /* Some quad is, and so every one has a Minification. */
    uint32_t effect;  /* Its index plus one, or zero. */
    bool is_untinted; /* Every quad's tint is known to be white. */
    /* Since the last scene frame. They tell what to repaint, and backends need not look. */
    bool texture_changed, material_changed;
} RenderObject;

/* The objects from the end of the last target's up to `end` draw on this one. */
typedef struct TargetRecord {
    TextureState texture;
    size_t end;
} TargetRecord;

typedef struct RawHook {
    void (*run)(const dip_raw_surface *surface, void *user);
    void *user;
    Rect rect; /* Within the surface. It may be empty. */
} RawHook;

/* Each target comes before whatever samples it, and the objects that are left draw on the surface.
 * The first object of each clears all of it.
 *
 * If the surface is multisampled, every quad whose edges do not lie between pixels is oblique,
 * unless it is hard-edged, and its bounds take in each pixel that it touches. It then covers the
 * samples within its bounds that map inside its frame, and gives them the colour of their pixel's
 * centre. */
typedef struct FrameRecord {
    ARRAY(RenderObject) objects;
    ARRAY(Quad) quads;
    ARRAY(Triangle) triangles;
    ARRAY(Minification) minifications;
    ARRAY(TextureState) mip_pages;
    ARRAY(Effect) effects;
    ARRAY(dip_constant) constants; /* Their names are the shaders'. */
    ARRAY(TargetRecord) targets;
    ARRAY(RawHook) raw_hooks;
} FrameRecord;

/* A run of the record's objects. */
typedef struct ObjectRange {
    size_t first, end;
} ObjectRange;

/* The objects of the target at `index`, or past the last target, those of the surface. */
static inline ObjectRange record_render_target(const FrameRecord *record, size_t index)
{
    const TargetRecord *targets = record->targets.items;
    return (ObjectRange){index > 0 ? targets[index - 1].end : 0, index < record->targets.count
                                                                     ? targets[index].end
                                                                     : record->objects.count};
}

static inline const Effect *object_effect(const FrameRecord *record, const RenderObject *object)
{
    return object->effect ? &record->effects.items[object->effect - 1] : NULL;
}

/* The triangle that goes with the record's quad at this index, or NULL. */
static inline const Triangle *object_triangle(const FrameRecord *record, const RenderObject *object,
                                              uint32_t quad)
{
    if (object->kind != OBJECT_TRIANGLES)
        return NULL;
    return &record->triangles.items[object->first_triangle + quad - object->first_quad];
}

/* Likewise, for a quad that is minified. */
static inline const Minification *object_minification(const FrameRecord *record,
                                                      const RenderObject *object, uint32_t quad)
{
    if (!record->quads.items[quad].minified)
        return NULL;
    return &record->minifications.items[object->first_minification + quad - object->first_quad];
}

/* How that quad is sampled. `texture` has the pixels of the object's. */
static inline Sampler object_sampler(const FrameRecord *record, const RenderObject *object,
                                     uint32_t quad, const Pixmap *texture)
{
    Sampler sampler = {texture, object->sampler, object_minification(record, object, quad), NULL};
    if (sampler.minification && sampler.minification->page)
        sampler.mip_page = record->mip_pages.items[sampler.minification->page - 1].pixmap;
    return sampler;
}

/* Removes the last object, which must have no quads. */
void dip_record_drop_object(const dip_renderer *renderer, FrameRecord *record);

/* Empties the record and lets go of its textures, but keeps its memory. */
void dip_record_reset(const dip_renderer *renderer, FrameRecord *record);
void dip_record_free(const dip_renderer *renderer, FrameRecord *record);

#endif
