/* Builds the tree of a file's SVG elements, follows references within it, and reads attributes. */
#include "core/assets/svg/reader.h"

#include "core/base/hash.h"

#include <stdio.h>
#include <string.h>

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"

enum {
    MOST_TEMPLATES = 32, /* In one chain. Any more are a cycle, or are not followed. */
    WORK_OF_AN_ELEMENT = 48
};

static const char *const tag_names[] = {"rect",
                                        "circle",
                                        "ellipse",
                                        "line",
                                        "polyline",
                                        "polygon",
                                        "path",
                                        "text",
                                        "use",
                                        "image",
                                        "g",
                                        "a",
                                        "switch",
                                        "svg",
                                        "symbol",
                                        "defs",
                                        "style",
                                        "tspan",
                                        "linearGradient",
                                        "radialGradient",
                                        "stop",
                                        "pattern",
                                        "marker",
                                        "clipPath",
                                        "mask",
                                        "filter"};

static bool is_attribute(const Element *xml)
{
    return xml && xml->kind == ELEMENT_ATTRIBUTE && xml->name[0];
}

const char *dip_svg_attribute(const SvgElement *element, const char *name)
{
    for (const Element *xml = element->xml->first; is_attribute(xml); xml = xml->next) {
        if (xml->name[0] == name[0] && strcmp(xml->name, name) == 0)
            return xml->text;
    }
    return NULL;
}

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* The plain attribute beats XLink's, whatever prefix that has. */
const char *dip_svg_href(const SvgElement *element)
{
    const char *href = dip_svg_attribute(element, "href");
    for (const Element *xml = element->xml->first; !href && is_attribute(xml); xml = xml->next)
        href = strcmp(without_prefix(xml->name), "href") == 0 ? xml->text : NULL;
    return href;
}

/* A namespace's prefix that is in force. The default one has none. */
typedef struct Prefix {
    const struct Prefix *outer;
    Text name;
    bool is_svg;
} Prefix;

static const Prefix *declare_prefixes(SvgReader *reader, const Element *tag, const Prefix *prefixes)
{
    for (const Element *xml = tag->first; is_attribute(xml); xml = xml->next) {
        if (strncmp(xml->name, "xmlns", 5) != 0 || (xml->name[5] && xml->name[5] != ':'))
            continue;
        bool is_svg = strcmp(xml->text, SVG_NAMESPACE) == 0;
        Prefix *prefix =
            is_svg || !xml->name[5] ? scratch_allocate(reader, 1, sizeof *prefix) : NULL;
        if (prefix) {
            *prefix = (Prefix){prefixes, dip_text(xml->name[5] ? xml->name + 6 : ""), is_svg};
            prefixes = prefix;
        }
    }
    return prefixes;
}

/* A file that names no namespace, as one cut out of a web page, is taken to be SVG. */
static bool is_svg_name(const char *name, const Prefix *prefixes)
{
    size_t length = (size_t)(without_prefix(name) - name);
    length -= length > 0;
    for (int32_t steps = 0; prefixes && steps < DIP_MAX_NESTING;
         prefixes = prefixes->outer, steps++) {
        if (prefixes->name.length == length && memcmp(prefixes->name.start, name, length) == 0)
            return prefixes->is_svg;
    }
    return length == 0;
}

static SvgTag find_tag(SvgReader *reader, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(tag_names); i++) {
        if (tag_names[i][0] == name[0] && strcmp(tag_names[i], name) == 0)
            return (SvgTag)i;
    }
    if (strncmp(name, "animate", 7) == 0 || strcmp(name, "set") == 0)
        dip_svg_leave_out(reader, "animation");
    else if (strcmp(name, "script") == 0)
        dip_svg_leave_out(reader, "scripts");
    return strncmp(name, "fe", 2) == 0 ? TAG_PRIMITIVE : TAG_OTHER;
}

static uint64_t element_key(const SvgElement *root, Text id)
{
    return hash_word(dip_svg_id_key(id.start, id.length), (uintptr_t)root);
}

