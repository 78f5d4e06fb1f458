/* A frozen client: a kiosk on a sideways RGB565 panel, with two buffers, painted on demand.
 * It plays a script on a made-up clock, and exits with 1 if any outcome is wrong.
 * Usage: kiosk ASSET_FOLDER FONT [SCREENSHOT.png] */
#include <diptych/diptych.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == DIP_OK)
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The scene is 240x320, and the panel that shows it is stored as 320x240. */
enum {
    WIDTH = 240,
    HEIGHT = 320,
    ALIGNMENT = 8,
    TICKS_PER_SECOND = 16,
    TICKS = 80
};
enum {
    NOTHING,
    LESS,
    MORE
}; /* The user values of nodes. */
enum {
    BLACK = 0,
    RED = 0xF800,
    GREEN = 0x07E0,
    BLUE = 0x001F,
    YELLOW = 0xFFE0,
    WHITE = 0xFFFF
};

typedef struct Screen {
    uint8_t bytes[WIDTH][HEIGHT][2];
} Screen;

typedef struct Kiosk {
    dip_renderer *renderer;
    dip_font font;
    dip_node clock, gauge, faces[3]; /* By action. */
    dip_layer captions, popup;
    int tickets;
    double now, wake;
    bool touched, quiet;
    Screen buffers[2], panel;
    int presents, errors;
    long pixels_sent;
} Kiosk;

static const char notice[] = "Welcome to the harbour ferry. Choose how many tickets you need, and "
                             "keep yours until you have left the pier. Καλό ταξίδι!";
static int failures;

static bool check(bool passed, const char *what, int line)
{
    if (!passed && failures++ < 20)
        fprintf(stderr, "kiosk.c:%d: failed: %s\n", line, what);
    return passed;
}

static void count_errors(dip_log_level level, const char *message, void *user)
{
    Kiosk *kiosk = user;
    kiosk->errors += level == DIP_LOG_ERROR;
    if (!kiosk->quiet)
        fprintf(stderr, "kiosk.c: the library says: %s\n", message);
}

/* The file gives the settings, and a flag overrides one. A mistake changes nothing. */
static bool configure(dip_config *config, const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/kiosk.ini", folder);
    char *flags[] = {"kiosk", "--config", path, "--threads=1", "--hall", "East"};
    const char *hall = "";
    dip_option option = {.name = "hall", .value_name = "NAME", .help = "Where.", .value = &hall};
    dip_command_line line = {
        .argc = (int)COUNT(flags), .argv = flags, .options = &option, .option_count = 1};
    dip_error error;
    CHECK(!dip_config_handle_help(&line));
    if (!OK(dip_config_load(config, &line, &error))) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    CHECK(dip_config_set(config, "backend", "metal", &error) == DIP_ERROR_ARGUMENT);
    CHECK(config->backend == DIP_BACKEND_BITMAP && config->logical.height == HEIGHT);
    CHECK(config->threads == 1 && config->fps == DIP_FPS_EVERY_PAINT && !strcmp(hall, "East"));
    return CHECK(config->on_demand);
}

static dip_shape gauge(int tickets)
{
    return (dip_shape){.box = {20, 220, 40 * tickets, 16}, .radius = 4, .color = {0, 255, 0, 255}};
}

static void add_button(Kiosk *kiosk, double x, const char *caption, uint64_t action)
{
    dip_node_desc node = {.position = {x, 280}, .user = action};
    kiosk->faces[action] = dip_shape_create(kiosk->renderer, &node,
                                            &(dip_shape){.box = {-45, -24, 90, 48},
                                                         .radius = 16,
                                                         .color = {255, 0, 0, 255},
                                                         .border_width = 2,
                                                         .border_color = {255, 255, 255, 255}});
    dip_label_create(kiosk->renderer,
                     &(dip_node_desc){.layer = kiosk->captions, .position = node.position}, caption,
                     &(dip_text_style){.font = kiosk->font, .size = 24, .pivot = {0.5F, 0.5F}});
}

