#pragma once

#include <memory>
#include <optional>

#include "blockmodel/terms.hpp"

namespace mesoscope::blockmodel {

/// All that the search and the sampler know of a model. A richer model derives from this, and lists the
/// terms of terms.hpp that it keeps beside its own.
class Model {
 public:
  explicit Model(Network network) : network_(std::move(network)) {}
  virtual ~Model() = default;

  const Network& network() const { return network_; }
  /// The exact description length.
  [[nodiscard]] virtual double length(const Levels& levels) const = 0;
  /// The terms that price changes to the first of the levels, whose blocks these are.
  [[nodiscard]] virtual Terms terms(const Blocks& blocks, const Levels& levels) const = 0;
  /// The model of the next level of a hierarchy, whose nodes are these groups. Its length is the part of
  /// ours that depends on the upper levels.
  [[nodiscard]] virtual std::unique_ptr<Model> coarser(const Partition& groups) const;

 protected:
  Network network_;
};

/// The models that `description_length` scores.
class BlockModel final : public Model {
 public:
  /// If the kind of the weights is left open, it is chosen as if there were one group. @throws DataError
  BlockModel(const Dataset& data, const Form& form);

  /// With the kind of the weights made definite.
  const Form& form() const { return form_; }
  const std::optional<Weights>& weights() const { return weights_; }
  [[nodiscard]] Description describe(const Levels& levels) const;
  double length(const Levels& levels) const override { return describe(levels).total(); }
  Terms terms(const Blocks& blocks, const Levels& levels) const override;

 private:
  const Graph& weighted_;
  Form form_;
  std::optional<Weights> weights_;
};

}  // namespace mesoscope::blockmodel
