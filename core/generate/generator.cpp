#include "generate/generator.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope {

const Generator& find_generator(std::string_view id) {
  std::vector<std::string> ids;
  for (const Generator& generator : generators()) {
    if (generator.id == id) return generator;
    ids.push_back(generator.id);
  }
  throw UsageError(concat("There is no model called \"", id, "\". The models are ", listed(ids), '.'));
}

Dataset generate(std::string_view id, const Settings& settings, const Context& context) {
  const Generator& generator = find_generator(id);
  Dataset data = generator.run(resolve(generator.parameters, settings), context);
  data.name = generator.id;
  return data;
}

void check_generated_size(double count, std::string_view unit, double limit) {
  if (count <= limit) return;
  throw UsageError(
      concat("These settings would make about ", grouped_number(std::llround(std::min(count, 1e18))), ' ',
             unit, ", and the most that can be generated is ", grouped_number(std::llround(limit)), '.'));
}

Attribute column_attribute(std::string name, const Matrix& values, std::uint32_t column) {
  NameIndex texts;
  Partition codes(values.rows);
  for (NodeId node = 0; node < values.rows; ++node)
    codes[node] =
        static_cast<GroupId>(texts.intern(exact_number(std::round(1e6 * values(node, column)) / 1e6)));
  return make_attribute(std::move(name), texts.names(), std::move(codes));
}

Matrix parse_number_rows(std::string_view text, std::string_view flag) {
  Matrix matrix;
  for (const std::string_view row : split(text, ";\n")) {
    const std::vector<std::string_view> words = split(row, ", \t\r");
    if (words.empty()) continue;
    if (matrix.rows++ == 0) matrix.columns = words.size();
    if (words.size() != matrix.columns) {
      throw UsageError(concat("Row ", matrix.rows, " of ", flag, " has ",
                              counted(std::ssize(words), "number"), ", but the first has ", matrix.columns,
                              '.'));
    }
    for (const std::string_view word : words) {
      const std::optional<double> number = parse_number(word);
      if (!number || *number < 0)
        throw UsageError(concat(flag, " takes numbers of 0 or more, not \"", word, "\"."));
      matrix.values.push_back(*number);
    }
  }
  if (matrix.empty()) throw UsageError(concat(flag, " holds no numbers."));
  return matrix;
}

}  // namespace mesoscope
