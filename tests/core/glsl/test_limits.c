/* No source can hang the compiler or the bitmap backend, overflow the stack, or leak. */
#include "core/base/ledger.h"
#include "core/base/memory.h"
#include "core/glsl/cases.h"
#include "core/glsl/sources.h"

enum {
    DEEP = 20000
};

static const struct {
    const char *words;
    SourcePart parts[7];
} excesses[] = {
    {"steps to compile", {ONCE("#define M0 ;\n"), {"#define M$ M@ M@\n", 60}, ONCE("M60")}},
    {"steps to compile", {ONCE("#define M0\n"), {"#define M$ M@ M@\n", 60}, ONCE("M60")}},
    {"steps to compile", {ONCE("#define M(x) x x\n"), {"M(", 60}, ONCE(";"), {")", 60}}},
    {"steps to compile",
     {ONCE("void f0() {}"), {"void f$() { f@(); f@(); }", 60}, ONCE(SHADE_HEAD "f60();"), TAIL}},
    {"steps to compile",
     {ONCE(SHADE_HEAD "mat4 a[4096];"), {"a[int(color.x)] = a[1];", 1000}, TAIL}},
    {"levels of nesting", {ONCE("int a = "), {"(", DEEP}}},
    {"levels of nesting", {ONCE("int a = "), {"- ", DEEP}}},
    {"levels of nesting", {ONCE("int a = "), {"int[", DEEP}}},
    {"levels of nesting", {ONCE("int a = "), {"true ? 1 : ", DEEP}}},
    {"levels of nesting", {ONCE("#if "), {"(", DEEP}}},
    {"levels of nesting", {ONCE("#define M(x) x\n"), {"M(", 600}, {")", 600}}},
    {"levels of nesting", {ONCE(SHADE_HEAD), {"{", DEEP}}},
    {"levels of nesting", {ONCE(SHADE_HEAD), {"for (;;) ", DEEP}}},
    {"levels of nesting", {ONCE(SHADE_HEAD "color"), {" + color", DEEP}, ONCE(";"), TAIL}},
    {"levels of nesting", {ONCE(SHADE_HEAD "color"), {".wzyx", DEEP}, ONCE("++;"), TAIL}},
    {"levels of nesting",
     {ONCE("void f0() {}"), {"void f$() { f@(); }", 999}, ONCE(SHADE_HEAD "f999();"), TAIL}},
    {"levels of structs", {ONCE("struct S0 { int a; };"), {"struct S$ { S@ a; };", 20}}},
    {"numbers in one variable", {ONCE("vec4 a[16385];")}},
    {"numbers in one variable", {ONCE("struct S { float a[65536], b; };")}},
    {"characters in one name", {ONCE("int "), {"a", 1025}}},
    {"65535 steps", {ONCE(SHADE_HEAD), {"color = sin(color);", 17000}, TAIL}},
    {"numbers at once",
     {ONCE(SHADE_HEAD "float a[17000]; for (int i = 0; i < int(color.x); i++) a[0]++;"
                      "color.x = a[int(color.y)];"),
      TAIL}}};

START_TEST(a_source_beyond_a_limit_is_refused_with_its_name)
{
    char *source = join_source(excesses[_i].parts);
    dip_error error = {0};
    ck_assert_ptr_null(try_source(source, &error));
    ASSERT_CONTAINS(error.message, excesses[_i].words);
    ck_assert_int_eq(error.code, DIP_ERROR_LIMIT);
    free(source);
}
END_TEST

static const SourcePart large[][7] = {
    {ONCE(SHADE_HEAD "color = "), {"(", 200}, ONCE("color"), {")", 200}, ONCE(";"), TAIL},
    {ONCE(SHADE_HEAD), {"if (color.x < @.0) color.y = $.0; else ", 400}, ONCE(";"), TAIL},
    {ONCE(SHADE_HEAD), {"if (given.x < @.0) return vec4(@);", 5000}, TAIL},
    {ONCE(SHADE_HEAD), {"for (int i = 0; i < 50; i++) ", 12}, ONCE("color = sin(color);"), TAIL},
    {ONCE("const vec4 table[] = vec4[]("),
     {"vec4(@, $, 0.5, 1), ", 4095},
     ONCE("vec4(0));"),
     ONCE(SHADE_HEAD "color = table[int(position.x)];"),
     TAIL}};

START_TEST(a_large_source_within_the_limits_compiles)
{
    char *source = join_source(large[_i]);
    free(compile_source(source));
    free(source);
}
END_TEST

/* `far` is not known while compiling, so no round that tests it is unrolled. */
#define FAR "int n = 0, far = int(gl_FragCoord.x) + 99999999;"

START_TEST(loops_end_when_a_pixel_has_had_its_rounds)
{
    static const GlslCase cases[] = {AFTER(FAR "while (n < far) n++;", "n", DIP_MAX_SHADER_ROUNDS),
                                     AFTER(FAR
                                           "while (n < far) while (n < far) while (n < far) n++;",
                                           "n", DIP_MAX_SHADER_ROUNDS - 2),
                                     AFTER(FAR "while (n < far) n++; while (n < far) n += 1000;",
                                           "n", DIP_MAX_SHADER_ROUNDS + 1000),
                                     AFTER("for (;;) {} do {} while (true);", "7", 7)};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_cases(DIP_BACKEND_BITMAP, &cases[i], 1, 0);
}
END_TEST

START_TEST(running_out_of_memory_anywhere_leaks_nothing)
{
    char *source = join_source((SourcePart[]){ONCE("#define TURN(v) sin(v.yzwx)\n" SHADE_HEAD),
                                              {"while (color.x < @.5) color += TURN(color);", 200},
                                              TAIL,
                                              {0}});
    Ledger ledger = {0};
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.allocator = ledger_allocator(&ledger)});
    size_t blocks = ledger.blocks;
    size_t granted = 0;
    for (SpanProgram *program = NULL; !program; granted++) {
        dip_error error = {0};
        ledger_ration(&ledger, granted, 1);
        program = dip_glsl_compile(renderer, source, NULL, 0, &error);
        ck_assert_int_eq(error.code, program ? DIP_OK : DIP_ERROR_MEMORY);
        dip_free(renderer, program);
        ck_assert_uint_eq(ledger.blocks, blocks);
    }
    ck_assert_uint_gt(granted, 5);
    dip_renderer_destroy(renderer);
    free(source);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, a_source_beyond_a_limit_is_refused_with_its_name, excesses);
    ADD_FOR_EACH(tests, a_large_source_within_the_limits_compiles, large);
    tcase_add_test(tests, loops_end_when_a_pixel_has_had_its_rounds);
    tcase_add_test(tests, running_out_of_memory_anywhere_leaks_nothing);
}
