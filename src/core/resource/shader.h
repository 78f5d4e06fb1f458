/* A shader holds the two halves of a custom material: its GLSL and its span function. It never
 * changes and is reference-counted, so a frame record can keep it after its material is
 * destroyed. */
#ifndef DIP_CORE_RESOURCE_SHADER_H
#define DIP_CORE_RESOURCE_SHADER_H

#include "core/resource/constants.h"

#include <diptych/shader.h>

#include <stdatomic.h>

typedef struct Shader {
    atomic_int owners;
    /* The material's slot and serial. The slot is the key for a backend's own copy, and the serial
     * tells whether that copy is still this shader's. */
    uint32_t slot;
    uint64_t serial;
    Name material_name;

    const char *glsl;
    void (*span)(const dip_span *span);
    const void *user;
    int32_t reach; /* At most DIP_MAX_SIZE, which means anywhere. */
    bool warned;   /* Core has warned that a half is missing. */

    size_t constant_count;
    Constant constants[]; /* The constants with the values that they were declared with. */
} Shader;

/* Returns a shader with one owner, or NULL. */
Shader *dip_shader_create(dip_renderer *renderer, const char *caller, const dip_shader *desc,
                          Constants constants);
Shader *dip_shader_retain(Shader *shader);
void dip_shader_release(const dip_renderer *renderer, Shader *shader);

/* Returns what to call the shader's material in a message. */
static inline const char *shader_name(const Shader *shader)
{
    return shader->material_name.text[0] ? shader->material_name.text : "unnamed";
}

#endif
