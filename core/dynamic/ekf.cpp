#include "dynamic/ekf.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "dynamic/figures.hpp"
#include "dynamic/move_screen.hpp"
#include "dynamic/slice_labels.hpp"
#include "dynamic/subspaces.hpp"

namespace mesoscope::dynamic {
namespace {

constexpr int most_sweeps = 20;

BlockCounts counts_of(const Snapshot& snapshot, const Partition& groups, int k) {
  BlockCounts counts(k, snapshot.graph.directed);
  counts.add(snapshot, groups);
  return counts;
}

void check_filter_cost(const Timeline& timeline, int k, bool searching) {
  const double blocks = timeline[0].graph.directed ? 1.0 * k * k : k * (k + 1.0) / 2;
  const double cube = blocks * blocks * blocks;
  const double trials = searching ? 6.0 * k * static_cast<double>(timeline.appearances()) : 0;
  check_cost(
      3 * cube * static_cast<double>(timeline.size()) + trials * (cube / 10 + 30 * blocks * blocks),
      concat("With ", counted(k, "group"), " the Kalman filter has ", counted(std::llround(blocks), "block"),
             ", and its cost is the cube of that. Ask for fewer groups, or use dsbm."));
}

/// A newcomer joins the group whose densities, as last seen, are nearest its own.
void place_newcomers(const Snapshot& snapshot, const BlockCounts& last, Partition& groups) {
  const Partition settled = groups;
  const std::vector<double> sizes = present_sizes(settled, last.size());
  NodeTies ties;
  for (const NodeId node : snapshot.nodes) {
    if (groups[node] != no_group) continue;
    ties.count(snapshot.graph, node, settled, last.size());
    std::vector<double> distances(last.size());
    for (std::size_t cell = 0; cell < last.edges.values.size(); ++cell) {
      const std::size_t other = cell % last.size();
      const double gap = last.edges.values[cell] / std::max(1.0, last.pairs.values[cell]) -
                         ties.out[other] / std::max(1.0, sizes[other]);
      distances[cell / last.size()] += gap * gap;
    }
    groups[node] = static_cast<GroupId>(std::ranges::min_element(distances) - distances.begin());
  }
}

/// The screens for the edges that leave a node and for those that reach it.
class Screens {
 public:
  explicit Screens(std::size_t k) : out_(k), in_(k), holes_(k), gains_(k) {}

  void refresh(const BlockFilter& filter, const BlockCounts& counts) {
    const std::vector<MoveScreen::Block> slopes = filter.slopes(counts);
    auto block = slopes.begin();
    counts.for_each_block([&](GroupId from, GroupId to) {
      out_.set(from, to, *block);
      (counts.directed ? in_ : out_).set(to, from, *block++);
    });
  }

  /// The most that a move to each group can gain. `others` are the sizes without the node.
  std::span<const double> gains(GroupId own, const NodeTies& ties, std::span<const double> others) {
    std::ranges::fill(gains_, MoveScreen::margin);
    for (const auto& [screen, edges] : {std::pair(&out_, &ties.out), std::pair(&in_, &ties.in)}) {
      if (edges->empty()) continue;
      std::ranges::transform(others, *edges, holes_.begin(), std::minus());
      screen->add_gains(own, *edges, holes_, gains_);
    }
    return gains_;
  }

 private:
  MoveScreen out_, in_;
  std::vector<double> holes_, gains_;
};

void climb(const Snapshot& snapshot, const BlockFilter& filter, BlockCounts& counts, Partition& groups,
           const Context& context) {
  std::vector<double> sizes = present_sizes(groups, counts.size());
  double best_score = filter.score(counts);
  Screens screens(counts.size());
  screens.refresh(filter, counts);
  NodeTies ties;
  bool moved = true;
  for (int sweep = 0; sweep < most_sweeps && std::exchange(moved, false); ++sweep) {
    for (const NodeId node : snapshot.nodes) {
      context.progress(1 - 2.0 / (sweep + 2), "Moving nodes");
      const GroupId own = groups[node];
      if (sizes[own] == 1) continue;
      ties.count(snapshot.graph, node, groups, counts.size());
      --sizes[own];
      const std::span<const double> gains = screens.gains(own, ties, sizes);
      counts.add_node(own, ties, sizes, -1);
      for (GroupId group = 0; group < std::ssize(sizes); ++group) {
        if (group == own || gains[group] < 0) continue;
        counts.add_node(group, ties, sizes, 1);
        if (const double score = filter.score(counts); score > best_score + 1e-9)
          best_score = score, groups[node] = group, moved = true;
        counts.add_node(group, ties, sizes, -1);
      }
      counts.add_node(groups[node], ties, sizes, 1);
      ++sizes[groups[node]];
      if (groups[node] != own) screens.refresh(filter, counts);
    }
  }
}

History search_groups(const Timeline& timeline, int k, Drift drift, const Context& context) {
  Partition latest = starting_groups(timeline[0].graph, k, context.part(0, 0));
  BlockCounts counts = counts_of(timeline[0], latest, k);
  BlockFilter filter(counts, drift);
  History history;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    Partition& groups = history.emplace_back(among_present(timeline[step], latest));
    place_newcomers(timeline[step], counts, groups);
    counts = counts_of(timeline[step], groups, k);
    climb(timeline[step], filter, counts, groups, step_context(context, step, timeline.size()));
    filter.update(counts);
    for (const NodeId node : timeline[step].nodes) latest[node] = groups[node];
  }
  return history;
}

/// Nodes with no label make a group of their own. `names` says what each group stands for.
History known_groups(const Dataset& data, const Timeline& timeline, const std::string& attribute,
                     Table& names) {
  History history = labels_by_slice(data, attribute, timeline.slices);
  const SlicedAttribute* changing = find_changing(data, attribute);
  Names values = (changing != nullptr ? changing->labels : data.attribute(attribute)).values;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    std::ranges::replace(history[step], no_group, static_cast<GroupId>(values.size()));
    history[step] = among_present(timeline[step], history[step]);
  }
  values.push_back("(no label)");
  const std::vector<GroupId> numbers = number_by_size(history);
  names.columns[1].texts.resize(group_count(numbers));
  for (std::size_t code = 0; code < numbers.size(); ++code) {
    if (numbers[code] == no_group) continue;
    names.columns[0].numbers.push_back(static_cast<double>(names.columns[0].numbers.size()));
    names.columns[1].texts[numbers[code]] = values[code];
  }
  return history;
}

