/* The built-in functions that read textures. gpu/shaders/custom.glsl has the dip_ ones for GL.
 * There a texture has one level, takes the nearest texel and is clamped at its edges, so GLSL's own
 * functions do the same here. */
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

/* A vec2 goes from 0 to 1 over the texture. The detail is the index of an offset, or zero. */
static void lower_texel(BuiltInCall call)
{
    Compiler *compiler = call.compiler;
    Scalar at[2];
    lower_size(call);
    for (int32_t axis = 0; axis < 2; axis++) {
        at[axis] = call.arguments[1].scalars[axis];
        if (call.arguments[1].type.basic == BASIC_FLOAT) {
            Scalar texels = emit_binary(compiler, OP_MULTIPLY, at[axis],
                                        emit_unary(compiler, OP_FLOAT_OF_INT, call.out[axis]));
            at[axis] =
                emit_unary(compiler, OP_INT_OF_FLOAT, emit_unary(compiler, OP_FLOOR, texels));
        }
        if (call.built_in->detail)
            at[axis] = emit_binary(compiler, OP_INT_ADD, at[axis],
                                   call.arguments[call.built_in->detail].scalars[axis]);
    }
    dip_lower_channels(
        compiler, dip_emit_read(compiler, OP_TEXEL, sampler_number(call), at[0], at[1]), call.out);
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

static const BuiltIn rows[] = {{"dip_frame_sample", "4:2", 0, NULL, lower_frame_sample, 0},
                               {"dip_frame_texel", "4:P", 0, NULL, lower_frame_texel, 0},
                               {"dip_sample", "4:S2", 0, NULL, lower_sample, 0},
                               {"dip_texel", "4:SP", 0, NULL, lower_texel, 0},
                               {"texelFetch", "4:SPi", 0, NULL, lower_texel, 0},
                               {"texelFetchOffset", "4:SPiP", 0, NULL, lower_texel, 3},
                               {"texture", "4:S2", 0, NULL, lower_texel, 0},
                               {"texture", "4:S2f", 0, NULL, lower_texel, 0},
                               {"textureLod", "4:S2f", 0, NULL, lower_texel, 0},
                               {"textureOffset", "4:S2P", 0, NULL, lower_texel, 2},
                               {"textureSize", "P:Si", 0, NULL, lower_size, 0},
                               {0}};

const BuiltIn *dip_sampling_built_ins(void)
{
    return rows;
}
