#pragma once

#include "lesson/lesson.hpp"

namespace mesoscope::ui {

inline constexpr float prose_size = 14.5F;

/// Sets a paragraph across the current window, with its emphasis, its formulas and its live facts.
void draw_paragraph(const Paragraph& paragraph, const Settings& facts);

}  // namespace mesoscope::ui
