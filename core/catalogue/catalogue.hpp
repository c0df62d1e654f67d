#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "method/method.hpp"

namespace mesoscope {

/// Every method, in the order in which front ends list them.
[[nodiscard]] const std::vector<Method>& methods();
/// @throws UsageError
[[nodiscard]] const Method& find_method(std::string_view id);

/// A share of the independent starts of a run: those whose number is `index` modulo `count`.
struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
  MESOSCOPE_FIELDS(index, count)
};

/// Checks the request, runs the method and adds the scores that every result has. The request's seed
/// takes the place of the context's. @throws UsageError, DataError, Cancelled
[[nodiscard]] Result run(const Dataset& data, const Request& request, Context context = {}, Shard shard = {},
                         bool record_steps = false);

/// The number of independent starts that a request asks for.
[[nodiscard]] std::uint32_t start_count(const Request& request);
/// Whether one start beats another. The best of all shards is the very result of the whole run.
[[nodiscard]] bool is_better(const Result& first, const Result& second);

}  // namespace mesoscope
