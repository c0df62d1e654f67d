#include "ui/state/samples.hpp"

#include <algorithm>

#include "assets/assets.hpp"

namespace mesoscope::ui {

const std::vector<Sample>& samples() {
  static const auto all = from_bytes<std::vector<Sample>>(find_asset("samples/samples.json"));
  return all;
}

const Sample* find_sample(std::string_view name) {
  const auto found = std::ranges::find(samples(), name, &Sample::name);
  return found == samples().end() ? nullptr : &*found;
}

Source sample_source(const Sample& sample, Platform& platform) {
  Source source{.reading = sample.reading, .truth = sample.truth, .title = sample.title};
  for (const std::string& name : sample.files)
    source.files.push_back({name, platform.make_blob(std::string(find_asset("samples/" + name)))});
  return source;
}

}  // namespace mesoscope::ui
