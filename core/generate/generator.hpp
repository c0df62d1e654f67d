#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "graph/dataset.hpp"
#include "method/parameter.hpp"

namespace mesoscope {

/// A model that makes data with known groups, which it records in the attribute "group".
struct Generator {
  std::string id;
  std::string title;
  std::string summary;  ///< For someone who has never met it: what it makes and what that is good for.
  std::vector<Parameter> parameters;
  std::function<Dataset(const Settings&, const Context&)> run;
};

/// Completes a declaration with its parameters and its function, `Dataset(options, context)`.
template <class Options>
[[nodiscard]] Generator declare_generator(Generator generator, const Parameters<Options>& parameters,
                                          Dataset (*function)(const Options&, const Context&)) {
  generator.parameters = parameters.list();
  generator.run = [parameters, function](const Settings& settings, const Context& context) {
    return function(parameters.read(settings), context);
  };
  return generator;
}

/// Every generator, in the order in which front ends list them.
[[nodiscard]] const std::vector<Generator>& generators();
/// @throws UsageError
[[nodiscard]] const Generator& find_generator(std::string_view id);
/// Checks the settings and draws one data set from the context's seed. @throws UsageError, Cancelled
[[nodiscard]] Dataset generate(std::string_view id, const Settings& settings = {},
                               const Context& context = {});

// What fits in a browser's memory. The limits are the same everywhere.
inline constexpr double most_generated_nodes = 1e7;
inline constexpr double most_generated_entries = 5e7;
/// For a generator to call before it allocates; `unit` is a plural, such as "edges". @throws UsageError
void check_generated_size(double count, std::string_view unit, double limit = most_generated_entries);

/// A column of a matrix that has a row for each node, to six decimals.
[[nodiscard]] Attribute column_attribute(std::string name, const Matrix& values, std::uint32_t column);

/// Rows of numbers from text such as "0.6,0.2;0.2,0.6". None may be negative. @throws UsageError
[[nodiscard]] Matrix parse_number_rows(std::string_view text, std::string_view flag);

}  // namespace mesoscope
