#include "dynamic/multislice.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "dynamic/coupled.hpp"
#include "dynamic/tracking.hpp"
#include "modularity/optimise.hpp"

namespace mesoscope::dynamic {
namespace {

struct Found {
  Strengths strengths;
  History history;
};

/// A small network gets every search in full, since that takes no time that anyone notices.
bool is_small(const Timeline& timeline) { return timeline.edge_count() < 2000; }
double least_gain(const Timeline& timeline) { return is_small(timeline) ? 1e-5 : 5e-3; }

/// The groups of the summed network catch those that are too faint to see in any one snapshot, and the groups
/// of each snapshot alone catch sudden mergers and splits. The search goes on from both, unless one is
/// clearly better.
History search_afresh(const Timeline& timeline, Strengths strengths, const Context& context) {
  using Scored = CoupledGraph::Scored;
  const CoupledGraph graph(timeline, strengths);
  const ModularityOptions plain{.resolution = strengths.resolution};
  std::vector<Scored> starts(strengths.coupling > 0 && timeline.size() > 1 ? 2 : 1);
  History& apart = starts.back().history = History(timeline.size());
  for_each_step(timeline, context.part(0, 0.2), [&](std::size_t step, const Context& own) {
    apart[step] = among_present(timeline[step], louvain(timeline[step].graph, plain, own));
  });
  match_labels(apart);
  parallel_for(context, starts.size(), [&](std::size_t index) {
    if (index + 1 < starts.size())
      starts[index].history = graph.summed_groups(context.fork(2).part(0.2, 0.3));
    starts[index] = graph.follow_paths(starts[index].history, context);
  });
  std::ranges::stable_sort(starts, std::greater(), &Scored::modularity);
  const bool clear = starts[0].modularity > starts.back().modularity + 0.01;
  if (clear && timeline.ordered && !is_small(timeline)) starts.resize(1);
  parallel_for(context, starts.size(), [&](std::size_t index) {
    starts[index] =
        graph.improve(std::move(starts[index]), least_gain(timeline), context.fork(1).part(0.3, 1));
  });
  return std::ranges::max(starts, {}, &Scored::modularity).history;
}

/// Alternates between the groups and the strengths that fit them, and keeps the shortest description.
Found search_with_fitted_strengths(const Timeline& timeline, const MultisliceOptions& options, Table& trials,
                                   const Context& context) {
  constexpr int most_trials = 8;
  const double unit = weight_unit(timeline);
  Found trial{
      {options.resolution.value_or(1), unit / (timeline.ordered ? 1 : static_cast<double>(timeline.size()))}};
  trial.history = search_afresh(timeline, trial.strengths, context.part(0, 0.4));
  Found best;
  double best_saving = -INFINITY;
  for (int number = 1;; ++number) {
    const PersistenceFit fit = fit_persistence(timeline, trial.history, unit);
    trials.columns[0].numbers.push_back(trial.strengths.coupling);
    trials.columns[1].numbers.push_back(trial.strengths.resolution);
    trials.columns[2].numbers.push_back(fit.saving(unit));
    if (number == 1 || fit.saving(unit) > best_saving) best = trial, best_saving = fit.saving(unit);
    if (!fit.strengths || number == most_trials) return best;
    const Strengths next{options.resolution.value_or(fit.strengths->resolution), fit.strengths->coupling};
    const auto near = [](double first, double second) { return std::abs(first - second) <= 0.03 * second; };
    if (near(next.coupling, trial.strengths.coupling) && near(next.resolution, trial.strengths.resolution))
      return best;
    const Context own = context.fork(2 + number).part(1 - 0.6 / number, 1 - 0.6 / (number + 1));
    const CoupledGraph graph(timeline, next);
    trial = {next, graph.improve(graph.follow_paths(trial.history, own), least_gain(timeline), own).history};
  }
}

}  // namespace

Result multislice(const Dataset& data, const MultisliceOptions& options, const Context& context) {
  Timeline timeline = make_timeline(data, options.time.windows,
                                    {.directions = true, .order = options.ordered == true}, context);
  timeline.ordered = options.ordered.value_or(timeline.ordered);
  Table trials{"couplings", "Couplings tried", {{"coupling"}, {"resolution"}, {"nats_saved"}}};
  Found found{{options.resolution.value_or(1), options.coupling.value_or(0)}};
  if (options.coupling) {
    found.history = search_afresh(timeline, found.strengths, context);
  } else {
    found = search_with_fitted_strengths(timeline, options, trials, context);
  }
  if (found.strengths.coupling == 0) match_labels(found.history);
  const double quality = tally_history(timeline, found.history).modularity(found.strengths);
  const double evidence = evidence_for(timeline, found.history);

  Result result = report(data, timeline, std::move(found.history), options.time);
  result.objective = options.coupling ? -quality : -std::ranges::max(trials.columns[2].numbers);
  result.set_score("multislice_modularity", quality);
  result.set_score("coupling", found.strengths.coupling);
  result.set_score("resolution", found.strengths.resolution);
  result.set_score("evidence", evidence);
  result.verdict += evidence > 0 ? concat(" The groups shorten the description of the ties by ",
                                          grouped_number(std::llround(evidence)), " nats.")
                                 : " The groups describe the ties, but are no evidence that they are real.";
  if (!options.coupling) {
    result.notes.push_back(concat(
        "The coupling, ", found.strengths.coupling, ", was fitted to the data",
        options.resolution ? "." : concat(", and so was the resolution, ", found.strengths.resolution, '.')));
    result.tables.push_back(std::move(trials));
  }
  return result;
}

}  // namespace mesoscope::dynamic
