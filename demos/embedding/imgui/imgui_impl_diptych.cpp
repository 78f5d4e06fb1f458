/* Gives Dear ImGui Diptych's events, and draws its triangles on the canvas. */
#include "imgui_impl_diptych.hpp"

#include <algorithm>
#include <cfloat>
#include <cstring>
#include <deque>
#include <string>

static_assert(sizeof(ImDrawVert) == sizeof(dip_vertex), "ImDrawVert must have its usual layout");

namespace
{

struct Backend {
    dip_renderer *renderer;
    dip_layer layer;
    dip_texture font;
    double frame_seconds;
    dip_cursor cursor;
    std::deque<dip_event> events;
    std::string clipboard;
    int awaited_answers; /* To dip_request_clipboard(). */
};

Backend &backend()
{
    return *static_cast<Backend *>(ImGui::GetIO().BackendPlatformUserData);
}

const struct {
    int32_t ours;
    ImGuiKey theirs;
} KEYS[] = {
    {DIP_KEY_TAB, ImGuiKey_Tab},
    {DIP_KEY_LEFT, ImGuiKey_LeftArrow},
    {DIP_KEY_RIGHT, ImGuiKey_RightArrow},
    {DIP_KEY_UP, ImGuiKey_UpArrow},
    {DIP_KEY_DOWN, ImGuiKey_DownArrow},
    {DIP_KEY_PAGE_UP, ImGuiKey_PageUp},
    {DIP_KEY_PAGE_DOWN, ImGuiKey_PageDown},
    {DIP_KEY_HOME, ImGuiKey_Home},
    {DIP_KEY_END, ImGuiKey_End},
    {DIP_KEY_INSERT, ImGuiKey_Insert},
    {DIP_KEY_DELETE, ImGuiKey_Delete},
    {DIP_KEY_BACKSPACE, ImGuiKey_Backspace},
    {DIP_KEY_ENTER, ImGuiKey_Enter},
    {DIP_KEY_ESCAPE, ImGuiKey_Escape},
    {' ', ImGuiKey_Space},
    {'a', ImGuiKey_A},
    {'c', ImGuiKey_C},
    {'v', ImGuiKey_V},
    {'x', ImGuiKey_X},
    {'y', ImGuiKey_Y},
    {'z', ImGuiKey_Z},
};

/* In the order of Dear ImGui's numbers for them. */
const uint32_t BUTTONS[] = {DIP_BUTTON_LEFT, DIP_BUTTON_RIGHT, DIP_BUTTON_MIDDLE, DIP_BUTTON_BACK,
                            DIP_BUTTON_FORWARD};

/* Before 1.89 had all of these calls, a backend wrote the state of the input itself. */
#if IMGUI_VERSION_NUM >= 18900
void set_key(ImGuiIO &io, ImGuiKey key, bool down)
{
    io.AddKeyEvent(key, down);
}

void set_modifiers(ImGuiIO &io, uint32_t held)
{
    io.AddKeyEvent(ImGuiMod_Shift, held & DIP_MODIFIER_SHIFT);
    io.AddKeyEvent(ImGuiMod_Ctrl, held & DIP_MODIFIER_CONTROL);
    io.AddKeyEvent(ImGuiMod_Alt, held & DIP_MODIFIER_ALT);
    io.AddKeyEvent(ImGuiMod_Super, held & DIP_MODIFIER_SUPER);
}

void set_pointer(ImGuiIO &io, ImVec2 position, dip_vec2 wheel)
{
    io.AddMousePosEvent(position.x, position.y);
    io.AddMouseWheelEvent(-wheel.x, wheel.y);
}

void set_button(ImGuiIO &io, int button, bool down)
{
    io.AddMouseButtonEvent(button, down);
}
#else
void set_key(ImGuiIO &io, ImGuiKey key, bool down)
{
    int slot = key - ImGuiKey_Tab;
    io.KeyMap[key] = slot;
    io.KeysDown[slot] = down;
}

void set_modifiers(ImGuiIO &io, uint32_t held)
{
    io.KeyShift = held & DIP_MODIFIER_SHIFT;
    io.KeyCtrl = held & DIP_MODIFIER_CONTROL;
    io.KeyAlt = held & DIP_MODIFIER_ALT;
    io.KeySuper = held & DIP_MODIFIER_SUPER;
}

void set_pointer(ImGuiIO &io, ImVec2 position, dip_vec2 wheel)
{
    io.MousePos = position;
    io.MouseWheelH -= wheel.x;
    io.MouseWheel += wheel.y;
}

void set_button(ImGuiIO &io, int button, bool down)
{
    io.MouseDown[button] = down;
}
#endif

void deliver(ImGuiIO &io, const dip_event &event)
{
    switch (event.type) {
    case DIP_EVENT_KEY_DOWN:
    case DIP_EVENT_KEY_UP:
        set_modifiers(io, event.modifiers);
        for (const auto &key : KEYS) {
            if (key.ours == event.key)
                set_key(io, key.theirs, event.type == DIP_EVENT_KEY_DOWN);
        }
        break;
    case DIP_EVENT_POINTER_DOWN:
    case DIP_EVENT_POINTER_UP:
    case DIP_EVENT_POINTER_MOVE:
    case DIP_EVENT_WHEEL:
        set_pointer(io, ImVec2(float(event.position.x), float(event.position.y)), event.wheel);
        for (int button = 0; button < IM_ARRAYSIZE(BUTTONS); button++) {
            if (BUTTONS[button] == event.button)
                set_button(io, button, event.type == DIP_EVENT_POINTER_DOWN);
        }
        break;
    case DIP_EVENT_POINTER_LEAVE:
        set_pointer(io, ImVec2(-FLT_MAX, -FLT_MAX), {0, 0});
        break;
    case DIP_EVENT_TEXT:
        io.AddInputCharactersUTF8(event.text);
        break;
    case DIP_EVENT_FOCUS:
        io.AddFocusEvent(event.focused);
        break;
    default:
        break;
    }
}

/* Dear ImGui 1.86 sees only the state of the input at each frame, so it would miss a click that
 * began and ended between two. A frame therefore takes one change of state, or a run of one kind of
 * stream. */
enum class Kind {
    UNUSED,
    STATE,
    MOTION,
    TEXT
};

Kind kind_of(const dip_event &event)
{
    switch (event.type) {
    case DIP_EVENT_KEY_DOWN:
        return event.repeat ? Kind::UNUSED : Kind::STATE; /* Dear ImGui repeats keys itself. */
    case DIP_EVENT_KEY_UP:
    case DIP_EVENT_POINTER_DOWN:
    case DIP_EVENT_POINTER_UP:
    case DIP_EVENT_FOCUS:
        return Kind::STATE;
    case DIP_EVENT_POINTER_MOVE:
    case DIP_EVENT_POINTER_LEAVE:
    case DIP_EVENT_WHEEL:
        return Kind::MOTION;
    case DIP_EVENT_TEXT:
        return Kind::TEXT;
    default:
        return Kind::UNUSED;
    }
}

void deliver_for_one_frame(ImGuiIO &io, std::deque<dip_event> &events)
{
    while (!events.empty()) {
        Kind kind = kind_of(events.front());
        deliver(io, events.front());
        events.pop_front();
        if (kind == Kind::STATE || (!events.empty() && kind_of(events.front()) != kind))
            return;
    }
}

bool is_paste(const dip_event &event)
{
    bool is_command = event.modifiers & (DIP_MODIFIER_CONTROL | DIP_MODIFIER_SUPER);
    bool is_shifted = event.modifiers & DIP_MODIFIER_SHIFT;
    return event.type == DIP_EVENT_KEY_DOWN && !event.repeat &&
           ((event.key == 'v' && is_command) || (event.key == DIP_KEY_INSERT && is_shifted));
}

/* The type of the first argument differs between versions of Dear ImGui. */
template <typename Context> const char *get_clipboard(Context *)
{
    return backend().clipboard.c_str();
}

template <typename Context> void set_clipboard(Context *, const char *text)
{
    backend().clipboard = text;
    dip_set_clipboard(backend().renderer, text);
}

dip_cursor wanted_cursor()
{
    switch (ImGui::GetIO().MouseDrawCursor ? ImGuiMouseCursor_None : ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_None:
        return DIP_CURSOR_HIDDEN;
    case ImGuiMouseCursor_TextInput:
        return DIP_CURSOR_TEXT;
    case ImGuiMouseCursor_Hand:
        return DIP_CURSOR_HAND;
    case ImGuiMouseCursor_ResizeAll:
        return DIP_CURSOR_MOVE;
    case ImGuiMouseCursor_ResizeNS:
        return DIP_CURSOR_RESIZE_VERTICAL;
    case ImGuiMouseCursor_ResizeEW:
        return DIP_CURSOR_RESIZE_HORIZONTAL;
    case ImGuiMouseCursor_ResizeNESW:
        return DIP_CURSOR_RESIZE_RISING;
    case ImGuiMouseCursor_ResizeNWSE:
        return DIP_CURSOR_RESIZE_FALLING;
    case ImGuiMouseCursor_NotAllowed:
        return DIP_CURSOR_FORBIDDEN;
    default:
        return DIP_CURSOR_ARROW;
    }
}

void draw_triangles(dip_renderer *renderer, dip_triangles triangles, const ImDrawIdx *first,
                    const ImDrawIdx *end)
{
    const void *indices = first;
    if (sizeof(ImDrawIdx) == sizeof(uint16_t))
        triangles.short_indices = static_cast<const uint16_t *>(indices);
    else
        triangles.indices = static_cast<const uint32_t *>(indices);
    triangles.index_count = size_t(end - first);
    if (triangles.index_count > 0)
        dip_canvas_triangles(renderer, &triangles);
}

/* Whether six indices are a large, upright rectangle of one colour, as PrimRect() writes it. */
bool is_large_fill(const dip_vertex *vertices, const ImDrawIdx *at)
{
    const dip_vertex &a = vertices[at[0]], &b = vertices[at[1]];
    const dip_vertex &c = vertices[at[2]], &d = vertices[at[5]];
    if ((c.position.x - a.position.x) * (c.position.y - a.position.y) < 4096 || at[3] != at[0] ||
        at[4] != at[2] || b.position.x != c.position.x || b.position.y != a.position.y ||
        d.position.x != a.position.x || d.position.y != c.position.y)
        return false;
    const ImVec2 white = ImGui::GetIO().Fonts->TexUvWhitePixel;
    for (const dip_vertex *corner : {&a, &b, &c, &d}) {
        if (corner->uv.x != white.x || corner->uv.y != white.y ||
            std::memcmp(&corner->color, &a.color, sizeof a.color) != 0)
            return false;
    }
    return true;
}

void draw(dip_renderer *renderer, const ImDrawList &list, const ImDrawCmd &command)
{
    const ImVec4 &edges = command.ClipRect;
    dip_rect clip = {int32_t(edges.x), int32_t(edges.y), int32_t(edges.z) - int32_t(edges.x),
                     int32_t(edges.w) - int32_t(edges.y)};
    if (clip.width <= 0 || clip.height <= 0 || command.ElemCount == 0)
        return;
    dip_canvas_set_clip(renderer, &clip);
    dip_triangles triangles = {};
    triangles.vertices = reinterpret_cast<dip_vertex *>(list.VtxBuffer.Data) + command.VtxOffset;
    triangles.vertex_count = size_t(list.VtxBuffer.Size) - command.VtxOffset;
    triangles.texture = *(const dip_texture *)(uintptr_t)command.GetTexID();

    /* Backgrounds have most of the pixels, and are filled faster as rectangles. */
    const ImDrawIdx *undrawn = list.IdxBuffer.Data + command.IdxOffset;
    const ImDrawIdx *end = undrawn + command.ElemCount;
    bool has_fills = triangles.texture.id == backend().font.id;
    for (const ImDrawIdx *at = undrawn; has_fills && end - at >= 6;
         at = std::max(at + 3, undrawn)) {
        if (!is_large_fill(triangles.vertices, at))
            continue;
        draw_triangles(renderer, triangles, undrawn, at);
        const dip_vertex &first = triangles.vertices[at[0]];
        dip_vec2 from = first.position, to = triangles.vertices[at[2]].position;
        dip_canvas_rect(renderer, {from.x, from.y, to.x - from.x, to.y - from.y}, first.color);
        undrawn = at + 6;
    }
    draw_triangles(renderer, triangles, undrawn, end);
}

} // namespace

