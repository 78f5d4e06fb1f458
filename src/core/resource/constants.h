/* Constants are the named values of materials, which nodes, the canvas and draws can override. The
 * caller's are checked and copied into a form that can be compared and hashed as bytes. */
#ifndef DIP_CORE_RESOURCE_CONSTANTS_H
#define DIP_CORE_RESOURCE_CONSTANTS_H

#include "core/base/memory.h"
#include "core/base/name.h"

/* Equal constants have equal bytes: what is unused is zero, and no value is -0. */
typedef struct Constant {
    Name name;
    dip_constant_type type;
    float value[16];
} Constant;

/* A view of constants that are kept elsewhere. */
typedef struct Constants {
    const Constant *items;
    size_t count;
} Constants;

typedef struct ConstantList {
    size_t count;
    Constant items[DIP_MAX_CONSTANTS];
} ConstantList;

/* Many lists of constants, end to end. */
typedef ARRAY(Constant) ConstantStore;

typedef struct ConstantRange {
    size_t first, count;
} ConstantRange;

/* The indices of the built-in constants in dip_built_in_constants(). */
enum {
    CONSTANT_COLOR_MATRIX,
    CONSTANT_TINT,
    CONSTANT_FLASH,
    BUILT_IN_CONSTANTS
};

/* Returns the built-in constants with their default values. */
const Constant *dip_built_in_constants(void);

/* Checks and copies the caller's constants. No two may have the same name. */
bool dip_constants_read(dip_renderer *renderer, const char *caller, const dip_constant *given,
                        size_t count, ConstantList *list);

/* Returns the index of the constant with the same name and type as `like`, or the count. */
size_t dip_constants_find(Constants constants, const Constant *like);

bool dip_constants_equal(Constants a, Constants b);

bool dip_constants_store(dip_renderer *renderer, ConstantStore *store, Constants constants,
                         ConstantRange *range);

static inline Constants constants_in(const ConstantList *list)
{
    return (Constants){list->items, list->count};
}

static inline Constants stored_constants(const ConstantStore *store, ConstantRange range)
{
    return (Constants){range.count ? &store->items[range.first] : NULL, range.count};
}

static inline const char *constant_type_name(dip_constant_type type)
{
    return type == DIP_CONSTANT_MAT4 ? "mat4" : "vec4";
}

#endif
