// The search among ways to describe a network in layers.
#include "blockmodel/layered.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/report.hpp"
#include "graph/operations.hpp"
#include "score/agreement.hpp"

namespace mesoscope::blockmodel {
namespace {

/// The rivals are told apart by short searches that start from each other's groups. Only the collapsed
/// network and the winner get a full one.
class Contest {
 public:
  Contest(const Cells& cells, const LayeredOptions& options, const Context& context)
      : cells_(cells),
        options_(options),
        brief_{options.search.k, options.search.effort / 4},
        context_(context) {
    fits_.push_back(unfitted(cells.even_layers(1), Layering::covariate));
    fits_[0].outcome = search_flat(*fits_[0].model, options.search, context.part(0, 0.2));
    if (cells.count() > 1 && options.bins != 1) try_layers();
    if (!options.nested) return;
    nest(fits_[0]);
    if (fits_.size() > 2) nest(best(false));
  }

  std::span<const LayeredFit> fits() const { return fits_; }
  /// The best fit with one layer, or with several. If there is none, the first.
  LayeredFit& best(bool collapsed) {
    return *std::ranges::min_element(fits_, {}, [&](const LayeredFit& fit) {
      return std::pair(fit.collapsed() != collapsed, fit.length());
    });
  }

 private:
  LayeredFit unfitted(const Partition& layers, Layering layering) const {
    return {layers,
            std::make_shared<LayeredModel>(cells_.collapsed(), cells_.edges(layers), layering,
                                           options_.degree_corrected),
            cells_.length(layers)};
  }

  Context stage() {
    const double from = done_;
    done_ += (1 - done_) / 6;
    return context_.part(from, done_);
  }

  void add(LayeredFit fit, Partition start) {
    if (const GroupId limit = group_limit(fit.model->network()); group_count(start) > limit)
      start = search_flat(*fits_[0].model, {limit, brief_.effort}, stage(), start).best.levels[0];
    fit.outcome = search_flat(*fit.model, brief_, stage(), start);
    fits_.push_back(std::move(fit));
  }

  Partition layers_for(const Partition& groups) const {
    if (!options_.merge && !options_.bins) return cells_.even_layers(cells_.count());
    Partition layers = cells_.best_layers(groups, options_.bins, context_);
    if (group_count(layers) > 1) return layers;
    return cells_.ordered() ? cells_.best_layers(groups, 2, context_) : cells_.even_layers(cells_.count());
  }

  /// Layers can cancel each other out, so where the collapsed network shows little they get a fresh search.
  Partition first_groups() {
    Partition groups = fits_[0].outcome.best.levels[0];
    if (group_count(groups) >= 10) return groups;
    const auto length_with = [&](const Partition& any) {
      const LayeredFit fit = unfitted(layers_for(any), Layering::covariate);
      return fit.cells_length + fit.model->length({any});
    };
    double length = length_with(groups);
    for (const GroupId count :
         cells_.ordered() && cells_.count() > 8 ? std::vector{3, 8} : std::vector{cells_.count()}) {
      const LayeredFit probe = unfitted(cells_.even_layers(count), Layering::covariate);
      Partition found = search_flat(*probe.model, brief_, stage()).best.levels[0];
      if (const double other = length_with(found); other < length) {
        length = other;
        groups = std::move(found);
      }
    }
    return groups;
  }

  void try_shared_groups(const Partition& layers, const Partition& start) {
    if (std::ranges::count(fits_, layers, &LayeredFit::layers) > 0) return;
    if (options_.layering.value_or(Layering::covariate) == Layering::covariate)
      add(unfitted(layers, Layering::covariate), start);
    if (options_.layering != Layering::covariate) add(unfitted(layers, Layering::independent), start);
  }

