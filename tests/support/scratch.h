/* An empty working folder for each test that handles files. */
#ifndef DIP_TESTS_SUPPORT_SCRATCH_H
#define DIP_TESTS_SUPPORT_SCRATCH_H

#include "support/suite.h"

/* Makes each test of the case start in a new folder, which is removed if the test passes. */
void use_scratch_folder(TCase *tests);

void write_scratch_file(const char *name, const void *bytes, size_t size);

/* Returns the file's size, which must be less than `capacity`. */
size_t read_whole_file(const char *path, void *bytes, size_t capacity);

size_t count_scratch_files(void);

#endif
