/* The table of keys. Files, variables, flags and the usage text all go by it, so a new setting is
 * one new row. */
#ifndef DIP_PRESENT_CONFIG_KEYS_H
#define DIP_PRESENT_CONFIG_KEYS_H

#include "core/base/strings.h"
#include "present/config/config.h"

typedef enum KeyKind {
    KEY_CHOICE,  /* One of `words`, stored as its index. */
    KEY_COUNT,   /* A whole number from `lowest` to `highest`. */
    KEY_SIZE,    /* A dip_size. */
    KEY_SCALE,   /* A double above zero. */
    KEY_SWITCH,  /* A bool. As a flag it needs no value. */
    KEY_NEGATED, /* A bool that holds the opposite, so that zero means on. */
    KEY_PATH,    /* dip_config::screenshot. */
    KEY_FILE     /* Names the config file, and has no field. */
} KeyKind;

typedef struct Key {
    const char *name;
    size_t offset; /* The offset of the key's field in dip_config. */
    const char *help;
    KeyKind kind;
    int32_t lowest, highest;
    int32_t zero;         /* What 0 is stored as, since a field that is zero takes its default. */
    const char *words[8]; /* The choices, ended by NULL. */
} Key;

/* A copy of the settings while one source is applied to them. It replaces them only if the whole
 * source is good. */
typedef struct Draft {
    dip_config config;
    SizeKeys given;
} Draft;

/* Returns NULL past the last key. */
const Key *dip_key_at(size_t index);
const Key *dip_key_find(Text name);

/* Lists every key's name, each after `prefix`, with commas between. */
Phrase dip_key_names(const char *prefix);

/* Returns what stands for the value in the usage text, such as `N` or `on|off`. */
Phrase dip_key_placeholder(const Key *key);

/* Returns the text that would set a key to the value that it has, in the C locale. It is not for a
 * path. */
Phrase dip_key_value(const Key *key, const dip_config *config);

/* Sets the field of any key but KEY_FILE. An error calls the key `label`. */
dip_result dip_key_apply(const Key *key, const char *label, const char *value, Draft *draft,
                         dip_error *error);

#endif
