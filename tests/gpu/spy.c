/* The GL functions that the spy stands in for. */
#include "gpu/spy.h"

#include "core/base/memory.h"

#include <SDL.h>
#include <string.h>

enum {
    CONTEXT_LOST = 0x0507, /* From KHR_robustness. */
    BUFFER_NAMES = 256
};

typedef struct SpyState {
    Spy spy;
    GLenum pending_error;
    bool has_allocated;                     /* Since the last presentation. */
    GLsizeiptr largest_fills[BUFFER_NAMES]; /* By the low bits of a buffer's name. */
} SpyState;

static SpyState *state(void)
{
    static SpyState only;
    return &only;
}

Spy *spy(void)
{
    return &state()->spy;
}

static GLADapiproc find_real(const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

#define REAL(Type, name) ((Type)find_real("gl" #name))

static const GLubyte *GLAD_API_PTR get_string(GLenum name)
{
    spy()->waits++;
    if (name == GL_VERSION && spy()->version)
        return (const GLubyte *)spy()->version;
    return REAL(PFNGLGETSTRINGPROC, GetString)(name);
}

static void GLAD_API_PTR get_integers(GLenum name, GLint *values)
{
    spy()->waits += name != GL_DRAW_FRAMEBUFFER_BINDING;
    if (spy()->context_lost)
        return;
    REAL(PFNGLGETINTEGERVPROC, GetIntegerv)(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && spy()->max_texture_side)
        *values = spy()->max_texture_side;
}

static GLenum GLAD_API_PTR get_error(void)
{
    spy()->waits++;
    if (spy()->context_lost)
        return CONTEXT_LOST;
    /* GL may give its errors in any order, so the cause comes after its consequences. */
    GLenum error = REAL(PFNGLGETERRORPROC, GetError)();
    if (error != GL_NO_ERROR)
        return error;
    error = state()->pending_error;
    state()->pending_error = GL_NO_ERROR;
    return error;
}

static GLenum GLAD_API_PTR check_framebuffer(GLenum target)
{
    spy()->waits++;
    if (spy()->incomplete_framebuffers)
        return GL_FRAMEBUFFER_UNSUPPORTED;
    return REAL(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus)(target);
}

static void GLAD_API_PTR get_shader(GLuint shader, GLenum name, GLint *value)
{
    spy()->waits++;
    REAL(PFNGLGETSHADERIVPROC, GetShaderiv)(shader, name, value);
    if (name == GL_COMPILE_STATUS) {
        spy()->compilations++;
        *value = *value && !spy()->broken_compiler;
    }
}

static GLboolean GLAD_API_PTR is_framebuffer(GLuint name)
{
    spy()->waits++;
    return REAL(PFNGLISFRAMEBUFFERPROC, IsFramebuffer)(name);
}

static GLint GLAD_API_PTR find_uniform(GLuint program, const GLchar *name)
{
    spy()->waits++;
    return REAL(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)(program, name);
}

static void GLAD_API_PTR finish(void)
{
    spy()->waits++;
    REAL(PFNGLFINISHPROC, Finish)();
}

static bool has_memory(int64_t pixels)
{
    state()->has_allocated = true;
    bool enough = (!spy()->memory_in_pixels || pixels <= spy()->memory_in_pixels) &&
                  (!spy()->ledger || ledger_grants(spy()->ledger));
    if (!enough)
        state()->pending_error = GL_OUT_OF_MEMORY;
    return enough;
}

static bool can_use_memory(void)
{
    return !state()->has_allocated || has_memory(0);
}

static void count_upload(GLenum format, GLsizei width, GLsizei height)
{
    *(format == GL_RGBA ? &spy()->texels_uploaded : &spy()->taps_uploaded) +=
        (int64_t)width * height;
}

static void GLAD_API_PTR define_image(GLenum target, GLint level, GLint storage, GLsizei width,
                                      GLsizei height, GLint border, GLenum format, GLenum type,
                                      const void *pixels)
{
    if (!has_memory((int64_t)width * height))
        return;
    if (pixels)
        count_upload(format, width, height);
    PFNGLTEXIMAGE2DPROC real = REAL(PFNGLTEXIMAGE2DPROC, TexImage2D);
    real(target, level, storage, width, height, border, format, type, pixels);
}

static void GLAD_API_PTR update_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                      GLsizei height, GLenum format, GLenum type,
                                      const void *pixels)
{
    if (!can_use_memory())
        return;
    count_upload(format, width, height);
    PFNGLTEXSUBIMAGE2DPROC real = REAL(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D);
    real(target, level, x, y, width, height, format, type, pixels);
}

static void GLAD_API_PTR define_samples(GLenum target, GLsizei samples, GLenum storage,
                                        GLsizei width, GLsizei height)
{
    PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC real =
        REAL(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, RenderbufferStorageMultisample);
    if (has_memory((int64_t)width * height * samples))
        real(target, samples, storage, width, height);
}

static void GLAD_API_PTR draw_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    spy()->draws++;
    if (can_use_memory())
        REAL(PFNGLDRAWARRAYSINSTANCEDPROC, DrawArraysInstanced)(mode, first, count, instances);
}

static void GLAD_API_PTR draw(GLenum mode, GLint first, GLsizei count)
{
    if (!can_use_memory())
        return;
    REAL(PFNGLDRAWARRAYSPROC, DrawArrays)(mode, first, count);
    state()->has_allocated = false;
}