static void add_notice(Kiosk *kiosk, dip_texture frame)
{
    dip_panel_create(kiosk->renderer, NULL,
                     &(dip_panel){.texture = frame,
                                  .box = {10, 70, 220, 130},
                                  .border = {.left = 4, .top = 4, .right = 4, .bottom = 4}});
    dip_text_style style = {.font = kiosk->font,
                            .size = 14,
                            .width = 196,
                            .max_lines = 2,
                            .align = DIP_ALIGN_CENTER,
                            .ellipsis = true};
    dip_text_metrics cut, whole;
    OK(dip_measure_text(kiosk->renderer, notice, &style, &cut));
    style.max_lines = 0;
    OK(dip_measure_text(kiosk->renderer, notice, &style, &whole));
    CHECK(cut.truncated && cut.line_count == 2 && !whole.truncated && whole.line_count > 2);
    CHECK(whole.widest <= style.width);
    dip_label_create(kiosk->renderer,
                     &(dip_node_desc){.position = {22, 80}, .clip = &(dip_rect){18, 78, 204, 114}},
                     notice, &style);
}

static bool build(Kiosk *kiosk, const char *folder, const char *font)
{
    dip_renderer *renderer = kiosk->renderer;
    char path[4096];
    snprintf(path, sizeof path, "%s/frame.png", folder);
    dip_texture frame = dip_texture_load(renderer, path);
    kiosk->font = dip_font_load(renderer, font, NULL);
    if (!CHECK(frame.id && kiosk->font.id))
        return false;

    const dip_gradient_stop stops[] = {{0, {0, 0, 255, 255}}, {1, {0, 0, 0, 255}}};
    dip_shape_create(
        renderer, NULL,
        &(dip_shape){.box = {0, 0, WIDTH, 60},
                     .gradient = &(dip_gradient){
                         .from = {0, 4}, .to = {0, 56}, .stops = stops, .stop_count = 2}});
    dip_shape_create(renderer, NULL,
                     &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                  .box = {12, 14, 28, 28},
                                  .color = {255, 255, 0, 255}});
    kiosk->clock =
        dip_label_create(renderer, &(dip_node_desc){.position = {228, 12}}, "",
                         &(dip_text_style){.font = kiosk->font, .size = 26, .pivot = {1, 0}});
    add_notice(kiosk, frame);
    dip_shape bar = gauge(kiosk->tickets);
    kiosk->gauge = dip_shape_create(renderer, NULL, &bar);
    kiosk->captions = dip_layer_create(renderer, NULL);
    add_button(kiosk, 60, "−", LESS);
    add_button(kiosk, 180, "+", MORE);
    kiosk->popup = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    OK(dip_texture_destroy(renderer, frame)); /* The panel goes on showing it. */
    return CHECK(dip_last_error(renderer)->code == DIP_OK);
}

/* Sets the clock, and draws a tick on the canvas while there are three tickets or more. */
static void on_frame(dip_renderer *renderer, void *user)
{
    Kiosk *kiosk = user;
    char text[32];
    snprintf(text, sizeof text, "09:41:%02d", (int)kiosk->now);
    OK(dip_label_set_text(renderer, kiosk->clock, text));
    OK(dip_request_frame_at(renderer, floor(kiosk->now) + 1));

    static const dip_point tick[] = {{0, 8}, {8, 16}, {24, 0}};
    OK(dip_canvas_begin(renderer, kiosk->popup));
    OK(dip_canvas_translate(renderer, 200, 218));
    if (kiosk->tickets >= 3)
        OK(dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_LINE,
                                                   .points = tick,
                                                   .point_count = COUNT(tick),
                                                   .width = 6,
                                                   .cap = DIP_CAP_ROUND,
                                                   .join = DIP_JOIN_ROUND,
                                                   .color = {255, 255, 255, 255}}));
}

