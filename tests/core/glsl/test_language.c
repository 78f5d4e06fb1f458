/* GLSL ES 3.00, feature by feature. */
#include "core/base/memory.h"
#include "core/glsl/cases.h"

static const GlslCase expressions[] = {
    GIVES("vec4(1., .5, 25e-2, 1.5E+1f)", 1, 0.5, 0.25, 15),
    GIVES("ivec4(017, 0x1E+2, 0XfF, 0xffffffff)", 15, 32, 255, -1),
    GIVES("uvec2(7u, 0xFFFFFFFFU >> 28)", 7, 15),
    GIVES("2.0 + 3.0 * F - 8.0 / (F + F) / 2.0 - -F", 4),
    GIVES("ivec4(7 * I / 2, -7 * I / 2, 7 * I % 4, 10 - I - 2)", 3, -3, 3, 7),
    GIVES("ivec4(6 & 3 * I, 6 | I, 6 ^ 3 * I, ~I)", 2, 7, 5, -2),
    GIVES("ivec4(I << 4, -16 >> I, I + 1 << 2, I | 6 & 3 ^ 4)", 16, -8, 8, 7),
    GIVES("ivec2(3, 12) << uvec2(I, 2)", 6, 48),
    GIVES("uvec3(4000000000u / (1000u * uint(I)), 4000000007u % uint(10 * I), uint(-I) >> 31)", 4e6,
          7, 1),
    GIVES("2147483647 + I < 0 && 65536 * I * 65536 == 0", 1),
    GIVES("bvec4(F < 1.0, F <= 1.0, F > 0.5, F >= 2.0)", 0, 1, 1, 0),
    GIVES("bvec4(-I < 0, uint(-I) < 1u, I >= 1, I != 1)", 1, 0, 1, 0),
    GIVES("bvec4(I == 1 ^^ true, !(I == 2), I > 0 || false && false, 0.0 * F == -0.0)", 0, 1, 1, 1),
    GIVES("I == 0 ? 1.0 : I == 1 ? 2.0 : 3.0", 2),
    GIVES("(F, 2.0, 3.0 * F)", 3),
    GIVES("vec4(int(2.9 * F), int(-2.9 * F), uint(3e9 * F), float(uint(-I)))", 2, -2, 3e9,
          4294967296.0),
    GIVES("vec4(bool(F), bool(I - 1), float(I > 0), int(vec3(7, 8, 9) * F))", 1, 0, 1, 7),
    AFTER("int a = I; int b = a++; int c = ++a; int d = a--;", "ivec4(--a, b, c, d)", 1, 1, 3, 3),
    AFTER("int a = 5 * I; a += 2; a *= 3; a -= 1; a /= 2; a %= 7; a <<= 3; a >>= 1; a |= 3; a &= "
          "14; a ^= 5;",
          "a", 11),
    AFTER("float a, b; a = b = 2.0 * F;", "a + b", 4),
    AFTER("int n = 0; bool a = I == 0 && ++n > 0, b = I == 1 || ++n > 0, c = I == 1 && ++n > 0;",
          "ivec4(a, b, c, n)", 0, 1, 1, 1),
    AFTER("int a = 0, b = 0; int c = I == 1 ? ++a : ++b;", "ivec3(a, b, c)", 1, 0, 1),

    GIVES("vec4(vec2(F, 2), 3, true)", 1, 2, 3, 1),
    GIVES("vec3(F, vec4(2, 3, 4, 5)) + vec3(F)", 2, 3, 4),
    GIVES("12.0 / vec3(F, 2, 3) - F", 11, 5, 3),
    GIVES("bvec2(vec2(F, 2) == vec2(1, 2), ivec2(I, 2) != ivec2(1, 3))", 1, 1),
    AFTER("vec4 v = vec4(F, 2, 3, 4);", "vec4(v.wzyx.yx, v.gg + v.sq)", 3, 4, 3, 6),
    AFTER("vec4 v = vec4(F, 2, 3, 4); v.xy = v.yx; v.wzx.y *= 2.0; v[3]++;", "v", 2, 1, 6, 5),
    AFTER("vec3 v = vec3(4, 5, 6); v[I] = v[I + 1]; v.zyx[I - 1] = 9.0;", "v", 4, 6, 9),

    GIVES("mat2(3.0 * F)", 3, 0, 0, 3),
    GIVES("mat2(F, 2, 3, 4) * mat2(5, 6, 7, 8)", 23, 34, 31, 46),
    GIVES("mat2x3(F, 2, 3, 4, 5, 6) * vec2(1, 10)", 41, 52, 63),
    GIVES("vec3(1, 10, 100) * mat2x3(F, 2, 3, 4, 5, 6)", 321, 654),
    GIVES("mat3x2(F, 2, 3, 4, 5, 6) * mat2x3(1, 0, 1, 0, 2, 0)", 6, 8, 6, 8),
    GIVES("-(mat2(F, 2, 3, 4) * 2.0 + 1.0) / mat2(1, 5, 7, 3)", -3, -1, -1, -3),
    GIVES("mat2(mat3(F, 2, 3, 4, 5, 6, 7, 8, 9))", 1, 2, 4, 5),
    AFTER("mat3 m = mat3(mat2(F, 2, 3, 4));", "m[1] + 10.0 * m[2]", 3, 4, 10),
    AFTER("mat2 m = mat2(vec2(1, 2), 3, 4); m[I][I - 1] = 7.0; m[I - 1].y++;", "m", 1, 3, 7, 4),
    AFTER("vec2 v = vec2(F, 2); v *= mat2(0, 1, -1, 0);", "v", 2, -1),

    AFTER("float a[3] = float[](4.0, 5.0, 6.0), b = a[I];", "vec2(b, a.length())", 5, 3),
    AFTER("int[] a = int[2](I, 2), b = a; b[0] = 9;", "ivec4(a[0], b[0], a == b, a != b)", 1, 9, 0,
          1),
    AFTER("const int n = int(max(2.0, sqrt(9.0))); vec2 a[n + 1]; a[I + 2] = vec2(7, 8);",
          "vec3(a[3], a.length())", 7, 8, 4),
    WITH("const ivec2 table[6] = ivec2[](ivec2(1), ivec2(2, 3), ivec2(4), ivec2(5), ivec2(6), "
         "ivec2(7, 8));",
         "ivec4(table[I], table[5 * I])", 2, 3, 7, 8),
    CASE("vec4(b.lights[1].at, b.count, a == b)",
         "Room a = Room(Light[2](Light(vec2(0), true), Light(vec2(3, 4), false)), 2), b = a; "
         "b.lights[I].at.y += F;",
         "struct Light { vec2 at; bool is_on; }; struct Room { Light lights[2]; int count; };", 3,
         5, 2, 0),
    AFTER("struct Pair { float length, y; } pair = Pair(F, 2.0);", "pair.length + pair.y", 3)};

