#include "ui/state/samples.hpp"

#include "assets/assets.hpp"

namespace mesoscope::ui {

const std::vector<Sample>& samples() {
  static const auto all = read_samples(find_asset);
  return all;
}

Source sample_source(const Sample& sample, Platform& platform) {
  Source source{.reading = sample.reading,
                .truth = sample.truth,
                .title = sample.title,
                .recipe = {.sample = sample.name}};
  for (const std::string& name : sample.files)
    source.files.push_back({name, platform.make_blob(std::string(find_asset("samples/" + name)))});
  return source;
}

}  // namespace mesoscope::ui
