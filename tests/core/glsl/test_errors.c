/* What the compiler refuses, where it says that is, and why. */
#include "core/base/memory.h"
#include "core/glsl/sources.h"
#include "support/mosaic.h"

#include <stdio.h>

/* A backquote in the source marks the place that the error must name. */
typedef struct Refusal {
    const char *source, *words;
} Refusal;

#define BODY(statements) SHADE("\n" statements "\nreturn color;")

static const Refusal mistakes[] = {
    {"`", "ends without a vec4 shade(vec4 color, vec2 position)"},
    {"vec3 shade(vec4 c, vec2 p) { return c.rgb; }\n`", "ends without a vec4 shade"},
    {"void `main() {}", "defines shade()"},
    {"\n `/* open", "the comment never ends"},
    {"/* caf\xc3\xa9 \xe2\x82\xac */\t`oops", "expected a declaration, but found \"oops\""},
    {"float\r\n\r\n`\xc2\xa0;", "not plain ASCII"},
    {"float a = `0x;", "\"0x\" is not a number"},
    {"float a = `1f;", "\"1f\" is not a number"},
    {"float a = `1.2.3;", "\"1.2.3\" is not a number"},
    {"int a = `4294967296;", "does not fit 32 bits"},

    {"#`version 300 es", "remove the #version"},
    {"#`include \"noise.glsl\"", "there is no directive #include"},
    {"#`error needs a palette", "#error needs a palette"},
    {"#`if 1\n", "this #if has no #endif"},
    {"#`endif", "this #endif has no #if"},
    {"#if 1\n#else\n#`elif 1\n#endif", "#elif cannot follow #else"},
    {"#if `LEVEL > 1\n#endif", "\"LEVEL\" is not a macro"},
    {"#`if 1 +\n#endif", "the condition ends too soon"},
    {"#`define\n", "a name must follow"},
    {"#define A 1\n#define `A 2", "already has another meaning"},
    {"#define A(x, y) x\nint a = `A(1);", "takes 2 arguments, not 1"},
    {"#define A(x) x\nint a = `A(1;", "never end"},
    {"#define A missing\nint a = 1 + `A;", "\"missing\" is not declared"},

    {SHADE_HEAD " return color `}", "expected \";\", but found \"}\""},
    {"void f() `{ {}", "never closed"},
    {"float a = `", "expected an expression, but the source ends"},
    {"float `input;", "\"input\", which GLSL reserves"},
    {"float `gl_x;", "start with gl_"},
    {"float `given;", "\"given\" is already declared"},
    {"float a = `given.x;", "a global variable must start as a constant expression"},
    {"const float `a;", "needs a value"},
    {"precision `float;", "expected lowp, mediump or highp"},
    {"precision highp `vec2;", "expected float, int or sampler2D"},
    {"void `a;", "only a function can be void"},
    {"sampler2D `a;", "can be a sampler"},
    {"float `a[];", "needs a length"},
    {"float a[`0];", "above zero"},
    {"float a`[2][2];", "no arrays of arrays"},
    {"struct S { int a; float `a; };", "already a field \"a\""},
    {"float `sin(float x) { return x; }", "\"sin\" is a built-in function"},
    {"void f() {}\nvoid `f() {}", "already defined"},
    {"void f();\nint `f();", "declared differently"},
    {"void f(const out `int a) {}", "cannot be const"},
    {"float `f() {}", "never returns a value"},
    {"void f() { `return 1; }", "must return nothing"},
    {"float f() { return `1; }", "the result must be float, not int; GLSL ES converts nothing"},
    {"void f();" BODY("`f();"), "\"f\" is never defined"},
    {"void f() { `f(); }" BODY("f();"), "no recursion"},
    {"void f(out float a) {}" BODY("f(`1.0);"), "only a variable"},

    {BODY("color `*= 2;"), "\"*=\" cannot take vec4 and int; GLSL ES converts nothing"},
    {BODY("color.x `% 2.0;"), "use mod()"},
    {BODY("color `+ position;"), "cannot take vec4 and vec2"},
    {BODY("mat3(1) `* color;"), "cannot take mat3 and vec4"},
    {BODY("color `< color;"), "cannot take vec4 and vec4"},
    {BODY("`!1;"), "\"!\" cannot take int"},
    {BODY("vec3 a = `color;"), "must be vec3, not vec4"},
    {BODY("true ? 1.0 : `position;"), "must be float, not vec2"},
    {BODY("if (`color.a) {}"), "the condition must be bool, not float"},
    {BODY("position.`z;"), "vec2 has no \"z\""},
    {BODY("color.`xg;"), "vec4 has no \"xg\""},
    {BODY("`color.xx = position;"), "repeats a component"},
    {BODY("`given.x = 1.0;"), "\"given\" cannot be assigned to"},
    {BODY("color[`4];"), "vec4 has no index 4"},
    {BODY("color[`1.0];"), "an index must be int"},
    {BODY("int i = 0; dip_textures[`i];"), "a sampler's index must be a constant"},
    {BODY("`vec4(position, 1.0);"), "vec4 takes 4 numbers, not 3"},
    {BODY("vec2(position, `1.0);"), "vec2 is full"},
    {BODY("`int[3](1, 2);"), "int[3] takes 3 values, not 2"},
    {BODY("`max(color.a, 0);"), "no \"max\" takes (float, int)"},
    {BODY("`clamp(color, 0.0, color);"), "no \"clamp\" takes (vec4, float, vec4)"},
    {BODY("`texture2D(dip_image, position);"), "use texture()"},
    {BODY("textureOffset(dip_image, position, `ivec2(position));"), "must be a constant"},
    {BODY("float step = 1.0; `step(0.0, 1.0);"), "is a variable here"},
    {BODY("{ int a; } `a;"), "\"a\" is not declared"},
    {BODY("for (int i = 0; i < 2; i++) { int `i; }"), "\"i\" is already declared"},
    {BODY("`break;"), "in no loop"},
    {BODY("switch (1) { case 1: `continue; }"), "in no loop"},
    {BODY("switch (1) { case 1: `case 1: break; }"), "already has this label"},
    {BODY("int a; switch (1) { case `a: break; }"), "must be a constant"}};

