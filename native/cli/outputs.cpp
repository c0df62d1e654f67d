#include "outputs.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/json.hpp"
#include "catalogue/truth.hpp"
#include "figure/arrange.hpp"
#include "figure/svg.hpp"
#include "files.hpp"
#include "io/csv_writer.hpp"

namespace mesoscope::cli {

std::vector<Parameter> output_parameters() {
  return {{.name = "figures", .type = Parameter::Type::text, .help = "A folder to write every figure into."}};
}

void write_outputs(const Invocation& invocation, const Dataset& data, const Result& result) {
  for (const std::string& path : invocation.outputs) {
    if (!path.ends_with(".csv") && !path.ends_with(".json"))
      throw UsageError(concat(path, " must end in .csv or .json."));
    write_file(path,
               path.ends_with(".csv") ? to_csv(groups_table(data, result), data) : result_json(data, result));
  }
  const std::string folder = invocation.text("figures");
  if (folder.empty()) return;
  std::filesystem::create_directories(folder);
  const Colouring colouring = result_colouring(result);
  for (const Figure& figure : result.figures) {
    write_file(concat(folder, '/', figure.id, ".svg"), to_svg(arrange(figure, {colouring, colouring}).scene));
  }
}

}  // namespace mesoscope::cli
