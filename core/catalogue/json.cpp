#include "catalogue/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"

namespace mesoscope {
namespace {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json number_json(double number) {
  return std::abs(number) < 1e15 && number == std::trunc(number) ? Json(static_cast<std::int64_t>(number))
                                                                 : Json(number);
}

Json value_json(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* number = std::get_if<double>(&value)) return number_json(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return nullptr;
}

/// The array of `item(0)` .. `item(count - 1)`.
Json array_of(std::size_t count, const auto& item) {
  Json::array_t array;
  array.reserve(count);
  for (std::size_t index = 0; index < count; ++index) array.emplace_back(item(index));
  return array;
}

Json names_json(const Names& names) {
  return array_of(names.size(), [&](std::size_t index) { return names[index]; });
}

Json groups_json(std::span<const GroupId> groups) {
  return array_of(groups.size(),
                  [&](std::size_t node) { return groups[node] == no_group ? Json() : Json(groups[node]); });
}

Json numbers_json(std::span<const double> numbers) {
  return array_of(numbers.size(), [&](std::size_t index) { return number_json(numbers[index]); });
}

/// The fields that only some methods have.
void add_structure(Json& json, const Dataset& data, const Result& result) {
  if (!result.levels.empty()) json["levels"] = result.levels;
  if (!result.memberships.empty()) {
    json["memberships"] = array_of(
        data.node_count(), [&](NodeId node) { return groups_json(result.memberships.groups_of(node)); });
    json["membership_shares"] = array_of(
        data.node_count(), [&](NodeId node) { return numbers_json(result.memberships.shares_of(node)); });
  }
  for (const Slice& slice : result.slices)
    json["slices"].push_back({{"name", slice.name}, {"groups", groups_json(slice.groups)}});
  for (const Alternative& other : result.alternatives)
    json["alternatives"].push_back({{"name", other.name}, {"groups", groups_json(other.groups)}});
  if (!result.embedding.empty()) {
    json["embedding"] = array_of(result.embedding.rows,
                                 [&](std::size_t node) { return numbers_json(result.embedding.row(node)); });
  }
}

Json score_object(const Result& result) {
  Json scores = Json::object();
  for (const Score& score : result.scores) scores[score.name] = number_json(score.value);
  return scores;
}

Json table_json(const Dataset& data, const Table& table) {
  return array_of(table.row_count(), [&](std::size_t row) {
    Json cells;
    for (const TableColumn& column : table.columns) {
      if (!column.nodes.empty()) cells[column.name] = data.node_ids[column.nodes[row]];
      if (!column.texts.empty()) cells[column.name] = column.texts[row];
      if (!column.numbers.empty()) cells[column.name] = number_json(column.numbers[row]);
    }
    return cells;
  });
}

Json parameters_json(std::span<const Parameter> parameters) {
  return array_of(parameters.size(), [&](std::size_t index) {
    const Parameter& parameter = parameters[index];
    constexpr std::array types = {"boolean", "integer", "number", "choice", "text", "attribute"};
    Json json = {{"name", parameter.name},
                 {"flag", parameter.flag()},
                 {"type", types.at(static_cast<std::size_t>(parameter.type))},
                 {"default", value_json(parameter.fallback)},
                 {"expects", parameter.expectation()},
                 {"help", parameter.help}};
    if (std::isfinite(parameter.range.low)) json["minimum"] = number_json(parameter.range.low);
    if (std::isfinite(parameter.range.high)) json["maximum"] = number_json(parameter.range.high);
    if (!parameter.choices.empty()) json["choices"] = parameter.choices;
    return json;
  });
}

Json method_list() {
  return array_of(methods().size(), [](std::size_t index) {
    const Method& method = methods()[index];
    const auto reference = [&](std::size_t at) {
      return Json{{"citation", method.references[at].citation}, {"doi", method.references[at].doi}};
    };
    return Json{{"id", method.id},
                {"title", method.title},
                {"question", question_text(method.question)},
                {"summary", method.summary},
                {"input", kind_name(method.inputs[0])},
                {"inputs", array_of(method.inputs.size(),
                                    [&](std::size_t at) { return kind_name(method.inputs[at]); })},
                {"parameters", parameters_json(method.parameters)},
                {"references", array_of(method.references.size(), reference)},
                {"departures", method.departures}};
  });
}

}  // namespace

std::string info_json(const Dataset& data, std::span<const FilePreview> files) {
  Json json = {{"kind", kind_name(data.kind)},
               {"nodes", data.node_count()},
               {"edges", data.graph.edge_count},
               {"directed", data.graph.directed},
               {"weighted", data.graph.weighted()},
               {"total_weight", number_json(data.graph.total_weight)},
               {"two_mode", data.two_mode()},
               {"layers", names_json(data.events.layer_names)},
               {"attributes", array_of(data.attributes.size(),
                                       [&](std::size_t index) { return data.attributes[index].name; })},
               {"node_ids", names_json(data.node_ids)},
               {"notes", data.notes}};
  if (data.find_attribute("label") != nullptr)
    json["labels"] = array_of(data.node_count(), [&](NodeId node) { return data.label(node); });
  if (const Events& events = data.events; data.has_time()) {
    json["times"] = {
        {"events", events.times.size()},
        {"first", number_json(events.times.front())},
        {"last", number_json(std::ranges::max(events.ends.empty() ? events.times : events.ends))},
        {"dated", events.dated}};
  }
  for (const SlicedAttribute& sliced : data.sliced_attributes)
    json["changing_attributes"].push_back(sliced.labels.name);
  if (data.kind == DataKind::points) json["coordinates"] = data.coordinate_names;
  if (data.kind == DataKind::sequence) {
    json["tokens"] = data.sequence.paths.nodes.size();
    json["paths"] = data.sequence.paths.size();
  }
  for (const FilePreview& file : files) {
    const auto column = [&](std::size_t index) {
      std::string role(role_name(file.roles[index]));
      role[0] += 'a' - 'A';
      return Json{{"name", file.columns[index]}, {"role", role}};
    };
    json["files"].push_back({{"name", file.name},
                             {"format", file.format},
                             {"encoding", file.encoding},
                             {"columns", array_of(file.columns.size(), column)}});
  }
  return json_text(json);
}

std::string result_json(const Dataset& data, const Result& result) {
  Json parameters = Json::object();
  for (const Setting& setting : result.request.settings) parameters[setting.name] = value_json(setting.value);
  parameters["seed"] = result.request.seed;
  Json tables = Json::object();
  for (const Table& table : result.tables) tables[table.name] = table_json(data, table);
  std::vector<std::string> notes = data.notes;
  notes.insert(notes.end(), result.notes.begin(), result.notes.end());

  Json json = {{"method", result.request.method},    {"parameters", std::move(parameters)},
               {"verdict", result.verdict},          {"scores", score_object(result)},
               {"seconds", result.seconds},          {"notes", notes},
               {"nodes", names_json(data.node_ids)}, {"groups", groups_json(result.groups)},
               {"tables", std::move(tables)}};
  add_structure(json, data, result);
  return json_text(json);
}

std::string scores_json(const Result& result) {
  return json_text({{"scores", score_object(result)}, {"notes", result.notes}});
}

std::string comparison_json(const Dataset& data, const Result& comparison) {
  Json json = {
      {"verdict", comparison.verdict}, {"scores", score_object(comparison)}, {"notes", comparison.notes}};
  for (const Table& table : comparison.tables) json[table.name] = table_json(data, table);
  return json_text(json);
}

std::string methods_json() { return json_text(method_list()); }

std::string catalogue_json() {
  const auto generator_json = [](std::size_t index) {
    const Generator& generator = generators()[index];
    return Json{{"id", generator.id},
                {"title", generator.title},
                {"summary", generator.summary},
                {"parameters", parameters_json(generator.parameters)}};
  };
  return json_text({{"methods", method_list()},
                    {"generators", array_of(generators().size(), generator_json)},
                    {"reading", parameters_json(read_parameters().list())}});
}

}  // namespace mesoscope
