/* Opens documents, and reads their values. */
#include "core/assets/document/document.h"

#include "core/assets/io/file.h"
#include "core/base/strings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void parse(Reading *reading, Element *root, const char *bytes, size_t size,
                  DocumentParser *parse_text)
{
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    size_t start = mark;
    while (start < size && bytes[start] && strchr(BLANKS, bytes[start]))
        start++;
    if (start == size)
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT, "%.500s: the file is empty", root->path);
    else if (bytes[start] == '{')
        dip_document_parse_json(reading, root, bytes, size);
    else if (!parse_text || bytes[start] == '<' || memchr(bytes, '<', size < 4 ? size : 4))
        dip_document_parse_xml(reading, root, bytes, size); /* XML may be in UTF-16. */
    else if (memchr(bytes, '\0', size))
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT,
                         "%.500s: the file is binary, or is text that is not UTF-8", root->path);
    else
        parse_text(reading, root, bytes + mark, size - mark);
}

const Element *dip_document_open(Reading *reading, const Element *from, const char *path,
                                 DocumentParser *parse_text)
{
    Known *file = dip_reading_file(reading, path, (dip_color){0});
    if (file && file->document_failure.code != DIP_OK)
        dip_reading_fail(reading, NULL, file->document_failure.code, "%s",
                         file->document_failure.message);
    if (!file || file->root || reading->failed)
        return file ? file->root : NULL;
    Element *root = dip_reading_allocate(reading, &reading->arena, 1, sizeof *root);
    Contents contents;
    if (!root || !dip_reading_check(
                     reading, from,
                     dip_file_open(reading->renderer, path, DIP_MAX_DOCUMENT_BYTES, &contents)))
        return NULL;
    *root = (Element){.name = "", .text = "", .path = path};
    parse(reading, root, contents.bytes, contents.size, parse_text);
    dip_file_close(reading->renderer, contents);
    file->size = contents.size;
    if (reading->failed)
        file->document_failure = dip_reading_keep_failure(reading);
    else
        file->root = root;
    return file->root;
}

bool dip_document_has_room(Reading *reading, const Element *where, size_t values)
{
    if (reading->value_count + values > reading->most_values)
        dip_reading_fail(reading, NULL, DIP_ERROR_LIMIT,
                         "%.500s: there are too many values; the limit is %zu",
                         document_path(where), reading->most_values);
    return !reading->failed;
}

Element *dip_element_add(Reading *reading, Element *parent, Element **last, ElementKind kind,
                         const char *name)
{
    reading->value_count += dip_document_has_room(reading, parent, 1);
    Element *element = dip_reading_allocate(reading, &reading->arena, 1, sizeof *element);
    if (!element)
        return NULL;
    *element = (Element){.name = dip_reading_keep(reading, &reading->arena, name),
                         .text = "",
                         .parent = parent,
                         .place = parent->count++,
                         .kind = kind};
    *(*last ? &(*last)->next : &parent->first) = element;
    *last = element;
    return element;
}

