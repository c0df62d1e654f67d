#include "io/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

/// The most usual first.
std::string_view names_for(ColumnRole role) {
  switch (role) {
    case ColumnRole::weight:
      return "weight weights edgeweight linkweight gewicht poids peso";
    case ColumnRole::time:
      return "timestamp datetime date time t start starttime startdate onset begin snapshot wave period "
             "timestep year month week day datum zeit fecha";
    case ColumnRole::end:
      return "end endtime enddate terminus until";
    case ColumnRole::layer:
      return "layer layerid layername relation predicate";
    case ColumnRole::direction:
      return "type directed direction";
    case ColumnRole::id:
      return "id node nodeid vertex vertexid nodename nodes name key identifier index label";
    case ColumnRole::token:
      return "token";
    case ColumnRole::path:
      return "path sequence session";
    case ColumnRole::wait:
      return "wait waitingtime";
    case ColumnRole::epoch:
      return "epoch annotation chapter";
    default:
      return {};
  }
}

std::vector<std::string> keys_of(std::span<const std::string> names) {
  std::vector<std::string> keys(names.size());
  std::ranges::transform(names, keys.begin(), name_key);
  return keys;
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = folded(name.substr(0, name.find_first_of("([", 1)));
  std::erase_if(key, [](char letter) {
    return (letter & 0x80) == 0 && !is_digit(letter) && (letter < 'a' || letter > 'z');
  });
  return key;
}

std::string name_stem(std::string_view name) {
  std::string key = name_key(name);
  std::erase_if(key, is_digit);
  return key;
}

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (is_word(word, take_word(list))) return true;
  }
  return false;
}

std::size_t find_named(std::span<const std::string> names, ColumnRole role) {
  const std::vector<std::string> keys = keys_of(names);
  for (std::string_view list = names_for(role); !list.empty();) {
    const auto found = std::ranges::find(keys, take_word(list));
    if (found != keys.end()) return found - keys.begin();
  }
  return no_column;
}

bool is_name_for(std::string_view name, ColumnRole role) { return is_among(name_key(name), names_for(role)); }

std::optional<std::pair<std::size_t, std::size_t>> find_endpoints(std::span<const std::string> names) {
  constexpr std::string_view pairs =
      "source target from to src dst src tgt src trg src dest source destination source dest origin "
      "destination origin dest sender receiver sender recipient ego alter citing cited parent child subject "
      "object who whom winner loser quelle "
      "ziel von nach source cible origen destino origem destino";
  const std::vector<std::string> keys = keys_of(names.first(std::min<std::size_t>(names.size(), 60)));
  const auto find = [&](const std::string& key) -> std::size_t {
    return std::ranges::find(keys, key) - keys.begin();
  };
  for (const char* extra : {"", "id", "node", "nodeid", "vertex", "name", "label", "user", "userid"}) {
    for (std::string_view list = pairs; !list.empty();) {
      const std::string_view from = take_word(list);
      const std::string_view to = take_word(list);
      const std::size_t source = std::min(find(concat(from, extra)), find(concat(extra, from)));
      const std::size_t target = std::min(find(concat(to, extra)), find(concat(extra, to)));
      if (std::max(source, target) < keys.size()) return std::pair(source, target);
    }
  }
  for (std::size_t target = 1; target < keys.size(); ++target) {
    // A few columns about the first end may stand between the two.
    for (std::size_t source = target - std::min<std::size_t>(target, 6); source < target; ++source) {
      const bool alike = keys[source].size() == keys[target].size() && keys[source][0] == keys[target][0];
      const std::string stem = alike ? pair_stem(keys[source], keys[target]) : "";
      if (stem.empty() || !(names_a_thing(stem) || is_name_for(stem, ColumnRole::id))) continue;
      // A third such column makes them a series of measurements.
      const auto in_series = [&](const std::string& key) {
        return key.size() == stem.size() + 1 && key.starts_with(stem);
      };
      if (std::ranges::count_if(keys, in_series) == 2) return std::pair(source, target);
    }
  }
  return std::nullopt;
}

std::string pair_stem(std::string_view first, std::string_view second) {
  std::string stem = name_key(first);
  const std::string other = name_key(second);
  if (stem.size() < 2 || stem.size() != other.size()) return {};
  const std::string endings = {stem.back(), other.back()};
  stem.pop_back();
  return other.starts_with(stem) && !is_digit(stem.back()) && is_among(endings, "12 01 ab ij xy uv") ? stem
                                                                                                     : "";
}

bool names_a_thing(std::string_view name) {
  constexpr std::string_view things =
      "account actor actress advisor affiliation airport animal article artist author book buyer caller "
      "callee character city club coauthor colleague committee company contact country course customer "
      "director disease doctor document drug employee entity event exporter film firm followee follower "
      "following friend gene group hashtag hero host importer individual ingredient institution interactor "
      "item keyword leader manager member mentee mentor movie name neighbor neighbour neuron node nominee "
      "organisation organization page paper parasite participant partner patient person plant player "
      "pollinator predator prey product project protein pupil recipe respondent seller site speaker species "
      "station student supplier tag teacher team term topic user vertex who word";
  std::string key = name_key(name);
  if (is_among(key, things)) return true;
  for (const std::string_view ending : {"id", "name", "s"}) {
    if (key.ends_with(ending) && is_among(key.substr(0, key.size() - ending.size()), things)) return true;
  }
  return false;
}

bool names_a_relation(std::string_view name) {
  return is_among(
      name_key(name),
      "boss choice chooses chose cites connectedto connection follows friendof friendswith "
      "knows likes linkedto linksto nominated nominates relatedto reportsto supervisor talksto workswith");
}

bool names_a_class(std::string_view name) {
  return is_among(name_key(name),
                  "class group cluster community label labels target category type species truth planted");
}

bool names_a_total(std::string_view cell) {
  if (cell.size() < 3 || cell.size() > 13) return false;
  const char first = lower_case(cell[0]);
  if ((first != 't' && first != 's' && first != 'g') || is_digit(cell.back())) return false;
  return is_among(name_key(cell), "total totals sum grandtotal subtotal summe gesamt totale");
}

std::string setting_for(ColumnRole role) {
  const bool has_one = (role >= ColumnRole::source && role <= ColumnRole::layer) || role == ColumnRole::id;
  return has_one ? folded(role_name(role)) + "_column" : "";
}

const std::string& option_for(const ReadOptions& options, ColumnRole role) {
  static const std::string none;
  const std::array all = {&none,
                          &options.source_column,
                          &options.target_column,
                          &options.weight_column,
                          &options.time_column,
                          &options.end_column,
                          &options.layer_column,
                          &none,
                          &options.id_column};
  return role <= ColumnRole::id ? *all[static_cast<std::size_t>(role)] : none;
}

}  // namespace mesoscope::io
