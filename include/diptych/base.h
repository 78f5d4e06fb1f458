/** @file
 * What every other header builds on: results, geometry, colours and ids.
 *
 * Each function's comment ends with how it fails, who owns what, and which thread may call it.
 *
 * - **Failure.** A function returns a dip_result, or, if it creates something, an id that is zero
 *   on failure. The codes that it can give are listed without their `DIP_ERROR_`. A failed call
 *   changes nothing. It leaves its cause in dip_last_error() and sends it to the log. Null
 *   pointers, stale ids, NaN and infinities are failures, never crashes.
 * - **Ownership.** *Unchanged*: the library copies what it needs, and keeps none of the caller's
 *   pointers. *Keeps*: the pointer must stay valid for that long. *Lent*: the result is the
 *   library's, and is not to be freed. *Yours*: destroy it when you like, or leave it to
 *   dip_renderer_destroy(). Whatever shows a texture, atlas, font or material holds its own
 *   reference to it.
 * - **Threads.** *The renderer's* thread may be any thread, but only one at a time. Renderers share
 *   nothing, so each may have a thread of its own, except that SDL's windows and contexts belong to
 *   the main thread.
 * - **Descriptors.** Start from zero, as any initialiser does. A field left zero takes its default.
 *   Where zero would be a real value, such as an opacity, the field is a pointer and NULL is the
 *   default.
 * - **Zero ids.** The id that a function acts on must not be zero. Where a layer or a material is
 *   given to something else, zero means the default one.
 * - **Growth.** Enumerations and flags may gain values, so give a `switch` a default.
 * - **Coordinates.** y points down, pixel centres lie at +0.5, rectangles are half-open and angles
 *   are degrees, clockwise. */
#ifndef DIPTYCH_BASE_H
#define DIPTYCH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DIP_BEGIN_DECLS extern "C" {
#define DIP_END_DECLS }
#else
#define DIP_BEGIN_DECLS
#define DIP_END_DECLS
#endif

#if defined(_WIN32) && defined(DIP_BUILD_SHARED)
#define DIP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define DIP_API __attribute__((visibility("default")))
#else
#define DIP_API
#endif

/** Ends a struct that may grow. New fields are taken from these words, so the struct's size never
 * changes. A call fails if they are not zero. */
#define DIP_RESERVED(words) uint64_t reserved[words]

/** The longest side of a texture, a backbuffer or a destination, in pixels. */
#define DIP_MAX_SIZE 16384
/** The largest magnitude of a world coordinate or an offset. */
#define DIP_MAX_COORDINATE 1e12
/** The largest magnitude of a scale, zoom, pivot, anchor or parallax factor. */
#define DIP_MAX_FACTOR 1e6
/** The fastest that a clock can be made to run. */
#define DIP_MAX_TIME_SCALE 1000
/** The largest standard deviation of a blur, in the units of what is blurred. */
#define DIP_MAX_SIGMA 1000

DIP_BEGIN_DECLS

/** One scene, its backbuffer and the host that shows it. */
typedef struct dip_renderer dip_renderer;

typedef enum dip_result {
    DIP_OK = 0,
    DIP_ERROR_ARGUMENT = 1,    /**< A null pointer, or a value that is out of range or unknown. */
    DIP_ERROR_STALE_ID = 2,    /**< An id that is zero, destroyed or another renderer's. */
    DIP_ERROR_MEMORY = 3,      /**< Out of memory, on the CPU or the GPU. */
    DIP_ERROR_LIMIT = 4,       /**< The call would exceed one of the stated limits. */
    DIP_ERROR_FILE = 5,        /**< A file could not be read or written. */
    DIP_ERROR_FORMAT = 6,      /**< Data is corrupt, or not in a known format. */
    DIP_ERROR_STATE = 7,       /**< The call is not allowed at this moment. */
    DIP_ERROR_UNSUPPORTED = 8, /**< This build, host or machine cannot do what was asked. */
    DIP_ERROR_BACKEND = 9      /**< GL or the window system failed. */
} dip_result;

typedef struct dip_error {
    dip_result code;
    char message[1020]; /**< UTF-8. Names the cause: the file, line, field or limit. */
} dip_error;

typedef struct dip_point {
    double x, y;
} dip_point;

typedef struct dip_vec2 {
    float x, y;
} dip_vec2;

typedef struct dip_vec4 {
    float x, y, z, w;
} dip_vec4;

typedef struct dip_size {
    int32_t width, height;
} dip_size;

/** A rectangle of whole pixels or texels. */
typedef struct dip_rect {
    int32_t x, y, width, height;
} dip_rect;

/** A rectangle in world units. */
typedef struct dip_box {
    double x, y, width, height;
} dip_box;

/** An ordinary colour, with straight (not premultiplied) alpha. */
typedef struct dip_color {
    uint8_t r, g, b, a;
} dip_color;

/** A pixel as it is stored: premultiplied, so no colour channel is above alpha. */
typedef struct dip_pixel {
    uint8_t r, g, b, a;
} dip_pixel;

/** @name Ids
 * Small values to copy and compare by `id`, which is zero for none. The id of something destroyed
 * stays invalid, even when its memory is reused.
 * @{ */
typedef struct dip_texture {
    uint64_t id;
} dip_texture;

typedef struct dip_material {
    uint64_t id;
} dip_material;

typedef struct dip_layer {
    uint64_t id;
} dip_layer;

typedef struct dip_view {
    uint64_t id;
} dip_view;

typedef struct dip_sprite {
    uint64_t id;
} dip_sprite;

typedef struct dip_node {
    uint64_t id;
} dip_node;

typedef struct dip_component {
    uint64_t id;
} dip_component;

typedef struct dip_hook {
    uint64_t id;
} dip_hook;

typedef struct dip_atlas {
    uint64_t id;
} dip_atlas;

typedef struct dip_map {
    uint64_t id;
} dip_map;

typedef struct dip_font {
    uint64_t id;
} dip_font;

/** @} */

/** One of an atlas's frames. A zeroed value means none. */
typedef struct dip_atlas_frame {
    dip_atlas atlas;
    int32_t index;
} dip_atlas_frame;

/** A place on a tile map's grid. */
typedef struct dip_cell {
    int32_t x, y;
} dip_cell;

/** Returns the most recent failure on this renderer; never NULL. A call that succeeds does not
 * clear it.
 * @fails Nothing. @ownership Lent for as long as the renderer. @thread The renderer's. */
DIP_API const dip_error *dip_last_error(const dip_renderer *renderer);

DIP_END_DECLS
#endif
