/** @file
 * A texture is an image that content can show. Each keeps its pixels in CPU memory, so it outlives
 * a lost context or a change of backend. A side is at most DIP_MAX_SIZE. */
#ifndef DIPTYCH_TEXTURE_H
#define DIPTYCH_TEXTURE_H

#include "base.h"

#define DIP_MAX_TEXTURES 1048576
/** The largest image file: 1 GiB. */
#define DIP_MAX_IMAGE_BYTES 1073741824

DIP_BEGIN_DECLS

/** Pixels in the caller's memory: bytes R, G, B, A, top row first, at any alignment. */
typedef struct dip_image {
    dip_size size;
    const void *pixels;
    size_t pitch;       /**< Bytes from one row to the next. Default: 4 x width. */
    bool premultiplied; /**< Default: straight alpha. */
    DIP_RESERVED(2);
} dip_image;

/** Creates a texture from pixels, or a transparent one if `image->pixels` is NULL.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Yours until dip_texture_destroy().
 * @thread The renderer's. */
DIP_API dip_texture dip_texture_create(dip_renderer *renderer, const dip_image *image);

/** A PNG, JPEG, WebP, GIF or BMP file, and how to read it. Give `path`, or `bytes` and `size`. */
typedef struct dip_image_file {
    const char *path;   /**< The file to read. With `bytes`, it only names the image in messages. */
    const void *bytes;  /**< The file's contents, which are not kept after the call. */
    size_t size;        /**< The length of `bytes`. */
    bool premultiplied; /**< The file's colours are premultiplied already. */
    bool is_data;       /**< Keeps the values as stored: no colour profile, no premultiplying. */
    /** Shrinks the upright image to fit within this, by area averaging, and keeps its proportions.
     * It never enlarges. A side of zero sets no bound. */
    dip_size fit;
    DIP_RESERVED(4);
} dip_image_file;

/** Creates a texture from an image file. The image is turned upright by its EXIF orientation, and
 * converted to sRGB if it has another ICC profile. An animation gives its first frame.
 * @fails ARGUMENT, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_texture_destroy(). @thread The renderer's. */
DIP_API dip_texture dip_texture_import(dip_renderer *renderer, const dip_image_file *file);

/** Short for dip_texture_import() with only a path.
 * @fails ARGUMENT, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_texture_destroy(). @thread The renderer's. */
DIP_API dip_texture dip_texture_load(dip_renderer *renderer, const char *path);

/** Short for dip_texture_import() with only the bytes of a file.
 * @fails ARGUMENT, MEMORY, LIMIT, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_texture_destroy(). @thread The renderer's. */
DIP_API dip_texture dip_texture_decode(dip_renderer *renderer, const void *bytes, size_t size);

/** Creates a target: a texture that a render script draws on, and that has no pixels of its own to
 * update. In each scene frame it starts transparent, and all drawing on it must come before
 * anything samples it. Otherwise that paint fails with DIP_ERROR_STATE.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Yours until dip_texture_destroy().
 * @thread The renderer's. */
DIP_API dip_texture dip_target_create(dip_renderer *renderer, dip_size size);

/** Replaces the texels from (x, y) on with `image`, which must fit inside the texture. Whatever
 * shows the texels that differ is repainted.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_texture_update(dip_renderer *renderer, dip_texture texture, int32_t x,
                                      int32_t y, const dip_image *image);

/** Returns the texture's size, or 0x0 on failure.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_size dip_texture_get_size(dip_renderer *renderer, dip_texture texture);

/** Gives up the id. Whatever uses the texture goes on showing it, and its memory is freed when the
 * last user lets go.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_texture_destroy(dip_renderer *renderer, dip_texture texture);

/** Saves tightly packed R, G, B, A bytes, with straight alpha, as a PNG file. A side may be above
 * DIP_MAX_SIZE, but there may be no more than DIP_MAX_SIZE squared pixels. If it fails, a file
 * already at `path` is untouched.
 * @fails ARGUMENT, MEMORY, LIMIT, FILE, UNSUPPORTED. @ownership Unchanged.
 * @thread The renderer's. */
DIP_API dip_result dip_save_png(dip_renderer *renderer, const char *path, dip_size size,
                                const void *pixels);

DIP_END_DECLS
#endif
