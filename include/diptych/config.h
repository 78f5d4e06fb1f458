/** @file
 * Settings that a program's user may choose: in code, an INI file, the environment or flags.
 */
#ifndef DIPTYCH_CONFIG_H
#define DIPTYCH_CONFIG_H

#include "base.h"

/** For dip_config::fps: render a scene frame on every paint. The key spells it `fps = 0`. */
#define DIP_FPS_EVERY_PAINT (-1)
#define DIP_MAX_FPS 10000
#define DIP_MAX_MSAA 64
#define DIP_MAX_THREADS 64
#define DIP_MAX_CACHE_KIB 2097152 /**< The largest `cache_kib`: 2 GiB. */

DIP_BEGIN_DECLS

typedef enum dip_backend {
    DIP_BACKEND_AUTO = 0,   /**< GL where the host has it in hardware, else bitmap. Logs why. */
    DIP_BACKEND_BITMAP = 1, /**< The CPU repaints what changed. */
    DIP_BACKEND_GPU = 2     /**< GL redraws everything. Failing to start GL is an error. */
} dip_backend;

/** Which kind of GL context a window or the headless host asks for. */
typedef enum dip_gl_api {
    DIP_GL_API_AUTO = 0, /**< OpenGL 3.3 core, else OpenGL ES 3.0. */
    DIP_GL_API_CORE = 1,
    DIP_GL_API_ES = 2
} dip_gl_api;

/** How the backbuffer is sampled when it is stretched over the destination. Below scale 1, linear
 * and sharp both average by area. */
typedef enum dip_filter {
    DIP_FILTER_LINEAR = 0,
    DIP_FILTER_NEAREST = 1,
    DIP_FILTER_SHARP = 2 /**< Nearest, but a pixel that straddles two texels mixes them. */
} dip_filter;

typedef enum dip_fit {
    DIP_FIT_CONTAIN = 0, /**< The picture is as large as fits. */
    /** The largest whole multiple that fits; below 1x, the same as contain. */
    DIP_FIT_INTEGER = 1,
    DIP_FIT_COVER = 2 /**< The picture is as small as leaves no margin. Two edges are cut off. */
} dip_fit;

/** What happens to the logical size when the destination is resized. */
typedef enum dip_resize {
    DIP_RESIZE_FIXED = 0, /**< It stays, and the picture is fitted into the destination. */
    DIP_RESIZE_FOLLOW = 1 /**< It is always the window's points times `render_scale`. */
} dip_resize;

/** How many pixels the scene is drawn with. A program's coordinates are logical in either case. */
typedef enum dip_resolution {
    /** The backbuffer has the logical size, and is stretched over the destination. */
    DIP_RESOLUTION_LOGICAL = 0,
    /** The backbuffer has the destination's own pixels, so text and shapes are sharp at any size. A
     * fixed logical size that comes from the window then counts its points, and not its pixels. */
    DIP_RESOLUTION_NATIVE = 1
} dip_resolution;

/** The bitmap backend's instruction set. All of them give the same pixels. */
typedef enum dip_simd {
    DIP_SIMD_AUTO = 0, /**< The fastest set that this processor has. */
    DIP_SIMD_SCALAR = 1,
    DIP_SIMD_SSE2 = 2,
    DIP_SIMD_AVX2 = 3,
    DIP_SIMD_AVX512 = 4, /**< AVX-512 with its byte and word instructions. */
    DIP_SIMD_NEON = 5,   /**< NEON on ARM64. */
    DIP_SIMD_WASM = 6    /**< WebAssembly's 128-bit vectors. */
} dip_simd;

/** How dip_run() uses threads. app.h has the rules. */
typedef enum dip_loop {
    DIP_LOOP_SINGLE = 0,
    DIP_LOOP_THREADED = 1
} dip_loop;

