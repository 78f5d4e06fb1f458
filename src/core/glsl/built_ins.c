/* Finds the built-in function that a call means, by its signature. */
#include "core/glsl/built_ins.h"

static const BuiltIn *find_after(const char *name, const BuiltIn *previous)
{
    const BuiltIn *const tables[] = {dip_component_built_ins(), dip_geometry_built_ins(),
                                     dip_sampling_built_ins()};
    if (previous) /* Overloads lie side by side. */
        return previous[1].name && strcmp(previous[1].name, name) == 0 ? previous + 1 : NULL;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const BuiltIn *row = tables[i]; row->name; row++) {
            if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
                return row;
        }
    }
    return NULL;
}

bool dip_glsl_is_built_in(const char *name)
{
    return find_after(name, NULL) != NULL;
}

void dip_glsl_refuse_left_out(Compiler *compiler, const GlslToken *name)
{
    /* OpenGL 3.3 lacks the packing functions too. */
    static const char left_out[] =
        " dFdx dFdy fwidth packHalf2x16 packSnorm2x16 packUnorm2x16 textureProj textureProjGrad "
        "textureProjGradOffset textureProjLod textureProjLodOffset textureProjOffset "
        "unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16 ";
    if (dip_glsl_is_among(token_text(name), left_out))
        dip_glsl_leave_out(compiler, name->spot, token_text(name));
}

/* `last` is the type of the call's last argument. */
static GlslType letter_type(char letter, GlslType generic, GlslType last)
{
    static const char basics[] = "FIUB"; /* In the order of BasicType. */
    switch (letter) {
    case 'b':
        return scalar_type(BASIC_BOOL);
    case 'f':
        return scalar_type(BASIC_FLOAT);
    case 'i':
        return scalar_type(BASIC_INT);
    case '2':
    case '3':
    case '4':
        return vector_type(BASIC_FLOAT, letter - '0');
    case 'K':
    case 'P':
        return vector_type(BASIC_INT, 2);
    case 'S':
        return scalar_type(BASIC_SAMPLER);
    case 'w':
        return vector_type(BASIC_FLOAT, last.rows > 1 ? last.rows : 2);
    case 't':
        return matrix_type(generic.rows, generic.columns);
    case 'x':
        return matrix_type(last.rows, generic.rows);
    default:
        return strchr(basics, letter)
                   ? vector_type((BasicType)(BASIC_FLOAT + (strchr(basics, letter) - basics)),
                                 generic.rows)
                   : generic;
    }
}

static bool can_be_generic(const BuiltIn *row, char letter, GlslType type)
{
    return is_plain_type(type) && (row->basics >> type.basic & 1) &&
           (type.columns > 1) == (letter == 'm' || letter == 'q') &&
           (letter != 'v' || type.rows > 1) && (letter != 'q' || type.rows == type.columns);
}

static bool takes(const BuiltIn *row, Expressions arguments, GlslType *result)
{
    const char *letters = row->signature + 2;
    if (strlen(letters) != arguments.count)
        return false;
    size_t first = strcspn(letters, "gvmq");
    GlslType generic = letters[first] ? arguments.items[first]->type : (GlslType){0};
    GlslType last = arguments.items[arguments.count - 1]->type;
    if (letters[first] && !can_be_generic(row, letters[first], generic))
        return false;
    size_t first_either = strcspn(letters, "s");
    bool takes_scalars = letters[first_either] && arguments.items[first_either]->type.rows == 1;
    for (size_t i = 0; i < arguments.count; i++) {
        GlslType wanted = letters[i] == 's' && takes_scalars
                              ? scalar_type(generic.basic)
                              : letter_type(letters[i], generic, last);
        if (!types_equal(arguments.items[i]->type, wanted))
            return false;
    }
    *result = letter_type(row->signature[0], generic, last);
    return true;
}

const BuiltIn *dip_glsl_choose_built_in(const char *name, Expressions arguments, GlslType *result)
{
    const BuiltIn *row = find_after(name, NULL);
    while (row && !takes(row, arguments, result))
        row = find_after(name, row);
    return row;
}

const Scalar *dip_lower_built_in(Compiler *compiler, const BuiltIn *built_in, GlslType result,
                                 TypedValue *arguments)
{
    Scalar *out = new_scalars(compiler, scalar_count(result));
    if (built_in->lower) {
        built_in->lower(
            (BuiltInCall){compiler, built_in, arguments, scalar_count(arguments->type), out});
        return out;
    }
    size_t count = strlen(built_in->signature + 2);
    for (int32_t i = 0; i < scalar_count(result); i++)
        out[i] = built_in->lower_component((ComponentCall){
            compiler, built_in->detail, arguments->type.basic, value_component(arguments[0], i),
            count > 1 ? value_component(arguments[1], i) : SCALAR_ZERO,
            count > 2 ? value_component(arguments[2], i) : SCALAR_ZERO});
    return out;
}