static const GlslCase statements[] = {
    AFTER("float a = F; { float a = a + 1.0; a *= 2.0; } if (a > 0.0) { int a = 5; }", "a", 1),
    AFTER("float length = length(vec2(3, 4) * F);", "length", 5),
    AFTER("precision highp int; mediump float a = F; const lowp int b = 2;", "a + float(b)", 3),
    AFTER("int a = 0; if (I > 0) if (I > 1) a = 1; else a = 2;", "a", 2),
    AFTER("int a = 0; for (int i = 0, k = 10; i < 5 * I; i++, k--) a += k;", "a", 40),
    AFTER("int a = 0; for (int i = 0; i < 200; i++) { if (i % 2 == I) continue; a += i; }", "a",
          9900),
    AFTER("int a = 0; for (;;) { if (++a > 90 * I) break; }", "a", 91),
    AFTER("int a = I, b = 0; while (a < 100) { int c = a; a += b; b = c; }", "ivec2(a, b)", 144,
          89),
    AFTER("int a = 0; do { a++; if (a < 3) continue; a += 10; } while (a < 2 * I);", "a", 2),
    AFTER("int a = 0; do a++; while (I < 0);", "a", 1),
    AFTER("float a = 0.0; for (float x = -F; x <= F; x += 0.5) a += x * x;", "a", 2.5),
    AFTER("int a = 0; for (int y = 0; y < 4 * I; y++) for (int x = 0; x < 9; x++) { if (x > y) "
          "break; a++; }",
          "a", 10),
    CASE("ivec4(sort_of(I - 1), sort_of(I), sort_of(2 * I), sort_of(7 * I))", NULL,
         "int sort_of(int n) { int a = 0; switch (n) { case 0: a += 1; case 1: a += 10; break; "
         "default: a += 100; case 2: int b = 1000; a += b; } return a; }",
         11, 10, 1000, 1100),
    AFTER("int a = 0; for (int i = 0; i < 4 * I; i++) { switch (uint(i)) { case 1u: continue; case "
          "2u: break; default: a += 10; } a++; }",
          "a", 23),

    WITH("float twice(float); float fourfold(float v) { return twice(twice(v)); } float "
         "twice(float w) { return 2.0 * w; }",
         "fourfold(F)", 4),
    WITH("int which(int v) { return 1; } int which(vec2 v) { return 2; } int which(void) { return "
         "3; }",
         "ivec3(which(I), which(vec2(F)), which())", 1, 2, 3),
    CASE("vec4(a, v)", "float a = F; vec3 v = vec3(2, 3, 4); pass(a, v.z, v.yx);",
         "void pass(in float a, out float b, inout vec2 c) { a += 5.0; b = a; c *= vec2(10, 1); }",
         1, 2, 30, 6),
    CASE("ivec3(a[0], a[1], i)", "int a[2] = int[](0, 0), i = I - 1; give(a[i++]);",
         "void give(out int v) { v = 7; }", 7, 0, 1),
    WITH("int[2] reversed(const int a[2]) { return int[](a[1], a[0]); }",
         "reversed(int[](I, 5))[0]", 5),
    WITH("int root(int n) { for (int a = 0; a < n; a++) for (int b = 0; b < n; b++) if (a * a + b "
         "== n && b <= 2 * a) return 100 * a + b; return -1; }",
         "ivec2(root(30 * I), root(I - 1))", 505, -1),
    CASE("calls", "for (int i = 0; i < 6 * I; i++) count(i);",
         "int calls = 10; void count(int i) { if (i == 2) return; calls++; }", 15),
    WITH("int width_of(sampler2D image) { return textureSize(image, 0).x; }", "width_of(dip_image)",
         8),

    WITH("#define SQUARE(x) ((x) * (x))\n#define APPLY(f, x) f(x)\n#define NOTHING()",
         "NOTHING() APPLY(SQUARE, SQUARE(max(F, 2.0)))", 16),
    WITH("const int own = 4;\n#define own (own + I)\n#define BRACKETED (2)", "own * BRACKETED", 10),
    WITH("#define LONG 1 + \\\n 2 /* over\n lines */ + 4 // and a comment", "LONG", 7),
    WITH("#define LEVEL 2\n#if LEVEL > 2 || !defined LEVEL\n#error no\n#elif defined(LEVEL) && (1 "
         "<< LEVEL) % 3 == 1\n"
         "#define CHOSEN 5\n#else\n#if 1\n#define CHOSEN 6\n#endif\n#endif",
         "CHOSEN", 5),
    WITH("#define GONE 1\n#undef GONE\n  #  ifndef GONE\n#define GONE 3\n#endif\n#\n#pragma "
         "optimize(on)",
         "GONE", 3),
    WITH("const int line = __LINE__;\r\n\t// caf\xc3\xa9\r\nconst int lines = __LINE__ - line;",
         "lines", 2)};

