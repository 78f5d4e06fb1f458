/* Fuzzes the readers of settings. An input is tried as a config file, as a command line with a word
 * on each line, and as a key and its value on two lines. */
#include "core/base/strings.h"
#include "fuzz/fuzz.h"
#include "present/config/config.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_WORDS = 32
};

static const dip_config start = {.fps = 30, .logical = {64, 40}, .screenshot = "before.png"};

/* Whatever is accepted is in range, and a refusal changes nothing. */
static void check_outcome(dip_result result, const dip_config *config, dip_error *error)
{
    if (result == DIP_OK) {
        ck_assert_msg(dip_config_check(config, error) == DIP_OK, "%s", error->message);
        return;
    }
    ck_assert_int_eq(result, error->code);
    assert_explained(error);
    ck_assert(memcmp((const char *)config, (const char *)&start, sizeof start) == 0);
}

/* The file has no name, so that even a crash leaves none behind. */
static void try_as_file(const uint8_t *data, size_t size)
{
    static FILE *file;
    file = file ? file : tmpfile();
    ck_assert(file && pwrite(fileno(file), data, size, 0) == (ssize_t)size &&
              ftruncate(fileno(file), (off_t)size) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    dip_config config = start;
    dip_error error = {0};
    check_outcome(dip_config_read_file(&config, path, &error), &config, &error);
    ck_assert_int_ne(error.code, DIP_ERROR_FILE);
}

/* An option of the program's own outranks the key `config`, which could name any file. */
static void try_as_flags(char *const *words, int count)
{
    const char *values[4] = {0};
    const dip_option options[] = {{.name = "config", .value_name = "FILE", .value = &values[0]},
                                  {.name = "count", .value_name = "N", .value = &values[1]},
                                  {.name = "quiet", .value = &values[2]},
                                  {.value_name = "MAP", .value = &values[3]}};
    dip_command_line line = {.argc = count, .argv = words, .options = options, .option_count = 4};
    dip_config config = start;
    dip_error error = {0};
    dip_config_wants_help(&line);
    dip_result result = dip_config_load(&config, &line, &error);
    check_outcome(result, &config, &error);
    ck_assert(result == DIP_OK || !(values[0] || values[1] || values[2] || values[3]));
}

static void try_as_key(const char *key, const char *value)
{
    dip_config config = start;
    dip_error error = {0};
    if (!dip_text_is(dip_text(key), "config"))
        check_outcome(dip_config_set(&config, key, value, &error), &config, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_as_file(data, size);

    char *words[MOST_WORDS] = {strdup("program")};
    int count = 1;
    for (size_t at = 0; at < size && count < MOST_WORDS;) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        words[count++] = strndup((const char *)data + at, length);
        at += length + 1;
    }
    try_as_flags(words, count);
    if (count > 2)
        try_as_key(words[1], words[2]);
    while (count > 0)
        free(words[--count]);
    return 0;
}
