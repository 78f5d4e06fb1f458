/* A shader is the code of a custom material: its GLSL, the span program that is compiled from that,
 * and any span function. It never changes and is reference-counted, so a frame record can keep it
 * after its material is destroyed or given another. */
#ifndef DIP_CORE_RESOURCE_SHADER_H
#define DIP_CORE_RESOURCE_SHADER_H

#include "core/glsl/program.h"
#include "core/resource/constants.h"

#include <diptych/shader.h>

#include <stdatomic.h>

typedef struct Shader {
    atomic_int owners;
    /* The material's slot is the key for a backend's own copy, and the serial tells whether that
     * copy is still this shader's. */
    uint32_t slot;
    uint64_t serial;
    Name material_name;

    const char *glsl;
    SpanProgram *program; /* NULL if there is no GLSL, or if it was refused. */
    dip_error refusal;    /* Why it was; otherwise its code is DIP_OK. */
    void (*span)(const dip_span *span);
    const void *user;
    int32_t reach; /* At most DIP_MAX_SIZE, which means anywhere. */
    bool warned;   /* Core has warned that a backend cannot run it. */

    size_t constant_count;
    Constant constants[]; /* The constants with the values that they were declared with. */
} Shader;

/* Returns a shader with one owner, or NULL. A source that is refused is not yet a failure. */
Shader *dip_shader_create(dip_renderer *renderer, const char *caller, const dip_shader *desc,
                          Constants constants);
Shader *dip_shader_retain(Shader *shader);
void dip_shader_release(const dip_renderer *renderer, Shader *shader);

/* Whether the shader may read `dip_image`. */
static inline bool shader_reads_image(const Shader *shader)
{
    return shader->span || !shader->program || shader->program->reads_image;
}

/* Returns what to call the shader's material in a message. */
static inline const char *shader_name(const Shader *shader)
{
    return shader->material_name.text[0] ? shader->material_name.text : "unnamed";
}

#endif
