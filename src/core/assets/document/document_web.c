/* Parses XML and JSON documents in a browser, by copying what its own parsers made into
 * Elements. */
#include "core/assets/document/document.h"

#include <assert.h>

static_assert(ELEMENT_TAG == 0 && ELEMENT_BOOLEAN == 7, "document_web.js has these numbers");

typedef enum Part {
    PART_NAME,
    PART_TEXT
} Part;

/* document_web.js defines these. A parse puts a cursor on the root, or describes its failure, as in
 * ":3: ...". Leaving the root ends the parse. The other functions are about the value under the
 * cursor. */
bool dip_parsed_open(const char *bytes, size_t size, bool is_json, bool is_markup, char *cause,
                     size_t capacity);
void dip_parsed_enter(uint32_t child);
void dip_parsed_leave(void);
ElementKind dip_parsed_kind(void);
uint32_t dip_parsed_count(void); /* How many children, or numbers, it has. */
uint32_t dip_parsed_line(void);
void dip_parsed_numbers(double *numbers);
/* Returns the whole text's length, as snprintf() does. */
size_t dip_parsed_text(Part part, char *text, size_t capacity);

static const char *copy_text(Reading *reading, Part part)
{
    size_t size = dip_parsed_text(part, NULL, 0) + 1;
    char *text = size > 1 ? dip_reading_allocate(reading, &reading->arena, size, 1) : NULL;
    if (!text)
        return "";
    dip_parsed_text(part, text, size);
    return text;
}

static void copy_numbers(Reading *reading, Element *element)
{
    uint32_t count = dip_parsed_count();
    if (dip_document_has_room(reading, element, count))
        reading->value_count += count;
    double *numbers = dip_reading_allocate(reading, &reading->arena, count, sizeof *numbers);
    if (!numbers)
        return;
    dip_parsed_numbers(numbers);
    element->numbers = numbers;
    element->count = count;
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting is limited. */
static void copy_value(Reading *reading, Element *element, int depth)
{
    ElementKind kind = element->kind;
    element->name = copy_text(reading, PART_NAME);
    element->text = copy_text(reading, PART_TEXT);
    if (is_xml(element))
        element->place = dip_parsed_line();
    if (kind == ELEMENT_NUMBER)
        dip_parsed_numbers(&element->number);
    if (kind == ELEMENT_NUMBERS)
        copy_numbers(reading, element);
    if (kind != ELEMENT_TAG && kind != ELEMENT_OBJECT && kind != ELEMENT_ARRAY)
        return;
    if (depth > DIP_MAX_NESTING)
        dip_reading_fail(reading, element, DIP_ERROR_LIMIT, NESTING_ERROR);

    Element *last = NULL;
    for (uint32_t i = 0, count = dip_parsed_count(); i < count && !reading->failed; i++) {
        dip_parsed_enter(i);
        Element *child = dip_element_add(reading, element, &last, dip_parsed_kind(), "");
        if (child)
            copy_value(reading, child, depth + 1);
        dip_parsed_leave();
    }
}

static void parse(Reading *reading, Element *root, const char *bytes, size_t size, bool is_json)
{
    char cause[300];
    if (!dip_parsed_open(bytes, size, is_json, reading->is_markup, cause, sizeof cause)) {
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT, "%.500s%s", root->path, cause);
        return;
    }
    root->kind = dip_parsed_kind();
    copy_value(reading, root, 1);
    dip_parsed_leave();
}

void dip_document_parse_xml(Reading *reading, Element *root, const char *bytes, size_t size)
{
    parse(reading, root, bytes, size, false);
}

void dip_document_parse_json(Reading *reading, Element *root, const char *bytes, size_t size)
{
    parse(reading, root, bytes, size, true);
}
