#pragma once

#include <string>
#include <vector>

#include "ui/state/workspace.hpp"

namespace mesoscope::ui {

/// An entry of assets/samples/samples.json.
struct Sample {
  std::string name, title, shows, credit, licence, truth;
  std::vector<std::string> files;
  Settings reading;
  MESOSCOPE_FIELDS(name, title, shows, credit, licence, truth, files, reading)
};

[[nodiscard]] const std::vector<Sample>& samples();
/// Null if there is none of that name.
[[nodiscard]] const Sample* find_sample(std::string_view name);
[[nodiscard]] Source sample_source(const Sample& sample, Platform& platform);

}  // namespace mesoscope::ui
