/** @file
 * Painting, and how the backbuffer is fitted into the destination.
 *
 * A program lays its picture out in the *logical* size. The *destination* is what the host shows: a
 * window's pixels, a buffer or a GL framebuffer. By default the backbuffer has the logical size,
 * and resizing the destination changes only how it is fitted; see dip_resize and dip_resolution.
 */
#ifndef DIPTYCH_PRESENT_H
#define DIPTYCH_PRESENT_H

#include "config.h"

DIP_BEGIN_DECLS

/** What the last paint did. */
typedef struct dip_paint_info {
    bool rendered;  /**< The paint rendered a scene frame. */
    bool presented; /**< The paint showed the backbuffer, new or reused. */
    /** The targets that keep their contents have lost them, as they do with a GL context, and are
     * transparent. It stays set to the end of the next paint that renders, so that paint's
     * callbacks and script can draw them again. */
    bool lost_targets;

    dip_backend backend; /**< The backend that is running; DIP_BACKEND_AUTO while none is. */
    int32_t samples;     /**< The MSAA count in use; dip_config::msaa is the one asked for. */
    dip_size logical;    /**< The logical size; 0x0 until it is known. */
    /** The destination's size as it is stored, like `damage`. For a buffer turned by 90 or 270
     * degrees, `image` and dip_read_pixels() are upright, so their width and height are the other
     * way round. */
    dip_size destination;
    /** The logical picture's place in the destination, before any rotation. Around it are the
     * margins; with DIP_FIT_COVER it reaches past the destination. Its corner is on a whole pixel.
     */
    dip_rect image;
    double scale; /**< Destination pixels to a logical pixel. */

    /** The rectangles of the destination that were written; they may overlap. `damage` and
     * `changed` are valid until the next paint or change of host. */
    const dip_rect *damage;
    size_t damage_count;
    /** The rectangles that differ from the last presentation, which are all that a display panel
     * needs to be sent. They are the same as `damage`, unless dip_pixel_buffer::age was 2 or
     * more. */
    const dip_rect *changed;
    size_t changed_count;

    /** The destination's pixels to a point of the window: 2 on a typical HiDPI display. It is known
     * from when a host is opened, and zero before. */
    double density;
    /** The backbuffer's size, which differs from `logical` with DIP_RESOLUTION_NATIVE. */
    dip_size backbuffer;
    /** The logical pixels that are shown, wholly or in part. DIP_FIT_COVER cuts the others off. A
     * paint sets all these sizes before it calls the program. */
    dip_rect visible;
    DIP_RESERVED(4);
} dip_paint_info;

typedef enum dip_space {
    DIP_SPACE_WORLD = 0,       /**< Positions on a layer. */
    DIP_SPACE_VIEW = 1,        /**< Pixels from the top left of a viewport. */
    DIP_SPACE_LOGICAL = 2,     /**< Logical pixels, from the top left of the picture. */
    DIP_SPACE_DESTINATION = 3, /**< Pixels of the destination. */
    DIP_SPACE_WINDOW = 4       /**< The window's points, in which pointers are reported. */
} dip_space;

/** Bits for dip_read_pixels(). */
enum dip_read_flag {
    DIP_READ_BACKBUFFER = 1,   /**< Reads the backbuffer instead of the destination. */
    DIP_READ_PREMULTIPLIED = 2 /**< Gives the pixels as stored instead of with straight alpha. */
};

/** Does one paint: runs the simulation steps that are due, renders a scene frame if one is due, and
 * presents the backbuffer through the host.
 *
 * `seconds` is the time of this paint on a clock that was zero when the renderer was created:
 * dip_now(), or any clock of your own. With no destination to draw on (a minimised window, a lost
 * context) it only runs the steps, and succeeds.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE, UNSUPPORTED, BACKEND. @ownership Unchanged.
 * @thread The renderer's. */
DIP_API dip_result dip_paint(dip_renderer *renderer, double seconds);

/** Makes the next paint run a scene frame, whether or not dip_config::fps has one due, and ends a
 * dip_wait().
 * @fails ARGUMENT. @ownership Unchanged. @thread Any, at any time in the renderer's life. */
