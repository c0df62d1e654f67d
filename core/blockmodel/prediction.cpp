#include "blockmodel/prediction.hpp"

#include <algorithm>
#include <numeric>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "blockmodel/edge_costs.hpp"
#include "blockmodel/posterior.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

class Predictor {
 public:
  Predictor(const Dataset& data, const PredictionOptions& options, const Context& context)
      : fitted_(fit_model(data, options.nested ? Structure::nested : Structure::flat, options.model,
                          context.part(0, 0.3))),
        samples_(sample_posterior(*fitted_.model, fitted_.outcome.best, options.model.search.k.has_value(),
                                  options.model.samples, context.part(0.3, 1))
                     .samples),
        context_(context) {}

  const Fitted& fitted() const { return fitted_; }
  const Network& network() const { return fitted_.model->network(); }

  /// The logarithm of how much likelier the network is with each edge added, or removed, than as it is.
  std::vector<double> log_odds(std::span<const NodePair> pairs, Count sign) const {
    std::vector<Count> present(pairs.size());
    for (std::size_t at = 0; at < pairs.size(); ++at) present[at] = multiplicity(network().graph, pairs[at]);
    std::vector<double> odds(pairs.size(), 0);
    for (const Fit& sample : samples_) {
      context_.checkpoint();
      const EdgeCosts costs = costs_of(sample);
      for (std::size_t at = 0; at < pairs.size(); ++at)
        odds[at] += math::exp(-costs.change(pairs[at], sign, present[at]));
    }
    for (double& value : odds) value = math::log(value / static_cast<double>(samples_.size()));
    return odds;
  }

  /// The absent pairs that are among the best in any of ten samples.
  std::vector<NodePair> candidates(std::size_t count) const {
    std::vector<NodePair> pairs;
    for (std::size_t sample = 0; sample < samples_.size(); sample += 1 + samples_.size() / 10) {
      context_.checkpoint();
      std::ranges::copy(costs_of(samples_[sample]).cheapest_absent(4 * count + 200),
                        std::back_inserter(pairs));
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
  }

 private:
  EdgeCosts costs_of(const Fit& sample) const {
    return {network(), sample.levels, fitted_.model->form().degree_corrected};
  }

  Fitted fitted_;
  std::vector<Fit> samples_;
  Context context_;
};

Table ranking(std::string name, std::string title, std::span<const NodePair> pairs,
              std::span<const double> log_odds, std::size_t count) {
  std::vector<std::size_t> order(pairs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return log_odds[at]; });
  order.resize(std::min(count, order.size()));
  Table table{std::move(name), std::move(title), {{"source"}, {"target"}, {"log_odds"}}};
  for (const std::size_t at : order) {
    table.columns[0].nodes.push_back(pairs[at].source);
    table.columns[1].nodes.push_back(pairs[at].target);
    table.columns[2].numbers.push_back(log_odds[at]);
  }
  return table;
}

/// Pairs drawn evenly from those that could have an edge and have none. Fewer if there are hardly any.
std::vector<NodePair> absent_pairs(const Network& network, std::size_t count, Random& random) {
  const NodeLists by_type = group_members(network.coarsest());
  std::vector<NodePair> pairs;
  for (std::size_t tries = 0; tries < 100 * count && pairs.size() < count; ++tries) {
    const bool reversed = random.chance(0.5);
    const std::span<const NodeId> sources = by_type[reversed ? by_type.size() - 1 : 0];
    const std::span<const NodeId> targets = by_type[reversed ? 0 : by_type.size() - 1];
    const NodeId source = sources[random.below(static_cast<std::uint32_t>(sources.size()))];
    const NodeId target = targets[random.below(static_cast<std::uint32_t>(targets.size()))];
    if (source != target && multiplicity(network.graph, {source, target}) == 0)
      pairs.push_back({source, target});
  }
  return pairs;
}

