/* Goes between GLSL's types and their names. */
#include "core/glsl/types.h"

static const struct {
    const char *scalar, *vector;
} names[] = {[BASIC_VOID] = {"void", NULL},   [BASIC_FLOAT] = {"float", "vec"},
             [BASIC_INT] = {"int", "ivec"},   [BASIC_UINT] = {"uint", "uvec"},
             [BASIC_BOOL] = {"bool", "bvec"}, [BASIC_SAMPLER] = {"sampler2D", NULL}};

/* Returns what follows a stem and a size from 2 to 4, or NULL. */
static const char *read_size(const char *word, const char *stem, int32_t *size)
{
    size_t length = strlen(stem);
    if (strncmp(word, stem, length) != 0 || word[length] < '2' || word[length] > '4')
        return NULL;
    *size = word[length] - '0';
    return word + length + 1;
}

bool dip_glsl_find_type(const char *word, GlslType *type)
{
    for (BasicType basic = BASIC_VOID; basic < BASIC_STRUCT; basic++) {
        int32_t rows = 1;
        const char *rest = names[basic].vector ? read_size(word, names[basic].vector, &rows) : NULL;
        if (rest ? !*rest : strcmp(word, names[basic].scalar) == 0) {
            *type = vector_type(basic, rows);
            return true;
        }
    }
    int32_t columns = 0;
    const char *rest = read_size(word, "mat", &columns);
    int32_t rows = columns;
    rest = rest && *rest ? read_size(rest, "x", &rows) : rest;
    if (rest && !*rest)
        *type = matrix_type(columns, rows);
    return rest && !*rest;
}

TypeName dip_glsl_type_name(GlslType type)
{
    TypeName name;
    size_t room = sizeof name.text;
    int length = 0;
    if (type.structure)
        length = snprintf(name.text, room, "%.60s", type.structure->name);
    else if (type.columns > 1 && type.columns != type.rows)
        length = snprintf(name.text, room, "mat%dx%d", type.columns, type.rows);
    else if (type.rows > 1)
        length = snprintf(name.text, room, "%s%d",
                          type.columns > 1 ? "mat" : names[type.basic].vector, type.rows);
    else
        length = snprintf(name.text, room, "%s", names[type.basic].scalar);
    if (type.length != 0)
        snprintf(name.text + length, room - (size_t)length, type.length > 0 ? "[%d]" : "[]",
                 type.length);
    return name;
}
