/* The program that the browser's tests drive. It has a still scene with a colour in each corner,
 * prints each event as a line of JSON, and takes letters as commands. */
#include <diptych/diptych.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SHOWCASE ROOT "/demos/assets/showcase/"
#define ASSETS ROOT "/tests/web/assets/"
#define SAMPLE "AVATAR To Wave, in lines that wrap"

enum {
    WIDTH = 320,
    HEIGHT = 180,
    CORNER = 8
};

typedef struct Probe {
    const char *map;  /* The path of one more map, whose loading is the test. */
    const char *font; /* The outline font's file. */
    const char *text; /* What the outline font shows. */
    dip_sprite walker;
    dip_node label;
    int moves;
    char canary[1 << 17];
} Probe;

static void add_corners(dip_renderer *renderer)
{
    static const dip_color colors[] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    for (int i = 0; i < 4; i++) {
        dip_image image = {.size = {1, 1}, .pixels = &colors[i]};
        dip_sprite_create(renderer,
                          &(dip_sprite_desc){
                              .texture = dip_texture_create(renderer, &image),
                              .position = {i & 1 ? WIDTH - CORNER : 0, i & 2 ? HEIGHT - CORNER : 0},
                              .scale = &(dip_vec2){CORNER, CORNER}});
    }
}

static bool add_label(dip_renderer *renderer, const char *font, const char *text, double y,
                      dip_node *label)
{
    dip_text_style style = {.font = dip_font_load(renderer, font, NULL), .width = 200};
    *label = dip_label_create(renderer, &(dip_node_desc){.position = {16, y}}, text, &style);
    return label->id != 0;
}

static bool init(dip_renderer *renderer, void *user)
{
    Probe *probe = user;
    if (probe->map && !dip_map_load(renderer, probe->map, NULL).id)
        return false;
    /* A canvas is opaque, and must show this as a window does: over black. */
    dip_set_clear_color(renderer, (dip_color){40, 60, 120, 128});
    add_corners(renderer);
    dip_atlas atlas = dip_atlas_load(renderer, ASSETS "numbered.json");
    dip_animation first = dip_atlas_find_animation(renderer, atlas, "first");
    probe->walker = dip_sprite_create(
        renderer, &(dip_sprite_desc){.atlas_frame = dip_animation_frame(renderer, first, NULL, 0),
                                     .position = {200, 16}});
    dip_node bitmap_label;
    return probe->walker.id &&
           dip_map_load(renderer, ASSETS "strip.tmx", &(dip_map_desc){.position = {16, 16}}).id &&
           dip_map_load(renderer, ASSETS "strip.tmj", &(dip_map_desc){.position = {96, 16}}).id &&
           add_label(renderer, SHOWCASE "font.fnt", SAMPLE, 64, &bitmap_label) &&
           add_label(renderer, probe->font, probe->text, 112, &probe->label);
}

static void print_event(const dip_event *event)
{
    printf("{\"type\": %d, \"key\": %d, \"scancode\": %d, \"modifiers\": %u, \"repeat\": %d, "
           "\"text\": \"%s\", \"x\": %g, \"y\": %g, \"inside\": %d, \"touch\": %d, "
           "\"button\": %u, \"buttons\": %u, \"wheel\": %g, \"focused\": %d, \"width\": %d}\n",
           event->type, event->key, event->scancode, event->modifiers, event->repeat, event->text,
           event->position.x, event->position.y, event->inside, event->touch, event->button,
           event->buttons, event->wheel.y, event->focused, event->size.width);
}

static void print_state(const dip_renderer *renderer, const Probe *probe)
{
    const dip_stats *stats = dip_get_stats(renderer);
    const dip_paint_info *paint = dip_last_paint(renderer);
    printf("{\"backend\": \"%s\", \"logical\": %d, \"steps\": %" PRIu64 ", \"paints\": %" PRIu64
           ", \"time\": %g, \"locals\": %d}\n",
           dip_backend_name(paint->backend), paint->logical.width, stats->steps, stats->paints,
           dip_time(renderer), !memchr(probe->canary, 0, sizeof probe->canary));
}

/* A second renderer, with a hidden context of its own. */
static void print_headless_pixel(void)
{
    dip_renderer *renderer = dip_renderer_create(
        &(dip_renderer_desc){.config = {.backend = DIP_BACKEND_GPU, .logical = {1, 1}}}, NULL);
    dip_color pixel = {0};
    dip_set_clear_color(renderer, (dip_color){77, 0, 0, 255});
    dip_open_headless(renderer);
    dip_paint(renderer, 0);
    dip_read_pixels(renderer, 0, &pixel, sizeof pixel);
    printf("headless red: %d\n", pixel.r);
    dip_renderer_destroy(renderer);
}

static void obey(dip_renderer *renderer, Probe *probe, int32_t key)
{
    bool on_gpu = dip_last_paint(renderer)->backend == DIP_BACKEND_GPU;
    char text[40];
    switch (key) {
    case 'b':
        dip_configure(renderer, "backend", on_gpu ? "bitmap" : "gpu");
        break;
    case 'c':
        dip_set_cursor(renderer, DIP_CURSOR_HAND);
        dip_set_title(renderer, "<b>Café</b>");
        break;
    case 'd':
        dip_request_frame_at(renderer, dip_now(renderer) + 0.51);
        break;
    case 'e':
        snprintf(text, sizeof text, "Edit number %d", probe->moves);
        dip_label_set_text(renderer, probe->label, text);
        break;
    case 'f':
    case 'g':
        dip_set_fullscreen(renderer, key == 'f');
        break;
    case 'm':
        dip_sprite_set_position(renderer, probe->walker, (dip_point){200 + ++probe->moves, 16});
        break;
    case 'o':
        print_headless_pixel();
        break;
    case 'q':
        dip_quit(renderer, 7);
        break;
    case 's':
        print_state(renderer, probe);
        break;
    default:
        break;
    }
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    print_event(event);
    if (event->type == DIP_EVENT_KEY_DOWN)
        obey(renderer, user, event->key);
}

static void cleanup(dip_renderer *renderer, void *user)
{
    (void)renderer, (void)user;
    puts("cleaned up");
}

int main(int argc, char **argv)
{
    Probe probe = {.font = DEJAVU_FOLDER "/DejaVuSans.ttf", .text = SAMPLE};
    memset(probe.canary, 1, sizeof probe.canary);
    dip_option options[] = {
        {.name = "map", .value_name = "FILE", .help = "load this map too", .value = &probe.map},
        {.name = "font", .value_name = "FILE", .help = "the outline font", .value = &probe.font},
        {.name = "text", .value_name = "TEXT", .help = "what it shows", .value = &probe.text}};
    dip_app_desc app = {.config.logical = {WIDTH, HEIGHT},
                        .options = options,
                        .option_count = sizeof options / sizeof *options,
                        .user = &probe,
                        .init = init,
                        .event = handle_event,
                        .cleanup = cleanup};
    return dip_run(&app, argc, argv);
}
