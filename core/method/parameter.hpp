#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/fields.hpp"

namespace mesoscope {

/// Unset (the method chooses), a switch, a number or a text.
using Value = std::variant<std::monostate, bool, double, std::string>;
[[nodiscard]] std::string value_text(const Value& value);

struct Setting {
  std::string name;
  Value value;
  MESOSCOPE_FIELDS(name, value)
  bool operator==(const Setting&) const = default;
};
using Settings = std::vector<Setting>;
/// Unset if there is no such setting.
[[nodiscard]] const Value& find_setting(const Settings& settings, std::string_view name);
void set_setting(Settings& settings, std::string_view name, Value value);

struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool excludes_low = false;
};
[[nodiscard]] constexpr Range at_least(double low) { return {.low = low}; }
[[nodiscard]] constexpr Range above(double low) { return {.low = low, .excludes_low = true}; }
[[nodiscard]] constexpr Range between(double low, double high) { return {.low = low, .high = high}; }

/// One setting of a method, a generator or the reader. The flag, the JavaScript option, the field of
/// the form and the line of the reference page are all made from this.
struct Parameter {
  enum class Type { flag, whole, real, choice, text, attribute };
  std::string name;  ///< In snake_case; the flag has dashes.
  Type type = Type::real;
  std::string help;  ///< Says what it does to the answer, and what leaving it out means.
  Value fallback;
  Range range;
  std::vector<std::string> choices;
  bool advanced = false;  ///< Folded away in the form.
  std::string negation;   ///< The flag that turns a switch off, if not --no-NAME.

  [[nodiscard]] std::string flag() const;
  /// Such as "a whole number, at least 1".
  [[nodiscard]] std::string expectation() const;
  /// The value as this parameter's type, from text if need be. @throws UsageError
  [[nodiscard]] Value check(const Value& given) const;
};

/// One checked setting for each parameter in turn, with the defaults filled in.
/// @throws UsageError, also for a setting that is none of the parameters.
[[nodiscard]] Settings resolve(std::span<const Parameter> parameters, const Settings& given);

/// Ties parameters to the members of an options struct, whose initialisers are the only place where
/// defaults are written. A member of `std::optional` type may be left unset.
template <class Options>
class Parameters {
 public:
  /// A number.
  template <class Member>
  Parameters& add(const char* name, Member Options::* member, Range range, const std::string& help) {
    const auto type = std::is_integral_v<Plain<Member>> ? Parameter::Type::whole : Parameter::Type::real;
    return bind({.name = name, .type = type, .help = help, .range = range}, member);
  }
  /// A switch, or free text.
  template <class Member>
  Parameters& add(const char* name, Member Options::* member, const std::string& help) {
    const auto type = std::is_same_v<Plain<Member>, bool> ? Parameter::Type::flag : Parameter::Type::text;
    return bind({.name = name, .type = type, .help = help}, member);
  }
  /// An enumeration, with the names of its values in order.
  template <class Member>
  Parameters& choice(const char* name, Member Options::* member, const std::vector<std::string>& names,
                     const std::string& help) {
    return bind({.name = name, .type = Parameter::Type::choice, .help = help, .choices = names}, member);
  }
  /// The name of one of the nodes' attributes.
  template <class Member>
  Parameters& attribute(const char* name, Member Options::* member, const std::string& help) {
    return bind({.name = name, .type = Parameter::Type::attribute, .help = help}, member);
  }
  /// The parameters of a member that several methods share, with the defaults that it has here.
  template <class Inner>
  Parameters& include(Inner Options::* member, const Parameters<Inner>& inner) {
    static const Options defaults{};
    for (std::size_t index = 0; index < inner.list().size(); ++index) {
      list_.push_back(inner.list()[index]);
      list_.back().fallback = inner.access_[index].get(defaults.*member);
      list_.back().advanced |= advanced_;
      access_.push_back(
          {[member, get = inner.access_[index].get](const Options& options) { return get(options.*member); },
           [member, set = inner.access_[index].set](Options& options, const Value& value) {
             set(options.*member, value);
           }});
    }
    return *this;
  }
  /// Names the flag that turns the last switch off.
  Parameters& negation(std::string flag) {
    list_.back().negation = std::move(flag);
    return *this;
  }
  /// The parameters after this are folded away in the form.
  Parameters& advanced() {
    advanced_ = true;
    return *this;
  }

  [[nodiscard]] const std::vector<Parameter>& list() const { return list_; }

  /// Settings that are not ours are passed over. @throws UsageError
  [[nodiscard]] Options read(const Settings& settings) const {
    Options options{};
    for (std::size_t index = 0; index < list_.size(); ++index) {
      const Value value = list_[index].check(find_setting(settings, list_[index].name));
      if (value.index() != 0) access_[index].set(options, value);
    }
    return options;
  }

 private:
  template <class>
  friend class Parameters;
  template <class Member>
  static Member unwrap(const std::optional<Member>&);
  template <class Member>
  static Member unwrap(const Member&);
  template <class Member>
  using Plain = decltype(unwrap(std::declval<Member>()));

  template <class Member>
  Parameters& bind(Parameter parameter, Member Options::* member) {
    using Type = Plain<Member>;
    const auto get = [member, names = parameter.choices](const Options& options) -> Value {
      const std::optional<Type> value = options.*member;
      if (!value) return {};
      if constexpr (std::is_enum_v<Type>) {
        return names.at(static_cast<std::size_t>(*value));
      } else if constexpr (std::is_same_v<Type, std::string>) {
        return value->empty() ? Value() : Value(*value);
      } else if constexpr (std::is_same_v<Type, bool>) {
        return *value;
      } else {
        return static_cast<double>(*value);
      }
    };
    const auto set = [member, names = parameter.choices](Options& options, const Value& value) {
      if constexpr (std::is_enum_v<Type>) {
        std::size_t index = 0;
        while (names[index] != std::get<std::string>(value)) ++index;
        options.*member = static_cast<Type>(index);
      } else if constexpr (std::is_same_v<Type, std::string> || std::is_same_v<Type, bool>) {
        options.*member = std::get<Type>(value);
      } else {
        options.*member = static_cast<Type>(std::get<double>(value));
      }
    };
    parameter.fallback = get(Options{});
    parameter.advanced = advanced_;
    list_.push_back(std::move(parameter));
    access_.push_back({get, set});
    return *this;
  }

  struct Access {
    std::function<Value(const Options&)> get;
    std::function<void(Options&, const Value&)> set;
  };
  std::vector<Parameter> list_;
  std::vector<Access> access_;
  bool advanced_ = false;
};

}  // namespace mesoscope
