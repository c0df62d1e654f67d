// The list of methods. A new family adds its include and its line here.
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/methods.hpp"
#include "catalogue/automatic.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/per_snapshot.hpp"
#include "dynamic/methods.hpp"
#include "latent/methods.hpp"
#include "links/methods.hpp"
#include "modularity/methods.hpp"
#include "spectral/methods.hpp"

namespace mesoscope {

const std::vector<Method>& methods() {
  static const std::vector<Method> all = [] {
    std::vector<Method> list;
    const auto add = [&](std::vector<Method> family) { std::ranges::move(family, std::back_inserter(list)); };
    add({automatic_method()});
    add(modularity_methods());
    add(blockmodel_methods());
    add(richer_blockmodel_methods());
    add(spectral_methods());
    add(latent_methods());
    add(link_methods());
    add(dynamic_methods());

    add({per_snapshot_method(list)});
    std::ranges::stable_sort(list, {}, &Method::question);
    for (Method& method : list) {
      if (!method.restartable) continue;
      method.parameters.push_back(
          {.name = "restarts",
           .type = Parameter::Type::whole,
           .help = "Independent starts, of which the best is kept. They spread over the processor's cores.",
           .fallback = 1.0,
           .range = between(1, 100'000),
           .advanced = true});
    }
    return list;
  }();
  return all;
}

const Method& find_method(std::string_view id) {
  std::vector<std::string> ids;
  for (const Method& method : methods()) {
    if (method.id == id) return method;
    ids.push_back(method.id);
  }
  throw UsageError(concat("There is no method called \"", id, "\". The methods are ", listed(ids), '.'));
}

}  // namespace mesoscope