struct Filtered {
  Table table;          ///< A row for each block at each step.
  double forecast = 0;  ///< The log-likelihood of each snapshot under the estimates from the one before.
};

Filtered track_blocks(const Timeline& timeline, const History& history, int k, Drift drift,
                      const Context& context) {
  Table table{"block_probabilities",
              "Block probabilities",
              {{"time"}, {"from"}, {"to"}, {"probability"}, {"low"}, {"high"}, {"observed"}}};
  BlockFilter filter(counts_of(timeline[0], history[0], k), drift);
  double forecast = 0;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    context.progress(static_cast<double>(step) / static_cast<double>(timeline.size()), "Filtering");
    const BlockCounts counts = counts_of(timeline[step], history[step], k);
    const std::vector<BlockFilter::Estimate> estimates = filter.update(counts);
    auto estimate = estimates.begin();
    counts.for_each_block([&](std::uint32_t row, std::uint32_t column) {
      if (step > 0) {
        const double expected = table.columns[3].numbers[table.row_count() - estimates.size()];
        const double edges = counts.edges(row, column);
        forecast +=
            edges * math::log(expected) + (counts.pairs(row, column) - edges) * math::log1p(-expected);
      }
      table.columns[0].texts.push_back(timeline.slices[step].name);
      const double observed = counts.edges(row, column) / std::max(1.0, counts.pairs(row, column));
      std::size_t at = 0;
      for (const double value :
           {1.0 * row, 1.0 * column, estimate->probability, estimate->low, estimate->high, observed})
        table.columns[++at].numbers.push_back(value);
      ++estimate;
    });
  }
  return {std::move(table), forecast};
}

Figure band_figure(const Timeline& timeline, const Table& table, int k) {
  constexpr int most_shown = 4;
  const auto shown = static_cast<std::uint32_t>(std::min(k, most_shown));
  Figure figure{.id = "block-probabilities",
                .title = "Block probabilities over time",
                .caption = concat("The line is the chance of an edge between two groups, the band holds it "
                                  "with 95% probability, and the dots are the densities seen.",
                                  k > most_shown ? " The table has the smaller groups too." : ""),
                .columns = shown,
                .panels = std::vector<Panel>(std::size_t{shown} * shown)};
  const std::size_t blocks = table.row_count() / timeline.size();
  for (std::size_t block = 0; block < blocks; ++block) {
    const auto over_time = [&](std::size_t column) {
      std::vector<double> values;
      for (std::size_t row = block; row < table.row_count(); row += blocks)
        values.push_back(table.columns[column].numbers[row]);
      return values;
    };
    const auto from = static_cast<std::uint32_t>(table.columns[1].numbers[block]);
    const auto to = static_cast<std::uint32_t>(table.columns[2].numbers[block]);
    if (std::max(from, to) >= shown) continue;
    Panel& panel = figure.panels[from * shown + to] = over_time_panel(timeline.slices, "", over_time(3));
    panel.title = from == to ? concat("Inside ", from)
                             : concat(from, timeline[0].graph.directed ? " to " : " and ", to);
    const Series line = panel.series[0];
    panel.series = {{.mark = Mark::band, .x = line.x, .y = over_time(4), .y2 = over_time(5)},
                    line,
                    {.tint = Tint::muted, .x = line.x, .y = over_time(6)}};
  }
  return figure;
}

}  // namespace

Result ekf_blocks(const Dataset& data, const EkfOptions& options, const Context& context) {
  const bool known = !options.known.empty();
  if (known && options.k) throw UsageError("The known groups fix their number, so leave out --k.");
  const Timeline timeline =
      make_timeline(data, options.time.windows, {.directions = true, .weights = false}, context);
  const Drift drift{options.drift, options.shared_drift};
  Table names{"known_groups", "Known groups", {{"group"}, {"label"}}};
  History history = known ? known_groups(data, timeline, options.known, names) : History();
  const int k =
      known ? total_group_count(history) : usual_group_count(timeline, options.k, context.part(0, 0.05));
  check_filter_cost(timeline, k, !known);
  if (!known) {
    history = search_groups(timeline, k, drift, context.part(0.05, 0.95));
    number_by_size(history);
  }
  auto [probabilities, forecast] =
      track_blocks(timeline, history, total_group_count(history), drift, context.part(known ? 0 : 0.95, 1));

  Result result = report(data, timeline, history, options.time);
  add_flat_scores(count_blocks(timeline, history), result);
  result.set_score("forecast_log_likelihood", forecast);
  result.objective = -*result.score("log_evidence");
  result.figures.insert(result.figures.begin(),
                        band_figure(timeline, probabilities, total_group_count(history)));
  result.tables.push_back(std::move(probabilities));
  known ? result.tables.push_back(std::move(names)) : note_group_counts(result, {&k, 1}, options.k);
  return result;
}

}  // namespace mesoscope::dynamic
