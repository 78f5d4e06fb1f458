/** @file
 * An atlas is a set of numbered frames and the animations made of them. Sprites, the canvas and
 * tile maps can all show its frames.
 *
 * A trimmed or rotated frame draws the same pixels as the picture that it was packed from, but the
 * trimmed-away part is not drawn at all. Only replace or keep-inside blending, a shader or a pick
 * can tell. */
#ifndef DIPTYCH_ATLAS_H
#define DIPTYCH_ATLAS_H

#include "texture.h"

#define DIP_MAX_ATLASES 65536
/** The most frames in an atlas. Its animations, and all their steps together, have the same
 * limit. */
#define DIP_MAX_FRAMES 1048576
/** The most texels in the distinct frames of an atlas that has trimmed or rotated frames. */
#define DIP_MAX_ATLAS_TEXELS 134217728
/** The longest that one step lasts: a day. */
#define DIP_MAX_STEP_SECONDS 86400

DIP_BEGIN_DECLS

/** One of an atlas's animations. A zeroed value means none. */
typedef struct dip_animation {
    dip_atlas atlas;
    int32_t index;
} dip_animation;

typedef enum dip_play_mode {
    DIP_PLAY_DEFAULT = 0, /**< The animation's own mode, which by default is to loop. */
    DIP_PLAY_LOOP = 1,
    DIP_PLAY_ONCE = 2,     /**< Plays once, and stays on the last frame. */
    DIP_PLAY_PING_PONG = 3 /**< Plays to and fro, without showing either end twice in a row. */
} dip_play_mode;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): released fields stay in place. */
typedef struct dip_frame_desc {
    const char *name;
    dip_texture texture; /**< Zero leaves a gap in the numbering, which nothing may show. */
    dip_rect rect;       /**< Where the frame lies in the texture. Default: the whole texture. */
    bool rotated;        /**< The frame lies in the texture turned a quarter clockwise. */
    /** For a trimmed frame: the size of the whole picture, and where in that `rect` belongs once it
     * is upright. Default: nothing was trimmed. */
    dip_size size;
    int32_t trim_x, trim_y;
    dip_vec2 pivot; /**< The pivot, as fractions of the whole picture. */

    /** Where the frame is drawn when it is a tile, from the bottom left of its cell. Default: at
     * its own size, standing on that corner. */
    const dip_box *tile_box;
    /** The index of an animation that replaces the frame when it is a tile. The animation is
     * stretched to the same box. */
    const int32_t *tile_animation;
    /** The size of a space in the middle of which the tile's box lies. When the tile is transposed,
     * that space keeps its bottom left corner. Default: the box's own size. */
    dip_size tile_space;
    /** Further quarter turns clockwise with which the frame lies in the texture, added to
     * `rotated`. -1 is a quarter turn counter-clockwise. */
    int32_t quarter_turns;
    DIP_RESERVED(2);
} dip_frame_desc;

typedef struct dip_animation_step {
    int32_t frame;
    double seconds; /**< The duration: at least a microsecond, and rounded to microseconds. */
} dip_animation_step;

typedef struct dip_animation_desc {
    const char *name;
    const dip_animation_step *steps; /**< At least one step is required. */
    size_t step_count;
    dip_play_mode mode;
    bool reversed;
    /** The animation ends after this many loops. In ping-pong each direction counts as one.
     * Default: it never ends. */
    int32_t passes;
    DIP_RESERVED(4);
} dip_animation_desc;

typedef struct dip_atlas_desc {
    /** Frames cut from one texture, row by row. They are numbered before those in `frames`. */
    struct {
        dip_texture texture;
        dip_size size;
        int32_t margin, spacing; /**< Texels at the top and left, and between frames. */
    } grid;
    const dip_frame_desc *frames;
    size_t frame_count;
    const dip_animation_desc *animations;
    size_t animation_count;
    DIP_RESERVED(8);
} dip_atlas_desc;

typedef struct dip_atlas_info {
    int32_t frame_count, animation_count;
    int32_t page_count; /**< The image files of a loaded atlas. One that was created has none. */
    DIP_RESERVED(3);
} dip_atlas_info;

/** One of the image files that an atlas was loaded from. */
typedef struct dip_page_info {
    dip_texture texture; /**< The atlas's frames show it as it changes, and no other atlas does. */
    dip_image_file file; /**< The path and the options that it was read with. */
    DIP_RESERVED(4);
} dip_page_info;

