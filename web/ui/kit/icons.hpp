#pragma once

/// Characters of the Lucide icon font. tools/embed-assets.ts keeps just those that stand here.
namespace mesoscope::ui::icon {

inline constexpr const char* open = "\ue247";
inline constexpr const char* save = "\ue14d";
inline constexpr const char* download = "\ue0b2";
inline constexpr const char* undo = "\ue2a1";
inline constexpr const char* redo = "\ue2a0";
inline constexpr const char* light = "\ue178";
inline constexpr const char* dark = "\ue11e";
inline constexpr const char* help = "\ue082";
inline constexpr const char* play = "\ue13c";
inline constexpr const char* pause = "\ue12e";
inline constexpr const char* close = "\ue1b2";
inline constexpr const char* check = "\ue06c";
inline constexpr const char* down = "\ue06d";
inline constexpr const char* right = "\ue06f";
inline constexpr const char* left = "\ue06e";
inline constexpr const char* search = "\ue151";
inline constexpr const char* pointer = "\ue1c3";
inline constexpr const char* lasso = "\ue1ce";
inline constexpr const char* box = "\ue1cb";
inline constexpr const char* pencil = "\ue1f9";
inline constexpr const char* eraser = "\ue28f";
inline constexpr const char* fit = "\ue112";
inline constexpr const char* settings = "\ue29a";
inline constexpr const char* filter = "\ue0dc";
inline constexpr const char* copy = "\ue09e";
inline constexpr const char* bin = "\ue18e";
inline constexpr const char* pin = "\ue259";
inline constexpr const char* info = "\ue0f9";
inline constexpr const char* warning = "\ue193";
inline constexpr const char* lock = "\ue10b";
inline constexpr const char* upload = "\ue19e";
inline constexpr const char* dice = "\ue2c5";
inline constexpr const char* lessons = "\ue234";
inline constexpr const char* plus = "\ue13d";
inline constexpr const char* minus = "\ue11c";
inline constexpr const char* compare = "\ue098";
inline constexpr const char* network = "\ue542";
inline constexpr const char* table = "\ue2f9";
inline constexpr const char* matrix = "\ue0e9";
inline constexpr const char* chart = "\ue2a5";
inline constexpr const char* quote = "\ue239";
inline constexpr const char* back = "\ue048";
inline constexpr const char* group = "\ue464";
inline constexpr const char* focus = "\ue29e";
inline constexpr const char* projector = "\ue4ae";
inline constexpr const char* link = "\ue102";
inline constexpr const char* first = "\ue15f";
inline constexpr const char* last = "\ue160";
inline constexpr const char* right_answer = "\ue226";
inline constexpr const char* wrong_answer = "\ue084";
inline constexpr const char* again = "\ue145";
inline constexpr const char* layout = "\ue4b3";

}  // namespace mesoscope::ui::icon
