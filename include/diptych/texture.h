/** @file
 * A texture is an image that content can show. Each keeps its pixels in CPU memory, so it outlives
 * a lost context or a change of backend. A side is at most DIP_MAX_SIZE. */
#ifndef DIPTYCH_TEXTURE_H
#define DIPTYCH_TEXTURE_H

#include "renderer.h"

#define DIP_MAX_TEXTURES 1048576
/** The largest image file: 1 GiB. */
#define DIP_MAX_IMAGE_BYTES 1073741824

DIP_BEGIN_DECLS

/** The bytes of a row of pixels, in their order in memory. */
typedef enum dip_image_format {
    DIP_IMAGE_RGBA = 0,
    DIP_IMAGE_BGRA = 1,
    DIP_IMAGE_BGRX = 2, /**< Opaque: the fourth byte is ignored. */
    DIP_IMAGE_RGB = 3,
    DIP_IMAGE_BGR = 4,
    /** A plane of Y, and a plane with the two bytes U, V for each block of 2x2 pixels. */
    DIP_IMAGE_NV12 = 5,
    /** A plane of Y, and planes of U and of V with a byte for each block of 2x2 pixels. */
    DIP_IMAGE_I420 = 6,
    DIP_IMAGE_YUYV = 7 /**< The bytes Y, U, Y, V for each two pixels. */
} dip_image_format;

/** The standard whose equations take Y, U and V to R, G and B. */
typedef enum dip_yuv_matrix {
    DIP_YUV_BT601 = 0,
    DIP_YUV_BT709 = 1
} dip_yuv_matrix;

/** The colours and the further planes of an NV12, I420 or YUYV image. All pixels of a block take
 * its U and V as they are. An image of an odd size has whole blocks at its right and bottom. */
typedef struct dip_yuv {
    dip_yuv_matrix matrix;
    bool full_range; /**< Default: Y runs from 16 to 235, and U and V from 16 to 240. */
    /** I420's planes of U and of V. For NV12, `u` is the plane of both. Default: each plane follows
     * the last row of the one before. */
    const void *u, *v;
    /** Default: the image's pitch for NV12, and half of it, rounded up, for I420. `v_pitch`
     * defaults to `u_pitch`. */
    size_t u_pitch, v_pitch;
    DIP_RESERVED(4);
} dip_yuv;

/** Pixels in the caller's memory, top row first, at any alignment. */
typedef struct dip_image {
    dip_size size;
    const void *pixels; /**< For NV12 and I420, the plane of Y. */
    size_t pitch;       /**< Bytes from one row to the next. Default: the rows have no gaps. */
    bool premultiplied; /**< Default: straight alpha. */
    /** It is read only for NV12, I420 and YUYV. Default: BT.601 in limited range, in one buffer. */
    const dip_yuv *yuv;
    dip_image_format format; /**< Default: bytes R, G, B, A. */
    uint32_t reserved[1];    /**< As DIP_RESERVED. */
} dip_image;

/** Creates a texture from pixels, or a transparent one if `image->pixels` is NULL.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Yours until dip_texture_destroy().
 * @thread The renderer's. */
DIP_API dip_texture dip_texture_create(dip_renderer *renderer, const dip_image *image);

/** The pixels of an image file, ready for any renderer's textures to take without a copy. */
typedef struct dip_decoded_image dip_decoded_image;

/** A PNG, JPEG, WebP, GIF or BMP file, and how to read it. Give `path`, or `bytes` and `size`, or
 * `decoded` alone. */
typedef struct dip_image_file {
    const char *path;   /**< The file to read. With `bytes`, it only names the image in messages. */
    const void *bytes;  /**< The file's contents, which are not kept after the call. */
    size_t size;        /**< The length of `bytes`. */
    bool premultiplied; /**< The file's colours are premultiplied already. */
    bool is_data;       /**< Keeps the values as stored: no colour profile, no premultiplying. */
    /** Shrinks the upright image to fit within this, by area averaging, and keeps its proportions.
     * It never enlarges. A side of zero sets no bound. */
    dip_size max_size;
    /** A file that dip_image_decode() has read already. It may be freed once the call returns. */
    const dip_decoded_image *decoded;
    DIP_RESERVED(3);
} dip_image_file;

/** Reads and decodes a file as dip_texture_import() does, but with no renderer. A path is read from
 * the file system. Returns NULL on failure, and logs nothing: a warning is logged by the renderer
 * that takes the image. `allocator` and `error` may be NULL.
 * @fails ARGUMENT, MEMORY, LIMIT, FILE, FORMAT, UNSUPPORTED.
 * @ownership Yours until dip_image_free(). It keeps the allocator for as long as the image, or a
 * renderer that took it, lasts. Whichever lets go of the pixels last frees them, on its own thread.
 * @thread Any. */
DIP_API dip_decoded_image *dip_image_decode(const dip_image_file *file,
                                            const dip_allocator *allocator, dip_error *error);

/** Frees a decoded image. Textures that took it keep its pixels. NULL is fine.
 * @fails Nothing. @ownership Ends the pointer. @thread Any. */
DIP_API void dip_image_free(dip_decoded_image *image);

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
 * update. In each scene frame it starts transparent, unless dip_target_set() says otherwise.
 * Whatever samples it sees what the script has drawn on it so far. A paint fails with
 * DIP_ERROR_STATE if a target is sampled while it is the one being drawn on, or if one that does
 * not keep its contents is sampled before the frame has drawn on it.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Yours until dip_texture_destroy().
 * @thread The renderer's. */
DIP_API dip_texture dip_target_create(dip_renderer *renderer, dip_size size);

/** What a target is called, and how long its contents last. */
typedef struct dip_target_desc {
    /** For errors and dip_dump_frame(); at most DIP_MAX_NAME_LENGTH bytes. Default: none. */
    const char *name;
    /** Each scene frame adds its commands to what the target holds, and a frame that does not draw
     * on it may sample it. A frame that fails to render adds nothing. The contents outlast a change
     * of backend, size or MSAA, but not a lost GL context: see dip_paint_info::lost_targets. */
    bool keeps_contents;
    DIP_RESERVED(4);
} dip_target_desc;

/** Sets all that `desc` has. A target that did not keep its contents, and now does, starts
 * transparent.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_target_set(dip_renderer *renderer, dip_texture target,
                                  const dip_target_desc *desc);

/** Replaces the texels from (x, y) on with `image`, which must fit inside the texture. Whatever
 * shows the texels that differ is repainted.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_texture_update(dip_renderer *renderer, dip_texture texture, int32_t x,
                                      int32_t y, const dip_image *image);

/** Gives a texture another image, of any size, or a transparent one if `image->pixels` is NULL.
 * Whatever showed the whole texture shows the whole new image. Other frames, and all frames of
 * atlases, keep their places. If one of those would not lie inside the new image, or the borders of
 * a panel would not fit, the call is refused.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_texture_replace(dip_renderer *renderer, dip_texture texture,
                                       const dip_image *image);

/** Does what dip_texture_replace() does, with an image as dip_texture_import() takes it.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_texture_reload(dip_renderer *renderer, dip_texture texture,
                                      const dip_image_file *file);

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
