#include "lesson/condition.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope {

std::vector<std::string> split_trimmed(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (std::size_t at = 0, end = 0; at <= text.size(); at = end + separator.size()) {
    end = std::min(text.find(separator, at), text.size());
    std::string_view part = text.substr(at, end - at);
    part.remove_prefix(std::min(part.find_first_not_of(" \t\r"), part.size()));
    parts.emplace_back(part.substr(0, part.find_last_not_of(" \t\r") + 1));
  }
  return parts;
}

bool Condition::holds(const Settings& facts) const {
  return std::ranges::all_of(tests, [&](const Test& test) {
    const std::string left = value_text(find_setting(facts, test.left));
    const std::string named = value_text(find_setting(facts, test.right));
    const std::string& right = named.empty() || test.left == "method" ? test.right : named;
    const std::optional<double> a = parse_number(left);
    const std::optional<double> b = parse_number(right);
    if (left.empty()) return false;
    if (a && b ? std::abs(*a - *b) <= 1e-9 : left == right)
      return test.relation.ends_with('=') && test.relation != "!=";
    return test.relation == "!=" || (a && b && test.relation[0] == (*a < *b ? '<' : '>'));
  });
}

Condition parse_condition(std::string_view text) {
  Condition condition;
  if (text == "always") return condition;
  for (const std::string& part : split_trimmed(text, " and ")) {
    const std::size_t before = condition.tests.size();
    for (const char* relation : {"<=", ">=", "!=", "<", ">", "="}) {
      const std::vector<std::string> sides = split_trimmed(part, relation);
      if (sides.size() != 2 || sides[0].empty() || sides[1].empty() ||
          sides[0].find(' ') != std::string::npos)
        continue;
      condition.tests.push_back({sides[0], relation, sides[1]});
      break;
    }
    if (condition.tests.size() == before)
      throw UsageError(concat('"', part, R"(" is not a comparison such as "modularity > 0.3".)"));
  }
  return condition;
}

Settings parse_assignments(std::string_view text) {
  Settings settings;
  for (const Condition::Test& test : parse_condition(text).tests) {
    if (test.relation != "=") throw UsageError(R"(Settings are written like "k = 3 and seed = 2".)");
    set_setting(settings, test.left, test.right);
  }
  return settings;
}

}  // namespace mesoscope
