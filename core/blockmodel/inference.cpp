#include "blockmodel/inference.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "blockmodel/figures.hpp"
#include "blockmodel/report.hpp"

namespace mesoscope::blockmodel {
namespace {

std::vector<std::string> notes_on(const Dataset& data, const Fitted& fitted) {
  const BlockModel& model = *fitted.model;
  std::vector<std::string> notes;
  if (model.weights()) {
    notes.push_back(
        concat("The weights were modelled too: between each pair of groups they follow a distribution of ",
               "their own, of the ", weight_kind_name(model.form().weights), " kind."));
  } else if (!counts_edges(data)) {
    notes.emplace_back(best_weight_kind(data.graph, model.network().coarsest()) == WeightKind::ignore
                           ? "The weights are all the same, and so play no part."
                           : "The weights were left out, as you asked.");
  } else if (data.graph.weighted()) {
    notes.emplace_back("The weights were taken as numbers of parallel edges.");
  }
  if (data.two_mode()) {
    notes.emplace_back(model.network().types.empty()
                           ? "This model looks for communities, so its groups may hold nodes of both sides."
                           : "The two sides of the network were taken as known, and no group mixes them.");
  }
  note_pooling(data, notes);
  if (fitted.outcome.best.groups() > group_limit(model.network()) * 0.7) {
    notes.push_back(concat("The search is near its limit of ", counted(group_limit(model.network()), "group"),
                           ", so there may be more than it found."));
  }
  return notes;
}

/// The best fit with its nodes dealt out at random, each type among its own groups.
Fit random_start(const Fitted& fitted, const Context& context) {
  Random random = context.random(3);
  const Network& network = fitted.model->network();
  const Fit& best = fitted.outcome.best;
  Levels levels = best.levels;
  const NodeLists by_type = group_members(network.coarsest());
  for (std::size_t type = 0; type < by_type.size(); ++type) {
    const std::span<const NodeId> nodes = by_type[type];
    const std::vector<std::uint32_t> order = random.permutation(static_cast<std::uint32_t>(nodes.size()));
    for (std::size_t at = 0; at < nodes.size(); ++at) levels[0][nodes[at]] = best.levels[0][nodes[order[at]]];
  }
  return {levels, fitted.model->length(levels)};
}

}  // namespace

std::string structure_name(Structure structure) {
  return std::array{"flat", "nested", "planted"}.at(static_cast<std::size_t>(structure));
}

Fitted fit_model(const Dataset& data, Structure structure, const Options& options, const Context& context,
                 const Partition& start) {
  Form form{.degree_corrected = options.degree_corrected, .weights = options.weights};
  if (structure == Structure::planted)
    form.mixing = options.uniform ? Mixing::planted_uniform : Mixing::planted;
  const auto fit_from = [&](const Partition& groups) {
    Form definite = form;
    if (!groups.empty()) definite.weights = weight_kind(data, groups, form);
    Fitted fitted{structure, std::make_unique<BlockModel>(data, definite)};
    fitted.outcome = (structure == Structure::nested ? search_nested : search_flat)(
        *fitted.model, options.search, context, groups);
    return fitted;
  };
  Fitted fitted = fit_from(start);
  // Weights that look spread out as a whole may be of a tighter kind within the groups that were found.
  for (int again = 0; again < 3; ++again) {
    const Partition groups = fitted.outcome.best.levels[0];
    if (weight_kind(data, groups, form) == fitted.model->form().weights) break;
    fitted = fit_from(groups);
  }
  return fitted;
}

Result report(const Dataset& data, const Fitted& fitted) {
  const BlockModel& model = *fitted.model;
  const Levels& levels = fitted.outcome.best.levels;
  Result result = report_groups(model.network(), levels, model.describe(levels),
                                model.describe({model.network().coarsest()}));
  result.notes = notes_on(data, fitted);
  if (!model.form().degree_corrected) result.set_score("description_length_plain", result.objective);
  result.figures.insert(result.figures.end() - 1, lengths_figure(fitted.outcome));
  if (model.weights()) result.figures.push_back(weights_figure(data.graph, *model.weights(), result.groups));
  if (fitted.structure == Structure::nested && result.levels.empty()) {
    result.set_score("levels", 1);
    result.levels = {result.groups};
  }
  return result;
}

Result infer(const Dataset& data, Structure structure, const Options& options, const Context& context) {
  if (options.samples == 0) return report(data, fit_model(data, structure, options, context));
  Fitted fitted = fit_model(data, structure, options, context.part(0, 0.2));
  Fit& best = fitted.outcome.best;
  const Posterior posterior = sample_posterior(
      *fitted.model, options.chain_start == ChainStart::best ? best : random_start(fitted, context),
      options.search.k.has_value(), options.samples, context.part(0.2, 0.9));
  if (posterior.best.length < best.length) best = posterior.best;
  fitted.outcome.lengths[best.groups()] = best.length;
  Result result = report(data, fitted);
  add_uncertainty(posterior, context.part(0.9, 1), result);
  return result;
}

Result infer_best(const Dataset& data, const Options& options, const Context& context) {
  // A planted partition cannot keep the sides of a two-mode network apart, so it describes other data.
  std::vector<Fitted> fits(data.two_mode() ? 2 : 3);
  parallel_for(context, fits.size() - 1, [&](std::size_t task) {
    if (task == 1) {
      fits[2] = fit_model(data, Structure::planted, options, context.part(0.8, 1));
      return;
    }
    fits[0] = fit_model(data, Structure::flat, options, context.part(0, 0.25));
    fits[1] =
        fit_model(data, Structure::nested, options, context.part(0.25, 0.8), fits[0].outcome.best.levels[0]);
  });
  std::vector<Rival> rivals;
  const Fitted* best = fits.data();
  for (const Fitted& fitted : fits) {
    if (fitted.outcome.best.length < best->outcome.best.length - 1e-6) best = &fitted;
    rivals.push_back(
        {structure_name(fitted.structure), fitted.outcome.best.groups(), fitted.outcome.best.length});
  }
  Result result = report(data, *best);
  add_rivals(rivals, result);
  std::ranges::rotate(result.figures,
                      result.figures.begin() + 1);  // The groups matter more than the contest.
  if (group_count(result.groups) > 1) {
    result.notes.insert(result.notes.begin(),
                        concat("The ", structure_name(best->structure),
                               " block model gave the shortest description of those tried."));
  }
  return result;
}

}  // namespace mesoscope::blockmodel
