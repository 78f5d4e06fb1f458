/* The elementary functions against the C library's doubles. Their arguments are constants here, so
 * the prologue gives the results; the kernels run the same code. */
#include "core/glsl/sources.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>

enum {
    SAMPLES = 20000,
    MOST_PROLOGUE = 32
};

static SpanProgram *compile_call(const char *call)
{
    char source[160];
    snprintf(source, sizeof source, SHADE("float x = given.x, y = given.y; return vec4(%s);"),
             call);
    SpanProgram *program = compile_source(source);
    ck_assert_uint_eq(program->body_length, 0);
    ck_assert_uint_le(program->prologue_length, MOST_PROLOGUE);
    return program;
}

static float run(const SpanProgram *program, float x, float y)
{
    uint32_t uniforms[UNIFORM_WORDS];
    memcpy(&uniforms[UNIFORM_CONSTANTS], (float[]){x, y}, 2 * sizeof x);
    uint32_t numbers[MOST_PROLOGUE];
    dip_program_prepare(program, uniforms, numbers);
    float result = 0;
    memcpy(&result, &numbers[program->splats[program->outputs[0] - PROGRAM_INPUTS]], sizeof result);
    return result;
}

static const struct {
    const char *call;
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
    double low, high;          /* Of x. That of y is -4 to 4. */
    double absolute, relative; /* An error may be as large as their sum. */
} functions[] = {
    {"sin(x)", sin, NULL, -7, 7, 2e-7, 0},       {"sin(x)", sin, NULL, -0.01, 0.01, 0, 1e-7},
    {"sin(x)", sin, NULL, -1e4, 1e4, 1e-6, 0},   {"cos(x)", cos, NULL, -7, 7, 2e-7, 0},
    {"cos(x)", cos, NULL, -1e4, 1e4, 1e-6, 0},   {"atan(x)", atan, NULL, -20, 20, 0, 4e-7},
    {"atan(x, y)", NULL, atan2, -4, 4, 0, 4e-7}, {"asin(x)", asin, NULL, -1, 1, 0, 4e-7},
    {"acos(x)", acos, NULL, -1, 1, 0, 4e-7},     {"exp2(x)", exp2, NULL, -126, 127, 0, 2e-7},
    {"exp(x)", exp, NULL, -10, 10, 0, 1e-6},     {"log2(x)", log2, NULL, 0.001, 4, 0, 4e-7},
    {"log2(x)", log2, NULL, 1, 1e38, 0, 1e-7},   {"pow(x, y)", NULL, pow, 0.01, 10, 0, 2e-6}};

START_TEST(errors_are_within_a_few_units_of_a_float_s_last_place)
{
    SpanProgram *program = compile_call(functions[_i].call);
    Random random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        float x = (float)random_real(&random, functions[_i].low, functions[_i].high);
        float y = (float)random_real(&random, -4, 4);
        double exact = functions[_i].of_one ? functions[_i].of_one(x) : functions[_i].of_two(x, y);
        double error = fabs(run(program, x, y) - exact);
        if (!(error <= functions[_i].absolute + functions[_i].relative * fabs(exact)))
            ck_abort_msg("%s is %g from %g, for %.9g and %.9g", functions[_i].call, error, exact, x,
                         y);
    }
    free(program);
}
END_TEST

static const struct {
    const char *call;
    float x, y, result;
} exact_values[] = {{"cos(x)", 0, 0, 1},
                    {"cos(x)", 6.28318531F, 0, 1},
                    {"sin(x)", 0, 0, 0},
                    {"sin(x)", -1.57079633F, 0, -1},
                    {"sin(x)", 1.57079633F, 0, 1},
                    {"cos(x)", 3.14159265F, 0, -1},
                    {"atan(x, y)", 0, 0, 0},
                    {"atan(x, y)", 0, -1, 3.14159265F},
                    {"acos(x)", 1, 0, 0},
                    {"exp(x)", 0, 0, 1},
                    {"exp(x)", -200, 0, 0},
                    {"exp(x)", 200, 0, INFINITY},
                    {"exp2(x)", 10, 0, 1024},
                    {"log2(x)", 0.125F, 0, -3},
                    {"log(x)", 0, 0, -INFINITY},
                    {"pow(x, y)", 0, 2.2F, 0},
                    {"pow(x, y)", 1, 2.2F, 1},
                    {"pow(x, y)", 5, 0, 1},
                    {"pow(x, y)", 2, 8, 256},
                    {"pow(x, 2.0)", -3, 0, 9},
                    {"mix(x, y, 1.0)", 1e9F, 0.1F, 0.1F}};

START_TEST(the_values_that_shaders_count_on_are_exact)
{
    SpanProgram *program = compile_call(exact_values[_i].call);
    ck_assert_float_eq(run(program, exact_values[_i].x, exact_values[_i].y),
                       exact_values[_i].result);
    free(program);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, errors_are_within_a_few_units_of_a_float_s_last_place, functions);
    ADD_FOR_EACH(tests, the_values_that_shaders_count_on_are_exact, exact_values);
}
