/* The built-in functions that read textures. gpu/shaders/custom.glsl has the dip_ ones for GL.
 * There a texture has one level, takes the nearest texel and repeats, so GLSL's own functions do
 * the same here. */
#include "core/glsl/built_ins.h"

void dip_lower_channels(Compiler *compiler, Scalar pixel, Scalar channels[4])
{
    for (uint32_t i = 0; i < 4; i++)
        channels[i] = emit_binary(compiler, OP_CHANNEL, pixel, emit_bits(compiler, 8 * i));
}

static uint32_t sampler_number(BuiltInCall call)
{
    return literal_bits(call.compiler, call.arguments[0].scalars[0]);
}

static Scalar emit_uniform(Compiler *compiler, uint32_t word)
{
    return dip_emit_read(compiler, OP_UNIFORM, word, 0, 0);
}

static void lower_size(BuiltInCall call)
{
    for (uint32_t axis = 0; axis < 2; axis++)
        call.out[axis] =
            emit_uniform(call.compiler, UNIFORM_SIZES + 2 * sampler_number(call) + axis);
}

static void lower_sample(BuiltInCall call)
{
    const Scalar *at = call.arguments[1].scalars;
    dip_lower_channels(call.compiler,
                       dip_emit_read(call.compiler, OP_SAMPLE, sampler_number(call), at[0], at[1]),
                       call.out);
}

/* The detail is the index of the argument that is an offset, or zero. */
static Scalar offset_along(BuiltInCall call, int32_t axis)
{
    int index = call.built_in->detail;
    return index ? call.arguments[index].scalars[axis] : SCALAR_ZERO;
}

static void emit_texel(BuiltInCall call, const Scalar at[2])
{
    dip_lower_channels(call.compiler,
                       dip_emit_read(call.compiler, OP_TEXEL, sampler_number(call), at[0], at[1]),
                       call.out);
}

static void lower_texel(BuiltInCall call)
{
    Scalar at[2];
    for (int32_t axis = 0; axis < 2; axis++)
        at[axis] = emit_binary(call.compiler, OP_INT_ADD, call.arguments[1].scalars[axis],
                               offset_along(call, axis));
    emit_texel(call, at);
}

/* The coordinates go from 0 to 1 over the texture. */
static void lower_texture(BuiltInCall call)
{
    Compiler *compiler = call.compiler;
    Scalar at[2];
    lower_size(call);
    for (int32_t axis = 0; axis < 2; axis++) {
        Scalar size = emit_unary(compiler, OP_FLOAT_OF_INT, call.out[axis]);
        Scalar along = call.arguments[1].scalars[axis];
        if (offset_along(call, axis) != SCALAR_ZERO) {
            /* Going to the texel's centre keeps the division's rounding away from its edges. */
            Scalar texel =
                emit_unary(compiler, OP_FLOOR, emit_binary(compiler, OP_MULTIPLY, along, size));
            Scalar offset = emit_unary(compiler, OP_FLOAT_OF_INT, offset_along(call, axis));
            texel = emit_binary(compiler, OP_ADD, texel, emit_with(compiler, OP_ADD, offset, 0.5F));
            along = emit_binary(compiler, OP_DIVIDE, texel, size);
        }
        along = emit_binary(compiler, OP_MULTIPLY, emit_unary(compiler, OP_FRACT, along), size);
        at[axis] = emit_unary(compiler, OP_INT_OF_FLOAT, along);
    }
    emit_texel(call, at);
}

static void lower_frame_texel(BuiltInCall call)
{
    Compiler *compiler = call.compiler;
    const Scalar *at = call.arguments[0].scalars;
    Scalar pixel = dip_emit_read(compiler, OP_TEXEL, 0, at[0], at[1]);
    /* Each axis has one mask, which the reads of a row or a column of neighbours then share. */
    for (uint32_t axis = 0; axis < 2; axis++) {
        Scalar is_before[2];
        for (uint32_t end = 0; end < 2; end++) {
            Scalar edge = emit_uniform(compiler, UNIFORM_KEPT + 2 * end + axis);
            is_before[end] = emit_binary(compiler, OP_INT_LESS, at[axis],
                                         emit_unary(compiler, OP_INT_OF_FLOAT, edge));
        }
        pixel = emit_binary(compiler, OP_AND, pixel,
                            emit_binary(compiler, OP_AND_NOT, is_before[1], is_before[0]));
    }
    dip_lower_channels(compiler, pixel, call.out);
}

/* Mixing with transparent texels beyond an edge is the same as fading the sample at the edge. */
static void lower_frame_sample(BuiltInCall call)
{
    Compiler *compiler = call.compiler;
    Scalar one = emit_float(compiler, 1);
    Scalar share = one;
    Scalar inside[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        Scalar at = call.arguments[0].scalars[axis];
        Scalar first =
            emit_with(compiler, OP_ADD, emit_uniform(compiler, UNIFORM_KEPT + axis), 0.5F);
        Scalar last =
            emit_with(compiler, OP_SUBTRACT, emit_uniform(compiler, UNIFORM_KEPT + 2 + axis), 0.5F);
        inside[axis] = dip_emit(compiler, OP_CLAMP, at, first, last);
        Scalar beyond = emit_with(compiler, OP_AND_NOT,
                                  emit_binary(compiler, OP_SUBTRACT, at, inside[axis]), -0.0F);
        share = emit_binary(
            compiler, OP_MULTIPLY, share,
            emit_with(compiler, OP_MAX, emit_binary(compiler, OP_SUBTRACT, one, beyond), 0));
    }
    dip_lower_channels(compiler, dip_emit_read(compiler, OP_SAMPLE, 0, inside[0], inside[1]),
                       call.out);
    for (int32_t i = 0; i < 4; i++)
        call.out[i] = emit_binary(compiler, OP_MULTIPLY, call.out[i], share);
}

static const BuiltIn rows[] = {{"dip_frame_sample", "4:2", 0, 0, NULL, lower_frame_sample},
                               {"dip_frame_texel", "4:P", 0, 0, NULL, lower_frame_texel},
                               {"dip_sample", "4:S2", 0, 0, NULL, lower_sample},
                               {"dip_texel", "4:SP", 0, 0, NULL, lower_texel},
                               {"texelFetch", "4:SPi", 0, 0, NULL, lower_texel},
                               {"texelFetchOffset", "4:SPiK", 0, 3, NULL, lower_texel},
                               {"texture", "4:S2", 0, 0, NULL, lower_texture},
                               {"texture", "4:S2f", 0, 0, NULL, lower_texture},
                               {"textureGrad", "4:S222", 0, 0, NULL, lower_texture},
                               {"textureGradOffset", "4:S222K", 0, 4, NULL, lower_texture},
                               {"textureLod", "4:S2f", 0, 0, NULL, lower_texture},
                               {"textureLodOffset", "4:S2fK", 0, 3, NULL, lower_texture},
                               {"textureOffset", "4:S2K", 0, 2, NULL, lower_texture},
                               {"textureOffset", "4:S2Kf", 0, 2, NULL, lower_texture},
                               {"textureSize", "P:Si", 0, 0, NULL, lower_size},
                               {0}};

const BuiltIn *dip_sampling_built_ins(void)
{
    return rows;
}
