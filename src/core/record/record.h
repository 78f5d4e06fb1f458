/* The frame record: everything that a backbuffer needs to render one frame. It is plain data that
 * keeps its textures alive and never points into the scene, so any thread may read it. */
#ifndef DIP_CORE_RECORD_RECORD_H
#define DIP_CORE_RECORD_RECORD_H

#include "core/base/memory.h"
#include "core/primitive/filter.h"
#include "core/primitive/minification.h"
#include "core/primitive/quad_inputs.h"
#include "core/primitive/triangle.h"
#include "core/record/ramps.h"
#include "core/resource/color_matrix.h"
#include "core/resource/shader.h"
#include "core/resource/texture_state.h"
#include "core/scene/group_style.h"
#include "core/vector/mask.h"

#include <diptych/hook.h>

/* What a material does beyond sampling and blending, with every override applied. */
typedef struct Effect {
    ColorMatrix color_matrix;
    bool recolors;           /* The colour matrix changes colours. */
    Shader *shader;          /* The shader, if there is one that this backend can run; else NULL. */
    uint32_t first_constant; /* The index of the shader's first constant in the record. */
    TextureState textures[DIP_MATERIAL_TEXTURES]; /* These are set only if there is a shader. */
} Effect;

typedef enum ObjectKind {
    OBJECT_CLEAR, /* Sets the bounds of its one quad to that quad's tint. It has no texture. */
    OBJECT_QUADS,
    OBJECT_TRIANGLES /* Each of its quads has a triangle. */
} ObjectKind;

#define NO_MATERIAL UINT32_MAX

/* Quads that are the same from frame to frame, as an entry of the cache. None is minified or
 * masked or has inputs, and the entry's key tells their contents apart. Only a record for GL has
 * any. */
typedef struct QuadBlock {
    CacheEntry entry;
    QuadKind most_general;
    bool is_untinted;
    uint32_t count;
    Quad quads[];
} QuadBlock;

/* Quads or triangles that are drawn alike: at most one draw call. */
typedef struct RenderObject {
    ObjectKind kind;
    dip_blend blend;
    dip_sampler sampler;
    TextureState texture;
    uint32_t first_quad, quad_count; /* There is at least one quad. */
    const QuadBlock
        *block;            /* If it is not NULL, the quads are this block's and not the record's. */
    QuadKind most_general; /* The most general kind among the object's quads. */
    uint32_t first_triangle;
    uint32_t first_minification;
    uint32_t first_mask;
    uint32_t first_inputs;
    bool has_inputs;  /* Every quad has QuadInputs. */
    bool is_shaded;   /* Its effect has a shader. It then has inputs. */
    bool is_masked;   /* Every quad has a Mask. */
    bool is_warped;   /* Some of those have a warp. */
    bool is_minified; /* Some quad is minified, so every quad has a Minification. */
    uint32_t effect;  /* The effect's index plus one, or zero. */
    bool is_untinted; /* Every quad's tint is known to be white. */
    /* These fields serve to find the users of a resource. Backends ignore them. */
    uint32_t material; /* The material's slot, or NO_MATERIAL for a fill. */
    uint32_t nesting;  /* Inside a composed group: an index among the nestings plus one. */
    uint64_t type_bit; /* The bits of the component types that wrote the object, if any. */
} RenderObject;

/* Where the pixels of a composed group's offscreen end up on the render target. */
typedef struct Nesting {
    int32_t x, y; /* The offscreen's corner. */
    Rect spread;  /* How far effects carry a pixel from there. */
    Rect visible; /* What that stays within. */
} Nesting;

/* A run of one of the record's arrays. */
typedef struct Range {
    size_t first, end;
} Range;

/* One step of rendering: objects that are drawn on a render target, over what it already holds, or
 * else a filter pass that writes to it. A target that no stage has drawn on yet is transparent. */
typedef struct Stage {
    TextureState target; /* It is zeroed for the backbuffer, whose number is then its slot. */
    Range objects;       /* Their quads need not lie together, or in order. */
    uint32_t filter;     /* The pass's index plus one, or zero. A stage with one has no objects. */
    /* Only the pixels in these of FrameRecord.dirty_rects are to be drawn. They are disjoint and
     * made of whole cells. Of a group's surface, the other pixels may become anything. */
    bool is_partial;
    Range dirty;
} Stage;

enum {
    MOST_COVERS = 4
};

/* Rectangles of a render target that opaque content hides. */
typedef struct Covers {
    Rect rects[MOST_COVERS];
    int32_t count;
} Covers;

/* A move of the backbuffer's old picture, by less than its size. The `fixed` rectangles stay
 * put. */
typedef struct Scroll {
    int32_t x, y;
    Covers fixed;
} Scroll;

typedef struct RawHook {
    void (*run)(const dip_raw_surface *surface, void *user);
    void *user;
    Rect rect; /* The rectangle is within the surface, and may be empty. */
} RawHook;

/* The stages are rendered in order, and their objects follow each other in `objects`. A render
 * target may have several stages. The backbuffer has at least one, and all of its stages have the
 * same dirty rectangles.
 *
 * If the surface is multisampled, every quad whose edges do not lie between pixels is oblique,
 * unless it is hard-edged, and its bounds take in each pixel that it touches. It then covers the
 * samples within its bounds that map inside its frame, and gives them the colour of their pixel's
 * centre. */
