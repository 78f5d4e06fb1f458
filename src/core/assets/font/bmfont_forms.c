/* Parses the text and the binary form of a BMFont. */
#include "core/assets/font/bmfont.h"

#include <string.h>

/* ---- Text: on each line a tag, and then key=value or key="value" ---- */

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static const char *skip(const char *at, const char *end, bool blanks)
{
    while (at < end && is_blank(*at) == blanks && (blanks || *at != '='))
        at++;
    return at;
}

/* Old versions of Hiero pad a number to a fixed width, so the next key follows a long one at once,
 * as in "id=128512x=8". Gives where that key begins, or NULL. */
static const char *find_joined_key(const char *at, const char *end)
{
    const char *digits = at + (at < end && *at == '-');
    const char *key = digits;
    while (key < end && *key >= '0' && *key <= '9')
        key++;
    for (at = key; at < end && *at >= 'a' && *at <= 'z'; at++) {
    }
    return key > digits && at > key && at < end && *at == '=' ? key : NULL;
}

/* Quotes are not escaped, so the closing one is the first that ends a word. */
static const char *parse_value(Reading *reading, Element *value, const char *at, const char *end)
{
    const char *key = find_joined_key(at, end);
    if (key) {
        value->text = dip_reading_copy(reading, at, key);
        return key;
    }
    bool is_quoted = at < end && *at == '"';
    const char *start = at + is_quoted;
    for (at = start; at < end; at++) {
        if (is_quoted ? *at == '"' && (at + 1 == end || is_blank(at[1])) : is_blank(*at))
            break;
    }
    value->text = dip_reading_copy(reading, start, at);
    return at + (at < end);
}

static void parse_line(Reading *reading, Element *tag, const char *at, const char *end)
{
    Element *last = NULL;
    while ((at = skip(at, end, true)) < end) {
        const char *name_end = skip(at, end, false);
        Element *value = dip_element_add(reading, tag, &last, ELEMENT_ATTRIBUTE, "");
        if (!value)
            return;
        value->name = dip_reading_copy(reading, at, name_end);
        value->place = tag->place;
        at = name_end < end && *name_end == '=' ? parse_value(reading, value, name_end + 1, end)
                                                : name_end;
    }
}

void dip_bmfont_parse_text(Reading *reading, Element *root, const char *bytes, size_t size)
{
    const char *file_end = bytes + size;
    Element *last = NULL;
    root->place = 1;
    for (uint32_t line = 1; bytes < file_end && !reading->failed; line++) {
        const char *end = bytes;
        while (end < file_end && *end != '\n' && *end != '\r')
            end++;
        const char *start = skip(bytes, end, true);
        Element *tag = start < end ? dip_element_add(reading, root, &last, ELEMENT_TAG, "") : NULL;
        if (tag) {
            tag->name = dip_reading_copy(reading, start, skip(start, end, false));
            tag->place = line;
            parse_line(reading, tag, skip(start, end, false), end);
        }
        bytes = end + (end < file_end) + (file_end - end > 1 && end[0] == '\r' && end[1] == '\n');
    }
}

/* ---- Binary: blocks of little-endian records ---- */

typedef struct Field {
    const char *name;
    uint8_t offset, size;
    bool is_signed;
    /* The bits of a flag. Writers disagree about which end of a byte bits count from. */
    uint8_t mask;
} Field;

typedef struct BlockType {
    const char *tag;
    size_t record_size;
    bool repeats;
    Field fields[10];
} BlockType;

enum {
    PAGES_BLOCK = 3
};

