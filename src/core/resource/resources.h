/* Textures and materials. Each is reference-counted: its id is one user, and it lasts until no user
 * is left.
 *
 * They do not know who uses them, only roughly where they were drawn (usage.h). One that changes is
 * stamped with the frame, and that frame searches there for its users. */
#ifndef DIP_CORE_RESOURCE_RESOURCES_H
#define DIP_CORE_RESOURCE_RESOURCES_H

#include "core/base/check.h"
#include "core/base/pool.h"
#include "core/base/table.h"
#include "core/resource/mip_cache.h"
#include "core/resource/shader.h"
#include "core/resource/spare_pixmaps.h"
#include "core/resource/tags.h"
#include "core/resource/target_mapping.h"
#include "core/resource/texels.h"
#include "core/resource/usage.h"

#include <diptych/texture.h>

typedef struct Texture {
    uint64_t users;
    uint64_t serial; /* Unlike a slot, a serial is never used again. */
    TextureState state;
    uint64_t changed_frame;
    uint64_t searched_frame; /* The last frame that had to find the texture's users. */
    Usage usage;
    struct Texture *original; /* The shared texture whose pixels this one still has, or NULL. */
    uint64_t source_hash;     /* Zero unless it is shared: see shared_textures.h. */
    uint32_t translucent_texels;
    bool was_updated;    /* Only then is it worth noting which of its texels are read. */
    bool is_cache;       /* It is from dip_texture_create_cache(). */
    MipCache *mip_cache; /* NULL until the texture is first shown shrunk. */

    TextureCopy *copies;         /* A list of the parts that other textures have copies of. */
    ARRAY(TextureCopy) imported; /* The copies that this texture has of others. They never move. */
    /* For a page of an atlas: a list of the textures in unpacked.h, and its version in those. */
    struct Texture *unpacked;
    uint64_t unpacked_version;

    /* For a target: the last scene frame that drew on it, and in which of its passes. */
    uint64_t drawn_frame;
    size_t first_pass, last_pass;
    uint32_t shown_on; /* The render target on which `mapping` says where the target appears. */
    TargetMapping mapping;
    Name name;

    /* For a target that keeps its contents: see frame/kept_targets.h. */
    struct Texture *next_kept;
    bool is_on_backend;    /* The backbuffer has its contents. */
    struct Texture *saved; /* Otherwise this has them, or if it is NULL they are transparent. */
} Texture;

typedef struct Material {
    uint64_t users;
    uint64_t serial;
    uint32_t slot;
    dip_blend blend;
    dip_sampler sampler;
    bool smooth_edges;
    uint8_t padding;
    TagSet tags;
    uint64_t changed_frame;
    Usage usage;

    Constant *constants; /* The built-in constants, then the shader's. */
    size_t constant_count;
    bool is_plain; /* Without overrides, the material needs no Effect. */
    Shader *shader;
    Texture *textures[DIP_MATERIAL_TEXTURES];
    Name name;
} Material;

typedef struct Resources {
    Pool textures, materials;
    Table shared_slots; /* Of textures, by their source hashes. Some may have gone. */
    TagNames tag_names;
    dip_material default_material;
    Texture *kept_targets; /* A list of the targets that keep their contents. */
    Texture *white;        /* One white texel, with which plain colours are drawn. */

    /* The slots of the textures destroyed since the last scene frame, each listed once. This array
     * and `is_released` always have room for every slot. */
    ARRAY(uint32_t) released;
    ARRAY(bool) is_released;
    uint32_t free_cache_slots; /* A second free list of the textures' pool. */
    SparePixmaps spares;

    uint64_t frame; /* The scene frame that edits now belong to; it starts at 1. */
    Usage search;   /* Where that frame has to look for the users of what has changed. */
    uint64_t searched_texture_types; /* The component types that have drawn a searched texture. */
    uint64_t last_version; /* The last version given to any texture. Serials come from it too. */
    uint64_t smoothings;   /* How often any material has gained or lost smooth edges. */
    uint64_t retaggings;   /* How often any material's tags have changed. */

    uint32_t materials_without_glsl; /* How many have only a span function. */
    uint32_t smooth_materials;       /* How many materials have smooth edges. */
    uint64_t edges_switched_frame;   /* The last frame in which a material gained or lost them. */
} Resources;

/* Sets renderer->resources, which dip_resources_destroy() frees even after a failure. */
bool dip_resources_create(dip_renderer *renderer);
void dip_resources_destroy(dip_renderer *renderer);

/* Later edits belong to the next scene frame. */
void dip_resources_end_frame(dip_renderer *renderer);

/* Makes a texture that takes over the pixmap, which may be NULL after a failure. The pixmap is
 * released if that fails. */
dip_texture dip_texture_add(dip_renderer *renderer, Texels texels);
/* Makes a texture that has no id, and one user. It takes over the pixmap, which may be NULL after a
 * failure. */
Texture *dip_texture_adopt(dip_renderer *renderer, Pixmap *pixmap);
/* Makes a transparent texture for a cache, with no id and one user. Such textures have slots of
 * their own, because the order of the others' slots is the drawing order on a free layer, and must
 * not depend on what happens to be cached. */