  /// Nodes that move together pass for a group of their own, until each layer is fitted alone.
  Partition groups_layer_by_layer(const LayeredModel& model, Partition groups) {
    Partition latest(cells_.collapsed().node_count(), no_group);
    const Context context = stage();
    for (const Layer& layer : model.layers()) {
      const Network& network = layer.network;
      const LayeredModel alone(network, {{edges_of(network.graph), network.directed()}}, Layering::covariate,
                               options_.degree_corrected);
      Partition own =
          search_flat(alone, {.effort = brief_.effort}, context, layer.levels_of({groups})[0]).best.levels[0];
      Partition before;
      for (const NodeId copy : layer.nodes) {
        const GroupId group = latest[model.original(copy)];
        before.push_back(group == no_group ? groups[copy] : group);
      }
      own = aligned(std::move(own), before);
      for (NodeId node = 0; node < own.size(); ++node)
        groups[layer.nodes[node]] = latest[model.original(layer.nodes[node])] = own[node];
    }
    return intersection(groups, model.network().coarsest());
  }

  void try_moving_nodes() {
    const LayeredFit shared = best(false);
    LayeredFit fit = unfitted(shared.layers, Layering::moving);
    const LayeredModel& model = *fit.model;
    Partition start(model.network().node_count());
    for (NodeId copy = 0; copy < start.size(); ++copy)
      start[copy] = shared.outcome.best.levels[0][model.original(copy)];
    const Partition other = groups_layer_by_layer(model, start);
    if (group_count(other) <= group_limit(model.network()) && model.length({other}) < model.length({start}))
      start = other;
    if (options_.layering) fits_.resize(1);
    add(std::move(fit), start);
  }

  void try_layers() {
    Partition groups = first_groups();
    if (!cells_.ordered() && !options_.bins) try_shared_groups(cells_.even_layers(cells_.count()), groups);
    for (int round = 0; round < 3; ++round) {
      const std::size_t tried = fits_.size();
      try_shared_groups(layers_for(groups), groups);
      if (round > 0 && &best(false) < fits_.data() + tried) break;
      groups = best(false).outcome.best.levels[0];
    }
    if (options_.layering.value_or(Layering::moving) == Layering::moving) try_moving_nodes();
    LayeredFit& winner = best(false);
    winner.outcome = search_flat(*winner.model, options_.search, stage(), winner.outcome.best.levels[0]);
    if (winner.model->layering() == Layering::moving) return;
    // The layers must not take the credit for groups that the first search merely missed.
    Outcome again = search_flat(*fits_[0].model, brief_, stage(), winner.outcome.best.levels[0]);
    if (again.best.length < fits_[0].outcome.best.length) fits_[0].outcome = std::move(again);
  }

  void nest(LayeredFit fit) {
    fit.outcome = search_nested(*fit.model, options_.search, stage(), fit.outcome.best.levels[0]);
    fits_.push_back(std::move(fit));
  }

  const Cells& cells_;
  const LayeredOptions& options_;
  SearchOptions brief_;
  const Context& context_;
  double done_ = 0.2;
  std::vector<LayeredFit> fits_;
};

}  // namespace

Result infer_layers(const Dataset& data, const LayeredOptions& options, const Context& context) {
  const bool by_layer = data.events.layer_names.size() > 1 || (data.has_layers() && !data.has_time());
  const Cells cells(data, options.slice_by.value_or(by_layer          ? SliceBy::layer
                                                    : data.has_time() ? SliceBy::time
                                                                      : SliceBy::weight));
  if (options.bins > cells.count())
    throw DataError(concat("There cannot be ", *options.bins, " bins, since the edges fall into only ",
                           counted(cells.count(), "slice"), '.'));
  if (options.samples > 0 && options.layering == Layering::moving)
    throw UsageError("Samples cannot be drawn when nodes move between groups. Choose another layer model.");
  Contest contest(cells, options, context.part(0, options.samples > 0 ? 0.5 : 0.95));
  const bool asked = options.layering || options.bins || !options.merge;
  LayeredFit& chosen = contest.best(!asked && contest.best(true).length() <= contest.best(false).length());
  std::optional<Posterior> posterior;
  if (options.samples > 0 && chosen.model->layering() != Layering::moving)
    posterior = sample_posterior(*chosen.model, chosen.outcome.best, options.search.k.has_value(),
                                 options.samples, context.part(0.5, 0.9));
  Result result = report_layers(data, cells, contest.fits(), chosen, context.part(0.95, 1));
  if (posterior) add_uncertainty(*posterior, context.part(0.95, 1), result);
  if (options.samples > 0 && !posterior)
    result.notes.emplace_back("No samples were drawn, since nodes move between groups.");
  return result;
}

}  // namespace mesoscope::blockmodel
