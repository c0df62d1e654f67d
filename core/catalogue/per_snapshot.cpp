#include "catalogue/per_snapshot.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "dynamic/report.hpp"
#include "dynamic/tracking.hpp"
#include "graph/builder.hpp"
#include "graph/operations.hpp"

namespace mesoscope {
namespace {

using namespace dynamic;

struct Options {
  std::optional<int> k;
  std::string settings;
  TimeOptions time;
};

/// From text such as "resolution=2 iterations=5".
Settings parse_settings(std::string_view text) {
  Settings settings;
  for (const std::string_view pair : split(text, ", ")) {
    const std::size_t sign = pair.find('=');
    if (sign == std::string_view::npos)
      throw UsageError(concat("--settings takes pairs such as resolution=2, and not \"", pair, "\"."));
    std::string name(pair.substr(0, sign));
    std::ranges::replace(name, '-', '_');
    set_setting(settings, name, std::string(pair.substr(sign + 1)));
  }
  return settings;
}

/// A static network of the nodes that are present.
Dataset snapshot_data(const Dataset& data, const Snapshot& snapshot) {
  Dataset part{
      .graph = subgraph(snapshot.graph, snapshot.nodes), .multigraph = data.multigraph, .sides = data.sides};
  reorder(part.sides, snapshot.nodes);
  for (const NodeId node : snapshot.nodes) part.node_ids.push_back(data.node_ids[node]);
  for (const Attribute& attribute : data.attributes) {
    Partition codes = attribute.codes;
    reorder(codes, snapshot.nodes);
    part.attributes.push_back(make_attribute(attribute.name, attribute.values, std::move(codes)));
  }
  return part;
}

Result run_per_snapshot(const Dataset& data, const Method& base, const Options& options,
                        const Context& context) {
  Settings settings = parse_settings(options.settings);
  if (options.k) {
    if (std::ranges::count(base.parameters, "k", &Parameter::name) == 0)
      throw DataError(concat(
          base.title, " chooses the number of groups itself. Leave out --k, or choose another --base."));
    set_setting(settings, "k", static_cast<double>(*options.k));
  }
  settings = resolve(base.parameters, settings);
  const Timeline timeline =
      make_timeline(data, options.time.windows, {.directions = true, .order = false}, context);
  History history(timeline.size());
  for_each_step(timeline, context, [&](std::size_t step, const Context& own) {
    const Dataset part = snapshot_data(data, timeline[step]);
    Request request{.method = base.id, .settings = settings, .seed = own.seed};
    if (options.k) set_setting(request.settings, "k", std::min<double>(*options.k, part.node_count()));
    try {
      history[step] = spread_over_all(timeline[step], run(part, request, own).groups);
    } catch (const DataError& error) {
      throw DataError(concat("In the snapshot ", timeline.slices[step].name, ": ", error.what()));
    }
  });
  match_labels(history, options.k.has_value());
  Result result = report(data, timeline, std::move(history), options.time);
  result.notes.push_back(concat(base.title, " saw each snapshot alone, so some of the switching is noise."));
  return result;
}

}  // namespace

Method per_snapshot_method(std::span<const Method> others) {
  Parameter base{.name = "base",
                 .type = Parameter::Type::choice,
                 .help = "The method to run on each snapshot.",
                 .fallback = "leiden"};
  for (const Method& method : others) {
    const bool sliced = method.question == Question::time || method.question == Question::layers;
    if (!sliced && std::ranges::count(method.inputs, DataKind::network) > 0)
      base.choices.push_back(method.id);
  }
  const auto parameters =
      Parameters<Options>()
          .add("k", &Options::k, at_least(1),
               "The number of groups, for a method that takes one. Left out: it chooses in each snapshot.")
          .add("settings", &Options::settings,
               "The method's other settings, such as resolution=2,iterations=5.")
          .include(&Options::time, time_parameters());
  Method method{
      .id = "per-snapshot",
      .title = "Any method, snapshot by snapshot",
      .question = Question::time,
      .summary =
          "Runs a method for static networks on each snapshot or layer alone, and then matches the groups "
          "up. It is the baseline that the other methods in time should beat.",
      .references = {{"D. Greene, D. Doyle and P. Cunningham (2010). Tracking the evolution of communities "
                      "in dynamic social networks. Advances in Social Networks Analysis and Mining, 176.",
                      "10.1109/ASONAM.2010.17"}},
      .requirements = {needs_edges, needs_slices},
      .parameters = parameters.list(),
      .run = [parameters](const Dataset& data, const Settings& settings, const Context& context) {
        return run_per_snapshot(data, find_method(value_text(find_setting(settings, "base"))),
                                parameters.read(settings), context);
      }};
  method.parameters.insert(method.parameters.begin(), std::move(base));
  return method;
}

}  // namespace mesoscope
