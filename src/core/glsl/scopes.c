/* Keeps what each name means, starting with GLSL's keywords and the variables of every shader. */
#include "core/glsl/parser.h"

static const char keywords[] =
    " break case const continue default discard do else false for highp if in inout lowp mediump "
    "out precision return struct switch true while ";

/* GLSL ES 3.00 has these, or keeps them for later. */
static const char reserved_words[] =
    " active asm atomic_uint attribute cast centroid class coherent common dmat2 dmat3 dmat4 "
    "double dvec2 dvec3 dvec4 enum extern external filter fixed flat fvec2 fvec3 fvec4 goto half "
    "hvec2 hvec3 hvec4 image1D image2D image3D imageCube inline input interface invariant "
    "isampler2D isampler2DArray isampler3D isamplerCube layout long namespace noinline "
    "noperspective output partition patch public readonly resource restrict sample sampler1D "
    "sampler2DArray sampler2DArrayShadow sampler2DRect sampler2DShadow sampler3D samplerBuffer "
    "samplerCube samplerCubeShadow short sizeof smooth static subroutine superp template this "
    "typedef uniform union unsigned usampler2D usampler2DArray usampler3D usamplerCube using "
    "varying volatile writeonly ";

static void mark_keywords(Compiler *compiler, const char *list)
{
    for (const char *word = list + 1; *word; word += strcspn(word, " ") + 1)
        dip_glsl_spell(compiler, word, strcspn(word, " "))->is_keyword = true;
}

static bool can_be_name(const GlslToken *token)
{
    return token->kind == TOKEN_WORD && !token->spelling->is_keyword &&
           !dip_glsl_find_type(token_text(token), &(GlslType){0});
}

void dip_parser_refuse(const GlslParser *parser, const char *wanted)
{
    Compiler *compiler = parser->compiler;
    const GlslToken *token = parser->next;
    if (token->kind == TOKEN_END)
        dip_glsl_fail(compiler, token->spot, "expected %s, but the source ends", wanted);
    /* Such a character is often invisible, as is a no-break space that came from a web page. */
    unsigned char first = (unsigned char)token_text(token)[0];
    if (first < ' ' || first > '~')
        dip_glsl_fail(compiler, token->spot,
                      "only a comment can have a character that is not plain ASCII");
    dip_glsl_fail(
        compiler, token->spot, "expected %s, but found \"%.60s\"%s", wanted, token_text(token),
        dip_glsl_is_among(token_text(token), reserved_words) ? ", which GLSL reserves" : "");
}

void dip_parser_expect(GlslParser *parser, const char *symbol)
{
    if (parser_takes(parser, symbol))
        return;
    char quoted[16];
    snprintf(quoted, sizeof quoted, "\"%s\"", symbol);
    dip_parser_refuse(parser, quoted);
}

const GlslToken *dip_parser_expect_name(GlslParser *parser)
{
    if (!can_be_name(parser->next))
        dip_parser_refuse(parser, "a name");
    if (strncmp(token_text(parser->next), "gl_", 3) == 0)
        dip_glsl_fail(parser->compiler, parser->next->spot,
                      "GLSL reserves the names that start with gl_");
    return parser->next++;
}

GlslSymbol *dip_parser_declare(GlslParser *parser, const GlslToken *name)
{
    Spelling *spelling = name->spelling;
    if (spelling->symbol && spelling->symbol->scope == parser->scope)
        dip_glsl_fail(parser->compiler, name->spot, "\"%.63s\" is already declared",
                      spelling->text);
    GlslSymbol *symbol = GLSL_NEW(parser->compiler, GlslSymbol);
    *symbol = (GlslSymbol){.name = spelling,
                           .hidden = spelling->symbol,
                           .previous = parser->last_symbol,
                           .scope = parser->scope};
    parser->last_symbol = spelling->symbol = symbol;
    return symbol;
}