static const Element *first_named(const Element *element, const char *name)
{
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

const Element *dip_child(const Element *parent, const char *name)
{
    return parent ? first_named(parent->first, name) : NULL;
}

/* In XML a value is an attribute. Attributes come first, so an absent one costs no search of the
 * tags, of which there may be very many. */
static const Element *find_value(const Element *parent, const char *name)
{
    for (const Element *child = parent ? parent->first : NULL; child && child->kind != ELEMENT_TAG;
         child = child->next) {
        if (strcmp(child->name, name) == 0)
            return child;
    }
    return NULL;
}

const Element *dip_first_item(Reading *reading, const Element *parent, const char *array,
                              const char *tag)
{
    const Element *found = parent ? dip_child(parent, is_xml(parent) ? tag : array) : NULL;
    if (!found || is_xml(found))
        return found;
    if (found->kind != ELEMENT_ARRAY)
        dip_reading_fail(reading, found, DIP_ERROR_FORMAT, "this must be an array");
    return found->kind == ELEMENT_ARRAY ? found->first : NULL;
}

const Element *dip_next_item(const Element *item)
{
    return is_xml(item) ? first_named(item->next, item->name) : item->next;
}

size_t dip_count_items(const Element *first)
{
    size_t count = 0;
    for (; first; first = dip_next_item(first))
        count++;
    return count;
}

static void refuse(Reading *reading, const Element *value, const char *wanted)
{
    if (value->kind == ELEMENT_NUMBER)
        dip_reading_fail(reading, value, DIP_ERROR_FORMAT, "%s is %.10g; it must be %s",
                         value->name, value->number, wanted);
    else
        dip_reading_fail(reading, value, DIP_ERROR_FORMAT, "%.60s is \"%.60s\"; it must be %s",
                         value->name, value->text, wanted);
}

const char *dip_read_text(Reading *reading, const Element *parent, const char *name,
                          const char *otherwise)
{
    const Element *value = find_value(parent, name);
    if (value && !is_xml(value) && value->kind != ELEMENT_STRING)
        refuse(reading, value, "text");
    return value ? value->text : otherwise;
}

double dip_element_number(Reading *reading, const Element *value, double limit)
{
    double number = value->number;
    if (value->kind != ELEMENT_NUMBER && !dip_text_to_number(dip_text(value->text), &number))
        refuse(reading, value, "a number");
    else if (!(fabs(number) <= limit))
        dip_reading_fail(reading, value, DIP_ERROR_LIMIT, "%.60s is %g; the limit is %g",
                         value->name, number, limit);
    else
        return number;
    return 0;
}

double dip_read_number(Reading *reading, const Element *parent, const char *name, double otherwise,
                       double limit)
{
    const Element *value = find_value(parent, name);
    return value ? dip_element_number(reading, value, limit) : otherwise;
}

int64_t dip_read_integer(Reading *reading, const Element *parent, const char *name,
                         int64_t otherwise, int64_t lowest, int64_t highest)
{
    const Element *value = find_value(parent, name);
    double number =
        value ? dip_element_number(reading, value, (double)INFINITY) : (double)otherwise;
    if (number >= (double)lowest && number <= (double)highest && number == floor(number))
        return (int64_t)number;
    bool is_past_limit =
        number > (double)highest || (lowest == -highest && number < (double)lowest);
    if (value)
        dip_reading_fail(reading, value, is_past_limit ? DIP_ERROR_LIMIT : DIP_ERROR_FORMAT,
                         "%s is %.10g; it must be a whole number from %lld to %lld", name, number,
                         (long long)lowest, (long long)highest);
    else
        dip_reading_fail(reading, parent, DIP_ERROR_FORMAT, "%s is missing", name);
    return lowest;
}

bool dip_element_flag(Reading *reading, const Element *value)
{
    Text text = dip_text(value->text);
    if (value->kind == ELEMENT_NUMBER)
        return value->number != 0;
    if (dip_text_is(text, "true") || dip_text_is(text, "1"))
        return true;
    if (!dip_text_is(text, "false") && !dip_text_is(text, "0"))
        refuse(reading, value, "true, false, 1 or 0");
    return false;
}

bool dip_read_flag(Reading *reading, const Element *parent, const char *name, bool otherwise)
{
    const Element *value = find_value(parent, name);
    return value ? dip_element_flag(reading, value) : otherwise;
}

dip_color dip_element_color(Reading *reading, const Element *value, dip_color if_empty)
{
    const char *digits = value->text + (value->text[0] == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8)) {
        if (value->text[0] || value->kind == ELEMENT_NUMBER)
            refuse(reading, value, "a colour, as #RRGGBB or #AARRGGBB");
        return if_empty;
    }
    unsigned long bits = strtoul(digits, NULL, 16);
    return (dip_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                       length == 8 ? (uint8_t)(bits >> 24) : 255};
}

dip_color dip_read_color(Reading *reading, const Element *parent, const char *name,
                         dip_color otherwise)
{
    const Element *value = find_value(parent, name);
    return value ? dip_element_color(reading, value, otherwise) : otherwise;
}

int dip_read_choice(Reading *reading, const Element *parent, const char *name,
                    const char *const *choices, bool lenient)
{
    const char *text = dip_read_text(reading, parent, name, "");
    for (int i = 0; choices[i]; i++) {
        if (!text[0] || strcmp(text, choices[i]) == 0)
            return i;
    }
    const Element *value = find_value(parent, name);
    if (lenient)
        dip_reading_warn(reading, value, "%s \"%.60s\" is not supported, and is taken as \"%s\"",
                         name, text, choices[0]);
    else
        dip_reading_fail(reading, value, DIP_ERROR_UNSUPPORTED, "%s \"%.60s\" is not supported",
                         name, text);
    return 0;
}

const char *dip_element_path(Reading *reading, const Element *value)
{
    const char *from = document_path(value);
    char *path = value->text[0] ? dip_reading_allocate(reading, &reading->arena,
                                                       strlen(from) + strlen(value->text) + 2, 1)
                                : NULL;
    if (path)
        dip_path_join(from, value->text, path);
    return path;
}

const char *dip_read_path(Reading *reading, const Element *parent, const char *name)
{
    return dip_read_text(reading, parent, name, "")[0]
               ? dip_element_path(reading, find_value(parent, name))
               : NULL;
}

uint8_t *dip_read_base64(Reading *reading, const Element *where, const char *text, size_t *size)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digits[256] = {0}; /* Each character's value plus one, or 0 if it is not a digit. */
    for (uint8_t i = 0; i < 64; i++)
        digits[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    uint8_t *bytes = dip_reading_allocate(reading, &reading->arena, strlen(text) / 4 + 1, 3);
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (const char *next = text; bytes && *next; next++) {
        uint32_t digit = digits[(uint8_t)*next];
        if (digit == 0 && !strchr(BLANKS "=", *next)) {
            dip_reading_fail(reading, where, DIP_ERROR_FORMAT,
                             "the data is not base64, from character %td on", next - text + 1);
            return NULL;
        }
        bits = digit ? bits << 6 | (digit - 1) : bits;
        bit_count += digit ? 6 : 0;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return bytes;
}
