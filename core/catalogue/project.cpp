#include "catalogue/project.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalogue/project_check.hpp"
#include "io/archive.hpp"
#include "io/packing.hpp"

namespace mesoscope {
namespace {

constexpr std::string_view magic = "\x89Mesoscope project ";
constexpr int format_version = 1;

}  // namespace

bool is_project(std::string_view bytes) { return bytes.starts_with(magic); }

std::string save_project(const Project& project) {
  return io::gzip(archive::pack(project), concat(magic, format_version, '\n'));
}

Project open_project(std::string_view bytes) {
  if (!is_project(bytes)) throw DataError("This is not a Mesoscope project.");
  bytes.remove_prefix(magic.size());
  const std::size_t end = bytes.substr(0, 8).find('\n');
  const double version = end == std::string_view::npos ? 0 : parse_number(bytes.substr(0, end)).value_or(0);
  if (version > format_version) {
    throw DataError(concat("The project was saved by a newer Mesoscope, in format version ", version,
                           ". This one reads up to version ", format_version, ". Open it with a newer one."));
  }
  archive::Reader::expect(version == format_version && io::is_gzip(bytes.substr(end + 1)));
  Project project = archive::unpack<Project>(io::gunzip(bytes.substr(end + 1)));
  check_project(project);
  return project;
}

Project open_input(std::span<const InputFile> files, const ReadOptions& options, const Context& context) {
  const auto saved =
      std::ranges::find_if(files, [](const InputFile& file) { return is_project(file.bytes); });
  if (saved == files.end()) return {.data = read_dataset(files, options, context)};
  if (files.size() > 1)
    throw DataError(
        concat(saved->name, " is a saved project, which opens by itself and not with other files."));
  const ReadOptions allowed{.multigraph = options.multigraph, .truth = options.truth};
  if (options.fields() != allowed.fields())
    throw DataError(concat(saved->name,
                           " is a saved project, whose data is read already. Leave out the reading options, "
                           "or open the file that it came from."));
  try {
    Project project = open_project(saved->bytes);
    project.data.multigraph |= options.multigraph;
    return project;
  } catch (const DataError& error) {
    throw DataError(concat(saved->name, ": ", error.what()));
  }
}

}  // namespace mesoscope
