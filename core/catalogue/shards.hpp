#pragma once

#include <span>
#include <vector>

#include "catalogue/catalogue.hpp"
#include "catalogue/project.hpp"
#include "catalogue/study.hpp"

/// Restarts, sweeps and studies of stability, shared out among processes. A share is an ordinary project
/// whose runs are its part of the work, and whose `view` says what that is part of.
namespace mesoscope {

/// From text such as "2/8", counted from 1. @throws UsageError
[[nodiscard]] Shard parse_shard(std::string_view text);

/// The runs of a study whose number is the shard's index modulo its count. They spread over the threads.
[[nodiscard]] std::vector<Result> run_study(const Dataset& data, const Study& study,
                                            const Context& context = {}, Shard shard = {});

/// Makes `project` the share that holds these results: those of a study, or else the best of some restarts.
void make_share(Project& project, std::vector<Result> results, Shard shard, const Study* study = nullptr);
/// The data, and as its one run the very result that a single process gives.
/// @throws DataError unless they are all the shares of one piece of work, each once.
[[nodiscard]] Project merge_shares(std::vector<Project> shares);

}  // namespace mesoscope
