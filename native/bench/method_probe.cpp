#include "catalogue/catalogue.hpp"
#include "catalogue/scoring.hpp"
#include "probe.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#endif

namespace mesoscope::bench {
namespace {

// run FILE method=ID [seed=] [repeats=] [truth=] [the method's settings]: the scores, and the seconds
// of the method alone on one thread.
const Probe run_probe("run", [](Arguments& arguments) {
  const Dataset data = arguments.read();
  const auto repeats = static_cast<int>(arguments.take_number("repeats", 1));
  Request request{.method = arguments.take("method"),
                  .seed = static_cast<std::uint64_t>(arguments.take_number("seed", default_seed)),
                  .truth = arguments.take("truth")};
  const Method& method = find_method(request.method);
  request.settings = resolve(method.parameters, arguments.settings);
  Result result;
  const double seconds = processor_seconds(
      repeats, [&] { result = method.run(data, request.settings, {.seed = request.seed}); });
  result.request = request;
  add_common_scores(data, result);
  result.set_score("seconds", seconds);
#ifdef __EMSCRIPTEN__
  result.set_score("megabytes", static_cast<double>(emscripten_get_heap_size()) / (1 << 20));
#endif
  return result.scores;
});

}  // namespace
}  // namespace mesoscope::bench
