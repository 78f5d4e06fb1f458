/* Parses JSON documents through cJSON. */
#include "core/assets/document/document.h"
#include "core/base/strings.h"

#include <cJSON.h>

#include <errno.h>

/* cJSON takes some 80 bytes for each value, so the limits are checked before it starts. A value
 * follows each comma, and each opening bracket that is not closed at once. */
static bool check_limits(Reading *reading, const Element *root, const char *bytes, size_t size,
                         bool *closed)
{
    size_t values = 0;
    size_t room = reading->most_values - reading->value_count;
    int depth = 0;
    char last = '\0';
    for (size_t i = 0; i < size && depth <= DIP_MAX_NESTING && values <= room; i++) {
        char byte = bytes[i];
        if ((unsigned char)byte <= ' ')
            continue;
        bool closes = byte == ']' || byte == '}';
        values += !closes && (last == ',' || last == '[' || last == '{');
        depth += (byte == '[' || byte == '{') - closes;
        last = byte;
        while (byte == '"' && ++i < size && bytes[i] != '"')
            i += bytes[i] == '\\';
    }
    *closed = depth <= 0;
    if (depth > DIP_MAX_NESTING)
        dip_reading_fail(reading, NULL, DIP_ERROR_LIMIT, "%.500s: %s", root->path, NESTING_ERROR);
    return dip_document_has_room(reading, root, values);
}

static ElementKind kind_of(const cJSON *value)
{
    if (cJSON_IsArray(value)) {
        const cJSON *item = value->child;
        while (cJSON_IsNumber(item))
            item = item->next;
        return value->child && !item ? ELEMENT_NUMBERS : ELEMENT_ARRAY;
    }
    if (cJSON_IsObject(value))
        return ELEMENT_OBJECT;
    if (cJSON_IsNumber(value))
        return ELEMENT_NUMBER;
    return cJSON_IsBool(value) ? ELEMENT_BOOLEAN : ELEMENT_STRING;
}

static void copy_numbers(Reading *reading, Element *element, const cJSON *array)
{
    double *numbers = dip_reading_allocate(reading, &reading->arena,
                                           (size_t)cJSON_GetArraySize(array), sizeof *numbers);
    element->numbers = numbers;
    for (const cJSON *item = array->child; numbers && item; item = item->next)
        numbers[element->count++] = item->valuedouble;
    reading->value_count += element->count;
}

/* A null is left out, as if it were not given. */
/* NOLINTNEXTLINE(misc-no-recursion): the nesting is limited. */
static void copy_children(Reading *reading, Element *parent, const cJSON *from)
{
    Element *last = NULL;
    for (const cJSON *value = from->child; value; value = value->next) {
        if (cJSON_IsNull(value))
            continue;
        Element *element = dip_element_add(reading, parent, &last, kind_of(value),
                                           value->string ? value->string : "");
        if (!element)
            return;
        if (element->kind == ELEMENT_NUMBERS)
            copy_numbers(reading, element, value);
        else if (element->kind == ELEMENT_NUMBER)
            element->number = value->valuedouble;
        else if (element->kind == ELEMENT_BOOLEAN)
            element->text = cJSON_IsTrue(value) ? "true" : "false";
        else if (element->kind == ELEMENT_STRING)
            element->text = dip_reading_keep(reading, &reading->arena, value->valuestring);
        else
            copy_children(reading, element, value);
    }
}

/* The column matters, since a minified file is all one line. */
static void explain_failure(Reading *reading, const char *path, const char *bytes, const char *end,
                            bool closed)
{
    size_t line = 1;
    size_t column = 1;
    for (const char *byte = bytes; byte < end; byte++) {
        line += *byte == '\n';
        column = *byte == '\n' ? 1 : column + 1;
    }
    if (closed)
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT,
                         "%.500s:%zu: this is not valid JSON, near column %zu: look for a missing "
                         "or trailing comma, a comment, or a word without quotes",
                         path, line, column);
    else
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT,
                         "%.500s:%zu: the file is truncated, or is not valid JSON", path, line);
}

void dip_document_parse_json(Reading *reading, Element *root, const char *bytes, size_t size)
{
    bool closed = false;
    if (!check_limits(reading, root, bytes, size, &closed))
        return;
    const char *end = bytes;
    errno = 0; /* cJSON does not say why it failed. */
    cJSON *json = cJSON_ParseWithLengthOpts(bytes, size, &end, false);
    root->kind = ELEMENT_OBJECT;
    if (json && dip_text_between(end, bytes + size).length == 0) {
        copy_children(reading, root, json);
    } else if (!json && errno == ENOMEM) {
        dip_reading_fail(reading, NULL, DIP_ERROR_MEMORY, "out of memory");
    } else {
        explain_failure(reading, root->path, bytes, end, closed);
    }
    cJSON_Delete(json);
}