static void GLAD_API_PTR fill_buffer(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    GLint name = 0;
    REAL(PFNGLGETINTEGERVPROC, GetIntegerv)(GL_ARRAY_BUFFER_BINDING, &name);
    GLsizeiptr *largest = &state()->largest_fills[name % BUFFER_NAMES];
    if (spy()->memory_in_bytes && size > spy()->memory_in_bytes) {
        state()->pending_error = GL_OUT_OF_MEMORY;
    } else if (size > *largest ? has_memory(0) : can_use_memory()) {
        REAL(PFNGLBUFFERDATAPROC, BufferData)(target, size, data, usage);
        *largest = size > *largest ? size : *largest;
    }
}

static void GLAD_API_PTR read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                                     GLenum type, void *pixels)
{
    spy()->reads++;
    spy()->waits++;
    if (has_memory(0))
        REAL(PFNGLREADPIXELSPROC, ReadPixels)(x, y, width, height, format, type, pixels);
}

static GLuint count_created(GLuint name)
{
    spy()->live_objects += name != 0;
    return name;
}

static GLuint GLAD_API_PTR create_program(void)
{
    return has_memory(0) ? count_created(REAL(PFNGLCREATEPROGRAMPROC, CreateProgram)()) : 0;
}

static GLuint GLAD_API_PTR create_shader(GLenum stage)
{
    return has_memory(0) ? count_created(REAL(PFNGLCREATESHADERPROC, CreateShader)(stage)) : 0;
}

static void GLAD_API_PTR compile_shader(GLuint name)
{
    if (has_memory(0))
        REAL(PFNGLCOMPILESHADERPROC, CompileShader)(name);
}

static void GLAD_API_PTR link_program(GLuint name)
{
    if (has_memory(0))
        REAL(PFNGLLINKPROGRAMPROC, LinkProgram)(name);
}

static void GLAD_API_PTR delete_program(GLuint name)
{
    spy()->live_objects -= name != 0;
    REAL(PFNGLDELETEPROGRAMPROC, DeleteProgram)(name);
}

static void GLAD_API_PTR delete_shader(GLuint name)
{
    spy()->live_objects -= name != 0;
    REAL(PFNGLDELETESHADERPROC, DeleteShader)(name);
}

/* Every other kind of object is made and deleted through functions of the same two types. */
#define COUNT_LIVE(Kind)                                                                           \
    static void GLAD_API_PTR generate_##Kind(GLsizei count, GLuint *names)                         \
    {                                                                                              \
        spy()->live_objects += count;                                                              \
        REAL(PFNGLGENTEXTURESPROC, Gen##Kind)(count, names);                                       \
    }                                                                                              \
    static void GLAD_API_PTR delete_##Kind(GLsizei count, const GLuint *names)                     \
    {                                                                                              \
        for (GLsizei i = 0; i < count; i++)                                                        \
            spy()->live_objects -= names[i] != 0;                                                  \
        REAL(PFNGLDELETETEXTURESPROC, Delete##Kind)(count, names);                                 \
    }

COUNT_LIVE(Textures)
COUNT_LIVE(Framebuffers)
COUNT_LIVE(Renderbuffers)
COUNT_LIVE(Buffers)
COUNT_LIVE(VertexArrays)

void *spy_load(const char *name)
{
    static const struct {
        const char *name;
        GLADapiproc function;
    } stand_ins[] = {{"glGetString", (GLADapiproc)get_string},
                     {"glGetIntegerv", (GLADapiproc)get_integers},
                     {"glGetError", (GLADapiproc)get_error},
                     {"glCheckFramebufferStatus", (GLADapiproc)check_framebuffer},
                     {"glGetShaderiv", (GLADapiproc)get_shader},
                     {"glIsFramebuffer", (GLADapiproc)is_framebuffer},
                     {"glGetUniformLocation", (GLADapiproc)find_uniform},
                     {"glFinish", (GLADapiproc)finish},
                     {"glTexImage2D", (GLADapiproc)define_image},
                     {"glTexSubImage2D", (GLADapiproc)update_image},
                     {"glRenderbufferStorageMultisample", (GLADapiproc)define_samples},
                     {"glDrawArraysInstanced", (GLADapiproc)draw_instanced},
                     {"glDrawArrays", (GLADapiproc)draw},
                     {"glBufferData", (GLADapiproc)fill_buffer},
                     {"glCreateProgram", (GLADapiproc)create_program},
                     {"glCreateShader", (GLADapiproc)create_shader},
                     {"glCompileShader", (GLADapiproc)compile_shader},
                     {"glLinkProgram", (GLADapiproc)link_program},
                     {"glDeleteProgram", (GLADapiproc)delete_program},
                     {"glDeleteShader", (GLADapiproc)delete_shader},
                     {"glReadPixels", (GLADapiproc)read_pixels},
                     {"glGenTextures", (GLADapiproc)generate_Textures},
                     {"glDeleteTextures", (GLADapiproc)delete_Textures},
                     {"glGenFramebuffers", (GLADapiproc)generate_Framebuffers},
                     {"glDeleteFramebuffers", (GLADapiproc)delete_Framebuffers},
                     {"glGenRenderbuffers", (GLADapiproc)generate_Renderbuffers},
                     {"glDeleteRenderbuffers", (GLADapiproc)delete_Renderbuffers},
                     {"glGenBuffers", (GLADapiproc)generate_Buffers},
                     {"glDeleteBuffers", (GLADapiproc)delete_Buffers},
                     {"glGenVertexArrays", (GLADapiproc)generate_VertexArrays},
                     {"glDeleteVertexArrays", (GLADapiproc)delete_VertexArrays}};
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        if (strcmp(name, stand_ins[i].name) == 0) {
            void *address = NULL;
            memcpy(&address, &stand_ins[i].function, sizeof address);
            return address;
        }
    }
    return SDL_GL_GetProcAddress(name);
}
