#include "catalogue/automatic.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "blockmodel/methods.hpp"
#include "catalogue/automatic_in_time.hpp"
#include "catalogue/catalogue.hpp"
#include "modularity/optimise.hpp"
#include "spectral/affinity.hpp"
#include "spectral/points.hpp"

namespace mesoscope {
namespace {

/// The id of the method for this kind of data. Where it is empty, block models are fitted to the whole graph.
std::string_view specialist_for(const Dataset& data) {
  if (data.kind == DataKind::sequence) return "markov-sbm";
  if (data.events.layer_names.size() > 1) return "layered-sbm";
  return "";
}

Result run_specialist(const Method& method, const Dataset& data, Settings settings, const Context& context,
                      const Settings& chosen = {}) {
  std::vector<std::string> notes = {
      concat("The method chosen for this kind of data is ", method.id, " (", method.title, ").")};
  const auto parameters = blockmodel::fit_parameters();
  std::erase_if(settings, [&](const Setting& setting) {
    const auto own = std::ranges::find(parameters.list(), setting.name, &Parameter::name);
    if (own == parameters.list().end() || own->fallback == setting.value) return true;
    if (std::ranges::count(method.parameters, setting.name, &Parameter::name) > 0) return false;
    notes.push_back(concat("It has no use for the setting \"", setting.name, "\"."));
    return true;
  });
  settings.insert(settings.end(), chosen.begin(), chosen.end());
  Result result = method.run(data, resolve(method.parameters, settings), context);
  result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
  return result;
}

/// Modularity cannot take negative weights, so Leiden sees only the ties that attract.
Partition descriptive_split(const Graph& graph, const Context& context) {
  EdgeList edges;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (weight > 0) edges.add(source, target, weight);
  });
  return leiden(make_graph(graph.node_count(), edges, graph.directed), {}, context);
}

Result fit_whole(const Dataset& data, const Settings& settings, const Context& context) {
  Result result =
      blockmodel::infer_best(data, blockmodel::fit_parameters().read(settings), context.part(0, 0.98));
  if (data.graph.edge_count == 0) return result;
  result.alternatives.push_back(
      {"Leiden (descriptive)", descriptive_split(data.graph, context.part(0.98, 1))});
  if (const GroupId count = group_count(result.alternatives[0].groups);
      group_count(result.groups) == 1 && count > 1) {
    result.notes.push_back(
        concat("Leiden's split into ", counted(count, "community", "communities"),
               " is kept beside this answer. It describes the network, but is no evidence of groups."));
  }
  return result;
}

Result run_automatic(const Dataset& data, const Settings& settings, const Context& context) {
  if (data.kind == DataKind::points) {
    const auto [id, standardise] = choose_point_method(data, context.fork(0).part(0, 0.3));
    Result result =
        run_specialist(find_method(id), data, settings, context.part(0.3, 1), {{"standardise", standardise}});
    if (standardise)
      result.notes.emplace_back(
          "The columns seem to have different units, so each was given the same spread.");
    return result;
  }
  if (data.kind == DataKind::network && data.has_time())
    return automatic_in_time(data, settings, context,
                             [&](const Context& own) { return fit_whole(data, settings, own); });
  if (const std::string_view id = specialist_for(data); !id.empty() && find_method(id).misfit(data).empty())
    return run_specialist(find_method(id), data, settings, context);
  return fit_whole(data, settings, context);
}

}  // namespace

Method automatic_method() {
  std::vector<Parameter> parameters = blockmodel::fit_parameters().list();
  std::ranges::move(automatic_time_parameters(), std::back_inserter(parameters));
  return {
      .id = "auto",
      .title = "Automatic",
      .question = Question::start,
      .summary =
          "Finds the groups that the data supports, and says how many there are, of what sort, and how "
          "strong the evidence is. For a network it fits the planted, flat and nested block models and keeps "
          "the shortest description; for other data it picks a method that suits.",
      .references =
          {{"T. P. Peixoto (2023). Descriptive vs. Inferential Community Detection in Networks: Pitfalls, "
            "Myths and Half-Truths. Cambridge University Press.",
            "10.1017/9781009118897"}},
      .inputs = {DataKind::network, DataKind::points, DataKind::sequence},
      .requirements = {needs_sound_coordinates},
      .restartable = true,
      .parameters = std::move(parameters),
      .run = run_automatic};
}

}  // namespace mesoscope
