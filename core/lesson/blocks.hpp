#pragma once

#include "lesson/lesson.hpp"

namespace mesoscope {

[[noreturn]] void fail_at(int line, std::string_view message);

/// Adds what a fenced block declares to its step. `line` is that of the block's first line of text.
/// Returns false if it is of no kind that lessons have.
bool add_block(LessonStep& step, std::string_view kind, std::string_view body, int line, AssetFinder find);

/// Checks what only the whole step can show, such as a control for a setting that its method lacks.
void check_step(const LessonStep& step, std::span<const int> item_lines, AssetFinder find);

}  // namespace mesoscope