static const Refusal left_out[] = {
    {BODY("`dFdx(color);"), "dFdx"},
    {BODY("`dFdy(color);"), "dFdy"},
    {BODY("`fwidth(color);"), "fwidth"},
    {BODY("`packHalf2x16(position);"), "packHalf2x16"},
    {BODY("`textureProj(dip_image, color);"), "textureProj"},
    {BODY("`gl_FrontFacing;"), "gl_FrontFacing"},
    {BODY("while (`bool goes = false) {}"), "a declaration as a condition"},
    {"`uniform float time;", "`uniform`; give the material a constant"},
    {"`in vec2 uv;", "a shader's own `in` and `out`"},
    {"#`extension all : warn", "#extension"},
    {"#`line 7", "#line"},
    {"#define JOIN(a, b) a `## b", "the operator ##"}};

static void check_refusal(Refusal refusal, dip_result code, const char *lead)
{
    const char *mark = strchr(refusal.source, '`');
    int line = 1;
    int column = 1;
    for (const char *next = refusal.source; next < mark; next++) {
        line += *next == '\n';
        column = *next == '\n' ? 1 : column + ((*next & 0xc0) != 0x80);
    }
    char text[256];
    snprintf(text, sizeof text, "%.*s%s", (int)(mark - refusal.source), refusal.source, mark + 1);
    dip_error error = {0};
    ck_assert_msg(!try_source(text, &error), "this compiles: %s", text);
    ASSERT_CONTAINS(error.message, refusal.words);
    snprintf(text, sizeof text, "line %d, column %d: %s", line, column, lead);
    ASSERT_CONTAINS(error.message, text);
    ck_assert_int_eq(error.code, code);
}

START_TEST(a_mistake_has_its_line_column_and_cause)
{
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        check_refusal(mistakes[i], DIP_ERROR_FORMAT, "");
}
END_TEST

START_TEST(what_is_left_out_is_refused_by_name)
{
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        check_refusal(left_out[i], DIP_ERROR_UNSUPPORTED, "the bitmap backend cannot run ");
}
END_TEST

START_TEST(creating_the_material_fails_and_a_byte_order_mark_is_no_column)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_shader shader = {.glsl = "\xef\xbb\xbf"
                                 "float a = b;"};
    ck_assert(!dip_material_create(renderer, &(dip_material_desc){.shader = &shader}).id);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "line 1, column 11: \"b\" is not declared");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_mistake_has_its_line_column_and_cause);
    tcase_add_test(tests, what_is_left_out_is_refused_by_name);
    tcase_add_test(tests, creating_the_material_fails_and_a_byte_order_mark_is_no_column);
}
