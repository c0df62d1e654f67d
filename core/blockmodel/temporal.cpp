#include "blockmodel/temporal.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/figures.hpp"
#include "blockmodel/inference.hpp"
#include "blockmodel/layered_model.hpp"
#include "blockmodel/report.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr std::int64_t most_events = 20'000'000;
/// The pairs of groups are the tokens, and so must not be too many.
constexpr GroupId most_groups = 500;

struct Stream {
  EdgeList edges;  ///< Without weights.
  std::vector<double> times;
  bool has_ties = false;
};

/// Events at one time come sorted by node, which a chain would take for a pattern, and so they are shuffled.
Stream stream_of(const Dataset& data, Random random) {
  const Events& events = data.events;
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < events.edges.size(); ++row) {
    const Count count = data.multigraph ? parallel_edges(events.edges.weight(row)) : 1;
    if (std::ssize(rows) + std::int64_t{count} > most_events)
      throw DataError(concat("The temporal model takes at most ", grouped_number(most_events), " events."));
    rows.insert(rows.end(), count, row);
  }
  if (rows.empty()) throw DataError("The weights count parallel edges, and all of them are zero.");
  Stream stream;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(
        first, rows.end(), [&](std::uint32_t row) { return events.times[row] != events.times[*first]; });
    stream.has_ties |= last - first > 1;
    random.shuffle(std::span(first, last));
    first = last;
  }
  for (const std::uint32_t row : rows) {
    stream.edges.add(events.edges.sources[row], events.edges.targets[row]);
    stream.times.push_back(events.times[row]);
  }
  return stream;
}

struct StreamFit {
  Partition groups;
  TokenPaths tokens;
  std::vector<std::pair<GroupId, GroupId>> pairs;  ///< Of each token.
  double static_part = 0;
  std::optional<ChainFit> chain;

  double length() const { return static_part + chain->chosen().length; }
};

StreamFit fit_stream(const Stream& stream, const Network& network, Partition groups,
                     const TemporalOptions& options, const Context& context) {
  StreamFit fit{.groups = canonical(std::move(groups))};
  const GroupId count = group_count(fit.groups);
  std::vector<NodeId> token_of(static_cast<std::size_t>(count) * count);
  for (GroupId row = 0; row < count; ++row) {
    for (GroupId column = network.directed() ? 0 : row; column < count; ++column) {
      token_of[row * count + column] = fit.pairs.size();
      if (!network.directed()) token_of[column * count + row] = fit.pairs.size();
      fit.pairs.emplace_back(row, column);
    }
  }
  fit.tokens.alphabet = fit.pairs.size();
  std::vector<NodeId> steps(stream.times.size());
  for (std::size_t event = 0; event < steps.size(); ++event) {
    steps[event] =
        token_of[fit.groups[stream.edges.sources[event]] * count + fit.groups[stream.edges.targets[event]]];
    if (options.waits.value_or(!stream.has_ties))
      fit.tokens.waits.push_back(event == 0 ? 0
                                            : std::min(stream.times[event] - stream.times[event - 1], 1e300));
  }
  fit.tokens.paths.push_back(steps);
  fit.static_part = static_length(network, fit.groups);
  fit.chain = fit_chain(fit.tokens, options.orders, options.search.effort, context);
  return fit;
}

/// With each event's memory group held fixed, those groups are layers, and the layered model can move the
/// nodes.
Partition refined_groups(const Stream& stream, const Network& network, const StreamFit& fit,
                         const SearchOptions& options, const Context& context) {
  const ChainFit& chain = *fit.chain;
  std::vector<LayerEdges> layers(chain.chosen().memory_groups, {.directed = network.directed()});
  for (std::size_t event = 0; event < stream.edges.size(); ++event) {
    const GroupId group = chain.groups[fit.tokens.alphabet + chain.memories.of_step[event]];
    layers[group - chain.chosen().token_groups].edges.add(stream.edges.sources[event],
                                                          stream.edges.targets[event]);
  }
  const LayeredModel model(network, std::move(layers), Layering::covariate, true);
  if (group_count(fit.groups) > group_limit(model.network())) return fit.groups;
  return canonical(search_flat(model, {options.k, options.effort / 4}, context, fit.groups).best.levels[0]);
}

Figure activity_figure(const Stream& stream, const Partition& groups, bool dated) {
  constexpr std::size_t bins = 120;
  const GroupId shown = std::min(group_count(groups), 10);
  const double first = stream.times.front();
  const double width = std::max(stream.times.back() / bins - first / bins, 1e-9);
  Panel panel{.x = {.label = "Time", .scale = dated ? Scale::dates : Scale::linear},
              .y = {.label = "Events"}};
  for (GroupId group = 0; group < shown; ++group) {
    Series& line = panel.series.emplace_back(
        Series{.mark = Mark::line, .tint = Tint::group, .y = std::vector(bins, 0.0), .groups = {group}});
    for (std::size_t bin = 0; bin < bins; ++bin)
      line.x.push_back(std::lerp(first, stream.times.back(), (static_cast<double>(bin) + 0.5) / bins));
  }
  for (std::size_t event = 0; event < stream.times.size(); ++event) {
    const auto bin =
        static_cast<std::size_t>(std::clamp(stream.times[event] / width - first / width, 0.0, bins - 1.0));
    const GroupId one = groups[stream.edges.sources[event]], other = groups[stream.edges.targets[event]];
    if (one < shown) ++panel.series[one].y[bin];
    if (other < shown && other != one) ++panel.series[other].y[bin];
  }
  return {.id = "activity",
          .title = "Activity of the groups",
          .caption = concat("The events that each group takes part in.",
                            shown < group_count(groups) ? " Only the 10 largest are shown." : ""),
          .panels = {std::move(panel)}};
}

}  // namespace