void dip_parser_end_scope(GlslParser *parser)
{
    for (; parser->last_symbol->scope == parser->scope;
         parser->last_symbol = parser->last_symbol->previous)
        parser->last_symbol->name->symbol = parser->last_symbol->hidden;
    parser->scope--;
}

GlslVariable *dip_parser_add_variable(GlslParser *parser, const GlslToken *name, GlslType type)
{
    GlslVariable *variable = GLSL_NEW(parser->compiler, GlslVariable);
    *variable = (GlslVariable){
        .name = name ? name->spelling : NULL, .type = type, .serial = parser->variable_count++};
    if (name)
        dip_parser_declare(parser, name)->variable = variable;
    return variable;
}

/* Declares a variable that cannot be written, and returns its scalars for the caller to set. */
static Scalar *add_fixed(GlslParser *parser, const char *name, GlslType type)
{
    GlslToken token = {.spelling = dip_glsl_spell(parser->compiler, name, strlen(name)),
                       .kind = TOKEN_WORD};
    if (!can_be_name(&token))
        dip_glsl_fail(parser->compiler, token.spot,
                      "a constant cannot be named \"%s\", which GLSL reserves", name);
    GlslVariable *variable = dip_parser_add_variable(parser, &token, type);
    Scalar *scalars = new_scalars(parser->compiler, scalar_count(type));
    variable->fixed = scalars;
    variable->is_read_only = true;
    return scalars;
}

static void add_uniform(GlslParser *parser, const char *name, GlslType type, uint32_t first_word)
{
    Scalar *scalars = add_fixed(parser, name, type);
    for (int32_t i = 0; i < scalar_count(type); i++)
        scalars[i] = dip_emit_read(parser->compiler, OP_UNIFORM, first_word + (uint32_t)i, 0, 0);
}

static void add_inputs(GlslParser *parser)
{
    Compiler *compiler = parser->compiler;
    Scalar *pixel = add_fixed(parser, "gl_FragCoord", vector_type(BASIC_FLOAT, 4));
    Scalar *uv = add_fixed(parser, "dip_uv", vector_type(BASIC_FLOAT, 2));
    for (uint32_t i = 0; i < 2; i++) {
        pixel[i] = dip_emit_read(compiler, OP_INPUT, INPUT_PIXEL_X + i, 0, 0);
        Scalar side = dip_emit_read(compiler, OP_UNIFORM, UNIFORM_UPRIGHT_SIZE + i, 0, 0);
        uv[i] = emit_binary(compiler, OP_DIVIDE,
                            dip_emit_read(compiler, OP_INPUT, INPUT_LOCAL_X + i, 0, 0), side);
    }
    pixel[2] = emit_float(compiler, 0.5F);
    pixel[3] = emit_float(compiler, 1);

    GlslType sampler = scalar_type(BASIC_SAMPLER);
    *add_fixed(parser, "dip_image", sampler) = SCALAR_ZERO;
    sampler.length = DIP_MATERIAL_TEXTURES;
    Scalar *textures = add_fixed(parser, "dip_textures", sampler);
    for (uint32_t i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        textures[i] = emit_bits(compiler, 1 + i);
}

void dip_parser_start(GlslParser *parser, const dip_constant *constants, size_t constant_count)
{
    mark_keywords(parser->compiler, keywords);
    mark_keywords(parser->compiler, reserved_words);
    add_inputs(parser);
    const GlslType vec4 = vector_type(BASIC_FLOAT, 4);
    add_uniform(parser, "dip_frame", vec4, UNIFORM_FRAME);
    add_uniform(parser, "dip_values", vec4, UNIFORM_VALUES);
    for (uint32_t i = 0; i < constant_count; i++)
        add_uniform(parser, constants[i].name,
                    constants[i].type == DIP_CONSTANT_MAT4 ? matrix_type(4, 4) : vec4,
                    UNIFORM_CONSTANTS + 16 * i);
}
