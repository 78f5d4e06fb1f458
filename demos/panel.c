/* Drives a made-up SPI panel, mounted sideways, from two buffers that take turns. It reports the
 * bytes that it sent, and checks that the panel ended up with the whole picture. */
#include <diptych/diptych.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 240,
    HEIGHT = 320,
    FRAMES = 300
};

typedef uint16_t Pixels[HEIGHT][WIDTH];

static Pixels buffers[2];
static Pixels glass; /* The panel's own memory. */
static size_t bytes_sent;

/* A real driver would set the controller's window, and start a DMA transfer. */
static void send_to_panel(Pixels from, dip_rect window)
{
    size_t row_bytes = (size_t)window.width * sizeof from[0][0];
    for (int32_t y = window.y; y < window.y + window.height; y++)
        memcpy(&glass[y][window.x], &from[y][window.x], row_bytes);
    bytes_sent += row_bytes * (size_t)window.height;
}

/* The gauge is drawn upright, at 320x240. */
static void draw_gauge(dip_renderer *renderer, double seconds)
{
    const dip_color ink = {235, 240, 245, 255};
    dip_canvas_begin(renderer, dip_default_layer(renderer));
    dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                            .box = {60, 20, 200, 200},
                                            .color = {20, 32, 48, 255},
                                            .border_width = 6,
                                            .border_color = ink});
    double angle = 2 * sin(seconds);
    const dip_point needle[] = {{160, 120}, {160 + 80 * sin(angle), 120 - 80 * cos(angle)}};
    dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_LINE,
                                            .points = needle,
                                            .point_count = 2,
                                            .width = 6,
                                            .cap = DIP_CAP_ROUND,
                                            .color = {255, 110, 60, 255}});
}

int main(void)
{
    dip_renderer *renderer = dip_renderer_create(NULL, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        dip_pixel_buffer buffer = {.pixels = buffers[frame % 2],
                                   .size = {WIDTH, HEIGHT},
                                   .format = DIP_FORMAT_RGB565_SWAPPED,
                                   .rotation = DIP_ROTATION_90,
                                   .age = frame < 2 ? 0 : 2,
                                   .alignment = {2, 1}};
        draw_gauge(renderer, frame / 60.0);
        if (dip_use_pixels(renderer, &buffer) != DIP_OK ||
            dip_paint(renderer, frame / 60.0) != DIP_OK)
            return 1; /* The log has the cause. */
        const dip_paint_info *paint = dip_last_paint(renderer);
        for (size_t i = 0; i < paint->changed_count; i++)
            send_to_panel(buffers[frame % 2], paint->changed[i]);
    }
    dip_renderer_destroy(renderer);

    bool is_whole = memcmp(glass, buffers[(FRAMES - 1) % 2], sizeof glass) == 0;
    printf("%d frames: sent %zu bytes, %.1f%% of what whole frames would take. The panel is %s.\n",
           FRAMES, bytes_sent, 100.0 * (double)bytes_sent / (FRAMES * sizeof glass),
           is_whole ? "up to date" : "WRONG");
    return is_whole ? 0 : 1;
}