typedef struct dip_frame_info {
    const char *name; /**< "" if the frame has no name. */
    dip_size size;    /**< Untrimmed and upright; 0x0 for a gap. */
    dip_vec2 pivot;
    DIP_RESERVED(4);
} dip_frame_info;

typedef struct dip_animation_info {
    const char *name; /**< "" if the animation has no name. */
    const dip_animation_step *steps;
    size_t step_count;
    dip_play_mode mode;
    bool reversed;
    int32_t passes;
    double seconds; /**< The duration of all the steps together. */
    DIP_RESERVED(4);
} dip_animation_info;

typedef struct dip_playback {
    dip_play_mode mode;   /**< Any mode but the default also ignores the animation's `passes`. */
    bool reversed;        /**< Plays in the opposite direction to the animation's own. */
    double speed;         /**< A factor from 1e-6 to 1e6. Default 1. */
    double start_seconds; /**< How far into the animation to start. */
    /** For dip_sprite_play(): start again if the sprite has this animation already. */
    bool restart;
    DIP_RESERVED(4);
} dip_playback;

/** Creates an atlas. Its frames show their textures as they change. An atlas with a trimmed or
 * rotated frame keeps upright copies of its frames, and cannot be made from a target.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_atlas_destroy().
 * @thread The renderer's. */
DIP_API dip_atlas dip_atlas_create(dip_renderer *renderer, const dip_atlas_desc *desc);

/** Creates an atlas from TexturePacker's or Aseprite's JSON, Starling's XML or libGDX's text, and
 * the images that it names. The format is detected from the contents. An image that is missing is
 * sought beside the file, under its own name and then under the file's name, with a warning.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_atlas_destroy(). @thread The renderer's. */
DIP_API dip_atlas dip_atlas_load(dip_renderer *renderer, const char *path);

/** Gives up the id. Whatever uses the atlas goes on showing it.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_atlas_destroy(dip_renderer *renderer, dip_atlas atlas);

/** Finds the first frame of that name. If there is none, it fails and returns zero.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_atlas_frame dip_atlas_find_frame(dip_renderer *renderer, dip_atlas atlas,
                                             const char *name);

/** Finds the first animation of that name. If there is none, it fails and returns zero.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_animation dip_atlas_find_animation(dip_renderer *renderer, dip_atlas atlas,
                                               const char *name);

/** Describes an atlas.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_atlas_get(dip_renderer *renderer, dip_atlas atlas, dip_atlas_info *info);

/** Describes a frame.
 * @fails ARGUMENT, STALE_ID. @ownership `info`'s pointers are lent for as long as the atlas.
 * @thread The renderer's. */
DIP_API dip_result dip_atlas_get_frame(dip_renderer *renderer, dip_atlas_frame frame,
                                       dip_frame_info *info);

/** Describes a page of a loaded atlas. If the atlas has trimmed or rotated frames, the texture is
 * put together from the frames, and is transparent between them. An atlas that was packed as
 * polygons cannot give its pages.
 * @fails ARGUMENT, STALE_ID, MEMORY, UNSUPPORTED.
 * @ownership The id and the path are lent until dip_atlas_destroy(). @thread The renderer's. */
DIP_API dip_result dip_atlas_get_page(dip_renderer *renderer, dip_atlas atlas, int32_t index,
                                      dip_page_info *info);

/** Describes an animation.
 * @fails ARGUMENT, STALE_ID. @ownership `info`'s pointers are lent for as long as the atlas.
 * @thread The renderer's. */
DIP_API dip_result dip_animation_get(dip_renderer *renderer, dip_animation animation,
                                     dip_animation_info *info);

/** Returns the frame that an animation shows `seconds` after it starts, for drawing on the canvas;
 * zero on failure. `playback` may be NULL.
 * @fails ARGUMENT, STALE_ID, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_atlas_frame dip_animation_frame(dip_renderer *renderer, dip_animation animation,
                                            const dip_playback *playback, double seconds);

/** Starts an animation on its layer's clock. It can be called on every step: if the sprite has
 * that animation in that mode and direction, playing or ended, it only takes the new speed.
 * `playback` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_play(dip_renderer *renderer, dip_sprite sprite,
                                   dip_animation animation, const dip_playback *playback);

/** Stops the sprite's animation, and leaves it on the frame that it shows.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_stop(dip_renderer *renderer, dip_sprite sprite);

DIP_END_DECLS
#endif
