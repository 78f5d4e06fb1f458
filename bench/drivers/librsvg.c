/* The driver of librsvg, on Cairo's image backend. The file is parsed once. */
#include "peers.h"
#include "support.h"

#include <librsvg/rsvg.h>
#include <math.h>
#include <stdlib.h>

typedef struct Librsvg {
    RsvgHandle *handle;
    cairo_t *context;
} Librsvg;

static void *open_svg(const Stage *stage)
{
    Librsvg *librsvg = allocate(1, sizeof *librsvg);
    GError *error = NULL;
    librsvg->handle = rsvg_handle_new_from_file(ILLUSTRATION, &error);
    if (!librsvg->handle)
        give_up("librsvg", error->message);
    Picture *screen = stage->screen;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)screen->pixels, CAIRO_FORMAT_RGB24, screen->size.width,
        screen->size.height, picture_pitch(screen));
    librsvg->context = cairo_create(surface);
    cairo_surface_destroy(surface);
    return librsvg;
}

static void draw_svg(void *state, const Scene *scene)
{
    const Librsvg *librsvg = state;
    cairo_t *context = librsvg->context;
    uint32_t color = scene->background;
    cairo_set_source_rgb(context, channel_of(color, 2) / 255.0, channel_of(color, 1) / 255.0,
                         channel_of(color, 0) / 255.0);
    cairo_paint(context);

    dip_size size = scene->workload->screen;
    cairo_identity_matrix(context);
    cairo_translate(context, size.width / 2.0, size.height / 2.0);
    cairo_rotate(context, scene_turn_degrees(scene) * M_PI / 180);
    cairo_scale(context, scene_zoom(scene), scene_zoom(scene));
    RsvgRectangle box = {-size.width / 2.0, -size.height / 2.0, size.width, size.height};
    GError *error = NULL;
    if (!rsvg_handle_render_document(librsvg->handle, context, &box, &error))
        give_up("librsvg", error->message);
    cairo_surface_flush(cairo_get_target(context));
}

static void close_svg(void *state)
{
    Librsvg *librsvg = state;
    cairo_destroy(librsvg->context);
    g_object_unref(librsvg->handle);
    free(librsvg);
}

const Driver librsvg_svg = {.open = open_svg, .draw = draw_svg, .close = close_svg};
