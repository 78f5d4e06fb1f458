/* The table of keys, and the values that each takes. */
#include "present/config/keys.h"

#include "core/base/check.h"
#include "core/base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define FIELD(name) offsetof(dip_config, name)
#define LONGEST_PATH (sizeof((dip_config *)0)->screenshot - 1)

_Static_assert(sizeof(dip_backend) == sizeof(int32_t), "a choice is stored as an int32_t");

static const Key keys[] = {
    {"backend", FIELD(backend), "what draws the scene", KEY_CHOICE,
     .words = {"auto", "bitmap", "gpu"}},
    {"config", 0, "read these keys from an INI file", .kind = KEY_FILE},
    {"window", FIELD(window), "the size of the window", .kind = KEY_SIZE},
    {"logical", FIELD(logical), "the size that the program draws in", .kind = KEY_SIZE},
    {"render-scale", FIELD(render_scale), "or that size as a multiple of the window's",
     .kind = KEY_SCALE},
    {"resize", FIELD(resize), "whether that size follows the window's", KEY_CHOICE,
     .words = {"fixed", "follow"}},
    {"resolution", FIELD(resolution), "draw at that size, or with the window's own pixels",
     KEY_CHOICE, .words = {"logical", "native"}},
    {"filter", FIELD(filter), "how the backbuffer is stretched", KEY_CHOICE,
     .words = {"linear", "nearest", "sharp"}},
    {"fit", FIELD(fit), "stretch by any factor, by a whole one, or to leave no margin", KEY_CHOICE,
     .words = {"contain", "integer", "cover"}},
    {"dither", FIELD(dither), "dither on a 16-bit display", .kind = KEY_SWITCH},
    {"fps", FIELD(fps), "scene frames a second; 0 is every paint", KEY_COUNT,
     .highest = DIP_MAX_FPS, .zero = DIP_FPS_EVERY_PAINT},
    {"vsync", FIELD(no_vsync), "keep in step with the display", .kind = KEY_NEGATED},
    {"gl-api", FIELD(gl_api), "gpu: OpenGL 3.3 core or OpenGL ES 3.0", KEY_CHOICE,
     .words = {"auto", "core", "es"}},
    {"msaa", FIELD(msaa), "gpu: samples a pixel", KEY_COUNT, .highest = DIP_MAX_MSAA},
    {"threads", FIELD(threads), "threads that draw", KEY_COUNT, .highest = DIP_MAX_THREADS},
    {"simd", FIELD(simd), "the instruction set", KEY_CHOICE,
     .words = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"}},
    {"cache-kib", FIELD(cache_kib), "the memory for cached text and paths, in KiB", KEY_COUNT,
     .highest = DIP_MAX_CACHE_KIB},
    {"full-redraw", FIELD(full_redraw), "bitmap: repaint everything on each frame",
     .kind = KEY_SWITCH},
    {"show-dirty", FIELD(show_dirty), "bitmap: mark what was repainted", .kind = KEY_SWITCH},
    {"on-demand", FIELD(on_demand), "sleep while nothing changes", .kind = KEY_SWITCH},
    {"loop", FIELD(loop), "run the program beside the window's thread, or in it", KEY_CHOICE,
     .words = {"single", "threaded"}},
    {"headless", FIELD(headless), "no window, and a clock that repeats exactly",
     .kind = KEY_SWITCH},
    {"frames", FIELD(frames), "stop after this many paints", KEY_COUNT, .lowest = 1,
     .highest = INT32_MAX},
    {"screenshot", FIELD(screenshot), "on exit, save the picture as a PNG", .kind = KEY_PATH},
    {"stats", FIELD(stats), "on exit, print the totals as JSON", .kind = KEY_SWITCH},
};

const Key *dip_key_at(size_t index)
{
    return index < COUNT_OF(keys) ? &keys[index] : NULL;
}

const Key *dip_key_find(Text name)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (dip_text_is(name, keys[i].name))
            return &keys[i];
    return NULL;
}

static bool has_word(const Key *key, int32_t index)
{
    return index >= 0 && index < (int32_t)COUNT_OF(key->words) && key->words[index];
}

const char *dip_backend_name(dip_backend backend)
{
    const Key *key = dip_key_find(dip_text("backend"));
    return has_word(key, (int32_t)backend) ? key->words[backend] : "unknown";
}

