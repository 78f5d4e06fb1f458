/* Splits a command line into keys, the program's own options and its operands. */
#ifndef DIP_PRESENT_CONFIG_FLAGS_H
#define DIP_PRESENT_CONFIG_FLAGS_H

#include "present/config/keys.h"

/* One flag with its value, or one operand. Either `key` or `option` is set. */
typedef struct Argument {
    const Key *key;
    const dip_option *option;
    const char *value;
} Argument;

/* A place in a command line. To start, set `command_line` and `error` and leave the rest zero. */
typedef struct Arguments {
    const dip_command_line *command_line;
    dip_error *error;
    dip_result result;
    int taken;           /* How many words of argv were read, not counting the program's name. */
    size_t next_operand; /* Where among the options to look for the next operand. */
    bool flags_ended;
} Arguments;

/* Reads the next argument. Returns false at the end, or at a mistake, which sets `result`. */
bool dip_arguments_next(Arguments *arguments, Argument *argument);

#endif
