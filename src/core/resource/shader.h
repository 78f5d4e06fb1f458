/* The two halves of a custom material. It never changes, and a frame record keeps it alive. */
#ifndef DIP_CORE_RESOURCE_SHADER_H
#define DIP_CORE_RESOURCE_SHADER_H

#include "core/resource/constants.h"

#include <diptych/shader.h>

#include <stdatomic.h>

typedef struct Shader {
    atomic_int owners;
    /* Its material's. The slot is the key for a backend's own copy, and the serial tells whether
     * that is still this shader's. */
    uint32_t slot;
    uint64_t serial;
    Name material_name;

    const char *glsl;
    void (*span)(const dip_span *span);
    const void *user;
    int32_t reach;                 /* At most DIP_MAX_SIZE, which is anywhere. */
    bool warned, warned_of_raster; /* That a half is missing, or unused. Only core uses them. */

    size_t constant_count;
    Constant constants[]; /* As they were declared. */
} Shader;

/* With one owner, or NULL. */
Shader *dip_shader_create(dip_renderer *renderer, const char *caller, const dip_shader *desc,
                          Constants constants);
Shader *dip_shader_retain(Shader *shader);
void dip_shader_release(const dip_renderer *renderer, Shader *shader);

/* What to call its material in a message. */
static inline const char *shader_name(const Shader *shader)
{
    return shader->material_name.text[0] ? shader->material_name.text : "unnamed";
}

#endif
