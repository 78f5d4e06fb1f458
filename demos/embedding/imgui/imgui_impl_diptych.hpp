/* A platform and renderer backend for Dear ImGui 1.86 and later, on Diptych's public API. Copy this
 * file and imgui_impl_diptych.cpp into your project. */
#ifndef IMGUI_IMPL_DIPTYCH_HPP
#define IMGUI_IMPL_DIPTYCH_HPP

#include <diptych/diptych.h>
#include <imgui.h>

/* Call it once the context has its fonts. The interface is drawn with the canvas of `layer`, which
 * should be an overlay. If it fails, the renderer's log has the cause. */
bool ImGui_ImplDiptych_Init(dip_renderer *renderer, dip_layer layer);
void ImGui_ImplDiptych_Shutdown();

void ImGui_ImplDiptych_ProcessEvent(const dip_event *event);
void ImGui_ImplDiptych_NewFrame();
void ImGui_ImplDiptych_RenderDrawData(const ImDrawData *data);

/* Names a texture for ImGui::Image(). An ImTextureID may be too narrow for the id, so it is the
 * address, and `texture` must stay where it is until the frame has been drawn. */
inline ImTextureID ImGui_ImplDiptych_TextureID(const dip_texture *texture)
{
    return (ImTextureID)(uintptr_t)texture;
}

#endif
