#include "catalogue/catalogue.hpp"

#include <chrono>
#include <mutex>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "catalogue/scoring.hpp"

namespace mesoscope {
namespace {

void check_fit(const Method& method, const Dataset& data, const Request& request) {
  if (const std::string reason = method.misfit(data); !reason.empty()) {
    throw DataError(concat(method.title, " cannot run on this data. ", reason));
  }
  const auto* k = std::get_if<double>(&find_setting(request.settings, "k"));
  if (k != nullptr && *k > data.node_count()) {
    throw DataError(concat("There cannot be ", *k, " groups among ", counted(data.node_count(), "node"),
                           ". Ask for fewer."));
  }
  check_truth(data, request.truth);
}

Result best_start(const Method& method, const Dataset& data, const Request& request, const Context& context,
                  Shard shard) {
  const std::uint32_t starts = start_count(request);
  if (shard.index >= std::min(starts, shard.count)) {
    throw UsageError(
        concat("Shard ", shard.index + 1, " has nothing to do in a run of ", counted(starts, "start"), '.'));
  }
  const std::uint32_t own_starts = (starts - shard.index - 1) / shard.count + 1;
  std::optional<Result> best;
  std::mutex mutex;
  parallel_for(context, own_starts, [&](std::size_t task) {
    const std::uint32_t start = shard.index + task * shard.count;
    // The first start keeps the seed, so that more restarts never give a worse answer.
    const Context own = start == 0 ? context : context.fork(start);
    const double share = 1.0 / own_starts;
    Result result =
        method.run(data, request.settings,
                   own.part(share * static_cast<double>(task), share * static_cast<double>(task + 1)));
    result.start = start;
    const std::lock_guard lock(mutex);
    if (!best || is_better(result, *best)) best = std::move(result);
  });
  return std::move(*best);
}

}  // namespace

Result run(const Dataset& data, const Request& request, Context context, Shard shard, bool record_steps) {
  const Method& method = find_method(request.method);
  Request resolved = request;
  resolved.settings = resolve(method.parameters, request.settings);
  check_fit(method, data, resolved);
  context.seed = request.seed;
  std::vector<Step> steps;
  if (record_steps) context.steps = &steps;

  const auto began = std::chrono::steady_clock::now();
  Result result = best_start(method, data, resolved, context, shard);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  result.request = std::move(resolved);
  result.steps = std::move(steps);
  add_common_scores(data, result);
  return result;
}

std::uint32_t start_count(const Request& request) {
  const auto* restarts = std::get_if<double>(&find_setting(request.settings, "restarts"));
  return restarts == nullptr ? 1 : static_cast<std::uint32_t>(*restarts);
}

bool is_better(const Result& first, const Result& second) {
  return std::pair(first.objective, first.start) < std::pair(second.objective, second.start);
}

}  // namespace mesoscope
