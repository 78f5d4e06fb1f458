/* The renderer itself: what every module needs, and one opaque pointer for each module's state. */
#ifndef DIP_CORE_BASE_RENDERER_H
#define DIP_CORE_BASE_RENDERER_H

#include <diptych/renderer.h>

struct dip_renderer {
    dip_allocator allocator;
    dip_logger logger;
    dip_error error;
    /* Failures are not logged: whoever set this will report them again, with more to say. */
    bool holds_back_errors;
    dip_stats stats;

    struct Scene *scene;
    struct Resources *resources;
    struct Pipeline *pipeline;
    struct Sprites *sprites;
    struct Presenter *presenter;
};

#endif