/* A finger comes down on the pixel that shows (x, y) of the scene. Returns the action. */
static uint64_t touch(Kiosk *kiosk, int x, int y)
{
    dip_point raw = {HEIGHT - y - 0.5, x + 0.5}, logical; /* As the controller reports it. */
    dip_layer controls = dip_default_layer(kiosk->renderer);
    dip_hit hit;
    OK(dip_slept_until(kiosk->renderer, kiosk->now));
    if (!CHECK(dip_window_to_logical(kiosk->renderer, raw, &logical)) ||
        !OK(dip_pick(kiosk->renderer, logical,
                     &(dip_pick_desc){.layers = &controls, .layer_count = 1}, &hit)))
        return NOTHING;
    CHECK(logical.x == x + 0.5 && logical.y == y + 0.5);
    kiosk->touched = true;
    if (hit.user != NOTHING) {
        kiosk->tickets += hit.user == MORE ? 1 : -1;
        dip_shape bar = gauge(kiosk->tickets);
        OK(dip_shape_set(kiosk->renderer, kiosk->gauge, &bar));
        OK(dip_node_set_tint(kiosk->renderer, kiosk->faces[hit.user], (dip_color){0, 0, 0, 255}));
    }
    return hit.user;
}

static void release(Kiosk *kiosk, uint64_t action)
{
    kiosk->touched = true;
    OK(dip_node_set_tint(kiosk->renderer, kiosk->faces[action], (dip_color){255, 255, 255, 255}));
}

static void transmit(Kiosk *kiosk, const Screen *from, dip_rect rect)
{
    CHECK(rect.x % ALIGNMENT == 0 && rect.width % ALIGNMENT == 0);
    if (!CHECK(rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= HEIGHT &&
               rect.y + rect.height <= WIDTH))
        return;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memcpy(&kiosk->panel.bytes[y][rect.x], &from->bytes[y][rect.x], 2 * (size_t)rect.width);
    kiosk->pixels_sent += rect.width * rect.height;
}

/* Paints into the buffer that is not on show, and sends the panel what changed. */
static void paint(Kiosk *kiosk)
{
    Screen *back = &kiosk->buffers[kiosk->presents % 2];
    OK(dip_use_pixels(kiosk->renderer, &(dip_pixel_buffer){.pixels = back,
                                                           .size = {HEIGHT, WIDTH},
                                                           .format = DIP_FORMAT_RGB565_SWAPPED,
                                                           .rotation = DIP_ROTATION_90,
                                                           .age = kiosk->presents < 2 ? 0 : 2,
                                                           .alignment = {ALIGNMENT, 1}}));
    OK(dip_paint(kiosk->renderer, kiosk->now));
    const dip_paint_info *info = dip_last_paint(kiosk->renderer);
    if (info->presented) {
        for (size_t i = 0; i < info->changed_count; i++)
            transmit(kiosk, back, info->changed[i]);
        CHECK(!memcmp(&kiosk->panel, back, sizeof *back));
        kiosk->presents++;
    }
    kiosk->wake = kiosk->now + dip_idle_seconds(kiosk->renderer);
    kiosk->touched = false;
}

/* The panel's pixel that shows (x, y) of the scene. */
static int shown(const Kiosk *kiosk, int x, int y)
{
    const uint8_t *bytes = kiosk->panel.bytes[x][HEIGHT - 1 - y];
    return bytes[0] << 8 | bytes[1];
}

