/* A Dear ImGui window that edits a sprite of the scene beneath it. */
#include "imgui_impl_diptych.hpp"

namespace
{

struct Editor {
    dip_texture texture = {};
    dip_sprite lily = {};
    bool visible = true;
    float degrees = 0;
    char title[64] = "Diptych with Dear ImGui";
    bool shows_demo = false;
    const char *demo_flag = nullptr;
};

bool init(dip_renderer *renderer, void *user)
{
    Editor &editor = *static_cast<Editor *>(user);
    editor.shows_demo = editor.demo_flag != nullptr;
    editor.texture = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    if (!editor.texture.id)
        return false;
    dip_sprite_desc lily = {};
    lily.texture = editor.texture;
    lily.position = {520, 200};
    lily.pivot = {.5, .5};
    editor.lily = dip_sprite_create(renderer, &lily);
    dip_set_clear_color(renderer, {19, 97, 110, 255});

    dip_layer_desc layer = {};
    layer.flags = DIP_LAYER_OVERLAY; /* No camera moves it. */
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    if (ImGui_ImplDiptych_Init(renderer, dip_layer_create(renderer, &layer)))
        return true;
    ImGui::DestroyContext();
    return false;
}

void edit(dip_renderer *renderer, Editor &editor)
{
    ImGui::SetNextWindowPos(ImVec2(20, 20), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(ImVec2(340, 260), ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Lily")) {
        if (ImGui::Checkbox("Visible", &editor.visible))
            dip_sprite_set_visible(renderer, editor.lily, editor.visible);
        if (ImGui::SliderFloat("Rotation", &editor.degrees, -180, 180, "%.0f degrees"))
            dip_sprite_set_rotation(renderer, editor.lily, editor.degrees);
        if (ImGui::InputText("Title", editor.title, sizeof editor.title))
            dip_set_title(renderer, editor.title);
        ImGui::Checkbox("Dear ImGui's demo", &editor.shows_demo);
        ImGui::Image(ImGui_ImplDiptych_TextureID(&editor.texture), ImVec2(112, 112));
    }
    ImGui::End();
    if (editor.shows_demo)
        ImGui::ShowDemoWindow(&editor.shows_demo);
}

void frame(dip_renderer *renderer, void *user)
{
    ImGui_ImplDiptych_NewFrame();
    ImGui::NewFrame();
    edit(renderer, *static_cast<Editor *>(user));
    ImGui::Render();
    ImGui_ImplDiptych_RenderDrawData(ImGui::GetDrawData());
}

void on_event(dip_renderer *renderer, const dip_event *event, void *)
{
    ImGui_ImplDiptych_ProcessEvent(event);
    bool is_escape = event->type == DIP_EVENT_KEY_DOWN && event->key == DIP_KEY_ESCAPE;
    if (is_escape && !ImGui::GetIO().WantTextInput)
        dip_quit(renderer, 0);
}

void cleanup(dip_renderer *, void *)
{
    ImGui_ImplDiptych_Shutdown();
    ImGui::DestroyContext();
}

} // namespace

int main(int argc, char **argv)
{
    Editor editor;
    dip_option demo = {};
    demo.name = "demo";
    demo.help = "open Dear ImGui's own demo too";
    demo.value = &editor.demo_flag;

    dip_app_desc app = {};
    app.title = editor.title;
    app.config.window = {1280, 720};
    app.config.resize = DIP_RESIZE_FOLLOW;
    app.options = &demo;
    app.option_count = 1;
    app.user = &editor;
    app.init = init;
    app.frame = frame;
    app.event = on_event;
    app.cleanup = cleanup;
    return dip_run(&app, argc, argv);
}