bool ImGui_ImplDiptych_Init(dip_renderer *renderer, dip_layer layer)
{
    ImGuiIO &io = ImGui::GetIO();
    unsigned char *pixels = nullptr;
    dip_image image = {};
    io.Fonts->GetTexDataAsRGBA32(&pixels, &image.size.width, &image.size.height);
    image.pixels = pixels;
    dip_texture font = dip_texture_create(renderer, &image);
    if (!font.id)
        return false;

    io.BackendPlatformUserData = new Backend{renderer, layer, font, 0, DIP_CURSOR_ARROW, {}, {}, 0};
    io.BackendPlatformName = io.BackendRendererName = "imgui_impl_diptych";
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors | ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->SetTexID(ImGui_ImplDiptych_TextureID(&backend().font));
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get_clipboard;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set_clipboard;
#else
    io.GetClipboardTextFn = get_clipboard;
    io.SetClipboardTextFn = set_clipboard;
#endif
    for (const auto &key : KEYS)
        set_key(io, key.theirs, false);
    return true;
}

void ImGui_ImplDiptych_Shutdown()
{
    dip_canvas_begin(backend().renderer, backend().layer);
    dip_texture_destroy(backend().renderer, backend().font);
    delete &backend();
    ImGuiIO &io = ImGui::GetIO();
    io.BackendPlatformUserData = nullptr;
    io.BackendPlatformName = io.BackendRendererName = nullptr;
}

