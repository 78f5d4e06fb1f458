/* Words the errors of the argument checks. */
#include "core/base/check.h"

enum {
    MAX_RECT_EXTENT = 1 << 24
};

bool dip_refuse_reserved(dip_renderer *renderer, const char *caller, const char *name)
{
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s " RESERVED_ADVICE, caller, name);
    return false;
}

void dip_refuse_phase(dip_renderer *renderer, const char *caller)
{
    dip_fail(renderer, DIP_ERROR_STATE, "%s: not allowed from %s", caller,
             renderer && renderer->phase == PHASE_RECORDING
                 ? "a render script or a canvas hook; call it from the frame callback"
                 : "a component type's callback or a raw hook");
}

void dip_refuse_number(dip_renderer *renderer, const char *caller, const char *name, double value,
                       double limit)
{
    if (isfinite(value))
        dip_fail(renderer, DIP_ERROR_LIMIT, "%s: %s is %g; the limit is %g either side of zero",
                 caller, name, value, limit);
    else
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is %s; it must be a finite number", caller,
                 name, isnan(value) ? "NaN" : "infinite");
}

bool dip_check_count(dip_renderer *renderer, const char *caller, const char *name, uint64_t count,
                     size_t limit)
{
    if (count <= limit)
        return true;
    dip_fail(renderer, DIP_ERROR_LIMIT, "%s: %llu %s are too many; the limit is %zu", caller,
             (unsigned long long)count, name, limit);
    return false;
}

bool dip_check_enum(dip_renderer *renderer, const char *caller, const char *name, int64_t value,
                    int64_t last)
{
    if (value >= 0 && value <= last)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s has the unknown value %lld", caller, name,
             (long long)value);
    return false;
}

bool dip_check_size(dip_renderer *renderer, const char *caller, const char *name, dip_size size,
                    int32_t smallest)
{
    if (size.width < smallest || size.height < smallest)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is %dx%d; a side must be at least %d",
                 caller, name, size.width, size.height, smallest);
    else if (size.width > DIP_MAX_SIZE || size.height > DIP_MAX_SIZE)
        dip_fail(renderer, DIP_ERROR_LIMIT, "%s: %s is %dx%d; the limit is %d a side", caller, name,
                 size.width, size.height, DIP_MAX_SIZE);
    else
        return true;
    return false;
}

bool dip_check_rect(dip_renderer *renderer, const char *caller, const char *name, dip_rect rect)
{
    if (rect.width < 0 || rect.height < 0) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is %dx%d; a side cannot be negative", caller,
                 name, rect.width, rect.height);
        return false;
    }
    return dip_check_pair(renderer, caller, name, rect.x, rect.y, MAX_RECT_EXTENT) &&
           dip_check_pair(renderer, caller, name, rect.width, rect.height, MAX_RECT_EXTENT);
}

bool dip_check_range(dip_renderer *renderer, const char *caller, const char *name, double value,
                     double lowest, double highest)
{
    if (value >= lowest && value <= highest)
        return true;
    if (dip_check_finite(renderer, caller, name, value))
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is %.10g; it must be from %.10g to %.10g",
                 caller, name, value, lowest, highest);
    return false;
}

bool dip_check_limit(dip_renderer *renderer, const char *caller, const char *name, double value,
                     double lowest, double limit)
{
    if (!(value > limit && isfinite(value)))
        return dip_check_range(renderer, caller, name, value, lowest, limit);
    dip_fail(renderer, DIP_ERROR_LIMIT, "%s: %s is %.10g; the limit is %.10g", caller, name, value,
             limit);
    return false;
}
