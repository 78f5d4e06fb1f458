/* Parses XML documents through expat. */
#include "core/assets/document/document.h"

#include <expat.h>

#include <stdio.h>
#include <string.h>

enum {
    SHORTEST_VALUE = 4 /* The shortest value, <a/>, has this many bytes. */
};

typedef struct Parser {
    Reading *reading;
    XML_Parser expat;
    Element *root;
    int depth;
    struct {
        Element *tag, *last_child;
    } open[DIP_MAX_NESTING];
    size_t ampersands; /* Counted only if the reading `is_markup`. */
    ARRAY(char) text;  /* The character data since the last tag. */
} Parser;

static uint32_t current_line(const Parser *parser)
{
    return (uint32_t)XML_GetCurrentLineNumber(parser->expat);
}

static void fail_here(Parser *parser, dip_result code, const char *cause)
{
    dip_reading_fail(parser->reading, NULL, code, "%.500s:%u: %s", parser->root->path,
                     current_line(parser), cause);
}

static Element *add_child(Parser *parser, ElementKind kind, const char *name)
{
    int level = parser->depth - 1;
    Element *child = dip_element_add(parser->reading, parser->open[level].tag,
                                     &parser->open[level].last_child, kind, name);
    if (child)
        child->place = current_line(parser);
    return child;
}

static void keep_loose_text(Parser *parser)
{
    Element *text = parser->reading->is_markup && parser->depth > 0 && parser->text.count > 0
                        ? add_child(parser, ELEMENT_ATTRIBUTE, "")
                        : NULL;
    if (text)
        text->text = dip_reading_keep(parser->reading, &parser->reading->arena, parser->text.items);
}

static void XMLCALL open_tag(void *user, const char *name, const char **attributes)
{
    Parser *parser = user;
    Reading *reading = parser->reading;
    keep_loose_text(parser);
    if (parser->depth == DIP_MAX_NESTING)
        fail_here(parser, DIP_ERROR_LIMIT, NESTING_ERROR);
    Element *tag = parser->depth > 0 ? add_child(parser, ELEMENT_TAG, name) : parser->root;
    if (!tag || reading->failed) {
        XML_StopParser(parser->expat, XML_FALSE);
        return;
    }
    if (tag == parser->root) {
        tag->name = dip_reading_keep(reading, &reading->arena, name);
        tag->place = current_line(parser);
    }
    parser->open[parser->depth].tag = tag;
    parser->open[parser->depth++].last_child = NULL;
    parser->text.count = 0;
    for (; *attributes; attributes += 2) {
        Element *attribute = add_child(parser, ELEMENT_ATTRIBUTE, attributes[0]);
        if (attribute)
            attribute->text = dip_reading_keep(reading, &reading->arena, attributes[1]);
    }
}

static void XMLCALL add_text(void *user, const char *text, int length)
{
    Parser *parser = user;
    size_t count = parser->text.count + (size_t)length;
    if (!dip_reading_check(parser->reading, NULL,
                           ARRAY_RESERVE(parser->reading->renderer, parser->text, count + 1)))
        return;
    memcpy(parser->text.items + parser->text.count, text, (size_t)length);
    parser->text.items[count] = '\0';
    parser->text.count = count;
}

static void XMLCALL close_tag(void *user, const char *name)
{
    (void)name;
    Parser *parser = user;
    if (parser->reading->failed)
        return;
    keep_loose_text(parser);
    const Element *last = parser->open[--parser->depth].last_child;
    if (parser->text.count > 0 && !parser->reading->is_markup &&
        (!last || last->kind == ELEMENT_ATTRIBUTE))
        parser->open[parser->depth].tag->text =
            dip_reading_keep(parser->reading, &parser->reading->arena, parser->text.items);
    parser->text.count = 0;
}

