/* An input, read as arguments. */
#include "fuzz/tape.h"

#include "core/base/memory.h"

#include <diptych/tilemap.h>

#include <float.h>
#include <math.h>

/* What a value's first byte makes of it. */
enum {
    FIRST_FRACTIONAL = 160,
    FIRST_EXTREME = 208
};

uint8_t tape_byte(Tape *tape)
{
    return tape->next < tape->end ? *tape->next++ : 0;
}

bool tape_flag(Tape *tape)
{
    return tape_byte(tape) % 2;
}

uint32_t tape_bits(Tape *tape)
{
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (uint32_t)tape_byte(tape) << 8 * i;
    return bits;
}

uint32_t tape_choice(Tape *tape, uint32_t last)
{
    uint32_t byte = tape_byte(tape);
    if (byte >= 254)
        return byte == 254 ? last + 1 : UINT32_MAX;
    return byte % (last + 1);
}

static int32_t ordinary(uint8_t byte)
{
    return (byte + 16) % 128 - 16;
}

int32_t tape_int(Tape *tape)
{
    static const int32_t extremes[] = {DIP_MAX_SIZE, DIP_MAX_SIZE + 1, 1 << 24, DIP_MAX_CELL,
                                       INT32_MAX};
    uint8_t byte = tape_byte(tape);
    if (byte < 255 - 2 * COUNT_OF(extremes))
        return ordinary(byte);
    return byte == 255 ? INT32_MIN : extremes[byte / 2 % COUNT_OF(extremes)] * (byte % 2 ? -1 : 1);
}

double tape_real(Tape *tape, double unit)
{
    static const double extremes[] = {DBL_TRUE_MIN,
                                      FLT_TRUE_MIN,
                                      1e-20,
                                      1e-6,
                                      1e-3,
                                      0.4999999,
                                      300,
                                      4096,
                                      DIP_MAX_SIZE,
                                      32768,
                                      86400,
                                      999999,
                                      DIP_MAX_FACTOR,
                                      1 << 24,
                                      1e9,
                                      2147483648.0,
                                      1e11,
                                      DIP_MAX_COORDINATE,
                                      2e12,
                                      FLT_MAX,
                                      DBL_MAX,
                                      INFINITY,
                                      NAN,
                                      0};
    uint8_t byte = tape_byte(tape);
    if (byte >= FIRST_EXTREME)
        return extremes[(byte - FIRST_EXTREME) / 2] * (byte % 2 ? -1 : 1);
    if (byte >= FIRST_FRACTIONAL)
        return (ordinary(tape_byte(tape)) + (byte - FIRST_FRACTIONAL) / 48.0) * unit;
    return ordinary(byte) * unit;
}

float tape_float(Tape *tape, double unit)
{
    double value = tape_real(tape, unit);
    return fabs(value) > FLT_MAX ? INFINITY : (float)value;
}

dip_point tape_point(Tape *tape, double unit)
{
    double x = tape_real(tape, unit);
    return (dip_point){x, tape_real(tape, unit)};
}

dip_vec2 tape_vec2(Tape *tape, double unit)
{
    float x = tape_float(tape, unit);
    return (dip_vec2){x, tape_float(tape, unit)};
}

dip_rect tape_rect(Tape *tape)
{
    int32_t numbers[4];
    for (int i = 0; i < 4; i++)
        numbers[i] = tape_int(tape);
    return (dip_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

dip_box tape_box(Tape *tape)
{
    dip_point corner = tape_point(tape, 1);
    dip_point size = tape_point(tape, 1);
    return (dip_box){corner.x, corner.y, size.x, size.y};
}

/* A zero byte gives opaque white. */
dip_color tape_color(Tape *tape)
{
    uint8_t byte = tape_byte(tape);
    return (dip_color){(uint8_t)(255 - 37 * byte), (uint8_t)(255 - 91 * byte),
                       (uint8_t)(255 - 13 * byte), byte % 2 ? (uint8_t)(255 - byte) : 255};
}
