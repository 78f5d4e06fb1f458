/* diptych-view: shows a Tiled map, an atlas, an SVG or an image in a window, or saves it as a PNG
 * file. */
#include "../demo.h"
#include "export.h"
#include "subject.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ZOOM_PER_NOTCH 1.25
#define SMALLEST_ZOOM (1.0 / 256)
#define LARGEST_ZOOM 256.0

typedef struct Viewer {
    Demo demo;
    const char *path, *out, *region_text, *time_text, *width_text;
    dip_box region;
    double seconds, width;

    Subject subject;
    bool has_camera;
    dip_point pointer; /* Where the pointer last was, in logical pixels. */
} Viewer;

static dip_camera current_camera(dip_renderer *renderer)
{
    dip_view_info info;
    dip_view_get(renderer, dip_default_view(renderer), &info);
    return info.camera;
}

/* Pixels are enlarged only by a whole number. */
static void show_all(dip_renderer *renderer, const Viewer *viewer, dip_size size)
{
    dip_box box = viewer->subject.bounds;
    double zoom = fmin(size.width / fmax(box.width, 1), size.height / fmax(box.height, 1));
    dip_camera camera = {
        .position = {box.x + box.width / 2, box.y + box.height / 2},
        .anchor = {0.5F, 0.5F},
        .zoom = zoom > 1 ? fmin(viewer->subject.is_scalable ? zoom : floor(zoom), LARGEST_ZOOM)
                         : fmax(zoom, SMALLEST_ZOOM)};
    dip_view_set_camera(renderer, dip_default_view(renderer), &camera);
}

static bool init(dip_renderer *renderer, void *user)
{
    Viewer *viewer = user;
    if (!subject_load(renderer, viewer->path, viewer->out != NULL, &viewer->subject))
        return false;
    if (viewer->out) {
        dip_box region = viewer->region_text ? viewer->region : viewer->subject.bounds;
        double scale = viewer->width_text && region.width > 0 ? viewer->width / region.width : 1;
        return export_picture(renderer, region, scale, viewer->seconds, viewer->out) &&
               dip_quit(renderer, 0) == DIP_OK;
    }
    dip_set_clear_color(renderer, (dip_color){58, 60, 68, 255});
    dip_view_set_background(renderer, dip_default_view(renderer), viewer->subject.background);
    dip_set_cursor(renderer, DIP_CURSOR_MOVE);
    return true;
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Viewer *viewer = user;
    if (!viewer->has_camera && !viewer->out)
        show_all(renderer, viewer, logical);
    viewer->has_camera = true;
}

static void frame(dip_renderer *renderer, void *user)
{
    demo_frame(renderer, &((Viewer *)user)->demo);
}

static void steer(dip_renderer *renderer, Viewer *viewer, const dip_event *event)
{
    dip_view view = dip_default_view(renderer);
    dip_camera camera = current_camera(renderer);
    if (event->type == DIP_EVENT_WHEEL) {
        double zoom = camera.zoom * pow(ZOOM_PER_NOTCH, event->wheel.y);
        dip_view_zoom_about(renderer, view, event->position,
                            fmin(fmax(zoom, SMALLEST_ZOOM), LARGEST_ZOOM));
    } else if (event->type == DIP_EVENT_POINTER_MOVE && event->buttons) {
        camera.position.x -= (event->position.x - viewer->pointer.x) / camera.zoom;
        camera.position.y -= (event->position.y - viewer->pointer.y) / camera.zoom;
        dip_view_set_camera(renderer, view, &camera);
    } else if (demo_pressed(event) && event->key == '1') {
        camera.zoom = 1;
        dip_view_set_camera(renderer, view, &camera);
    } else if (demo_pressed(event) && event->key == '0') {
        show_all(renderer, viewer, dip_last_paint(renderer)->logical);
    }
    if (event->type == DIP_EVENT_POINTER_MOVE || event->type == DIP_EVENT_POINTER_DOWN)
        viewer->pointer = event->position;
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Viewer *viewer = user;
    const dip_config *config = dip_get_config(renderer);
    demo_event(renderer, event);
    steer(renderer, viewer, event);
    /* A larger window shows more, unless the user has fixed the logical size. */
    if (event->type == DIP_EVENT_RESIZE && config->logical.width == 0)
        dip_set_render_scale(renderer, config->render_scale > 0 ? config->render_scale : 1);
}

/* Reads finite numbers with commas between them. */
static bool read_numbers(const char *text, double *const *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        *numbers[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') ||
            !(fabs(*numbers[i]) <= DIP_MAX_COORDINATE))
            return false;
        text = end + 1;
    }
    return true;
}

/* Returns what is wrong with the command line, or NULL. */
static const char *read_options(Viewer *viewer)
{
    dip_box *box = &viewer->region;
    if (!viewer->path)
        return "name a file to show: a Tiled map, an atlas, an SVG or an image";
    if (!viewer->out && (viewer->region_text || viewer->time_text || viewer->width_text))
        return "--region, --time and --width need --out";
    if (viewer->width_text && !(read_numbers(viewer->width_text, (double *[]){&viewer->width}, 1) &&
                                viewer->width >= 1 && viewer->width == floor(viewer->width)))
        return "--width takes a whole number of pixels, above zero";
    if (viewer->region_text &&
        !(read_numbers(viewer->region_text,
                       (double *[]){&box->x, &box->y, &box->width, &box->height}, 4) &&
          box->width >= 1 && box->height >= 1 && box->width == floor(box->width) &&
          box->height == floor(box->height)))
        return "--region takes X,Y,W,H, where W and H are whole numbers above zero";
    if (viewer->time_text && !(read_numbers(viewer->time_text, (double *[]){&viewer->seconds}, 1) &&
                               viewer->seconds >= 0))
        return "--time takes milliseconds, from zero up";
    viewer->seconds /= 1000;
    return NULL;
}

int main(int argc, char **argv)
{
    Viewer viewer = {0};
    const dip_option options[] = {
        {.value_name = "FILE",
         .help = "a Tiled map, an atlas, an SVG or an image",
         .value = &viewer.path},
        {.name = "out",
         .value_name = "FILE.png",
         .help = "save the picture, instead of opening a window",
         .value = &viewer.out},
        {.name = "width",
         .value_name = "N",
         .help = "with --out: scale it to this many pixels wide",
         .value = &viewer.width_text},
        {.name = "region",
         .value_name = "X,Y,W,H",
         .help = "with --out: only this part, in the map's pixels",
         .value = &viewer.region_text},
        {.name = "time",
         .value_name = "MS",
         .help = "with --out: show animations at this time",
         .value = &viewer.time_text},
    };
    dip_command_line line = {.argc = argc,
                             .argv = argv,
                             .options = options,
                             .option_count = sizeof options / sizeof *options};
    /* The options decide whether there is a window. dip_run() reads them again, and answers --help
     * and any mistake that this finds. */
    const char *mistake =
        dip_config_load(&(dip_config){0}, &line, NULL) == DIP_OK ? read_options(&viewer) : NULL;
    if (mistake) {
        fprintf(stderr, "diptych-view: %s\nTry 'diptych-view --help'.\n", mistake);
        return 2;
    }
    viewer.demo.name = viewer.path;
    dip_app_desc app = {.title = viewer.path,
                        .config = {.backend = DIP_BACKEND_BITMAP, .headless = viewer.out != NULL},
                        .options = options,
                        .option_count = line.option_count,
                        .user = &viewer,
                        .init = init,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