Texture *dip_texture_create_cache(dip_renderer *renderer, dip_size size);
/* Makes one of texels, which it takes over. */
Texture *dip_texture_adopt_cache(dip_renderer *renderer, Texels texels);
/* Makes a target for composing groups in the same way. */
Texture *dip_texture_create_surface(dip_renderer *renderer, dip_size size);
/* Reports a texture that is not a target. */
bool dip_check_target(dip_renderer *renderer, const char *caller, const Texture *texture);
/* Makes a target keep its contents, which start transparent, or stop doing so. */
void dip_target_keep(dip_renderer *renderer, Texture *target, bool keeps_contents);
/* Updates a rectangle of a texture from stored pixels that are tightly packed. */
bool dip_texture_write(dip_renderer *renderer, Texture *texture, Rect place, const Pixel *pixels);
/* Finds a texture that is about to get new pixels, and so must not be a target. */
Texture *dip_texture_edit_pixels(dip_renderer *renderer, const char *caller, dip_texture id);
/* Writes a patch, in the texture and in the copies of it. A failure changes nothing. */
bool dip_texture_patch(dip_renderer *renderer, Texture *texture, TexelPatch patch);
/* Makes the texture one more owner of other texels, in place of its own, and updates the copies of
 * it. Those must lie inside the new size. A failure changes nothing. */
bool dip_texture_swap(dip_renderer *renderer, Texture *texture, Texels texels);
/* A texture that nothing shows can do without its pixels, as long as the parts that matter have
 * copies. Restoring brings those parts back, and leaves the rest transparent. */
bool dip_texture_drop_pixels(dip_renderer *renderer, Texture *texture);
bool dip_texture_restore_pixels(dip_renderer *renderer, Texture *texture);
/* Copies a part of `source` onto `copy.page`, whose `imported` must have room for it, and keeps
 * the copy up to date. The page must not have been shown yet. */
void dip_texture_add_copy(Texture *source, TextureCopy copy);
/* Makes one opaque colour transparent, in a texture that has not been shown yet. */
void dip_texture_key_out(Texture *texture, Pixel color);
/* If a texture is all opaque greys, makes it white with the grey as its alpha. It must not have
 * been shown yet. */
void dip_texture_grey_to_alpha(Texture *texture);

/* Gives pixels a new version, and adds a rectangle to what has changed in this scene frame. */
void dip_texture_state_change(Resources *resources, TextureState *state, uint64_t *changed_frame,
                              Rect changed);

/* Makes this scene frame search for the texture's users. */
void dip_texture_search(Resources *resources, Texture *texture);

/* Does the work of dip_material_create(), but asks no backend whether it can run the shader. */
dip_material dip_material_add(dip_renderer *renderer, const char *caller,
                              const dip_material_desc *desc);
/* Returns a shader for a material that has one, with another source; or NULL. */
Shader *dip_material_rewrite(dip_renderer *renderer, const char *caller, const Material *material,
                             const char *glsl);
/* Gives a material such a shader, which it takes over. */
void dip_material_replace_shader(dip_renderer *renderer, Material *material, Shader *shader);
/* Gives up a material's id. */
void dip_material_discard(dip_renderer *renderer, Material *material);

/* The texture may be NULL. */
void dip_texture_release(dip_renderer *renderer, Texture *texture);
void dip_material_release(dip_renderer *renderer, Material *material);

/* Checks a frame against its texture. A frame that is all zero gives the whole texture. */
bool dip_resolve_frame(dip_renderer *renderer, const char *caller, const Texture *texture,
                       dip_rect frame, Rect *resolved);

/* These report a bad id, and give NULL for it or for a NULL renderer. */
static inline Texture *find_texture(dip_renderer *renderer, const char *caller, dip_texture id)
{
    return renderer ? pool_find(renderer, &renderer->resources->textures, caller, id.id) : NULL;
}

static inline Material *find_material(dip_renderer *renderer, const char *caller, dip_material id)
{
    return renderer ? pool_find(renderer, &renderer->resources->materials, caller, id.id) : NULL;
}

/* These are like the `find_` functions, for a caller that is about to make a change. */
static inline Texture *edit_texture(dip_renderer *renderer, const char *caller, dip_texture id)
{
    return dip_check_editable(renderer, caller) ? find_texture(renderer, caller, id) : NULL;
}

static inline Material *edit_material(dip_renderer *renderer, const char *caller, dip_material id)
{
    return dip_check_editable(renderer, caller) ? find_material(renderer, caller, id) : NULL;
}

static inline Texture *find_texture_or_white(dip_renderer *renderer, const char *caller,
                                             dip_texture id)
{
    return id.id ? find_texture(renderer, caller, id) : renderer->resources->white;
}

static inline Material *find_material_or_default(dip_renderer *renderer, const char *caller,
                                                 dip_material id)
{
    return find_material(renderer, caller, id.id ? id : dip_default_material(renderer));
}

static inline Texture *texture_in_slot(const Resources *resources, uint32_t slot)
{
    return pool_at(&resources->textures, slot);
}

static inline Material *material_in_slot(const Resources *resources, uint32_t slot)
{
    return pool_at(&resources->materials, slot);
}

static inline bool frame_lies_within(dip_rect frame, dip_size size)
{
    return (frame.x | frame.y) >= 0 && frame.width > 0 && frame.height > 0 &&
           frame.width <= size.width - frame.x && frame.height <= size.height - frame.y;
}

/* Does what dip_resolve_frame() does, but without a call for a frame that is plainly good. */
static inline bool resolve_frame_of(dip_renderer *renderer, const char *caller,
                                    const Texture *texture, dip_rect frame, Rect *resolved)
{
    if (!frame_lies_within(frame, texture->state.pixmap->size))
        return dip_resolve_frame(renderer, caller, texture, frame, resolved);
    *resolved = rect_from_public(frame);
    return true;
}

/* Whether a draw with this predicate selects what has the material. NULL selects everything. */
static inline bool material_is_selected(const Material *material, const TagSet *predicate)
{
    return !predicate || tags_include(&material->tags, predicate);
}

#endif