/// Adds the curve of hidden edges found against absent pairs taken for edges, and returns the area under it.
double add_curve(std::vector<double> hidden, std::vector<double> absent, Result& result) {
  std::ranges::sort(hidden, std::greater());
  std::ranges::sort(absent, std::greater());
  std::vector<double> x = {0}, y = {0};
  double area = 0, last_x = 0, last_y = 0;
  for (std::size_t found = 0, wrong = 0; found < hidden.size() || wrong < absent.size();) {
    const double bar = std::max(found < hidden.size() ? hidden[found] : absent.back(),
                                wrong < absent.size() ? absent[wrong] : hidden.back());
    while (found < hidden.size() && hidden[found] >= bar) ++found;
    while (wrong < absent.size() && absent[wrong] >= bar) ++wrong;
    const double next_x = static_cast<double>(wrong) / static_cast<double>(absent.size());
    const double next_y = static_cast<double>(found) / static_cast<double>(hidden.size());
    area += (next_x - last_x) * (next_y + last_y) / 2;
    last_x = next_x;
    last_y = next_y;
    if (next_x + next_y < std::min(2.0, x.back() + y.back() + 0.004)) continue;
    x.push_back(next_x);
    y.push_back(next_y);
  }
  Panel panel = curve_panel({.label = "Share of absent pairs taken for edges", .low = 0, .high = 1},
                            {.label = "Share of hidden edges found", .low = 0, .high = 1}, x, y);
  panel.series.push_back({.mark = Mark::line, .tint = Tint::muted, .dashed = true, .x = {0, 1}, .y = {0, 1}});
  panel.equal_scales = true;
  result.figures.insert(
      result.figures.begin(),
      {.id = "held-out-edges",
       .title = "Finding hidden edges",
       .caption = concat("Some edges were hidden from a second fit, which then ranked them among absent ",
                         "pairs. The area under the curve is ", rounded_number(area, 2),
                         "; guessing follows the dashes and gives 0.5."),
       .panels = {std::move(panel)}});
  return area;
}

/// The log odds of edges that were hidden from a fit, and of absent pairs.
struct Check {
  std::vector<double> hidden, absent;
};

/// Nothing, if there are too few edges to hide or no absent pairs to rank them among.
std::optional<Check> run_check(const Dataset& data, const PredictionOptions& options,
                               const Context& context) {
  const Network whole(multigraph_of(data), data.sides);
  Random random = context.random(4);
  std::vector<NodePair> hidden;
  EdgeList kept;
  data.graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (source != target && multiplicity(whole.graph, {source, target}) > 0 &&
        random.chance(options.held_out))
      return hidden.push_back({source, target});
    kept.add(source, target, weight);
  });
  const std::vector<NodePair> absent =
      absent_pairs(whole, std::max<std::size_t>(hidden.size(), 5000), random);
  if (hidden.size() < 3 || kept.size() == 0 || absent.empty()) return {};
  const Dataset rest{.graph = make_graph(data.node_count(), kept, data.graph.directed),
                     .multigraph = data.multigraph,
                     .sides = data.sides};
  const Predictor predictor(rest, options, context.fork(1));
  return Check{predictor.log_odds(hidden, 1), predictor.log_odds(absent, 1)};
}

/// Its verdict lacks the full stop.
Result rank_edges(const Dataset& data, const PredictionOptions& options, const Context& context) {
  const Predictor predictor(data, options, context);
  Result result = report(data, predictor.fitted());
  std::vector<NodePair> present;
  predictor.network().graph.for_each_edge([&](NodeId source, NodeId target, double) {
    if (source != target) present.push_back({source, target});
  });
  const std::vector<NodePair> absent = predictor.candidates(options.top);
  result.tables.insert(result.tables.begin(),
                       {ranking("missing_edges", "The likeliest missing edges", absent,
                                predictor.log_odds(absent, 1), options.top),
                        ranking("spurious_edges", "The likeliest spurious edges", present,
                                predictor.log_odds(present, -1), options.top)});
  result.notes.emplace_back("The log odds rank the edges within each list; they are not probabilities.");
  if (present.size() < predictor.network().graph.edge_count)
    result.notes.emplace_back("Loops are not ranked.");

  const Table& missing = result.tables[0];
  result.verdict =
      missing.row_count() == 0
          ? "No edge can be missing, since every possible pair has one"
          : concat("The likeliest missing edge is ", data.graph.directed ? "from " : "between ",
                   data.label(missing.columns[0].nodes[0]), data.graph.directed ? " to " : " and ",
                   data.label(missing.columns[1].nodes[0]));
  return result;
}

}  // namespace

Result predict_edges(const Dataset& data, const PredictionOptions& options, const Context& context) {
  const bool checked = options.held_out > 0;
  Result result;
  std::optional<Check> check;
  parallel_for(context, checked ? 2 : 1, [&](std::size_t task) {
    if (task == 0) result = rank_edges(data, options, context.part(0, checked ? 0.5 : 1));
    if (task == 1) check = run_check(data, options, context.part(0.5, 1));
  });
  if (check) {
    result.set_score("held_out_edges", static_cast<double>(check->hidden.size()));
    const double area = add_curve(std::move(check->hidden), std::move(check->absent), result);
    result.set_score("auc", area);
    result.verdict += concat("; in a check, a hidden edge ranked above an absent pair ",
                             rounded_number(100 * area, 2), "% of the time, where guessing gives 50%");
  } else if (checked) {
    result.notes.emplace_back("There are too few edges or absent pairs to check the predictions on.");
  }
  result.verdict += '.';
  return result;
}

}  // namespace mesoscope::blockmodel
