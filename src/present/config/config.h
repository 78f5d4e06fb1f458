/* Settings come from a file, variables and flags, and all go through one table of keys (keys.h).
 * This header has what the rest of src/present needs of them. */
#ifndef DIP_PRESENT_CONFIG_CONFIG_H
#define DIP_PRESENT_CONFIG_CONFIG_H

#include <diptych/config.h>

#include <stdio.h>

/* Checks settings that were filled in by hand against the ranges that the keys have. */
dip_result dip_config_check(const dip_config *config, dip_error *error);

/* Which of the settings that decide the logical size come from one change, or one source. */
typedef struct SizeKeys {
    bool logical, render_scale, resize;
} SizeKeys;

/* Takes away the older settings that would outrank those given: following outranks a logical size,
 * and a logical size a render scale. */
void dip_config_settle_size(dip_config *config, SizeKeys given);

/* Whether `--help` or `-h` is among the flags. */
bool dip_config_wants_help(const dip_command_line *command_line);

/* Prints the usage text: the program's own options, then every key. */
void dip_config_print_usage(FILE *stream, const dip_command_line *command_line);

/* Returns the program's name, without its folder. */
const char *dip_program_name(const dip_command_line *command_line);

#endif