Phrase dip_key_names(const char *prefix)
{
    Phrase names = {""};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        dip_phrase_add(&names, i > 0 ? ", " : "", prefix);
        dip_phrase_add(&names, keys[i].name, "");
    }
    return names;
}

static Phrase list_words(const Key *key, const char *separator, const char *last_separator)
{
    Phrase list = {""};
    dip_phrase_add(&list, "", key->words[0]);
    for (int32_t i = 1; has_word(key, i); i++)
        dip_phrase_add(&list, has_word(key, i + 1) ? separator : last_separator, key->words[i]);
    return list;
}

Phrase dip_key_placeholder(const Key *key)
{
    switch (key->kind) {
    case KEY_CHOICE:
        return list_words(key, "|", "|");
    case KEY_COUNT:
        return (Phrase){"N"};
    case KEY_SIZE:
        return (Phrase){"WxH"};
    case KEY_SCALE:
        return (Phrase){"F"};
    case KEY_NEGATED:
        return (Phrase){"on|off"};
    case KEY_PATH:
    case KEY_FILE:
        return (Phrase){"FILE"};
    case KEY_SWITCH:
        break;
    }
    return (Phrase){""};
}

static Phrase allowed_values(const Key *key)
{
    Phrase allowed = {""};
    switch (key->kind) {
    case KEY_CHOICE:
        return list_words(key, ", ", " or ");
    case KEY_SWITCH:
    case KEY_NEGATED:
        return (Phrase){"on or off"};
    case KEY_COUNT:
        snprintf(allowed.text, sizeof allowed.text,
                 "auto or a whole number from %" PRId32 " to %" PRId32, key->lowest, key->highest);
        break;
    case KEY_SIZE:
        snprintf(allowed.text, sizeof allowed.text,
                 "auto or a size such as 1280x720, each side from 1 to %d", DIP_MAX_SIZE);
        break;
    case KEY_SCALE:
        snprintf(allowed.text, sizeof allowed.text,
                 "auto or a number such as 0.5, above 0 and at most %.0f", DIP_MAX_FACTOR);
        break;
    case KEY_PATH:
    case KEY_FILE:
        snprintf(allowed.text, sizeof allowed.text, "a path of at most %zu bytes", LONGEST_PATH);
        break;
    }
    return allowed;
}

static bool read_choice(const Key *key, Text text, int32_t *choice)
{
    for (*choice = 0; has_word(key, *choice); ++*choice)
        if (dip_text_is(text, key->words[*choice]))
            return true;
    return false;
}

static bool read_whole(Text text, int32_t lowest, int32_t highest, int32_t *whole)
{
    double number = 0;
    if (!dip_text_to_number(text, &number) || number < lowest || number > highest ||
        number != floor(number))
        return false;
    *whole = (int32_t)number;
    return true;
}

static bool read_count(const Key *key, Text text, int32_t *count)
{
    *count = 0;
    if (dip_text_is(text, "auto"))
        return true;
    if (!read_whole(text, key->lowest, key->highest, count))
        return false;
    if (*count == 0)
        *count = key->zero;
    return true;
}

static bool read_size(Text text, dip_size *size)
{
    *size = (dip_size){0, 0};
    if (dip_text_is(text, "auto"))
        return true;
    const char *times = strpbrk(text.start, "xX");
    return times &&
           read_whole(dip_text_between(text.start, times), 1, DIP_MAX_SIZE, &size->width) &&
           read_whole(dip_text(times + 1), 1, DIP_MAX_SIZE, &size->height);
}

static bool is_scale(double scale)
{
    return scale > 0 && scale <= DIP_MAX_FACTOR;
}

static bool read_scale(Text text, double *scale)
{
    *scale = 0;
    return dip_text_is(text, "auto") || (dip_text_to_number(text, scale) && is_scale(*scale));
}

static bool read_switch(Text text, bool negated, bool *field)
{
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (dip_text_is(text, words[i])) {
            *field = (i % 2 == 1) != negated;
            return true;
        }
    }
    return false;
}

static bool read_path(const char *value, char *path)
{
    if (strlen(value) > LONGEST_PATH)
        return false;
    /* This zeroes the rest, so that equal settings are equal bytes. */
    strncpy(path, value, LONGEST_PATH);
    path[LONGEST_PATH] = '\0';
    return true;
}