static const BlockType block_types[] = {
    [1] = {"info", 3, false, {{"size", 0, 2, true, 0}, {"smooth", 2, 1, false, 0x81}}},
    [2] = {"common",
           11,
           false,
           {{"lineHeight", 0, 2, false, 0},
            {"base", 2, 2, true, 0},
            {"packed", 10, 1, false, 0x81}}},
    [4] = {"char",
           20,
           true,
           {{"id", 0, 4, true, 0},
            {"x", 4, 2, false, 0},
            {"y", 6, 2, false, 0},
            {"width", 8, 2, false, 0},
            {"height", 10, 2, false, 0},
            {"xoffset", 12, 2, true, 0},
            {"yoffset", 14, 2, true, 0},
            {"xadvance", 16, 2, true, 0},
            {"page", 18, 1, false, 0}}},
    [5] = {"kerning",
           10,
           true,
           {{"first", 0, 4, true, 0}, {"second", 4, 4, true, 0}, {"amount", 8, 2, true, 0}}}};

static int64_t read_field(const uint8_t *record, Field field)
{
    int64_t value = 0;
    for (int i = field.size; i-- > 0;)
        value = value * 256 + record[field.offset + i];
    int64_t range = INT64_C(1) << 8 * field.size;
    if (field.is_signed && value >= range / 2)
        value -= range;
    return field.mask ? value & field.mask : value;
}

static void add_number(Reading *reading, Element *tag, Element **last, const char *name,
                       int64_t number)
{
    Element *value = dip_element_add(reading, tag, last, ELEMENT_NUMBER, name);
    if (value)
        value->number = (double)number;
}

static void parse_records(Reading *reading, Element *root, Element **last, const BlockType *type,
                          const uint8_t *bytes, size_t size)
{
    if (type->repeats ? size % type->record_size != 0 : size < type->record_size)
        dip_reading_fail(reading, root, DIP_ERROR_FORMAT,
                         "the %s block has a wrong size, %zu bytes", type->tag, size);
    size_t count = type->repeats ? size / type->record_size : 1;
    for (size_t i = 0; i < count && !reading->failed; i++) {
        Element *tag = dip_element_add(reading, root, last, ELEMENT_OBJECT, type->tag);
        Element *value = NULL;
        for (const Field *field = type->fields; tag && field->name; field++)
            add_number(reading, tag, &value, field->name,
                       read_field(bytes + i * type->record_size, *field));
    }
}

static void parse_pages(Reading *reading, Element *root, Element **last, const char *names,
                        const char *end)
{
    for (int64_t id = 0; names < end; id++) {
        const char *name_end = memchr(names, 0, (size_t)(end - names));
        Element *tag = dip_element_add(reading, root, last, ELEMENT_OBJECT, "page");
        Element *value = NULL;
        Element *file = tag ? dip_element_add(reading, tag, &value, ELEMENT_STRING, "file") : NULL;
        if (!file)
            return;
        file->text = dip_reading_copy(reading, names, name_end ? name_end : end);
        add_number(reading, tag, &value, "id", id);
        names = name_end ? name_end + 1 : end;
    }
}

void dip_bmfont_parse_binary(Reading *reading, Element *root, const uint8_t *bytes, size_t size)
{
    root->kind = ELEMENT_OBJECT;
    if (size < 4 || bytes[3] != 3)
        dip_reading_fail(reading, root, DIP_ERROR_UNSUPPORTED,
                         "only version 3 of the binary form is read");
    Element *last = NULL;
    for (size_t at = 4, length = 0; at < size && !reading->failed; at += length) {
        uint8_t type = bytes[at];
        if (size - at >= 5)
            length = (size_t)read_field(bytes + at, (Field){.offset = 1, .size = 4});
        if (size - at < 5 || length > size - at - 5) {
            dip_reading_fail(reading, root, DIP_ERROR_FORMAT, "the file is cut short");
            return;
        }
        at += 5;
        if (type == PAGES_BLOCK)
            parse_pages(reading, root, &last, (const char *)bytes + at,
                        (const char *)bytes + at + length);
        else if (type > 0 && type < COUNT_OF(block_types))
            parse_records(reading, root, &last, &block_types[type], bytes + at, length);
    }
}
