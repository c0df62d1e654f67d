#pragma once

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope::blockmodel {

struct AnnotatedOptions {
  std::string metadata;
  std::string separators = ";|";
  double effort = 1;
  int samples = 0;
};

/// Groups of nodes and of tags, and how far the tags tell of the ties. @throws DataError
[[nodiscard]] Result infer_annotated(const Dataset& data, const AnnotatedOptions& options,
                                     const Context& context);

}  // namespace mesoscope::blockmodel
