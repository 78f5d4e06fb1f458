/* Computes the art: striped cells, each of its own hue and lit from one side. */
#include "art.h"

#include <math.h>

enum {
    RIM_TEXELS = 2,
    STRIPE_TEXELS = 5
};

/* Returns an alpha from 0 to 255. Here and below, x and y count from the cell's corner. */
static double alpha_at(Look look, int32_t side, int32_t x, int32_t y)
{
    double radius = (side - 1) / 2.0;
    double distance = hypot(x - radius, y - radius);
    if (look == LOOK_DISC)
        return round(255 * fmax(0, fmin(1, (radius - distance) / RIM_TEXELS)));
    if (look == LOOK_CUTOUT)
        return distance < radius - 0.5 ? 255 : 0;
    if (look == LOOK_GLASS)
        return round(254 - 253 * distance / hypot(radius, radius));
    return 255;
}

/* `hue` is blue, green and red, from 0 to 1. */
static uint32_t texel_at(Look look, int32_t side, const double hue[3], int32_t x, int32_t y)
{
    double alpha = alpha_at(look, side, x, y);
    double light = 1 - 0.2 * (2 * x + y) / side;
    bool striped = (x + 2 * y) / STRIPE_TEXELS % 3 == 0;
    uint32_t texel = (uint32_t)alpha << 24;
    for (int channel = 0; channel < 3; channel++)
        texel |= (uint32_t)lround(alpha * light * (striped ? 1 : hue[channel])) << 8 * channel;
    return texel;
}

static uint32_t glyph_texel_at(int32_t cell, int32_t x, int32_t y)
{
    double stroke = 2 * sin(x * 1.1 + y * (0.2 + 0.15 * (cell % 7)) + cell) - 0.3;
    return (uint32_t)lround(255 * (cell == 0 ? 1 : fmax(0, fmin(1, stroke)))) * 0x01010101U;
}

static void paint_cell(Picture *art, Look look, int32_t side, int32_t cell)
{
    const double golden_angle = 2.39996;
    double hue[3];
    for (int channel = 0; channel < 3; channel++)
        hue[channel] = 0.55 + 0.45 * cos(cell * golden_angle + channel * 2 * M_PI / 3);
    int32_t columns = art->size.width / side;
    for (int32_t y = 0; y < side; y++) {
        uint32_t *row = picture_at(art, cell % columns * side, cell / columns * side + y);
        for (int32_t x = 0; x < side; x++)
            row[x] =
                look == LOOK_GLYPHS ? glyph_texel_at(cell, x, y) : texel_at(look, side, hue, x, y);
    }
}

Picture art_create(Look look, dip_size size, int32_t cell_side)
{
    Picture art = picture_create(size);
    for (int32_t cell = 0; cell < size.width / cell_side * (size.height / cell_side); cell++)
        paint_cell(&art, look, cell_side, cell);
    return art;
}

Picture art_mirror_cells(const Picture *art, int32_t side, dip_flip flip)
{
    Picture mirrored = picture_create(art->size);
    for (int32_t y = 0; y < art->size.height; y++) {
        for (int32_t x = 0; x < art->size.width; x++)
            *picture_at(&mirrored, x, y) =
                *picture_at(art, flip & DIP_FLIP_X ? x + side - 1 - 2 * (x % side) : x,
                            flip & DIP_FLIP_Y ? y + side - 1 - 2 * (y % side) : y);
    }
    return mirrored;
}
