#include "blockmodel/model.hpp"

#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

class UpperModel final : public Model {
 public:
  using Model::Model;

  double length(const Levels& levels) const override { return edge_counts_length(network_.graph, levels); }

  Terms terms(const Blocks& blocks, const Levels& levels) const override {
    Terms terms;
    terms.push_back(multigraphs_term(blocks));
    terms.push_back(partition_term(blocks));
    terms.push_back(edge_counts_term(blocks, network_.edges(), std::span(levels).subspan(1)));
    return terms;
  }
};

}  // namespace

std::unique_ptr<Model> Model::coarser(const Partition& groups) const {
  return std::make_unique<UpperModel>(Network(quotient(network_.graph, groups)));
}

BlockModel::BlockModel(const Dataset& data, const Form& form)
    : Model(Network(multigraph_of(data),
                    form.mixing == Mixing::general ? data.sides : std::vector<std::uint8_t>())),
      weighted_(data.graph),
      form_(form) {
  form_.weights = weight_kind(data, network_.coarsest(), form);
  if (form_.weights == WeightKind::ignore) return;
  network_.payloads = weights_.emplace(weighted_, form_.weights).payloads(weighted_);
}

Description BlockModel::describe(const Levels& levels) const {
  Description description = description_length(network_, levels, form_);
  description.weight_kind = form_.weights;
  if (weights_) description.weights = weights_->length(weights_->sums(weighted_, levels[0]));
  return description;
}

Terms BlockModel::terms(const Blocks& blocks, const Levels& levels) const {
  Terms terms;
  if (form_.mixing == Mixing::general) {
    terms.push_back(pairs_term(blocks));
    terms.push_back(edge_counts_term(blocks, network_.edges(), std::span(levels).subspan(1)));
  } else {
    terms.push_back(planted_term(blocks, network_.edges(), form_.mixing));
  }
  terms.push_back(partition_term(blocks));
  add_node_terms(terms, blocks, network_, levels[0], form_.degree_corrected);
  if (weights_) terms.push_back(weights_term(blocks, *weights_));
  return terms;
}

}  // namespace mesoscope::blockmodel
