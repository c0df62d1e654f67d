#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "graph/dataset.hpp"
#include "method/parameter.hpp"

namespace mesoscope {

/// Gives the bytes of a file that a front end ships, such as "samples/karate.edges.csv".
using AssetFinder = std::string_view (*)(std::string_view path);

/// An entry of assets/samples/samples.json.
struct Sample {
  std::string name, title, shows, credit, licence, truth;
  std::vector<std::string> files;
  Settings reading;
  MESOSCOPE_FIELDS(name, title, shows, credit, licence, truth, files, reading)
};
[[nodiscard]] std::vector<Sample> read_samples(AssetFinder find);

/// Data that can be made again from a few words, for lessons and links. One of the first three is set.
struct Recipe {
  std::string sample;
  std::string generator;
  std::string table;  ///< The text of a file.
  Settings settings;  ///< Of the generator, or of the reading.
  std::uint64_t seed = default_seed;
  MESOSCOPE_FIELDS(sample, generator, table, settings, seed)
  bool operator==(const Recipe&) const = default;
};
/// @throws UsageError, DataError
[[nodiscard]] Dataset follow_recipe(const Recipe& recipe, AssetFinder find, Context context = {});
/// The attribute that holds its known groups, if it has any. @throws UsageError for an unknown sample.
[[nodiscard]] std::string recipe_truth(const Recipe& recipe, AssetFinder find);

}  // namespace mesoscope
