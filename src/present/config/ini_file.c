/* Reads the config file, with inih to find its sections and keys.
 *
 * inih's options are globals that belong to the user's program. By default it cuts lines at 200
 * bytes, joins an indented line to the one above and knows no quotes. So it is handed each line
 * without the indent, and the value is taken from the uncut line. */
#include "core/assets/io/disk.h"
#include "core/base/error.h"
#include "present/config/keys.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    LONGEST_LINE = 8192,
    MOST_LINES = 100000
};

typedef struct IniFile {
    FILE *stream;
    char line[LONGEST_LINE + 1];
    int line_number;
    Draft draft;

    dip_error error;
    int error_line;
    bool unreadable; /* The error is about the whole file, and outranks any mistake in it. */
} IniFile;

static int next_character(FILE *stream)
{
    int character = getc(stream);
    if (character != '\r')
        return character;
    character = getc(stream);
    if (character != '\n')
        ungetc(character, stream);
    return '\n';
}

static dip_result read_line(IniFile *file)
{
    if (++file->line_number > MOST_LINES)
        return dip_error_set(&file->error, DIP_ERROR_LIMIT, "the file has more than %d lines",
                             MOST_LINES);
    for (size_t length = 0; length <= LONGEST_LINE; length++) {
        int character = next_character(file->stream);
        if (character == '\0')
            return dip_error_set(&file->error, DIP_ERROR_FORMAT,
                                 "the file is UTF-16 or is not text; save it as UTF-8");
        if (character == '\n' || character == EOF) {
            file->line[length] = '\0';
            return DIP_OK;
        }
        file->line[length] = (char)character;
    }
    return dip_error_set(&file->error, DIP_ERROR_LIMIT, "the line is longer than %d bytes",
                         LONGEST_LINE);
}

static char *supply_line(char *buffer, int size, void *user)
{
    IniFile *file = user;
    if (file->unreadable || ungetc(getc(file->stream), file->stream) == EOF)
        return NULL;
    if (read_line(file) != DIP_OK) {
        file->unreadable = true;
        file->error_line = file->line_number;
        return NULL;
    }
    /* The newline tells inih that it has the whole line. */
    snprintf(buffer, (size_t)size, "%.*s\n", size - 2, dip_text(file->line).start);
    return buffer;
}

static bool starts_comment(char character)
{
    return character == '#' || character == ';';
}

/* Cuts the value out of a `key = value` line, in place. NULL if its quotes are wrong. */
static const char *cut_value(char *line)
{
    char *value = line + strcspn(line, "=:") + 1;
    value += dip_text(value).start - value;
    if (*value == '"' || *value == '\'') {
        char *quote = strchr(value + 1, *value);
        if (!quote)
            return NULL;
        char after = *dip_text(quote + 1).start;
        *quote = '\0';
        return after == '\0' || starts_comment(after) ? value + 1 : NULL;
    }
    char *end = value;
    while (*end && !(starts_comment(*end) && strchr(BLANKS, end[-1])))
        end++;
    value[dip_text_between(value, end).length] = '\0';
    return value;
}

static dip_result check_version(const char *value, dip_error *error)
{
    double version = 0;
    if (dip_text_to_number(dip_text(value), &version) && version == FORMAT_VERSION)
        return DIP_OK;
    if (version > FORMAT_VERSION)
        return dip_error_set(error, DIP_ERROR_UNSUPPORTED,
                             "version %.80s needs a newer Diptych; this one reads version %d",
                             value, FORMAT_VERSION);
    return dip_error_set(error, DIP_ERROR_ARGUMENT, "version must be %d, not \"%.80s\"",
                         FORMAT_VERSION, value);
}

static dip_result apply_line(IniFile *file, const char *section, const char *name, dip_error *error)
{
    if (*section && !dip_text_is(dip_text(section), "diptych"))
        return dip_error_set(error, DIP_ERROR_ARGUMENT,
                             "%s is in the unknown section [%s]; the only one is [diptych]", name,
                             section);
    const char *value = cut_value(file->line);
    if (!value)
        return dip_error_set(error, DIP_ERROR_FORMAT,
                             "the value of %s starts with a quote but does not end with one", name);
    if (dip_text_is(dip_text(name), "version"))
        return check_version(value, error);

    const Key *key = dip_key_find(dip_text(name));
    if (!key)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "unknown key \"%s\"; the keys are %s", name,
                             dip_key_names("").text);
    if (key->kind == KEY_FILE)
        return dip_error_set(error, DIP_ERROR_ARGUMENT,
                             "config cannot be set in a file: one file does not include another");
    return dip_key_apply(key, key->name, value, &file->draft, error);
}

/* Keeps the first mistake, unless a later line gives a newer version, which would explain it. */
static int take_key(void *user, const char *section, const char *name, const char *cut_short)
{
    (void)cut_short;
    IniFile *file = user;
    dip_error error;
    dip_result result = apply_line(file, section, name, &error);
    if (result == DIP_ERROR_UNSUPPORTED)
        file->unreadable = true;
    if (result != DIP_OK && (file->error_line == 0 || file->unreadable)) {
        file->error = error;
        file->error_line = file->line_number;
    }
    return result == DIP_OK;
}

static dip_result refuse_file(const char *path, dip_error *error)
{
    return dip_error_set(error, DIP_ERROR_FILE, "cannot read the config file \"%.500s\": %s", path,
                         strerror(errno));
}

static dip_result parse(IniFile *file, const char *path, dip_error *error)
{
    int bad_line = ini_parse_stream(supply_line, file, take_key, file);
    if (bad_line < 0 || ferror(file->stream))
        return refuse_file(path, error);
    if (!file->unreadable && bad_line != file->error_line)
        return dip_error_set(error, DIP_ERROR_FORMAT,
                             "%.500s:%d: expected key = value, [diptych] or a comment", path,
                             bad_line);
    if (file->error_line != 0)
        return dip_error_set(error, file->error.code, "%.500s:%d: %s", path, file->error_line,
                             file->error.message);
    return DIP_OK;
}

dip_result dip_config_read_file(dip_config *config, const char *path, dip_error *error)
{
    if (!config || !path)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "%s: %s is NULL", __func__,
                             config ? "path" : "config");
    IniFile file = {.stream = dip_disk_open(path, false), .draft.config = *config};
    if (!file.stream)
        return refuse_file(path, error);
    dip_result result = parse(&file, path, error);
    fclose(file.stream);
    if (result == DIP_OK)
        *config = file.draft.config;
    return result;
}
