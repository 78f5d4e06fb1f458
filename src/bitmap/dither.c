/* Dithers rows of pixels through a table. */
#include "bitmap/dither.h"

static uint8_t dither_level(int32_t level, int32_t bits, int32_t threshold)
{
    int32_t highest = (1 << bits) - 1;
    int32_t step = level * highest / 255;
    int32_t below = (step * 255 + highest / 2) / highest;
    int32_t above = ((step + 1) * 255 + highest / 2) / highest;
    bool goes_up =
        2 * DITHER_SIDE * DITHER_SIDE * (level - below) > (2 * threshold + 1) * (above - below);
    return (uint8_t)(goes_up ? above : below);
}

void dip_dither_table_fill(DitherTable *table)
{
    static const int32_t bayer[DITHER_SIDE][DITHER_SIDE] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int32_t y = 0; y < DITHER_SIDE; y++) {
        for (int32_t x = 0; x < DITHER_SIDE; x++) {
            for (int32_t level = 0; level < 256; level++) {
                table->at[y][x].five[level] = dither_level(level, 5, bayer[y][x]);
                table->at[y][x].six[level] = dither_level(level, 6, bayer[y][x]);
            }
        }
    }
}

void dip_dither_row(const DitherTable *table, Pixel *out, const Pixel *pixels, int32_t count,
                    int32_t x, int32_t y)
{
    for (int32_t i = 0; i < count; i++) {
        const uint8_t *five = table->at[y % DITHER_SIDE][(uint32_t)(x + i) % DITHER_SIDE].five;
        const uint8_t *six = table->at[y % DITHER_SIDE][(uint32_t)(x + i) % DITHER_SIDE].six;
        Pixel pixel = pixels[i];
        out[i] = pixel_pack(five[pixel & 255], six[pixel >> 8 & 255], five[pixel >> 16 & 255], 255);
    }
}