static bool read_field(const Key *key, const char *value, void *field)
{
    Text text = dip_text(value);
    switch (key->kind) {
    case KEY_CHOICE:
        return read_choice(key, text, field);
    case KEY_COUNT:
        return read_count(key, text, field);
    case KEY_SIZE:
        return read_size(text, field);
    case KEY_SCALE:
        return read_scale(text, field);
    case KEY_SWITCH:
    case KEY_NEGATED:
        return read_switch(text, key->kind == KEY_NEGATED, field);
    case KEY_PATH:
        return read_path(value, field);
    case KEY_FILE:
        break;
    }
    return false;
}

void dip_config_settle_size(dip_config *config, SizeKeys given)
{
    if (given.logical && !given.resize && config->logical.width > 0)
        config->resize = DIP_RESIZE_FIXED;
    if (given.render_scale && !given.logical)
        config->logical = (dip_size){0, 0};
}

dip_result dip_key_apply(const Key *key, const char *label, const char *value, Draft *draft,
                         dip_error *error)
{
    if (!read_field(key, value, (char *)&draft->config + key->offset))
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "%s must be %s, not \"%.80s\"", label,
                             allowed_values(key).text, value);

    draft->given.logical |= key->offset == FIELD(logical);
    draft->given.render_scale |= key->offset == FIELD(render_scale);
    draft->given.resize |= key->offset == FIELD(resize);
    dip_config_settle_size(&draft->config, draft->given);
    return DIP_OK;
}

Phrase dip_key_value(const Key *key, const dip_config *config)
{
    const void *field = (const char *)config + key->offset;
    const int32_t *whole = field;
    const dip_size *size = field;
    Phrase value = {"auto"};
    char *text = value.text;
    if (key->kind == KEY_CHOICE)
        snprintf(text, sizeof value.text, "%s", key->words[*whole]);
    else if (key->kind == KEY_COUNT && *whole != 0)
        snprintf(text, sizeof value.text, "%" PRId32, *whole == key->zero ? 0 : *whole);
    else if (key->kind == KEY_SIZE && size->width != 0)
        snprintf(text, sizeof value.text, "%" PRId32 "x%" PRId32, size->width, size->height);
    else if (key->kind == KEY_SCALE && *(const double *)field != 0)
        snprintf(text, sizeof value.text, "%.15g", *(const double *)field);
    else if (key->kind == KEY_SWITCH || key->kind == KEY_NEGATED)
        return *(const bool *)field == (key->kind == KEY_SWITCH) ? (Phrase){"on"} : (Phrase){"off"};
    return value;
}

/* Whether a field holds a value that its key could have set. If not, `found` says what it holds. */
static bool is_valid_field(const Key *key, const void *field, Phrase *found)
{
    switch (key->kind) {
    case KEY_CHOICE:
    case KEY_COUNT: {
        int32_t whole = *(const int32_t *)field;
        snprintf(found->text, sizeof found->text, "%" PRId32, whole);
        if (key->kind == KEY_CHOICE)
            return has_word(key, whole);
        return whole == key->zero || (whole >= 0 && whole <= key->highest);
    }
    case KEY_SIZE: {
        dip_size size = *(const dip_size *)field;
        snprintf(found->text, sizeof found->text, "%" PRId32 "x%" PRId32, size.width, size.height);
        return (size.width == 0 && size.height == 0) ||
               (size.width > 0 && size.width <= DIP_MAX_SIZE && size.height > 0 &&
                size.height <= DIP_MAX_SIZE);
    }
    case KEY_SCALE: {
        double scale = *(const double *)field;
        snprintf(found->text, sizeof found->text, "%g", scale);
        return scale == 0 || is_scale(scale);
    }
    case KEY_PATH:
        *found = (Phrase){"one with no end"};
        return memchr(field, '\0', LONGEST_PATH + 1) != NULL;
    case KEY_SWITCH:
    case KEY_NEGATED:
    case KEY_FILE:
        break;
    }
    return true;
}

dip_result dip_config_check(const dip_config *config, dip_error *error)
{
    if (!config)
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "config is NULL");
    if (!RESERVED_IS_ZERO(config))
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "config " RESERVED_ADVICE);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Phrase found = {""};
        if (!is_valid_field(&keys[i], (const char *)config + keys[i].offset, &found))
            return dip_error_set(error, DIP_ERROR_ARGUMENT, "config: %s must be %s, not %s",
                                 keys[i].name, allowed_values(&keys[i]).text, found.text);
    }
    return DIP_OK;
}