/* Checks what the panel shows so far, and gives this tick's input. */
static void script(Kiosk *kiosk, int tick)
{
    if (tick == 8) { /* The first picture, and nothing more until the clock's next second. */
        CHECK(dip_get_stats(kiosk->renderer)->presents > 0 && kiosk->wake == 1);
        CHECK(shown(kiosk, 1, 1) == BLUE && shown(kiosk, 26, 28) == YELLOW);
        CHECK(shown(kiosk, 10, 70) == BLACK && shown(kiosk, 120, 70) == YELLOW);
        CHECK(shown(kiosk, 229, 150) == YELLOW && shown(kiosk, 15, 150) == BLUE);
        CHECK(shown(kiosk, 145, 280) == RED && shown(kiosk, 180, 256) == WHITE);
        CHECK(shown(kiosk, 80, 228) == GREEN && shown(kiosk, 120, 228) == BLACK);
    } else if (tick == 36) { /* Outside a rounded corner, so nothing is to be sent. */
        CHECK(touch(kiosk, 136, 257) == NOTHING);
        kiosk->pixels_sent = 0;
    } else if (tick == 38) {
        CHECK(kiosk->pixels_sent == 0 && !dip_last_paint(kiosk->renderer)->presented);
        CHECK(touch(kiosk, 145, 280) == MORE);
    } else if (tick == 41) {
        CHECK(shown(kiosk, 120, 228) == GREEN && shown(kiosk, 208, 233) == WHITE);
        CHECK(shown(kiosk, 145, 280) == BLACK);
        CHECK(kiosk->pixels_sent > 0 && kiosk->pixels_sent < WIDTH * HEIGHT);
        release(kiosk, MORE);
    } else if (tick == 52) {
        CHECK(shown(kiosk, 145, 280) == RED && touch(kiosk, 60, 280) == LESS);
    } else if (tick == 55) {
        CHECK(shown(kiosk, 120, 228) == BLACK && shown(kiosk, 208, 233) == BLACK);
        release(kiosk, LESS);
    }
}

/* What was built up from damage equals a full repaint, and mistakes give their codes. */
static void finish(Kiosk *kiosk)
{
    dip_renderer *renderer = kiosk->renderer;
    CHECK(dip_get_stats(renderer)->presents == (uint64_t)kiosk->presents && kiosk->tickets == 2);
    CHECK(dip_get_stats(renderer)->paints < TICKS / 2 && kiosk->errors == 0);
    static Screen before;
    before = kiosk->panel;
    kiosk->pixels_sent = 0;
    OK(dip_configure(renderer, "full-redraw", "on"));
    OK(dip_configure(renderer, "on-demand", "off"));
    paint(kiosk);
    CHECK(kiosk->pixels_sent >= WIDTH * HEIGHT && !memcmp(&before, &kiosk->panel, sizeof before));

    kiosk->quiet = true;
    CHECK(dip_node_set_position(renderer, kiosk->gauge, (dip_point){NAN, 0}) == DIP_ERROR_ARGUMENT);
    CHECK(dip_label_set_text(renderer, kiosk->gauge, "no label") == DIP_ERROR_ARGUMENT);
    CHECK(dip_node_set_z(renderer, (dip_node){0}, 1) == DIP_ERROR_STALE_ID);
    CHECK(!dip_font_decode(renderer, notice, sizeof notice, NULL).id);
    CHECK(dip_last_error(renderer)->code == DIP_ERROR_FORMAT && kiosk->errors == 4);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: kiosk ASSET_FOLDER FONT [SCREENSHOT.png]\n");
        return 1;
    }
    static Kiosk kiosk = {.tickets = 2};
    dip_renderer_desc desc = {
        .logger = {.write = count_errors, .user = &kiosk}, .frame = on_frame, .user = &kiosk};
    if (!configure(&desc.config, argv[1]))
        return 1;
    kiosk.renderer = dip_renderer_create(&desc, NULL);
    if (CHECK(kiosk.renderer != NULL) && build(&kiosk, argv[1], argv[2])) {
        for (int tick = 0; tick < TICKS; tick++) {
            kiosk.now = (double)tick / TICKS_PER_SECOND;
            script(&kiosk, tick);
            if (kiosk.touched || kiosk.now >= kiosk.wake)
                paint(&kiosk);
        }
        finish(&kiosk);
        if (argc > 3)
            OK(dip_save_screenshot(kiosk.renderer, argv[3]));
    }
    OK(dip_renderer_destroy(kiosk.renderer));
    return failures != 0;
}