START_TEST(expressions_have_their_values)
{
    check_cases(THIS_BACKEND, expressions, COUNT_OF(expressions), 0);
}
END_TEST

START_TEST(statements_functions_and_directives_have_their_effects)
{
    check_cases(THIS_BACKEND, statements, COUNT_OF(statements), 0);
}
END_TEST

/* GLSL leaves these undefined. */
START_TEST(what_would_trap_in_c_has_one_value)
{
    static const GlslCase undefined[] = {
        GIVES("ivec3(7 / (I - 1), 7 % (I - 1), 7u / uint(I - 1))", 7, 7, 7),
        GIVES("0x80000000 / -I", -2147483648.0),
        GIVES("ivec2(I << 33, 8 >> -31 * I)", 2, 4),
        GIVES("ivec3(1e30 * F, -1e30 * F, sqrt(-F))", 2147483520.0, -2147483648.0, 0),
        AFTER("float a; vec2 b;", "vec3(a, b)", 0),
        AFTER("int a[3] = int[](4, 5, 6); int i = I; a[9 * i] += 10;",
              "ivec3(a[-i], a[2], a[99 * i])", 4, 16, 16),
        AFTER("const int a[] = int[](1, 2, 3, 4, 5, 6); int i = I;", "ivec2(a[-9 * i], a[9 * i])",
              1, 6)};
    check_cases(DIP_BACKEND_BITMAP, undefined, COUNT_OF(undefined), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, expressions_have_their_values);
    ADD_ON_BOTH_BACKENDS(tests, statements_functions_and_directives_have_their_effects);
    tcase_add_test(tests, what_would_trap_in_c_has_one_value);
}
