#include "catalogue/form_words.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"
#include "io/read.hpp"

namespace mesoscope {
namespace {

struct Field {
  std::string title;
  std::vector<std::string> choices = {"none"};
};
using Fields = std::map<std::string, Field, std::less<>>;

Fields fields_by_flag() {
  Fields fields;
  const auto add = [&](std::span<const Parameter> parameters) {
    for (const Parameter& parameter : parameters) {
      Field& field = fields[parameter.flag()];
      field.title = field_title(parameter);
      field.choices.insert(field.choices.end(), parameter.choices.begin(), parameter.choices.end());
      if (!parameter.negation.empty()) fields[parameter.negation].title = field.title + ": No";
    }
  };
  add(read_parameters().list());
  for (const Method& method : methods()) add(method.parameters);
  for (const Generator& generator : generators()) add(generator.parameters);
  return fields;
}

std::string_view first_word(std::string_view text) { return text.substr(0, text.find_first_of(" ,.;:)")); }

}  // namespace

std::string field_title(const Parameter& parameter) {
  return parameter.name == "k" ? "Number of groups" : title_from_name(parameter.name);
}

std::string in_form_words(std::string_view message) {
  if (message.find("--") == std::string_view::npos) return std::string(message);
  static const Fields fields = fields_by_flag();
  std::string words;
  for (bool quoted = false; !message.empty();) {
    const auto found = !quoted && message.starts_with("--") ? fields.find(first_word(message)) : fields.end();
    if (found == fields.end()) {
      quoted ^= message[0] == '"';
      words += message[0];
      message.remove_prefix(1);
      continue;
    }
    const auto& [flag, field] = *found;
    message.remove_prefix(flag.size());
    const std::string_view value = message.starts_with(' ') ? first_word(message.substr(1)) : "";
    const bool chosen = std::ranges::count(field.choices, value) > 0 ||
                        value.find_first_of("0123456789") != std::string_view::npos;
    if (chosen) message.remove_prefix(1 + value.size());
    words += concat('"', field.title, chosen ? concat(": ", value) : "", '"');
  }
  return words;
}

}  // namespace mesoscope
