/* What every fuzz target has. A failed assertion of Check's aborts, which libFuzzer reports. */
#ifndef DIP_TESTS_FUZZ_FUZZ_H
#define DIP_TESTS_FUZZ_FUZZ_H

#include "support/rig.h"

/* Each fuzz_*.c defines this, and returns zero. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Fails unless the error has a known code, and a message in UTF-8. */
void assert_explained(const dip_error *error);

/* Fails if the pictures differ at all, and frees both. */
void assert_same_picture(Picture dirty, Picture full);

#endif