DIP_API dip_result dip_request_frame(dip_renderer *renderer);

/** Requests a scene frame for when dip_paint()'s clock reaches `seconds`. Only the earliest request
 * is kept.
 * @fails ARGUMENT, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_request_frame_at(dip_renderer *renderer, double seconds);

/** Returns how many seconds after the last paint the next paint has anything to do, if no event or
 * edit comes first. The result may be INFINITY. It is zero unless dip_config::on_demand is set and
 * the last paint found the scene unchanged. A program that keeps making edits must have changed
 * nothing for three seconds, or for a quarter of a second if a dip_request_frame_at() is due sooner
 * than that. It is then idle for at most a second at a time.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API double dip_idle_seconds(const dip_renderer *renderer);

/** Sleeps until the time that dip_idle_seconds() gives has passed, or until the window has an event
 * or a frame is requested. It takes dip_paint()'s clock to be dip_now(). Steps are owed for the
 * sleep as dip_slept_until() says.
 * @fails ARGUMENT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_wait(dip_renderer *renderer);

/** For a loop that sleeps its own way: says that it woke at `seconds`, on dip_paint()'s clock. Call
 * it before any edit. An animation or a burst that the program starts then begins now. No steps are
 * owed for the sleep, unless the program keeps making edits and slept for all of its idle time. It
 * does nothing unless the renderer was idle.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_slept_until(dip_renderer *renderer, double seconds);

/** Describes the last paint. Each paint rewrites the result; NULL only for a NULL renderer.
 * @fails Nothing. @ownership Lent for as long as the renderer. @thread The renderer's. */
DIP_API const dip_paint_info *dip_last_paint(const dip_renderer *renderer);

/** Sets the colour beneath all views and in the margins. Default: opaque black.
 * @fails ARGUMENT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_clear_color(dip_renderer *renderer, dip_color color);

/** Asks for a logical size of `scale` times the destination's current size, or of its next size if
 * it has none yet. The scale is above 0 and at most DIP_MAX_FACTOR (1e6), and a side of the result
 * at most DIP_MAX_SIZE. The next paint applies the latest request.
 * @fails ARGUMENT, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_render_scale(dip_renderer *renderer, double scale);

/** Asks for an exact logical size, which no longer follows the destination. The next paint applies
 * the latest request.
 * @fails ARGUMENT, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_logical_size(dip_renderer *renderer, dip_size size);

/** Converts a point in place. The world and view spaces depend on `view`, and the world space also
 * on the parallax and offset of `layer`. A zero id means the default view or layer. The destination
 * and window spaces need a host with a size. Points are not clamped.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_convert(dip_renderer *renderer, dip_view view, dip_layer layer,
                               dip_space from, dip_space to, dip_point *point);

/** Maps a pointer to logical pixels, unclamped, and returns whether it is on the picture. With no
 * picture yet, it gives (0, 0) and false. `logical` may be NULL.
 * @fails ARGUMENT. @ownership Unchanged. @thread The renderer's. */
DIP_API bool dip_window_to_logical(dip_renderer *renderer, dip_point window, dip_point *logical);

/** Copies the destination as last presented, margins included and upright (before any rotation),
 * into tightly packed R, G, B, A bytes. `flags` are any of dip_read_flag; `capacity` is in bytes.
 * The destination is read as it shows: in RGB565's levels if it has those, and opaque if it is a
 * window or has no alpha. The backbuffer always has 8 bits a channel, and alpha.
 * @fails ARGUMENT, MEMORY, STATE, BACKEND. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_read_pixels(dip_renderer *renderer, uint32_t flags, void *pixels,
                                   size_t capacity);

/** Saves the destination as last presented to a PNG file. If that fails, a file already at `path`
 * is untouched.
 * @fails ARGUMENT, MEMORY, FILE, STATE, UNSUPPORTED, BACKEND. @ownership Unchanged.
 * @thread The renderer's. */
DIP_API dip_result dip_save_screenshot(dip_renderer *renderer, const char *path);

DIP_END_DECLS
#endif
