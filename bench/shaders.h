/* The effects of the shader workloads. Each is written in GLSL, and again as the span function that
 * a C programmer would write, with floats and the C library and no intrinsics. */
#ifndef DIP_BENCH_SHADERS_H
#define DIP_BENCH_SHADERS_H

#include <diptych/shader.h>

enum {
    PALETTE_COLORS = 256,
    PALETTE_ROWS = 8
};

/* Each can read the constant `time`, a palette as its first texture, and the sprite's values.
 * Each value is from 0 to 1. */
typedef struct ShaderEffect {
    const char *glsl;
    void (*span)(const dip_span *span);
    int32_t padding;
} ShaderEffect;

extern const ShaderEffect shader_dissolve, shader_palette, shader_outline, shader_water, shader_crt;

#endif
