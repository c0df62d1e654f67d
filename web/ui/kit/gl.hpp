#pragma once

#include <imgui.h>

#include <cstdint>

// The part of OpenGL that desktop 3.3 and WebGL 2 have in common.
#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#elif defined(__APPLE__)
#include <OpenGL/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

namespace mesoscope::ui {

#ifdef __EMSCRIPTEN__
inline constexpr const char* shader_version = "#version 300 es";
#else
inline constexpr const char* shader_version = "#version 330 core";
#endif

/// Rises when the browser has lost every GL object. Whoever holds one from an earlier count makes it anew.
inline int graphics_losses = 0;

inline ImTextureID texture_id(GLuint texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui keeps a texture's name in a pointer.
  return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture));
}

}  // namespace mesoscope::ui