void ImGui_ImplDiptych_ProcessEvent(const dip_event *event)
{
    /* Dear ImGui reads the clipboard at once, but its text comes as an event. So the shortcut asks
     * for the text, and input waits until it is here. */
    Backend &state = backend();
    if (is_paste(*event) && dip_request_clipboard(state.renderer) == DIP_OK)
        state.awaited_answers++;
    if (event->type == DIP_EVENT_CLIPBOARD && state.awaited_answers > 0) {
        state.clipboard = event->string;
        state.awaited_answers--;
    }
    if (kind_of(*event) != Kind::UNUSED)
        state.events.push_back(*event);
}

void ImGui_ImplDiptych_NewFrame()
{
    ImGuiIO &io = ImGui::GetIO();
    Backend &state = backend();
    dip_size size = dip_last_paint(state.renderer)->logical;
    io.DisplaySize = ImVec2(float(size.width), float(size.height));
    double now = dip_now(state.renderer);
    io.DeltaTime = std::max(float(now - state.frame_seconds), FLT_EPSILON);
    state.frame_seconds = now;

    if (state.awaited_answers == 0)
        deliver_for_one_frame(io, state.events);
    if (!state.events.empty())
        dip_request_frame(state.renderer);
    if (state.cursor != wanted_cursor()) {
        state.cursor = wanted_cursor();
        dip_set_cursor(state.renderer, state.cursor);
    }
}

/* The canvas compares the triangles with the last frame's, and repaints only where they differ. */
void ImGui_ImplDiptych_RenderDrawData(const ImDrawData *data)
{
    dip_renderer *renderer = backend().renderer;
    dip_canvas_begin(renderer, backend().layer);
    for (int index = 0; index < data->CmdListsCount; index++) {
        const ImDrawList *list = data->CmdLists[index];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            if (!command.UserCallback)
                draw(renderer, *list, command);
            else if (command.UserCallback != ImDrawCallback_ResetRenderState)
                command.UserCallback(list, &command);
        }
    }
}
