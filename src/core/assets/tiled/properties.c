/* Reads Tiled's custom properties, including nested classes and lists. */
#include "core/assets/tiled/tiled.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static const char *const TYPES[] = {"string", "int",    "float", "bool", "color",
                                    "file",   "object", "class", "list", NULL};

/* JSON gives the members of a class no types. */
static dip_property_type guess_type(const Element *value)
{
    switch (value->kind) {
    case ELEMENT_OBJECT:
        return DIP_PROPERTY_CLASS;
    case ELEMENT_ARRAY:
    case ELEMENT_NUMBERS:
        return DIP_PROPERTY_LIST;
    case ELEMENT_BOOLEAN:
        return DIP_PROPERTY_BOOL;
    case ELEMENT_NUMBER:
        return value->number == floor(value->number) ? DIP_PROPERTY_INT : DIP_PROPERTY_FLOAT;
    default:
        return DIP_PROPERTY_STRING;
    }
}

static const char *keep_number(Tiled *tiled, double number)
{
    char text[40];
    snprintf(text, sizeof text, "%.15g", number);
    /* Undoes a locale's decimal comma. */
    text[strcspn(text, ",")] = strchr(text, ',') ? '.' : '\0';
    return dip_reading_keep(&tiled->reading, &tiled->map->arena, text);
}

static void read_scalar(Tiled *tiled, const Element *value, dip_property *property)
{
    Reading *reading = &tiled->reading;
    const char *text = value->text;
    dip_property_type type = property->type;
    if (type == DIP_PROPERTY_BOOL) {
        property->number =
            text[0] || value->kind == ELEMENT_NUMBER ? dip_element_flag(reading, value) : 0;
        text = property->number != 0 ? "true" : "false";
    } else if (type == DIP_PROPERTY_COLOR) {
        property->color = dip_element_color(reading, value, (dip_color){0});
    } else if (type == DIP_PROPERTY_FILE) {
        text = dip_element_path(reading, value);
    } else if (value->kind == ELEMENT_NUMBER || (type != DIP_PROPERTY_STRING && text[0])) {
        property->number = dip_element_number(reading, value, DBL_MAX);
    }
    property->text = value->kind == ELEMENT_NUMBER && type != DIP_PROPERTY_BOOL
                         ? keep_number(tiled, value->number)
                         : dip_reading_keep(reading, &tiled->map->arena, text ? text : "");
}

/* The editor opens a map in which a value does not fit its type, so such a value is kept as a
 * string. */
static void read_scalar_or_text(Tiled *tiled, const Element *value, dip_property *property)
{
    Reading *reading = &tiled->reading;
    if (reading->failed)
        return;
    read_scalar(tiled, value, property);
    if (!dip_reading_recover(reading))
        return;
    dip_reading_warn(reading, NULL, "%s, so the property \"%.60s\" is taken as a string",
                     reading->error.message, property->name);
    property->type = DIP_PROPERTY_STRING;
    property->text = value->kind == ELEMENT_NUMBER
                         ? keep_number(tiled, value->number)
                         : dip_reading_keep(reading, &tiled->map->arena, value->text);
}

/* NOLINTBEGIN(misc-no-recursion): the nesting is limited. */

static dip_properties read_items(Tiled *tiled, const Element *first, const Element *types);

static dip_properties read_numbers(Tiled *tiled, const Element *array)
{
    dip_property *items = tiled_allocate(tiled, array->count, sizeof *items);
    for (uint32_t i = 0; items && i < array->count; i++) {
        Element value = {.name = "",
                         .text = "",
                         .parent = array,
                         .number = array->numbers[i],
                         .kind = ELEMENT_NUMBER};
        items[i] = (dip_property){.name = "", .type = guess_type(&value), .type_name = ""};
        read_scalar(tiled, &value, &items[i]);
    }
    return (dip_properties){items, items ? array->count : 0};
}

/* `item` is an XML tag, a JSON object that has a `value`, or the bare value of a class member,
 * whose type `types` may give. */
static dip_property read_property(Tiled *tiled, const Element *item, const Element *types)
{
    Reading *reading = &tiled->reading;
    dip_property property = {.type_name = "", .text = ""};
    const Element *value = dip_child(item, "value");
    bool is_described =
        is_xml(item) || (item->parent->kind == ELEMENT_ARRAY && (value || dip_child(item, "name")));
    if (is_described) {
        property.name = tiled_keep(tiled, item, "name");
        property.type = (dip_property_type)dip_read_choice(reading, item, "type", TYPES, true);
        property.type_name = tiled_keep(tiled, item, "propertytype");
        value = value ? value : item;
    } else {
        property.name = dip_reading_keep(reading, &tiled->map->arena, item->name);
        property.type =
            dip_child(types, item->name)
                ? (dip_property_type)dip_read_choice(reading, types, item->name, TYPES, true)
                : guess_type(item);
        value = item;
    }

    if (property.type < DIP_PROPERTY_CLASS)
        read_scalar_or_text(tiled, value, &property);
    else if (value->kind == ELEMENT_NUMBERS)
        property.members = read_numbers(tiled, value);
    else if (!is_xml(item))
        property.members =
            read_items(tiled, is_described && value == item ? NULL : value->first, NULL);
    else if (property.type == DIP_PROPERTY_CLASS)
        property.members = dip_tiled_read_properties(tiled, item);
    else
        property.members = read_items(tiled, dip_child(item, "item"), NULL);
    return property;
}

static dip_properties read_items(Tiled *tiled, const Element *first, const Element *types)
{
    size_t count = dip_count_items(first);
    dip_property *items = count > 0 ? tiled_allocate(tiled, count, sizeof *items) : NULL;
    for (size_t i = 0; items && first; i++, first = dip_next_item(first))
        items[i] = read_property(tiled, first, types);
    return (dip_properties){items, items ? count : 0};
}

dip_properties dip_tiled_read_properties(Tiled *tiled, const Element *owner)
{
    const Element *properties = dip_child(owner, "properties");
    if (!properties)
        return (dip_properties){0};
    if (is_xml(properties))
        return read_items(tiled, dip_child(properties, "property"), NULL);
    return read_items(tiled, properties->first, dip_child(owner, "propertytypes"));
}

/* NOLINTEND(misc-no-recursion) */

dip_properties dip_tiled_read_old_properties(Tiled *tiled, const Element *values,
                                             const Element *types)
{
    return read_items(tiled, values->first, types);
}

dip_properties dip_tiled_merge_properties(Tiled *tiled, dip_properties own,
                                          dip_properties inherited)
{
    if (own.count == 0 || inherited.count == 0)
        return own.count > 0 ? own : inherited;
    dip_property *items = tiled_allocate(tiled, own.count + inherited.count, sizeof *items);
    if (!items)
        return own;
    memcpy(items, own.items, own.count * sizeof *items);
    size_t count = own.count;
    for (size_t i = 0; i < inherited.count; i++) {
        if (!dip_find_property(own, inherited.items[i].name))
            items[count++] = inherited.items[i];
    }
    return (dip_properties){items, count};
}
