#include "method/parameter.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope {

std::string value_text(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return exact_number(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return {};
}

const Value& find_setting(const Settings& settings, std::string_view name) {
  static const Value unset;
  const auto found = std::ranges::find(settings, name, &Setting::name);
  return found == settings.end() ? unset : found->value;
}

void set_setting(Settings& settings, std::string_view name, Value value) {
  auto found = std::ranges::find(settings, name, &Setting::name);
  if (found == settings.end()) found = settings.insert(found, {std::string(name), {}});
  found->value = std::move(value);
}

std::string Parameter::flag() const {
  std::string text = "--" + name;
  std::ranges::replace(text, '_', '-');
  return text;
}

std::string Parameter::expectation() const {
  if (type == Type::flag) return "true or false";
  if (type == Type::choice) return listed(choices, "or");
  if (type == Type::text) return "text";
  if (type == Type::attribute) return "a column of the nodes";
  const std::string_view kind = type == Type::whole ? "a whole number" : "a number";
  const std::string low = rounded_number(range.low);
  if (std::isfinite(range.high))
    return concat(kind, range.excludes_low ? " above " : " from ", low,
                  range.excludes_low ? ", up to " : " to ", range.high);
  return std::isfinite(range.low) ? concat(kind, range.excludes_low ? " above " : ", at least ", low)
                                  : std::string(kind);
}

Value Parameter::check(const Value& given) const {
  std::string text = value_text(given);
  if (text.empty()) return fallback;
  if (type == Type::flag) {
    if (text == "true" || text == "false") return text == "true";
  } else if (type == Type::whole || type == Type::real) {
    const std::optional<double> number = parse_number(text);
    if (number && *number >= range.low && *number <= range.high &&
        !(range.excludes_low && *number == range.low)) {
      if (type == Type::real) return *number;
      if (std::abs(*number) > INT32_MAX)
        throw UsageError(concat(flag(), " is too large: the most is ", grouped_number(INT32_MAX), '.'));
      if (*number == std::trunc(*number)) return *number;
    }
  } else if (type != Type::choice || std::ranges::count(choices, text) > 0) {
    return text;
  }
  throw UsageError(concat(flag(), " must be ", expectation(), ", not \"", text, "\"."));
}

Settings resolve(std::span<const Parameter> parameters, const Settings& given) {
  Settings resolved;
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    resolved.push_back({parameter.name, parameter.check(find_setting(given, parameter.name))});
    names.push_back(parameter.name);
  }
  for (const Setting& setting : given) {
    if (std::ranges::count(names, setting.name) > 0) continue;
    throw UsageError(
        concat("There is no setting called \"", setting.name, "\". ",
               names.empty() ? "It takes none." : concat("The settings are ", listed(names), '.')));
  }
  return resolved;
}

}  // namespace mesoscope
