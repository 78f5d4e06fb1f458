/* An unseen GL context from SDL, and the things that its owner might do in it. */
#include "gpu/owner.h"

#include "core/base/memory.h"
#include "support/picture.h"

#include <SDL.h>
#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GLADapiproc find_function(const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static void GLAD_API_PTR hear(GLenum source, GLenum type, GLuint id, GLenum severity,
                              GLsizei length, const GLchar *message, const void *user)
{
    (void)source, (void)type, (void)id, (void)length;
    Owner *owner = (Owner *)user;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && owner->complaints++ == 0)
        snprintf(owner->first_complaint, sizeof owner->first_complaint, "%s", message);
}

static void listen_to_driver(Owner *owner)
{
    const GladGLContext *gl = &owner->gl;
    ck_assert_msg(gl->KHR_debug, "the driver has no KHR_debug");
    (owner->es ? gl->DebugMessageCallbackKHR : gl->DebugMessageCallback)(hear, owner);
    (owner->es ? gl->DebugMessageControlKHR : gl->DebugMessageControl)(
        GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    gl->Enable(GL_DEBUG_OUTPUT);
    gl->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

void owner_open(Owner *owner)
{
    const char *api = getenv("DIPTYCH_GL_API");
    *owner = (Owner){.es = api && strcmp(api, "es") == 0};
    *spy() = (Spy){0};
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
    ck_assert_msg(SDL_Init(SDL_INIT_VIDEO) == 0, "no video: %s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        owner->es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, owner->es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_DEBUG_FLAG);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    owner->window = SDL_CreateWindow("", 0, 0, OWNER_WINDOW_WIDTH, OWNER_WINDOW_HEIGHT,
                                     SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    ck_assert_msg(owner->window, "no GL window: %s", SDL_GetError());
    owner->context = SDL_GL_CreateContext(owner->window);
    ck_assert_msg(owner->context, "no GL context: %s", SDL_GetError());
    ck_assert(owner->es ? gladLoadGLES2Context(&owner->gl, find_function)
                        : gladLoadGLContext(&owner->gl, find_function));
    listen_to_driver(owner);
}

void owner_close(Owner *owner)
{
    SDL_GL_DeleteContext(owner->context);
    SDL_DestroyWindow(owner->window);
    SDL_Quit();
    ck_assert_msg(owner->complaints == 0, "the driver complained %d times, first: %s",
                  owner->complaints, owner->first_complaint);
}

void owner_set_current(Owner *owner, bool current)
{
    ck_assert_int_eq(SDL_GL_MakeCurrent(owner->window, current ? owner->context : NULL), 0);
}

GLuint owner_framebuffer(const Owner *owner, dip_size size, GLenum format, GLsizei samples)
{
    const GladGLContext *gl = &owner->gl;
    GLuint storage = 0;
    GLuint framebuffer = 0;
    gl->GenRenderbuffers(1, &storage);
    gl->BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    return framebuffer;
}

Pixel *owner_read(const Owner *owner, GLuint framebuffer, dip_size size)
{
    Pixel *pixels = calloc((size_t)size.width * (size_t)size.height, sizeof *pixels);
    owner->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    for (int32_t y = 0; y < size.height; y++)
        owner->gl.ReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                             pixels + (ptrdiff_t)y * size.width);
    return pixels;
}

static void disturb_drawing(const GladGLContext *gl)
{
    static const GLenum on[] = {
        GL_BLEND,           GL_CULL_FACE,          GL_DEPTH_TEST,
        GL_DITHER,          GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,       GL_STENCIL_TEST};
    for (size_t i = 0; i < COUNT_OF(on); i++)
        gl->Enable(on[i]);
    gl->BlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    gl->BlendFunc(GL_ZERO, GL_ONE);
    gl->CullFace(GL_FRONT_AND_BACK);
    gl->DepthFunc(GL_NEVER);
    gl->StencilFunc(GL_NEVER, 0, 0);
    gl->SampleCoverage(0, GL_FALSE);
    gl->Scissor(1, 2, 3, 4);
    gl->Viewport(4, 3, 2, 1);
    gl->ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl->ClearColor(1, 0, 1, 1);
}

static void disturb_transfers(const GladGLContext *gl)
{
    static const GLenum counts[] = {
        GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
        GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        gl->PixelStorei(counts[i], 8);
    GLuint name = 0;
    gl->GenBuffers(1, &name);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        gl->BindBuffer(targets[i], name);
    gl->GenVertexArrays(1, &name);
    gl->BindVertexArray(name);
    gl->GenSamplers(1, &name); /* This sampler's filters make an integer texture incomplete. */
    for (GLuint unit = 0; unit < 4; unit++) {
        gl->BindSampler(unit, name);
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, 0);
    }
}

static void disturb_desktop(const GladGLContext *gl)
{
    static const GLenum on[] = {GL_CLIP_DISTANCE0,     GL_COLOR_LOGIC_OP,    GL_FRAMEBUFFER_SRGB,
                                GL_POLYGON_SMOOTH,     GL_PRIMITIVE_RESTART, GL_SAMPLE_MASK,
                                GL_SAMPLE_ALPHA_TO_ONE};
    for (size_t i = 0; i < COUNT_OF(on); i++)
        gl->Enable(on[i]);
    gl->Disable(GL_MULTISAMPLE);
    gl->LogicOp(GL_INVERT);
    gl->ProvokingVertex(GL_FIRST_VERTEX_CONVENTION); /* The library draws right with either. */
    gl->SampleMaski(0, 0);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl->PixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    gl->PixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    if (gl->ARB_clip_control)
        gl->ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
}

void owner_disturb(Owner *owner)
{
    disturb_drawing(&owner->gl);
    disturb_transfers(&owner->gl);
    if (!owner->es)
        disturb_desktop(&owner->gl);
    ck_assert_msg(owner->complaints == 0, "%s", owner->first_complaint);
    owner->gl.Enable(GL_RGBA); /* An error, which also shows that the driver is heard. */
    ck_assert_int_eq(owner->complaints, 1);
    owner->complaints = 0;
    owner->left_an_error = true;
}

void owner_assert_state_left(Owner *owner, GLuint framebuffer, dip_size size)
{
    const struct {
        GLenum name;
        GLint values[4];
    } promises[] = {{GL_DRAW_FRAMEBUFFER_BINDING, {(GLint)framebuffer}},
                    {GL_READ_FRAMEBUFFER_BINDING, {(GLint)framebuffer}},
                    {GL_VIEWPORT, {0, 0, size.width, size.height}},
                    {GL_CURRENT_PROGRAM, {0}},
                    {GL_VERTEX_ARRAY_BINDING, {0}},
                    {GL_ARRAY_BUFFER_BINDING, {0}},
                    {GL_PIXEL_PACK_BUFFER_BINDING, {0}},
                    {GL_PIXEL_UNPACK_BUFFER_BINDING, {0}},
                    {GL_ACTIVE_TEXTURE, {GL_TEXTURE0}},
                    {GL_BLEND, {GL_FALSE}},
                    {GL_SCISSOR_TEST, {GL_FALSE}}};
    for (size_t i = 0; i < COUNT_OF(promises); i++) {
        GLint values[4] = {0};
        owner->gl.GetIntegerv(promises[i].name, values);
        ck_assert_msg(memcmp(values, promises[i].values, sizeof values) == 0,
                      "GL state 0x%04X is %d %d %d %d", promises[i].name, values[0], values[1],
                      values[2], values[3]);
    }
    GLenum error = owner->gl.GetError();
    ck_assert(error == GL_NO_ERROR || (owner->left_an_error && error == GL_INVALID_ENUM));
    owner->left_an_error = false;
}

void assert_same_picture(Pixel *actual, Pixel *expected, dip_size size, int32_t tolerance)
{
    assert_pictures_match(&(Picture){size, actual}, &(Picture){size, expected}, tolerance);
}