/** The settings. Each field's key is given in backquotes where it is not the field's name. */
typedef struct dip_config {
    dip_backend backend;
    dip_gl_api gl_api;
    /** The first size of a window, in points, and the size of the headless destination. Default:
     * `logical` if that is set, else 1280x720. */
    dip_size window;
    /** The size of the picture in the program's own coordinates. Default: the first destination
     * size times `render_scale`. */
    dip_size logical;
    double render_scale; /**< See `logical`. Default 1; at most DIP_MAX_FACTOR (1e6). */
    dip_filter filter;
    dip_fit fit;
    int32_t fps;     /**< Scene frames a second, or DIP_FPS_EVERY_PAINT. Default 60. */
    int32_t msaa;    /**< GL samples a pixel; steps down to what the driver has. Default 1. */
    int32_t threads; /**< Threads that draw, the caller's included. Default: one a core, up to 8. */
    dip_simd simd;
    bool no_vsync;    /**< Presents without waiting for the display. The key is `vsync = off`. */
    bool full_redraw; /**< Bitmap: repaint and present everything on each scene frame. */
    bool show_dirty;  /**< Bitmap: mark on the destination what was repainted. */
    /** A scene that has not changed is neither rendered nor presented. See dip_wait(). */
    bool on_demand;

    /** @name Read by dip_run()
     * @{ */
    dip_loop loop;         /**< How threads are used. It is read once, at the start. */
    bool headless;         /**< No window; paint n happens at n/60 s on a made-up clock. */
    bool stats;            /**< On exit, print the totals as one JSON object. */
    int32_t frames;        /**< Stop after this many paints. Default: never; headless, 120. */
    char screenshot[4096]; /**< On exit, save the destination to this PNG file. */
    /** @} */

    /** The budget for cached text and paths, in KiB. A frame that needs more is slower, and still
     * drawn. Default: twice the backbuffer's bytes, and at least 256. */
    int32_t cache_kib;
    /** While this is follow, `logical` gives only a window's first size. Changing `logical` on a
     * renderer sets it back to fixed. */
    dip_resize resize;
    dip_resolution resolution;
    /** A destination with fewer than 8 bits a channel, such as RGB565, gets an ordered dither. */
    bool dither;
    DIP_RESERVED(14);
} dip_config;

/** A flag or an operand of the program's own, for dip_config_load(). It takes the place of a key of
 * the same name, so a key that a later release adds changes no program. */
typedef struct dip_option {
    /** The flag without its dashes. NULL: the next argument that is not a flag. */
    const char *name;
    const char *value_name; /**< Shown in the usage text. NULL: the flag takes no value. */
    const char *help;
    /** Receives a pointer into argv: the value, or the flag itself if it takes none. Untouched if
     * the option is not given. */
    const char **value;
    DIP_RESERVED(2);
} dip_option;

typedef struct dip_command_line {
    int argc;
    char *const *argv; /**< The arguments as main() got them: argv[0] is skipped. */
    const dip_option *options;
    size_t option_count;
    DIP_RESERVED(4);
} dip_command_line;

/** Sets one key from text. Every file, variable and flag goes through here. Letter case does not
 * matter, and `-` and `_` are the same in a key. `error` may be NULL.
 * @fails ARGUMENT, LIMIT, FILE, FORMAT, UNSUPPORTED. @ownership Unchanged. @thread Any. */
DIP_API dip_result dip_config_set(dip_config *config, const char *key, const char *value,
                                  dip_error *error);

/** Applies an INI file. An error names the file and the line. `error` may be NULL.
 * @fails ARGUMENT, LIMIT, FILE, FORMAT, UNSUPPORTED. @ownership Unchanged. @thread Any. */
DIP_API dip_result dip_config_read_file(dip_config *config, const char *path, dip_error *error);

/** Applies, from weakest to strongest: the file named by `--config` or DIPTYCH_CONFIG, the
 * DIPTYCH_* variables, and the flags. `command_line` and `error` may be NULL.
 * @fails ARGUMENT, LIMIT, FILE, FORMAT, UNSUPPORTED.
 * @ownership The options' values point into `argv`. @thread Any. */
DIP_API dip_result dip_config_load(dip_config *config, const dip_command_line *command_line,
                                   dip_error *error);

/** If `--help` or `-h` is among the flags, prints the program's options and every key on standard
 * output, and returns true. Call it before dip_config_load(), which knows neither flag.
 * @fails Nothing. @ownership Unchanged. @thread Any. */
DIP_API bool dip_config_handle_help(const dip_command_line *command_line);

/** Returns "auto", "bitmap" or "gpu", as the key spells it; "unknown" for anything else.
 * @fails Nothing. @ownership Lent for ever. @thread Any. */
DIP_API const char *dip_backend_name(dip_backend backend);

DIP_END_DECLS
#endif
