/* Keeps GL's copies of the textures, and the targets' surfaces. A copy is uploaded when it is first
 * needed, and later only where it has changed. Deleting one waits until the context is current. */
#ifndef DIP_GPU_TEXTURES_H
#define DIP_GPU_TEXTURES_H

#include "gpu/surface.h"

typedef struct GpuTexture {
    uint64_t version; /* The version is zero if the copy's contents cannot be trusted. */
    dip_size size;
    GLuint name;
    Surface surface; /* A target has a surface instead of the fields above. */
    ARRAY(struct GpuTexture) mip_pages;
    bool released;
    uint32_t next_released; /* The slot of the next copy that waits to be deleted. */
} GpuTexture;

typedef ARRAY(GpuTexture) GpuTextures;

typedef struct Textures {
    GpuTextures slots, ramp_slots;
    /* The copies that wait to be deleted form a list, linked through their slots. */
    uint32_t first_released, released_count;
} Textures;

/* Binds a copy of this version of a texture to the active unit, uploading as little as it can. */
dip_result dip_gpu_texture_bind(GpuContext *context, Textures *textures, const TextureState *state);

/* The bound texture has a copy of this part of a texture at (x, y), in `version` or else zero.
 * Uploads what differs in `state`. */
void dip_gpu_copy_stale(const GpuContext *context, const TextureState *state, uint64_t version,
                        Rect part, int32_t x, int32_t y);

/* Gives a target a transparent surface with this many samples, unless it has one. */
dip_result dip_gpu_target_ensure(GpuContext *context, Textures *textures,
                                 const TextureState *target, int32_t samples);

/* Marks a slot's copy for the next sweep. It neither calls GL nor allocates. */
void dip_gpu_texture_release(Textures *textures, uint32_t slot);
/* Deletes the marked copies, and those of far more pages of ramps than the frame has. It must run
 * before a bind, since their slots may have new owners. */
void dip_gpu_textures_sweep(const GpuContext *context, Textures *textures, size_t ramp_pages);

/* Deletes GL's objects, but frees no memory. */
void dip_gpu_textures_delete(const GpuContext *context, const Textures *textures);
void dip_gpu_textures_free(const dip_renderer *renderer, const Textures *textures);

#endif
