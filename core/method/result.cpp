#include "method/result.hpp"

#include <algorithm>

namespace mesoscope {

std::optional<double> Result::score(std::string_view name) const {
  const auto found = std::ranges::find(scores, name, &Score::name);
  return found == scores.end() ? std::nullopt : std::optional(found->value);
}

void Result::set_score(std::string_view name, double value) {
  auto found = std::ranges::find(scores, name, &Score::name);
  if (found == scores.end()) found = scores.insert(found, {std::string(name)});
  found->value = value;
}

}  // namespace mesoscope