typedef struct FrameRecord {
    ARRAY(Stage) stages;
    ARRAY(FilterPass) filters;
    ARRAY(Nesting) nestings;
    ARRAY(RenderObject) objects;
    ARRAY(RenderObject) parked; /* It is empty in a finished record: see stages.h. */
    ARRAY(Quad) quads;
    ARRAY(QuadBlock *) blocks; /* The record is a user of each. */
    ARRAY(Triangle) triangles;
    ARRAY(Minification) minifications;
    TextureStates mip_pages;
    ARRAY(QuadInputs) inputs;
    TextureStates unpacked; /* The images that shaders read in place of repacked pages. */
    ARRAY(Mask) masks;
    MaskData mask_data;
    Ramps ramps;
    ARRAY(Effect) effects;
    ARRAY(dip_constant) constants; /* Their names point into the shaders. */
    ARRAY(RawHook) raw_hooks;
    Demand demand;

    /* A partial record has only what a bitmap backbuffer needs to bring its last picture up to
     * date: first the scroll, and then the disjoint rectangles to repaint. */
    bool is_partial;
    bool uses_kept_pictures; /* It samples offscreens that earlier records drew. */
    bool presents_all; /* All that is repainted counts as changed, even if it comes out the same. */
    Scroll scroll;
    ARRAY(Rect) dirty_rects;
} FrameRecord;

/* Returns how many of the objects belong to a stage. */
static inline size_t record_staged_objects(const FrameRecord *record)
{
    return record->stages.count > 0 ? record->stages.items[record->stages.count - 1].objects.end
                                    : 0;
}

/* Such a record must be rendered exactly once, since no later one repeats its work. */
static inline bool record_adds_to_targets(const FrameRecord *record)
{
    for (size_t i = 0; i < record->stages.count; i++) {
        if (record->stages.items[i].target.keeps_contents)
            return true;
    }
    return false;
}

/* Returns NULL for the number zero. */
static inline const Nesting *record_nesting(const FrameRecord *record, uint32_t number)
{
    return number ? &record->nestings.items[number - 1] : NULL;
}

/* Returns the pixels of the render target that some of a nesting's can change. It may be NULL. */
static inline Rect nesting_output(const Nesting *nesting, Rect pixels)
{
    if (!nesting)
        return pixels;
    return rect_intersect(
        rect_spread(rect_translate(pixels, nesting->x, nesting->y), nesting->spread),
        nesting->visible);
}

static inline const Quad *object_quads(const FrameRecord *record, const RenderObject *object)
{
    return object->block ? object->block->quads : &record->quads.items[object->first_quad];
}

static inline const Effect *object_effect(const FrameRecord *record, const RenderObject *object)
{
    return object->effect ? &record->effects.items[object->effect - 1] : NULL;
}

/* Returns the triangle that goes with the record's quad at this index, or NULL. */
static inline const Triangle *object_triangle(const FrameRecord *record, const RenderObject *object,
                                              uint32_t quad)
{
    if (object->kind != OBJECT_TRIANGLES)
        return NULL;
    return &record->triangles.items[object->first_triangle + quad - object->first_quad];
}

/* Returns the minification that goes with the record's quad at this index, or NULL. */
static inline const Minification *object_minification(const FrameRecord *record,
                                                      const RenderObject *object, uint32_t quad)
{
    if (!record->quads.items[quad].minified)
        return NULL;
    return &record->minifications.items[object->first_minification + quad - object->first_quad];
}

/* Returns the inputs that go with the record's quad at this index, or NULL. */
static inline const QuadInputs *object_inputs(const FrameRecord *record, const RenderObject *object,
                                              uint32_t quad)
{
    return object->has_inputs
               ? &record->inputs.items[object->first_inputs + quad - object->first_quad]
               : NULL;
}

/* Returns what a shader reads as its image. `image` is as in QuadInputs. */
static inline const TextureState *object_image(const FrameRecord *record,
                                               const RenderObject *object, uint32_t image)
{
    return image ? &record->unpacked.items[image - 1] : &object->texture;
}

/* Returns the mask that goes with the record's quad at this index, or NULL. */
static inline const Mask *object_mask(const FrameRecord *record, const RenderObject *object,
                                      uint32_t quad)
{
    return object->is_masked ? &record->masks.items[object->first_mask + quad - object->first_quad]
                             : NULL;
}

/* Gives the sampler of the record's quad at this index. `texture` has the object's texels. */
static inline void object_sampler(const FrameRecord *record, const RenderObject *object,
                                  uint32_t quad, const Pixmap *texture, Sampler *sampler)
{
    const Warp *warp = object->is_warped ? &object_mask(record, object, quad)->warp : NULL;
    const Minification *minification = object_minification(record, object, quad);
    sampler->texture = texture;
    sampler->filter = object->sampler;
    sampler->minification = minification;
    sampler->warp = warp && warp->kind != WARP_NONE ? warp : NULL;
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++) {
        uint32_t page = minification ? minification->pages[role] : 0;
        sampler->levels[role] = page ? record->mip_pages.items[page - 1].pixmap : texture;
    }
}

/* Removes the last object, which must have no quads. */
void dip_record_drop_object(const dip_renderer *renderer, FrameRecord *record);

/* Removes every object, and lets go of the record's textures. Any thread may call it. */
void dip_record_release_textures(const dip_renderer *renderer, FrameRecord *record);
/* Empties the record, for the renderer that wrote it. It keeps the memory. */
void dip_record_reset(dip_renderer *renderer, FrameRecord *record);
/* Empties the record at the end of a frame, and gives back memory that has long been unused. */
void dip_record_end_frame(dip_renderer *renderer, FrameRecord *record);
/* Leaves the record zeroed. Any entries of the cache that it holds are left for the cache to free.
 */
void dip_record_free(const dip_renderer *renderer, FrameRecord *record);

#endif