double static_length(const Network& events, const Partition& groups) {
  const LogFactorial log_factorial;
  const Blocks blocks(events, groups, group_count(groups));
  double length = partition_length(groups, events.types);
  for (const bool incoming : {false, true}) {
    if (incoming && !events.directed()) break;
    for (GroupId group = 0; group < blocks.count; ++group)
      length += log_factorial.rise(blocks.sizes[group] - 1,
                                   (incoming ? blocks.in_degrees : blocks.out_degrees)[group]);
    for (const Count degree : incoming ? events.in_degrees : events.out_degrees)
      length -= log_factorial(degree);
  }
  events.graph.for_each_edge([&](NodeId source, NodeId target, double count) {
    if (!events.directed() && source != target && groups[source] == groups[target])
      length -= count * std::numbers::ln2;
  });
  return length;
}

Result infer_stream(const Dataset& data, const TemporalOptions& options, const Context& context) {
  if (options.search.k > most_groups)
    throw DataError(concat("The temporal model takes at most ", most_groups, " groups."));
  const Stream stream = stream_of(data, context.random(5));
  // Both describe how often each pair meets: as so many independent edges, or as one edge with a weight.
  Dataset repeats{.graph = make_graph(data.node_count(), stream.edges, data.graph.directed),
                  .multigraph = true,
                  .sides = data.sides};
  const Network network(repeats.graph, data.sides);
  const auto static_fit = [&](const Context& stage) {
    Options fitting{.search = options.search, .weights = WeightKind::geometric};
    Fit fit = fit_model(repeats, Structure::flat, fitting, stage).outcome.best;
    if (fit.groups() <= most_groups) return fit;
    fitting.search.k = most_groups;
    return fit_model(repeats, Structure::flat, fitting, stage, fit.levels[0]).outcome.best;
  };
  Fit start = static_fit(context.part(0, 0.1));
  bool bursty = false;
  if (repeats.graph.weighted()) {
    repeats.multigraph = false;
    const Fit weighted = static_fit(context.part(0.1, 0.2));
    bursty = weighted.length < start.length;
    if (bursty) start = weighted;
  }
  StreamFit fit = fit_stream(stream, network, start.levels[0], options, context.part(0.2, 0.6));
  if (!bursty && fit.chain->chosen().memory_groups > 1) {
    if (Partition groups = refined_groups(stream, network, fit, options.search, context.part(0.6, 0.7));
        groups != fit.groups && group_count(groups) <= most_groups) {
      StreamFit other = fit_stream(stream, network, std::move(groups), options, context.part(0.7, 1));
      if (other.length() < fit.length()) fit = std::move(other);
    }
  }

  const GroupId count = group_count(fit.groups);
  Result result{.groups = fit.groups, .scores = {{"groups", static_cast<double>(count)}}};
  result.figures = {block_matrix_figure(quotient(network.graph, fit.groups), {&fit.groups, 1}),
                    activity_figure(stream, fit.groups, data.events.dated)};
  result.figures[0].title = "Static part: block matrix";
  const auto name_of = [&](NodeId token) {
    return concat(fit.pairs[token].first, network.directed() ? ">" : "-", fit.pairs[token].second);
  };
  report_chain(fit.tokens, *fit.chain, options.orders, fit.static_part, name_of, result);
  result.figures[2].title = "Temporal part: what follows what";
  result.figures[2].caption += " A token is the pair of groups that an event joins.";
  if (bursty) {
    const Options unweighted{.search = {.effort = options.search.effort}, .weights = WeightKind::ignore};
    const Partition coarse =
        fit_model(repeats, Structure::flat, unweighted, context.part(0.6, 1)).outcome.best.levels[0];
    result.alternatives.push_back({"By who ever meets whom", canonical(coarse)});
  }
  result.set_score("description_length_static", fit.static_part);
  result.set_score("description_length_temporal", fit.chain->chosen().length);
  result.verdict = count == 1
                       ? "There is no evidence of groups, and so none of a pattern in which groups meet when."
                       : concat("The nodes form ", counted(count, "group"),
                                "; which of them meet in an event ", memory_text(*fit.chain), '.');
  if (bursty) {
    result.notes.emplace_back(
        "Some pairs meet far more often than independent events would have them, so the groups were found "
        "with each pair as one edge, weighted by its events.");
  }
  if (stream.has_ties)
    result.notes.push_back(concat("Events at the same time were put in a random order",
                                  options.waits ? "." : ", and the waits between events were left out."));
  if (data.has_layers()) result.notes.emplace_back("All layers were taken together.");
  if (!data.events.ends.empty())
    result.notes.emplace_back("A tie that lasts a while counted as one event, at its start.");
  note_unused_weights(data, !data.events.edges.weights.empty(), result);
  return result;
}

}  // namespace mesoscope::blockmodel
