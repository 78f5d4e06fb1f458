/* An input, read as arguments: most are ordinary, and some are extreme or invalid. Past its end
 * every byte is zero. */
#ifndef DIP_TESTS_FUZZ_TAPE_H
#define DIP_TESTS_FUZZ_TAPE_H

#include <diptych/base.h>

typedef struct Tape {
    const uint8_t *next, *end;
} Tape;

uint8_t tape_byte(Tape *tape);
bool tape_flag(Tape *tape);
uint32_t tape_bits(Tape *tape);
/* Returns a value from zero to `last`, but now and then an enumerator that does not exist. */
uint32_t tape_choice(Tape *tape, uint32_t last);
/* Returns a value that is ordinarily from -16 to 111. */
int32_t tape_int(Tape *tape);
/* Returns a multiple of `unit` in tape_int()'s ordinary range, which may have a fraction. */
double tape_real(Tape *tape, double unit);
float tape_float(Tape *tape, double unit);

dip_point tape_point(Tape *tape, double unit);
dip_vec2 tape_vec2(Tape *tape, double unit);
dip_rect tape_rect(Tape *tape);
dip_box tape_box(Tape *tape);
dip_color tape_color(Tape *tape);

#endif