/* Of two elements with one id, the first counts. */
static void note_element(SvgReader *reader, SvgElement *element)
{
    element->work = WORK_OF_AN_ELEMENT;
    for (const Element *xml = element->xml->first; is_attribute(xml); xml = xml->next)
        element->work +=
            WORK_OF_A_VALUE + (element->tag == TAG_IMAGE && strncmp(xml->text, "data:", 5) == 0
                                   ? 0
                                   : strlen(xml->text));
    const char *id = dip_svg_attribute(element, "id");
    uint64_t key = id ? element_key(element->root, dip_text(id)) : 0;
    if (id && !table_get(&reader->elements, key, &(uint64_t){0}))
        dip_reading_check(
            reader->reading, NULL,
            dip_table_put(reader->reading->renderer, &reader->elements, key, (uintptr_t)element));
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_NESTING. */
static SvgElement *build(SvgReader *reader, const Element *xml, SvgElement *parent,
                         const Prefix *prefixes, bool is_in_text)
{
    SvgElement *element = scratch_allocate(reader, 1, sizeof *element);
    if (!element)
        return NULL;
    *element = (SvgElement){xml, without_prefix(xml->name), TAG_CHARACTERS,
                            .root = parent ? parent->root : element, .parent = parent};
    if (xml->kind != ELEMENT_TAG)
        return element;
    prefixes = declare_prefixes(reader, xml, prefixes);
    bool is_svg = is_svg_name(xml->name, prefixes);
    element->tag = is_svg ? find_tag(reader, element->name) : TAG_OTHER;
    if (!is_svg) {
        element->name = parent ? "" : element->name;
        return element;
    }
    note_element(reader, element);
    is_in_text |= element->tag == TAG_TEXT || element->tag == TAG_STYLE;
    SvgElement *last = NULL;
    for (const Element *child = xml->first; child && !reader->reading->failed;
         child = child->next) {
        if (is_attribute(child) || (child->kind != ELEMENT_TAG && !is_in_text))
            continue;
        SvgElement *added = build(reader, child, element, prefixes, is_in_text);
        *(last ? &last->next : &element->first) = added;
        if (added)
            added->previous = last;
        last = added;
    }
    return element;
}

SvgElement *dip_svg_build_elements(SvgReader *reader, const Element *root)
{
    return build(reader, root, NULL, NULL, false);
}

SvgElement *dip_svg_following(const SvgElement *element)
{
    if (element->first)
        return element->first;
    while (element && !element->next)
        element = element->parent;
    return element ? element->next : NULL;
}

SvgElement *dip_svg_find(SvgReader *reader, const SvgElement *from, Text url)
{
    uint64_t found = 0;
    dip_svg_spend(reader, from, url.length / WORK_OF_A_VALUE);
    if (url.length > 0 && url.start[0] == '#')
        table_get(&reader->elements, element_key(from->root, (Text){url.start + 1, url.length - 1}),
                  &found);
    else if (url.length > 0)
        dip_svg_leave_out(reader, "references into other files");
    return (SvgElement *)(uintptr_t)found; /* NOLINT(performance-no-int-to-ptr) */
}

SvgElement *dip_svg_find_url(SvgReader *reader, const SvgElement *from, const char *value,
                             SvgTag tag)
{
    Text url;
    SvgElement *found =
        value && dip_svg_take_url(&value, &url) ? dip_svg_find(reader, from, url) : NULL;
    return found && found->tag == tag ? found : NULL;
}

static SvgTag family_of(const SvgElement *element)
{
    return element->tag == TAG_RADIAL_GRADIENT ? TAG_LINEAR_GRADIENT : element->tag;
}

/* Returns the element that a gradient, a pattern or a filter inherits from, or NULL. */
static SvgElement *template_of(SvgReader *reader, const SvgElement *element)
{
    const char *href = dip_svg_href(element);
    SvgElement *found = href ? dip_svg_find(reader, element, dip_text(href)) : NULL;
    return found && family_of(found) == family_of(element) &&
                   dip_svg_spend(reader, found, found->work / WORK_OF_A_VALUE)
               ? found
               : NULL;
}

/* A `tag` of TAG_OTHER is any. */
static const char *inherit(SvgReader *reader, const SvgElement *element, const char *name,
                           SvgTag tag)
{
    for (int32_t i = 0; element && i < MOST_TEMPLATES;
         i++, element = template_of(reader, element)) {
        const char *value = dip_svg_attribute(element, name);
        if (value && (tag == TAG_OTHER || element->tag == tag))
            return value;
    }
    if (element)
        dip_svg_leave_out(reader, "references that lead back to themselves");
    return NULL;
}

const char *dip_svg_inherited(SvgReader *reader, const SvgElement *element, const char *name)
{
    return inherit(reader, element, name, TAG_OTHER);
}

const char *dip_svg_inherited_by_kind(SvgReader *reader, const SvgElement *element,
                                      const char *name)
{
    return inherit(reader, element, name, element->tag);
}

SvgElement *dip_svg_with_children(SvgReader *reader, SvgElement *element, SvgTag tag)
{
    for (int32_t i = 0; element && i < MOST_TEMPLATES;
         i++, element = template_of(reader, element)) {
        for (const SvgElement *child = element->first; child && dip_svg_spend(reader, child, 1);
             child = child->next) {
            if (tag == TAG_OTHER ? child->tag != TAG_OTHER : child->tag == tag)
                return element;
        }
    }
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_NESTING. */
const SvgStyle *dip_svg_own_style(SvgReader *reader, SvgElement *element)
{
    static const SvgStyle after_failure;
    SvgStyle *style = element->style ? NULL : scratch_allocate(reader, 1, sizeof *style);
    if (style) {
        *style = dip_svg_style(element->parent ? dip_svg_own_style(reader, element->parent) : NULL,
                               element->declarations);
        element->style = style;
    }
    return element->style ? element->style : &after_failure;
}

bool dip_svg_read_length(const Scope *scope, const char *text, LengthAxis axis, double *pixels)
{
    Length length;
    if (!text || !dip_svg_take_length(&text, &length) || !dip_svg_at_end(&text))
        return false;
    dip_point size = scope->viewport;
    *pixels = resolve_length(length, scope->style,
                             axis == ALONG_DIAGONAL ? sqrt(point_dot(size, size) / 2)
                             : axis == ALONG_X      ? size.x
                                                    : size.y);
    return true;
}

double dip_svg_length(const Scope *scope, const SvgElement *element, const char *name,
                      LengthAxis axis, double otherwise)
{
    dip_svg_read_length(scope, dip_svg_attribute(element, name), axis, &otherwise);
    return otherwise;
}

double dip_svg_number(const SvgElement *element, const char *name, double otherwise)
{
    const char *text = dip_svg_attribute(element, name);
    double number = 0;
    return text && dip_svg_take_number(&text, &number) && dip_svg_at_end(&text) ? number
                                                                                : otherwise;
}

int dip_svg_choice(const SvgElement *element, const char *name, const char *choices)
{
    const char *text = dip_svg_attribute(element, name);
    return text ? max_int(dip_svg_take_choice(&text, choices), 0) : 0;
}

bool dip_svg_is_by_box(const char *units, bool otherwise)
{
    int choice = units ? dip_svg_take_choice(&units, "userSpaceOnUse objectBoundingBox") : -1;
    return choice < 0 ? otherwise : choice == 1;
}

dip_box dip_svg_region(SvgReader *reader, const Scope *scope, const SvgElement *element,
                       const char *units, Box box, dip_box otherwise)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    bool is_by_box = dip_svg_is_by_box(dip_svg_inherited(reader, element, units), true);
    if (is_by_box && !box_has_area(box))
        return (dip_box){0};
    Scope own = *scope;
    own.viewport = is_by_box ? (dip_point){1, 1} : scope->viewport;
    double n[] = {otherwise.x * own.viewport.x, otherwise.y * own.viewport.y,
                  otherwise.width * own.viewport.x, otherwise.height * own.viewport.y};
    for (size_t i = 0; i < COUNT_OF(n); i++)
        dip_svg_read_length(&own, dip_svg_inherited(reader, element, names[i]),
                            i % 2 ? ALONG_Y : ALONG_X, &n[i]);
    if (n[2] <= 0 || n[3] <= 0)
        return (dip_box){0};
    Box region = {n[0], n[1], n[0] + n[2], n[1] + n[3]};
    return box_to_public(is_by_box ? transform_apply_box(box_units(box), region) : region);
}
