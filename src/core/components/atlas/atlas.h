/* An atlas is a table of frames and animations that sprites, the canvas and tile maps share. Like a
 * texture it is reference-counted, and lasts until its id and all its users have gone. After
 * creation, only the frame that each animated tile shows ever changes. */
#ifndef DIP_CORE_COMPONENTS_ATLAS_ATLAS_H
#define DIP_CORE_COMPONENTS_ATLAS_ATLAS_H

#include "core/base/arena.h"
#include "core/components/atlas/timeline.h"
#include "core/primitive/mapping.h"
#include "core/resource/resources.h"
#include "core/scene/scene.h"

/* What a sprite, a stamp or a tile shows. */
typedef struct AtlasFrame {
    Texture *texture; /* The texture is NULL for a gap in the numbering. */
    Rect rect;        /* The untrimmed picture. Its trimmed part may lie outside the texture. */
    Trim trim;
    dip_vec2 pivot;
    const char *name;

    Box tile_box;
    struct Animation *tile_animation;
    float tile_transposed_shift; /* How far transposing moves the tile, along both axes. */
    bool tile_is_aligned;        /* The tile always shows a texel to a unit, at whole units. */
    bool tile_is_plain;          /* The tile is aligned, and neither animated nor trimmed. */
} AtlasFrame;

typedef struct Animation {
    const char *name;
    Timeline timeline;
    const AtlasFrame *current; /* The frame that tiles show; NULL if no tile has this animation. */
    bool has_even_steps;       /* All of its frames are of one size. */
    bool has_stepped;          /* `current` changed in this scene frame. */
} Animation;

/* An image file that the atlas was loaded from. */
typedef struct AtlasPage {
    /* NULL if frames were cut from it along polygons, and so cannot follow it. In a repacked atlas
     * it has no pixels until the program asks for it. */
    Texture *texture;
    const char *path;
    bool is_premultiplied;
} AtlasPage;

typedef struct Atlas {
    uint64_t users;
    uint32_t slot;
    Arena arena;
    AtlasFrame *frames;
    Animation *animations;
    AtlasPage *pages;
    int32_t frame_count, animation_count, page_count;
    int32_t longest_side; /* The longest side of any frame. */
    bool is_repacked;
    bool has_one_texture;
    bool animates_tiles;
    dip_layer clock;  /* The layer whose clock those follow, if it still exists. */
    bool has_stepped; /* One of the animations stepped in this scene frame. */
} Atlas;

bool dip_atlases_create(dip_renderer *renderer);
void dip_atlases_destroy(dip_renderer *renderer);

void dip_atlas_release(dip_renderer *renderer, Atlas *atlas);
/* Gives up the atlas's id. */
void dip_atlas_discard(dip_renderer *renderer, Atlas *atlas);

/* Adds a page, for which `pages` must have room. It copies the path, and holds the texture. */
bool dip_atlas_add_page(dip_renderer *renderer, Atlas *atlas, AtlasPage page);
/* Ends the ids that the program was given for the pages' textures. */
void dip_atlas_retire_pages(dip_renderer *renderer, const Atlas *atlas);

/* Returns the step that an animated tile is at, with the wait for the next on the scene's clock. */
Moment dip_tile_moment(const Scene *scene, const Atlas *atlas, const Animation *animation,
                       double seconds);
/* Brings every atlas's animated tiles to a time. Returns when the next one changes. */
double dip_atlases_advance(dip_renderer *renderer, double seconds, bool *any_stepped);

/* Points the frames at upright copies of their texels, and makes them users of those. `descs`
 * describe all frames but the grid's. On failure the frames hold no texture. */
bool dip_atlas_repack(dip_renderer *renderer, const char *caller, Atlas *atlas,
                      const dip_frame_desc *descs, size_t desc_count);

/* These report what is wrong, and then give NULL or false. */
const AtlasFrame *dip_atlas_frame_find(dip_renderer *renderer, const char *caller,
                                       dip_atlas_frame id);
const Animation *dip_animation_find(dip_renderer *renderer, const char *caller, dip_animation id);
bool dip_playback_read(dip_renderer *renderer, const char *caller, const dip_playback *given,
                       dip_playback *playback);

/* Resolves a descriptor's image, which is a texture and a rectangle of it, or an atlas frame. */
bool dip_frame_resolve(dip_renderer *renderer, const char *caller, dip_texture texture,
                       dip_rect rect, dip_atlas_frame atlas_frame, AtlasFrame *frame);

/* Returns how a frame lies in its texture: from 0 to 3 quarter turns clockwise. */
static inline int32_t frame_quarter_turns(const dip_frame_desc *desc)
{
    return (int32_t)(((uint32_t)desc->quarter_turns + desc->rotated) % 4);
}

static inline dip_size size_turned(dip_size size, int32_t quarter_turns)
{
    return quarter_turns % 2 ? (dip_size){size.height, size.width} : size;
}

/* These give the columns and rows of frames that a texture is cut into, and where each lies. */
static inline dip_size grid_frame_count(dip_size texture, dip_size frame, int32_t margin,
                                        int32_t spacing)
{
    return (dip_size){max_int(texture.width - margin + spacing, 0) / (frame.width + spacing),
                      max_int(texture.height - margin + spacing, 0) / (frame.height + spacing)};
}

static inline Rect grid_frame_rect(int32_t index, int32_t columns, dip_size frame, int32_t margin,
                                   int32_t spacing)
{
    return rect_translate(rect_of_size(frame), margin + index % columns * (frame.width + spacing),
                          margin + index / columns * (frame.height + spacing));
}

static inline Atlas *find_atlas(dip_renderer *renderer, const char *caller, dip_atlas id)
{
    return renderer ? pool_find(renderer, renderer->atlases, caller, id.id) : NULL;
}

/* Returns the atlas of an id that is known to be good. */
static inline Atlas *atlas_of(const dip_renderer *renderer, dip_atlas id)
{
    return pool_at(renderer->atlases, id_slot(id.id));
}

#endif
