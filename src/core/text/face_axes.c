/* Variable fonts: chooses a point on their axes, and makes instances of other weights. */
#include "core/text/face_libraries.h"

#include "core/base/strings.h"

#include <freetype/ftmm.h>
#include <string.h>

/* A font with no weight axis is thickened if it is this much too light, and then by this part of an
 * em on each side for each unit of weight. From regular to bold, a stem gains 1/24 of an em. */
#define LEAST_THICKENED 150
#define THICKENING (1 / 48.0 / 300)

enum {
    NAME_CAPACITY = 128
};

static void find_axes(const Face *face, hb_ot_var_axis_info_t axes[DIP_MAX_FONT_AXES])
{
    hb_ot_var_get_axis_infos(face_tables(face), 0, &(unsigned){DIP_MAX_FONT_AXES}, axes);
}

static void set_weight(const Face *face, float *coordinates, float weight)
{
    hb_ot_var_axis_info_t axis;
    if (hb_ot_var_find_axis_info(face_tables(face), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis))
        coordinates[axis.axis_index] = (float)clamp_real(weight, axis.min_value, axis.max_value);
}

/* Takes the coordinates of a named instance. If there is none, `names` lists those that there are.
 */
static bool take_instance(Face *face, const char *wanted, Phrase *names)
{
    hb_face_t *tables = face_tables(face);
    for (unsigned i = 0; i < hb_ot_var_get_named_instance_count(tables); i++) {
        char name[NAME_CAPACITY];
        hb_ot_name_get_utf8(tables, hb_ot_var_named_instance_get_subfamily_name_id(tables, i),
                            HB_LANGUAGE_INVALID, &(unsigned){sizeof name}, name);
        if (dip_text_is(dip_text(name), wanted)) {
            hb_ot_var_named_instance_get_design_coords(tables, i, &(unsigned){face->axis_count},
                                                       face->coordinates);
            return true;
        }
        dip_phrase_add(names, names->text[0] ? ", " : "", name);
    }
    return false;
}

static bool take_axis(Face *face, const char *name, dip_font_axis given)
{
    hb_ot_var_axis_info_t axes[DIP_MAX_FONT_AXES];
    find_axes(face, axes);
    Phrase tags = {0};
    for (uint32_t i = 0; i < face->axis_count; i++) {
        char tag[5] = {0};
        hb_tag_to_string(axes[i].tag, tag);
        dip_phrase_add(&tags, i > 0 ? ", " : "", tag);
        if (strcmp(tag, given.tag) != 0)
            continue;
        face->coordinates[i] = given.value;
        if (given.value >= axes[i].min_value && given.value <= axes[i].max_value)
            return true;
        dip_fail(face->renderer, DIP_ERROR_ARGUMENT,
                 "%.500s: the axis \"%s\" is given %g, but goes from %g to %g", name, tag,
                 (double)given.value, (double)axes[i].min_value, (double)axes[i].max_value);
        return false;
    }
    dip_fail(face->renderer, DIP_ERROR_ARGUMENT, "%.500s: the font has no axis \"%.20s\"; it %s%s",
             name, given.tag, face->axis_count > 0 ? "has " : "is not a variable font", tags.text);
    return false;
}

bool dip_face_choose_axes(Face *face, const char *name, const dip_font_desc *desc)
{
    hb_ot_var_axis_info_t axes[DIP_MAX_FONT_AXES];
    uint32_t count = hb_ot_var_get_axis_count(face_tables(face));
    if (!dip_check_count(face->renderer, name, "axes", count, DIP_MAX_FONT_AXES))
        return false;
    face->axis_count = count;
    find_axes(face, axes);
    for (uint32_t i = 0; i < count; i++)
        face->coordinates[i] = axes[i].default_value;
    Phrase names = {0};
    if (!take_instance(face, desc->instance ? desc->instance : "Regular", &names)) {
        if (desc->instance) {
            dip_fail(face->renderer, DIP_ERROR_ARGUMENT,
                     "%.500s: the font has no instance \"%.100s\"; it has %s", name, desc->instance,
                     names.text[0] ? names.text : "none");
            return false;
        }
        set_weight(face, face->coordinates, REGULAR_WEIGHT);
    }
    for (size_t i = 0; i < desc->axis_count; i++) {
        if (!take_axis(face, name, desc->axes[i]))
            return false;
    }
    return true;
}

static void find_coordinates(const Face *face, int32_t weight, float coordinates[DIP_MAX_FONT_AXES])
{
    memcpy(coordinates, face->coordinates, sizeof face->coordinates);
    if (weight)
        set_weight(face, coordinates, (float)weight);
}

bool dip_face_vary(dip_renderer *renderer, FontInstance *instance)
{
    const Face *face = instance->font->face;
    instance->shaper = hb_font_create(face_tables(face));
    if (instance->shaper == hb_font_get_empty()) {
        dip_fail(renderer, DIP_ERROR_MEMORY, "out of memory while reading a font");
        return false;
    }
    float coordinates[DIP_MAX_FONT_AXES];
    find_coordinates(face, instance->weight, coordinates);
    if (face->axis_count > 0)
        hb_font_set_var_coords_design(instance->shaper, coordinates, face->axis_count);
    double lack = instance->weight - face->own_weight;
    if (lack >= LEAST_THICKENED &&
        !hb_ot_var_find_axis_info(face_tables(face), HB_OT_TAG_VAR_AXIS_WEIGHT,
                                  &(hb_ot_var_axis_info_t){0}))
        instance->thickening = lack * THICKENING * instance->font->metrics.em;
    return true;
}

FT_Error dip_face_select(Face *face, const FontInstance *instance)
{
    if (face->selected == instance || face->axis_count == 0 ||
        !FT_HAS_MULTIPLE_MASTERS(face->outlines))
        return FT_Err_Ok;
    float coordinates[DIP_MAX_FONT_AXES];
    FT_Fixed fixed[DIP_MAX_FONT_AXES];
    find_coordinates(face, instance->weight, coordinates);
    for (uint32_t i = 0; i < face->axis_count; i++)
        fixed[i] = floor_int(clamp_real(coordinates[i] * 65536.0 + 0.5, INT32_MIN, INT32_MAX));
    FT_Error error = FT_Set_Var_Design_Coordinates(face->outlines, face->axis_count, fixed);
    face->selected = error ? NULL : instance;
    return error;
}
