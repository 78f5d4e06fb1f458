/* Checks the caller's constants, and matches them by name. */
#include "core/resource/constants.h"

#include "core/base/check.h"

const Constant *dip_built_in_constants(void)
{
    static const Constant constants[BUILT_IN_CONSTANTS] = {
        [CONSTANT_COLOR_MATRIX] = {{"color_matrix"},
                                   DIP_CONSTANT_MAT4,
                                   {[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
        [CONSTANT_TINT] = {{"tint"}, DIP_CONSTANT_VEC4, {1, 1, 1, 1}},
        [CONSTANT_FLASH] = {{"flash"}, DIP_CONSTANT_VEC4, {0}},
    };
    return constants;
}

/* A name goes into GLSL as it is, so it must be nothing but a name. */
static bool is_identifier(const char *text)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return text[strspn(text, allowed)] == '\0' && text[0] > '9' && strncmp(text, "dip_", 4) != 0 &&
           strncmp(text, "gl_", 3) != 0;
}

static bool check_name(dip_renderer *renderer, const char *caller, const Constant *constant,
                       Constants earlier)
{
    const char *name = constant->name.text;
    const char *fault = NULL;
    if (!is_identifier(name))
        fault = "needs a name of letters, digits and _, not beginning with a digit, dip_ or gl_";
    for (size_t i = 0; i < BUILT_IN_CONSTANTS; i++) {
        const Constant *built_in = &dip_built_in_constants()[i];
        if (built_in->type != constant->type && strcmp(built_in->name.text, name) == 0)
            fault = built_in->type == DIP_CONSTANT_MAT4 ? "must have the type DIP_CONSTANT_MAT4"
                                                        : "must have the type DIP_CONSTANT_VEC4";
    }
    for (size_t i = 0; i < earlier.count; i++) {
        if (strcmp(earlier.items[i].name.text, name) == 0)
            fault = "is given twice";
    }
    if (fault)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the constant \"%s\" %s", caller, name, fault);
    return !fault;
}

static bool read_constant(dip_renderer *renderer, const char *caller, const dip_constant *given,
                          Constant *constant)
{
    *constant = (Constant){.type = given->type};
    if (!dip_check_pointer(renderer, caller, "a constant's name", given->name) ||
        !dip_check_enum(renderer, caller, "a constant's type", given->type, DIP_CONSTANT_MAT4) ||
        !dip_name_copy(renderer, caller, "constant", given->name, strlen(given->name),
                       &constant->name))
        return false;
    for (int i = 0; i < (given->type == DIP_CONSTANT_MAT4 ? 16 : 4); i++) {
        if (!dip_check_finite(renderer, caller, given->name, given->value[i]))
            return false;
        constant->value[i] = given->value[i] + 0.0F;
    }
    return true;
}

bool dip_constants_read(dip_renderer *renderer, const char *caller, const dip_constant *given,
                        size_t count, ConstantList *list)
{
    if ((count > 0 && !dip_check_pointer(renderer, caller, "the list of constants", given)) ||
        !dip_check_count(renderer, caller, "constants", count, DIP_MAX_CONSTANTS))
        return false;
    for (list->count = 0; list->count < count; list->count++) {
        Constant *constant = &list->items[list->count];
        if (!read_constant(renderer, caller, &given[list->count], constant) ||
            !check_name(renderer, caller, constant, constants_in(list)))
            return false;
    }
    return true;
}

size_t dip_constants_find(Constants constants, const Constant *like)
{
    size_t i = 0;
    while (i < constants.count && (constants.items[i].type != like->type ||
                                   strcmp(constants.items[i].name.text, like->name.text) != 0))
        i++;
    return i;
}

bool dip_constants_equal(Constants a, Constants b)
{
    return a.count == b.count &&
           (a.count == 0 ||
            memcmp((const void *)a.items, (const void *)b.items, a.count * sizeof(Constant)) == 0);
}

bool dip_constants_store(dip_renderer *renderer, ConstantStore *store, Constants constants,
                         ConstantRange *range)
{
    if (!ARRAY_RESERVE(renderer, *store, store->count + constants.count))
        return false;
    *range = (ConstantRange){store->count, constants.count};
    for (size_t i = 0; i < constants.count; i++)
        store->items[store->count++] = constants.items[i];
    return true;
}