/* Character references and the five entities that XML has anyway do not count. */
static bool refers_to_entity(const char *value, int length)
{
    static const char *const harmless[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (int i = 0; i < length; i++) {
        bool is_harmless = value[i] != '&';
        for (size_t j = 0; j < COUNT_OF(harmless) && !is_harmless; j++)
            is_harmless = strlen(harmless[j]) <= (size_t)(length - i) &&
                          memcmp(value + i, harmless[j], strlen(harmless[j])) == 0;
        if (!is_harmless)
            return true;
    }
    return false;
}

/* A few lines of entities can stand for gigabytes. Tiled writes none, but Illustrator does. */
static void XMLCALL check_entity(void *user, const char *name, int is_parameter, const char *value,
                                 int length, const char *base, const char *system_id,
                                 const char *public_id, const char *notation)
{
    (void)name, (void)base, (void)system_id, (void)public_id, (void)notation;
    Parser *parser = user;
    if (!parser->reading->is_markup)
        fail_here(parser, DIP_ERROR_UNSUPPORTED, "XML entities are not supported");
    else if (!value || is_parameter || refers_to_entity(value, length))
        fail_here(parser, DIP_ERROR_UNSUPPORTED,
                  "an XML entity that refers to another, or to a file, is not supported");
    else if ((uint64_t)length * parser->ampersands > MOST_ENTITY_BYTES)
        fail_here(parser, DIP_ERROR_LIMIT,
                  "an XML entity could stand for too much text; the limit is " SPELLED(
                      MOST_ENTITY_BYTES) " bytes");
    if (parser->reading->failed)
        XML_StopParser(parser->expat, XML_FALSE);
}

/* Default attributes are refused too, since each is copied to every tag of its name. */
static void XMLCALL refuse_default(void *user, const char *tag, const char *name, const char *type,
                                   const char *value, int is_required)
{
    (void)tag, (void)name, (void)type, (void)is_required;
    Parser *parser = user;
    if (!value)
        return;
    fail_here(parser, DIP_ERROR_UNSUPPORTED, "a DTD's default attributes are not supported");
    XML_StopParser(parser->expat, XML_FALSE);
}

/* Counts the tags and attributes below the root, up to one more than `most`. It is much quicker
 * than parsing, and takes no memory. Markup within a comment may count too. */
static size_t count_values(const char *bytes, size_t size, size_t most)
{
    size_t count = 0;
    bool in_tag = false;
    for (const char *next = bytes, *end = bytes + size; next + 1 < end && count <= most + 1;
         next++) {
        char byte = *next;
        if (byte == '<') {
            in_tag = next[1] != '/' && next[1] != '?' && next[1] != '!';
            count += in_tag;
        } else if (in_tag && (byte == '"' || byte == '\'')) {
            count++;
            while (++next + 1 < end && *next != byte) {
            }
        } else {
            in_tag &= byte != '>';
        }
    }
    return count - (count > 0);
}

static bool reached_markup(const Parser *parser, const char *bytes, size_t size)
{
    size_t seen = (size_t)(XML_GetCurrentByteIndex(parser->expat) + 1);
    return memchr(bytes, '<', seen < size ? seen : size) != NULL;
}

static void explain_failure(Parser *parser, const char *bytes, size_t size)
{
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    if (error == XML_ERROR_NO_MEMORY)
        fail_here(parser, DIP_ERROR_MEMORY, "out of memory");
    else if (!reached_markup(parser, bytes, size))
        fail_here(parser, DIP_ERROR_FORMAT,
                  parser->reading->is_markup
                      ? "this is not XML: it must begin with <"
                      : "this is neither XML nor a JSON object: it must begin with < or {, and "
                        "JSON must be UTF-8");
    else if (error == XML_ERROR_UNKNOWN_ENCODING)
        fail_here(parser, DIP_ERROR_UNSUPPORTED,
                  "the declared encoding is not supported; save and declare it as UTF-8");
    else if (error == XML_ERROR_INVALID_TOKEN)
        fail_here(parser, DIP_ERROR_FORMAT,
                  "this is not valid XML: look for a bare & or <, a missing quote, or text that is "
                  "not UTF-8");
    else if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        fail_here(parser, DIP_ERROR_FORMAT, "the file is truncated: it ends too soon");
    else
        fail_here(parser, DIP_ERROR_FORMAT, XML_ErrorString(error));
}

/* Adobe's Flash declares UTF-16 in files that it writes as UTF-8. A declaration that can be read
 * byte by byte is not in UTF-16. */
static bool falsely_declares_utf_16(const char *bytes, size_t size)
{
    char start[64];
    snprintf(start, sizeof start, "%.*s", (int)(size < sizeof start ? size : sizeof start), bytes);
    start[strcspn(start, ">")] = '\0';
    return strstr(start, "<?xml") && (strstr(start, "UTF-16") || strstr(start, "utf-16"));
}

void dip_document_parse_xml(Reading *reading, Element *root, const char *bytes, size_t size)
{
    size_t room = reading->most_values - reading->value_count;
    if (size / SHORTEST_VALUE > room &&
        !dip_document_has_room(reading, root, count_values(bytes, size, room)))
        return;
    const char *encoding = falsely_declares_utf_16(bytes, size) ? "UTF-8" : NULL;
    Parser parser = {.reading = reading, .expat = XML_ParserCreate(encoding), .root = root};
    if (!parser.expat) {
        dip_reading_fail(reading, NULL, DIP_ERROR_MEMORY, "out of memory");
        return;
    }
    for (size_t i = 0; reading->is_markup && i < size; i++)
        parser.ampersands += bytes[i] == '&';
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, open_tag, close_tag);
    XML_SetCharacterDataHandler(parser.expat, add_text);
    XML_SetEntityDeclHandler(parser.expat, check_entity);
    XML_SetAttlistDeclHandler(parser.expat, refuse_default);
    if (XML_Parse(parser.expat, bytes, (int)size, XML_TRUE) != XML_STATUS_OK)
        explain_failure(&parser, bytes, size);
    XML_ParserFree(parser.expat);
    dip_free(reading->renderer, parser.text.items);
}
