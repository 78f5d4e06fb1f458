/* A document is an XML or a JSON file as one kind of tree, so that one reader serves both forms of
 * a map or an atlas. An attribute and an object's member are each a child that has a name and a
 * text. */
#ifndef DIP_CORE_ASSETS_DOCUMENT_DOCUMENT_H
#define DIP_CORE_ASSETS_DOCUMENT_DOCUMENT_H

#include "core/assets/document/reading.h"

#define QUOTED(text) #text
#define SPELLED(number) QUOTED(number)
#define NESTING_ERROR "it is nested too deeply; the limit is " SPELLED(DIP_MAX_NESTING) " levels"

/* In markup, an entity may refer to no other. Its length times the number of ampersands in the file
 * may be at most this. */
#define MOST_ENTITY_BYTES 67108864

typedef enum ElementKind {
    ELEMENT_TAG,       /* An XML tag. Its text is its character data. */
    ELEMENT_ATTRIBUTE, /* In markup, one with no name is the character data between two tags. */
    ELEMENT_OBJECT,    /* This kind and those below are JSON's. */
    ELEMENT_ARRAY,
    ELEMENT_NUMBERS, /* An array of only numbers. It has no children. */
    ELEMENT_STRING,
    ELEMENT_NUMBER, /* A number has no text. */
    ELEMENT_BOOLEAN
} ElementKind;

struct Element {
    const char *name; /* "" for an array's item, and for a JSON root. */
    const char *text; /* The text is never NULL. */
    const Element *parent, *first, *next;
    union {
        double number;
        const double *numbers;
        const char *path; /* The root has the file's path. */
    };
    uint32_t count; /* How many children, or numbers, the element has. */
    uint32_t place; /* The line in XML, or the index in a JSON array. */
    ElementKind kind;
};

/* A parser fills in a root element that already has its path. */
typedef void DocumentParser(Reading *reading, Element *root, const char *bytes, size_t size);

/* Returns the root of a file, which is read only once. `from` is the element that named the file,
 * or NULL. `parse_text` is for text that is neither XML nor JSON, and may be NULL. When a function
 * of this header fails, the reading has the cause. */
const Element *dip_document_open(Reading *reading, const Element *from, const char *path,
                                 DocumentParser *parse_text);

/* Decodes base64, into the reading's arena. Returns NULL on failure. */
uint8_t *dip_read_base64(Reading *reading, const Element *where, const char *text, size_t *size);

/* These are the DocumentParser functions for XML and JSON. */
void dip_document_parse_xml(Reading *reading, Element *root, const char *bytes, size_t size);
void dip_document_parse_json(Reading *reading, Element *root, const char *bytes, size_t size);

/* For the parsers: checks that the load may have that many more values, and fails it if not. */
bool dip_document_has_room(Reading *reading, const Element *where, size_t values);

/* For the parsers: adds a child after `*last`, or gives NULL. */
Element *dip_element_add(Reading *reading, Element *parent, Element **last, ElementKind kind,
                         const char *name);

/* Returns the first child of that name, or NULL. Here and below, `parent` may be NULL. */
const Element *dip_child(const Element *parent, const char *name);

/* These read an attribute or a member, and give `otherwise` if there is none or it is wrong. */
const char *dip_read_text(Reading *reading, const Element *parent, const char *name,
                          const char *otherwise);
double dip_read_number(Reading *reading, const Element *parent, const char *name, double otherwise,
                       double limit);
/* Reads an integer, which is required if `otherwise` is not in the range. */
int64_t dip_read_integer(Reading *reading, const Element *parent, const char *name,
                         int64_t otherwise, int64_t lowest, int64_t highest);
bool dip_read_flag(Reading *reading, const Element *parent, const char *name, bool otherwise);
/* Reads #RRGGBB or #AARRGGBB, with or without the #. */
dip_color dip_read_color(Reading *reading, const Element *parent, const char *name,
                         dip_color otherwise);
/* Returns the index of the value's text among `choices`, which end with NULL. The default is the
 * first. Any other text is an error, or with `lenient` a warning. */
int dip_read_choice(Reading *reading, const Element *parent, const char *name,
                    const char *const *choices, bool lenient);
/* Reads a path and joins it to the folder of its document. NULL if it is absent or empty. */
const char *dip_read_path(Reading *reading, const Element *parent, const char *name);

/* These read a value that has already been found, and is not NULL. */
double dip_element_number(Reading *reading, const Element *value, double limit);
bool dip_element_flag(Reading *reading, const Element *value);
dip_color dip_element_color(Reading *reading, const Element *value, dip_color if_empty);
const char *dip_element_path(Reading *reading, const Element *value);

/* A list is an array named `array` in JSON, and tags named `tag` in XML. These return its first
 * item and the next item, or NULL. */
const Element *dip_first_item(Reading *reading, const Element *parent, const char *array,
                              const char *tag);
const Element *dip_next_item(const Element *item);
size_t dip_count_items(const Element *first);

static inline bool is_xml(const Element *element)
{
    return element->kind <= ELEMENT_ATTRIBUTE;
}

static inline const char *document_path(const Element *element)
{
    while (element->parent)
        element = element->parent;
    return element->path;
}

static inline int32_t read_int(Reading *reading, const Element *parent, const char *name,
                               int32_t otherwise, int32_t lowest, int32_t highest)
{
    return (int32_t)dip_read_integer(reading, parent, name, otherwise, lowest, highest);
}

static inline dip_point read_point(Reading *reading, const Element *parent, const char *x,
                                   const char *y, double otherwise, double limit)
{
    dip_point point = {.x = dip_read_number(reading, parent, x, otherwise, limit)};
    point.y = dip_read_number(reading, parent, y, otherwise, limit);
    return point;
}

#endif
