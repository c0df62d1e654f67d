#include "lesson/blocks.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lesson/play.hpp"

namespace mesoscope {
namespace {

/// Calls `visit(key, value)` for each line, and gives the line's number to any error.
void for_each_entry(std::string_view body, int line,
                    const std::function<void(const std::string&, const std::string&)>& visit) {
  for (const std::string& text : split_trimmed(body, "\n")) {
    const std::size_t colon = text.find(':');
    try {
      if (!text.empty() && colon == std::string::npos)
        throw UsageError(R"(Each line of a block is written like "name: value".)");
      if (!text.empty())
        visit(split_trimmed(text.substr(0, colon), "\n")[0], split_trimmed(text.substr(colon + 1), "\n")[0]);
    } catch (const UsageError& error) {
      fail_at(line, error.what());
    }
    ++line;
  }
}

double number_of(const std::string& value) {
  if (const std::optional<double> number = parse_number(value)) return *number;
  throw UsageError(concat('"', value, "\" is not a number."));
}

[[noreturn]] void unknown_key(const std::string& key, std::string_view known) {
  throw UsageError(concat("This block has no \"", key, "\". It takes ", known, '.'));
}

/// A data, run or figure block replaces the one before it. Each line is checked as it is added.
void add_setup(LessonStep& step, const std::string& prefix, std::string_view body, int line,
               AssetFinder find) {
  const auto owned = [&](const Setting& setting) {
    return prefix.empty() ? setting.name.find('.') == std::string::npos : setting.name.starts_with(prefix);
  };
  std::erase_if(step.setup, owned);
  for_each_entry(body, line, [&](const std::string& key, const std::string& value) {
    set_setting(step.setup, prefix + key, value);
    static_cast<void>(make_plan(step.setup, find));
  });
}

Control read_control(std::string_view body, int line) {
  Control control;
  for_each_entry(body, line, [&](const std::string& key, const std::string& value) {
    if (key == "setting") {
      control.setting = value;
    } else if (key == "label") {
      control.label = value;
    } else if (key == "plot") {
      control.plot = value;
    } else if (key == "from" || key == "to" || key == "step") {
      (key == "from" ? control.from : key == "to" ? control.to : control.step) = number_of(value);
    } else if (key == "choice") {
      const std::vector<std::string> parts = split_trimmed(value, "|");
      control.kind = Control::Kind::list;
      control.values.push_back(parts.front());
      control.value_labels.push_back(parts.back());
    } else {
      unknown_key(key, "setting, label, from, to, step, choice and plot");
    }
  });
  if (control.setting.empty()) fail_at(line, "A control needs the setting that it changes.");
  if (control.label.empty())
    control.label = title_from_name(control.setting.substr(control.setting.find('.') + 1));
  if (control.kind == Control::Kind::list) return control;
  if (control.from == control.to && control.setting.ends_with("seed")) control.kind = Control::Kind::button;
  if (control.setting == "data.matrix") control.kind = Control::Kind::grid;
  if (control.kind == Control::Kind::slider && !(control.from < control.to && control.step > 0)) {
    fail_at(line, "A control needs choices, or else a from, a larger to and a step above 0.");
  }
  return control;
}

LessonQuestion read_question(std::string_view body, int line) {
  LessonQuestion question{.line = line};
  for_each_entry(body, line, [&](const std::string& key, const std::string& value) {
    if (key == "ask" || key == "hint" || key == "because" || key == "answer") {
      (key == "ask"      ? question.ask
       : key == "hint"   ? question.hint
       : key == "answer" ? question.answer
                         : question.because) = value;
    } else if (key == "within") {
      question.within = number_of(value);
    } else if (key == "goal") {
      question.goal = parse_condition(value);
    } else if (key == "solution") {
      question.solution = parse_assignments(value);
    } else if (key == "option") {
      question.options.push_back({value});
    } else if (key == "when" && !question.options.empty()) {
      question.options.back().when = parse_condition(value);
    } else {
      unknown_key(key,
                  "ask, hint, because, answer, within, goal, solution, option and, after an option, when");
    }
  });
  const bool has_right_option =
      std::ranges::any_of(question.options, [](const auto& option) { return option.when.has_value(); });
  if (question.ask.empty()) fail_at(line, "A question needs an ask.");
  if (std::ranges::count(std::array{!question.answer.empty(), !question.goal.tests.empty(), has_right_option},
                         true) != 1) {
    fail_at(line,
            "A question needs just one of these: an answer, a goal, or options of which some have a when.");
  }
  return question;
}

void add_claims(LessonStep& step, std::string_view body, int line) {
  Settings with;
  for_each_entry(body, line, [&](const std::string& key, const std::string& value) {
    if (key == "with") {
      with = parse_assignments(value);
    } else if (key == "expect") {
      step.claims.push_back({with, parse_condition(value), line});
    } else {
      unknown_key(key, "with and expect");
    }
  });
}

}  // namespace

void fail_at(int line, std::string_view message) { throw DataError(concat("Line ", line, ": ", message)); }

bool add_block(LessonStep& step, std::string_view kind, std::string_view body, int line, AssetFinder find) {
  if (kind == "data" || kind == "run" || kind == "figure") {
    add_setup(step, kind == "run" ? "" : concat(kind, '.'), body, line, find);
  } else if (kind == "table") {
    add_setup(step, "data.", "", line, find);
    set_setting(step.setup, "data.table", std::string(body));
  } else if (kind == "control") {
    step.items.emplace_back(read_control(body, line));
  } else if (kind == "question") {
    step.items.emplace_back(read_question(body, line));
  } else if (kind == "check") {
    add_claims(step, body, line);
  } else {
    return false;
  }
  return true;
}

void check_step(const LessonStep& step, std::span<const int> item_lines, AssetFinder find) {
  if (make_plan(step.setup, find).recipe == Recipe())
    fail_at(step.line, "This step has no data. Give it, or an earlier step, a data or table block.");
  for (std::size_t index = 0; index < step.items.size(); ++index) {
    const auto* control = std::get_if<Control>(&step.items[index]);
    if (control == nullptr) continue;
    std::vector<std::string> values = control->values;
    if (control->kind == Control::Kind::slider)
      values = {exact_number(control->from), exact_number(control->from + control->step),
                exact_number(control->to)};
    if (control->kind == Control::Kind::grid && find_setting(step.setup, control->setting).index() == 0) {
      fail_at(item_lines[index], "The data block must give the matrix that this control starts from.");
    }
    try {
      for (const std::string& value : values)
        static_cast<void>(make_plan(with_choices(step.setup, {{control->setting, value}}), find));
    } catch (const UsageError& error) {
      fail_at(item_lines[index], error.what());
    }
  }
}

}  // namespace mesoscope
