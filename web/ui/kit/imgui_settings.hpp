#pragma once

// Dear ImGui's compile-time settings, given to it as IMGUI_USER_CONFIG.
#define IMGUI_DISABLE_OBSOLETE_FUNCTIONS
#define IMGUI_DISABLE_DEMO_WINDOWS
#define IMGUI_DISABLE_DEBUG_TOOLS
#define IMGUI_DISABLE_FILE_FUNCTIONS
#define IMGUI_DEFINE_MATH_OPERATORS
#define IMGUI_USE_WCHAR32
// WebGL cannot offset indices, so a draw list of 16-bit ones would stop at 65,536 vertices.
#define ImDrawIdx unsigned int
