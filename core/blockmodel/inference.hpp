#pragma once

#include <memory>

#include "blockmodel/search.hpp"
#include "method/result.hpp"

/// From a data set to a result, for the models that `description_length` scores.
namespace mesoscope::blockmodel {

enum class ChainStart { best, random };

struct Options {
  SearchOptions search;
  bool degree_corrected = true;
  WeightKind weights = WeightKind::automatic;
  bool uniform = false;  ///< Planted partitions only.
  int samples = 0;
  ChainStart chain_start = ChainStart::best;
};

enum class Structure { flat, nested, planted };
/// Such as "flat".
[[nodiscard]] std::string structure_name(Structure structure);

/// A model with the best fit found. The data must outlive it.
struct Fitted {
  Structure structure = Structure::flat;
  std::unique_ptr<BlockModel> model;
  Outcome outcome;
};

/// A nested fit may `start` from the groups of a flat one. @throws DataError
[[nodiscard]] Fitted fit_model(const Dataset& data, Structure structure, const Options& options,
                               const Context& context, const Partition& start = {});
/// The verdict, scores, tables and figures of a fit.
[[nodiscard]] Result report(const Dataset& data, const Fitted& fitted);
/// Fits a model, samples its posterior if the options ask for that, and reports.
[[nodiscard]] Result infer(const Dataset& data, Structure structure, const Options& options,
                           const Context& context);
/// Reports on whichever of the planted, flat and nested models gives the shortest description.
[[nodiscard]] Result infer_best(const Dataset& data, const Options& options, const Context& context);

}  // namespace mesoscope::blockmodel
