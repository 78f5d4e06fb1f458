/* Renders a region piece by piece, and saves it whole. */
#include "export.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SLACK 1e-3 /* A side that is this little over a whole number of pixels gets no more. */

enum {
    PIECE_SIDE = 2048 /* The least that OpenGL ES 3.0 guarantees of a texture. */
};

typedef struct Picture {
    dip_size size;
    dip_color *pixels;
} Picture;

static int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static size_t byte_count(dip_size size)
{
    return (size_t)size.width * (size_t)size.height * sizeof(dip_color);
}

static void paste(const Picture *piece, const Picture *whole, int32_t x, int32_t y)
{
    int32_t width = smaller(piece->size.width, whole->size.width - x);
    int32_t height = smaller(piece->size.height, whole->size.height - y);
    for (ptrdiff_t row = 0; row < height; row++)
        memcpy(whole->pixels + (y + row) * whole->size.width + x,
               piece->pixels + row * piece->size.width, (size_t)width * sizeof(dip_color));
}

static bool render(dip_renderer *renderer, dip_box region, double scale, double seconds,
                   const Picture *piece, const Picture *whole)
{
    dip_set_clear_color(renderer, (dip_color){0});
    dip_set_logical_size(renderer, piece->size);
    for (int32_t y = 0; y < whole->size.height; y += PIECE_SIDE) {
        for (int32_t x = 0; x < whole->size.width; x += PIECE_SIDE) {
            dip_camera camera = {.position = {region.x + x / scale, region.y + y / scale},
                                 .zoom = scale};
            dip_request_frame(renderer);
            if (dip_view_set_camera(renderer, dip_default_view(renderer), &camera) != DIP_OK ||
                dip_paint(renderer, seconds) != DIP_OK ||
                dip_read_pixels(renderer, DIP_READ_BACKBUFFER, piece->pixels,
                                byte_count(piece->size)) != DIP_OK)
                return false;
            paste(piece, whole, x, y);
        }
    }
    return true;
}

bool export_picture(dip_renderer *renderer, dip_box region, double scale, double seconds,
                    const char *path)
{
    /* Whole factors keep pixel art's hard edges. */
    if (scale != floor(scale))
        dip_material_set_sampler(renderer, dip_default_material(renderer), DIP_SAMPLER_LINEAR);
    region.width = ceil(region.width * scale - SLACK);
    region.height = ceil(region.height * scale - SLACK);
    double pixels = region.width * region.height;
    if (pixels < 1 || pixels > (double)DIP_MAX_SIZE * DIP_MAX_SIZE ||
        region.width > DIP_MAX_FACTOR || region.height > DIP_MAX_FACTOR) {
        fprintf(stderr,
                "diptych-view: a picture of %.0fx%.0f cannot be saved: it must have from 1 to %d "
                "pixels, and no side above %.0f. Choose a part with --region.\n",
                region.width, region.height, DIP_MAX_SIZE * DIP_MAX_SIZE, DIP_MAX_FACTOR);
        return false;
    }
    Picture whole = {.size = {(int32_t)region.width, (int32_t)region.height}};
    Picture piece = {
        .size = {smaller(whole.size.width, PIECE_SIDE), smaller(whole.size.height, PIECE_SIDE)}};
    whole.pixels = malloc(byte_count(whole.size));
    piece.pixels = malloc(byte_count(piece.size));
    if (!whole.pixels || !piece.pixels)
        fprintf(stderr, "diptych-view: out of memory\n");
    bool saved = whole.pixels && piece.pixels &&
                 render(renderer, region, scale, seconds, &piece, &whole) &&
                 dip_save_png(renderer, path, whole.size, whole.pixels) == DIP_OK;
    free(whole.pixels);
    free(piece.pixels);
    return saved;
}
