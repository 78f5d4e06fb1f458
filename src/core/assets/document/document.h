/* Documents: an XML or a JSON file as one kind of tree, so that one reader serves both. An
 * attribute and an object's member are each a child that has a name and a text. */
#ifndef DIP_CORE_ASSETS_DOCUMENT_DOCUMENT_H
#define DIP_CORE_ASSETS_DOCUMENT_DOCUMENT_H

#include "core/assets/document/reading.h"

#define QUOTED(text) #text
#define SPELLED(number) QUOTED(number)
#define NESTING_ERROR "it is nested too deeply; the limit is " SPELLED(DIP_MAX_NESTING) " levels"

typedef enum ElementKind {
    ELEMENT_TAG, /* XML. Its text is its character data. */
    ELEMENT_ATTRIBUTE,
    ELEMENT_OBJECT, /* JSON, as are the rest. */
    ELEMENT_ARRAY,
    ELEMENT_NUMBERS, /* An array of nothing else. It has no children. */
    ELEMENT_STRING,
    ELEMENT_NUMBER, /* It has no text. */
    ELEMENT_BOOLEAN
} ElementKind;

struct Element {
    const char *name; /* "" in an array. The root's is that of its tag, or "" in JSON. */
    const char *text; /* Never NULL. */
    const Element *parent, *first, *next;
    union {
        double number;
        const double *numbers;
        const char *path; /* The root's: the file's. */
    };
    uint32_t count; /* Of its children, or its numbers. */
    uint32_t place; /* A line in XML, and an index in a JSON array. */
    ElementKind kind;
};

/* Fills in a root that has its path. */
typedef void DocumentParser(Reading *reading, Element *root, const char *bytes, size_t size);

/* The root of a file, which is read only once. `from` is where it was named, or NULL. `parse_text`
 * is for text that is neither XML nor JSON, and may be NULL. On failure, here and below, the
 * reading has the cause. */
const Element *dip_document_open(Reading *reading, const Element *from, const char *path,
                                 DocumentParser *parse_text);

/* Each is a DocumentParser. */
void dip_document_parse_xml(Reading *reading, Element *root, const char *bytes, size_t size);
void dip_document_parse_json(Reading *reading, Element *root, const char *bytes, size_t size);

/* For the parsers: whether the load may have that many more values. If not, it fails. */
bool dip_document_has_room(Reading *reading, const Element *where, size_t values);

/* For the parsers: adds a child after `*last`, or gives NULL. */
Element *dip_element_add(Reading *reading, Element *parent, Element **last, ElementKind kind,
                         const char *name);

/* The first child of that name, or NULL. `parent` may be NULL, here and below. */
const Element *dip_child(const Element *parent, const char *name);

/* These read an attribute or a member, and give `otherwise` if there is none or it is wrong. */
const char *dip_read_text(Reading *reading, const Element *parent, const char *name,
                          const char *otherwise);
double dip_read_number(Reading *reading, const Element *parent, const char *name, double otherwise,
                       double limit);
/* It must be there if `otherwise` is not in the range. */
int64_t dip_read_integer(Reading *reading, const Element *parent, const char *name,
                         int64_t otherwise, int64_t lowest, int64_t highest);
bool dip_read_flag(Reading *reading, const Element *parent, const char *name, bool otherwise);
/* #RRGGBB or #AARRGGBB, with or without the #. */
dip_color dip_read_color(Reading *reading, const Element *parent, const char *name,
                         dip_color otherwise);
/* The index of its text among `choices`, which end with NULL. The default is the first. Any other
 * text is an error, or with `lenient` a warning. */
int dip_read_choice(Reading *reading, const Element *parent, const char *name,
                    const char *const *choices, bool lenient);
/* Joined to the folder of the file that gives it. NULL if there is none, or it is empty. */
const char *dip_read_path(Reading *reading, const Element *parent, const char *name);

/* The same for a value itself, which is not NULL. */
double dip_element_number(Reading *reading, const Element *value, double limit);
bool dip_element_flag(Reading *reading, const Element *value);
dip_color dip_element_color(Reading *reading, const Element *value, dip_color if_empty);
const char *dip_element_path(Reading *reading, const Element *value);

/* A list is an array of one name in JSON, and tags of another name in XML. The first gives its
 * first item, and the second the next one, or NULL. */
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
