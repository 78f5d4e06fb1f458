/* What the compiler leaves for each pixel to do. */
#include "core/glsl/sources.h"

static uint32_t count_steps(const ProgramStep *steps, uint32_t length, Operation operation)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < length; i++)
        count += steps[i].operation == operation;
    return count;
}

static uint32_t in_prologue(const SpanProgram *program, Operation operation)
{
    return count_steps(program->prologue, program->prologue_length, operation);
}

static uint32_t in_body(const SpanProgram *program, Operation operation)
{
    return count_steps(program->body, program->body_length, operation);
}

static const struct {
    const char *source;
    uint32_t prologue, body; /* How many sines each has. */
} sines[] = {{SHADE("return color * sin(1.0);"), 0, 0},
             {SHADE("return color * sin(given.x * 2.0);"), 1, 0},
             {SHADE("return color * sin(dip_values.x + dip_frame.z);"), 1, 0},
             {SHADE("return color * sin(position.x);"), 0, 1},
             {SHADE("return color * sin(position.x) + sin(position.x);"), 0, 1},
             {SHADE("vec4 unused = sin(color); return vec4(sin(color).x);"), 0, 1},
             {SHADE("if (1 > 2) color = sin(color); return color;"), 0, 0},
             {SHADE("if (color.a > 0.5) color *= sin(given.x); return color;"), 1, 0},
             {SHADE("while (color.a < 9.0) color += sin(given.x); return color;"), 1, 0},
             {SHADE("float a = 0.0; if (given.y > 0.0) a = given.x; return color * sin(a);"), 1, 0},
             {SHADE("for (int i = 0; i < 3; i++) color += sin(given[i]); return color;"), 3, 0},
             {"float wave(float t) { return sin(t); }" SHADE(
                  "return color * wave(given.x) * wave(color.x);"),
              1, 1}};

START_TEST(what_depends_only_on_constants_is_not_in_the_body)
{
    SpanProgram *program = compile_source(sines[_i].source);
    ck_assert_uint_eq(in_prologue(program, OP_SINE), sines[_i].prologue);
    ck_assert_uint_eq(in_body(program, OP_SINE), sines[_i].body);
    free(program);
}
END_TEST

START_TEST(a_costly_branch_can_be_skipped_and_a_cheap_one_is_a_selection)
{
    SpanProgram *costly = compile_source(SHADE("return color.a > 0.5 ? sin(color) : color;"));
    SpanProgram *cheap = compile_source(SHADE("return color.a > 0.5 ? color.bgra : color;"));
    ck_assert_uint_eq(in_body(costly, OP_SKIP), 1);
    ck_assert_uint_eq(in_body(cheap, OP_SKIP), 0);
    free(costly);
    free(cheap);
}
END_TEST

static SpanProgram *compile_parts(const SourcePart *parts)
{
    char *source = join_source(parts);
    SpanProgram *program = compile_source(source);
    free(source);
    return program;
}

static const char *const early_returns[] = {"if (position.x < @.5) return vec4(@);",
                                            "if (position.x < @.5) return vec4(@); else "};

START_TEST(each_of_many_early_returns_costs_the_same)
{
    uint32_t lengths[2];
    for (int32_t i = 0; i < 2; i++) {
        SpanProgram *program = compile_parts(
            (SourcePart[]){ONCE(SHADE_HEAD), {early_returns[_i], 50 << i}, TAIL, {0}});
        lengths[i] = program->body_length;
        free(program);
    }
    ck_assert_uint_le(lengths[1], 2 * lengths[0] + 10);
}
END_TEST

START_TEST(lookups_in_one_array_share_one_table)
{
    SpanProgram *program =
        compile_parts((SourcePart[]){ONCE("const int table[] = int[]("),
                                     {"@, ", 255},
                                     ONCE("0);" SHADE_HEAD),
                                     {"color.x += float(table[int(color.x)]);", 300},
                                     TAIL,
                                     {0}});
    ck_assert_uint_eq(in_body(program, OP_LOOKUP), 300);
    ck_assert_uint_eq(in_prologue(program, OP_COPY), 256);
    free(program);
}
END_TEST

START_TEST(a_discarded_pixel_leaves_its_loop)
{
    SpanProgram *program =
        compile_source(SHADE("for (;; color = sin(color)) discard; return color;"));
    ck_assert_uint_eq(in_body(program, OP_REPEAT), 0);
    ck_assert(program->discards);
    free(program);
}
END_TEST

START_TEST(a_long_calculation_reuses_its_registers)
{
    SpanProgram *program = compile_parts(
        (SourcePart[]){ONCE(SHADE_HEAD), {"color = sin(color) * color.yzwx;", 500}, TAIL, {0}});
    ck_assert_uint_lt(program->register_count, 32);
    free(program);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, what_depends_only_on_constants_is_not_in_the_body, sines);
    tcase_add_test(tests, a_costly_branch_can_be_skipped_and_a_cheap_one_is_a_selection);
    ADD_FOR_EACH(tests, each_of_many_early_returns_costs_the_same, early_returns);
    tcase_add_test(tests, lookups_in_one_array_share_one_table);
    tcase_add_test(tests, a_discarded_pixel_leaves_its_loop);
    tcase_add_test(tests, a_long_calculation_reuses_its_registers);
}
