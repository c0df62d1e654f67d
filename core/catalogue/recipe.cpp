#include "catalogue/recipe.hpp"

#include "base/text.hpp"
#include "generate/generator.hpp"
#include "io/archive.hpp"
#include "io/read.hpp"

namespace mesoscope {
namespace {

Sample find_sample(std::string_view name, AssetFinder find) {
  std::vector<std::string> names;
  static const std::vector<Sample> samples = read_samples(find);  // A lesson asks for each of its lines.
  for (const Sample& sample : samples) {
    if (sample.name == name) return sample;
    names.push_back(sample.name);
  }
  throw UsageError(concat("There is no sample called \"", name, "\". The samples are ", listed(names), '.'));
}

}  // namespace

std::vector<Sample> read_samples(AssetFinder find) {
  std::string line(find("samples/samples.json"));
  std::ranges::replace(line, '\n', ' ');
  return archive::unpack<std::vector<Sample>>(line + '\n');
}

Dataset follow_recipe(const Recipe& recipe, AssetFinder find, Context context) {
  context.seed = recipe.seed;
  if (!recipe.generator.empty()) {
    Dataset data = generate(recipe.generator, recipe.settings, context);
    data.name = find_generator(recipe.generator).title;
    return data;
  }
  Sample sample =
      recipe.sample.empty() ? Sample{.title = "The lesson's data"} : find_sample(recipe.sample, find);
  std::vector<InputFile> files;
  for (const std::string& name : sample.files) files.push_back({name, std::string(find("samples/" + name))});
  if (files.empty()) files.push_back({sample.title, recipe.table});
  for (const Setting& setting : recipe.settings) set_setting(sample.reading, setting.name, setting.value);
  ReadOptions options = read_parameters().read(resolve(read_parameters().list(), sample.reading));
  options.truth = sample.truth;
  Dataset data = read_dataset(files, options, context);
  data.name = sample.title;
  return data;
}

std::string recipe_truth(const Recipe& recipe, AssetFinder find) {
  return !recipe.sample.empty()     ? find_sample(recipe.sample, find).truth
         : recipe.generator.empty() ? ""
                                    : "group";
}

}  // namespace mesoscope
