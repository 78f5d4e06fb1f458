/* The presenter is the part of a renderer that paints. It holds the settings, the host, the running
 * backend and the clocks. The files of this folder share its state. */
#ifndef DIP_PRESENT_PRESENTER_H
#define DIP_PRESENT_PRESENTER_H

#include "core/base/signal.h"
#include "core/frame/frame.h"
#include "core/scene/scene.h"
#include "present/cadence.h"
#include "present/hosts/host.h"
#include "present/lull.h"
#include "present/transform.h"

#include <diptych/present.h>

#include <stdatomic.h>

typedef struct Callbacks {
    void (*step)(dip_renderer *renderer, double seconds, void *user);
    void (*frame)(dip_renderer *renderer, void *user);
    void (*resized)(dip_renderer *renderer, dip_size logical, void *user);
    void *user;
} Callbacks;

/* The settings that a surface was made for. */
typedef struct SurfaceSettings {
    dip_size logical;
    double render_scale;
    dip_resize resize;
    dip_resolution resolution;
    int32_t msaa, threads;
    dip_simd simd;
} SurfaceSettings;

/* The backend that is running in the host. */
typedef struct Running {
    dip_backend backend; /* With `gl_api`, the settings that it was started for. */
    dip_backend asked;   /* The settings that it was started for. */
    dip_gl_api gl_api;
    uint64_t context; /* The serial of the GL context that the backbuffer lives in. */

    bool has_surface;
    bool has_picture;   /* A scene frame has been rendered on that surface. */
    bool is_behind;     /* The surface was SURFACE_BEHIND when this paint began. */
    bool has_presented; /* The transform describes what the destination shows. */
    SurfaceSettings surface;
} Running;

typedef struct Presenter {
    dip_config config;
    Callbacks callbacks;
    int32_t default_threads;
    double created_seconds;

    Host *host;
    RendererInput input;
    Backbuffer *backbuffer; /* NULL while there is none. */
    Running running;
    Transform transform;

    /* The logical size that the next paint is to apply. If `awaits_destination`, it is instead the
     * first destination size that a paint sees, times the render scale. */
    dip_size wanted_size;
    bool awaits_destination;
    ViewSurface announced; /* The surface when the `resized` callback was last called. */

    Cadence cadence;
    double deadline; /* When the program asked for a scene frame, or INFINITY. */
    Lull lull;
    double animation_due; /* When the next animation step is, if that is still to come. */
    Signal wake;
    dip_paint_info last_paint;
    atomic_bool frame_pending;
    atomic_bool has_news; /* An event or a request has come since the last paint began. */
    bool is_at_rest;      /* The last paint found nothing to draw, and expects nothing. */
    bool has_stepped;     /* Since the last news, and the last try at a scene frame. */
    bool owes_targets;    /* No frame has been rendered since targets lost their contents. */
    bool stopped;
    bool painting;

    bool quitting;
    int exit_status;
} Presenter;

/* ---- backend.c ---- */

/* Starts the configured backend in a new host, after which the old host has to be destroyed. On
 * failure the old backbuffer stays, unless it was in the caller's GL context. */
dip_result dip_backend_move(dip_renderer *renderer, Host *host);
/* Destroys the backbuffer. The backend stays, and the next paint makes another. */
void dip_backend_release(dip_renderer *renderer);
/* Passes it on to the program if the backbuffer has lost its targets. */
void dip_backend_check_targets(dip_renderer *renderer);
/* Makes the GL context current, and forgets a backbuffer whose context has gone. */
Backbuffer *dip_backend_bind(dip_renderer *renderer);
/* Follows the settings and the context, making a backbuffer if one can be had. */
dip_result dip_backend_ensure(dip_renderer *renderer);

/* A paint goes on after most failures, and returns the latest, which dip_last_error() describes. */
static inline dip_result latest(dip_result earlier, dip_result later)
{
    return later != DIP_OK ? later : earlier;
}

/* ---- showing.c ---- */

/* The destination of one paint. It starts zeroed. */
typedef struct Acquired {
    bool was_asked;
    dip_result result;
    Destination destination;
} Acquired;

/* Gets the destination, and fits a picture into it. Returns whether there is one to draw on. */
bool dip_acquire(dip_renderer *renderer, Acquired *acquired, dip_size source);
/* Shows the backbuffer, or only the clear colour. It acquires the destination if that is yet to do.
 */
dip_result dip_present(dip_renderer *renderer, Acquired *acquired, bool has_picture);

/* ---- logical.c ---- */

/* Turns the settings' logical size or render scale into a request. A failure changes nothing. */
dip_result dip_request_logical_size(dip_renderer *renderer, const char *caller,
                                    const dip_config *config);
/* Gives the backbuffer a surface that meets the latest request. The host must have a size. */
dip_result dip_ensure_surface(dip_renderer *renderer, HostSize host);
/* Returns the logical size that a pointer is to be mapped into. One that follows the host is the
 * next paint's, since events come between a resize and that paint. */
dip_size dip_next_logical_size(const dip_renderer *renderer, HostSize host);
/* These bring dip_last_paint() up to date: its density, and its destination, image and scale. */
void dip_describe_density(dip_renderer *renderer, HostSize host);
void dip_describe_fitting(dip_renderer *renderer, dip_size logical, HostSize host);
/* Sets the cache's budget from the settings and the backbuffer's size. */
void dip_set_cache_budget(dip_renderer *renderer);

/* Returns the host's size now; empty if there is no host. */
static inline HostSize host_size(const Presenter *presenter)
{
    return presenter->host ? presenter->host->ops->measure(presenter->host) : (HostSize){0};
}

/* Fits a picture into a host. The image is empty if either has no size, or one too large. */
static inline Fitting fit_to_host(const dip_config *config, dip_size source, HostSize host)
{
    dip_size destination = upright_size(host.pixels, host.rotation);
    bool is_too_large = max_int(destination.width, destination.height) > DIP_MAX_SIZE;
    return dip_fit_image(source, is_too_large ? (dip_size){0} : destination, effective_fit(config));
}

/* Converts a box from logical pixels to the window's points. Where there is no picture yet, it
 * returns false and reports no error. */
bool dip_box_to_window(const dip_renderer *renderer, Box *box);

/* Creates a backbuffer that needs no host, for work apart from any paint; or returns NULL. */
Backbuffer *dip_backend_create_aside(dip_renderer *renderer);

#endif
