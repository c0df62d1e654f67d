#include "blockmodel/chain.hpp"
#include "blockmodel/search.hpp"
#include "probe.hpp"

namespace mesoscope::bench {
namespace {

// chain FILE [sweeps=]: the seconds of one attempt to move a node, from the best flat fit.
const Probe chain_probe("chain", [](Arguments& arguments) {
  using namespace blockmodel;
  const Dataset data = arguments.read();
  const auto sweeps = static_cast<int>(arguments.take_number("sweeps", 20));
  const BlockModel model(data, {});
  const Context context;
  const Fit fit = search_flat(model, {}, context).best;
  State state(model, fit, fit.groups() / 2 + 16);
  Random random = context.random();
  Chain chain(state, false, random, context);
  const double seconds = processor_seconds(1, [&] {
    for (int sweep = 0; sweep < sweeps; ++sweep) chain.move_nodes();
  });
  return std::vector<Score>{{"seconds", seconds / sweeps / data.node_count()}};
});

}  // namespace
}  // namespace mesoscope::bench
