#include "catalogue/shards.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "catalogue/report.hpp"

namespace mesoscope {
namespace {

std::string noted(const Project& share, std::string_view name) {
  return value_text(find_setting(share.view, name));
}

/// The same for the shares of one piece of work, and for no others.
std::string fingerprint(const Project& share) {
  return concat(noted(share, "work"), save_project({.data = share.data}));
}

Result merge_study(const Dataset& data, std::span<Project> shares) {
  Study study{.base = shares[0].runs[0].result.request,
              .over = noted(shares[0], "over"),
              .values = noted(shares[0], "values")};
  std::vector<Result> results;
  for (std::size_t run = 0; run / shares.size() < shares[run % shares.size()].runs.size(); ++run)
    results.push_back(std::move(shares[run % shares.size()].runs[run / shares.size()].result));
  study.seeds = static_cast<std::uint32_t>(results.size());
  if (study_requests(study).size() != results.size())
    throw DataError("The shards do not hold all the runs of their sweep.");
  return summarise_study(data, study, results);
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const double index = parse_number(text.substr(0, slash)).value_or(0);
  const double count = parse_number(text.substr(std::min(slash + 1, text.size()))).value_or(0);
  if (index < 1 || index > count || count > 1e6 || index != std::floor(index) || count != std::floor(count))
    throw UsageError(concat("A shard is written I/N, with I from 1 to N; \"", text, "\" will not do."));
  return {static_cast<std::uint32_t>(index) - 1, static_cast<std::uint32_t>(count)};
}

std::vector<Result> run_study(const Dataset& data, const Study& study, const Context& context, Shard shard) {
  const std::vector<Request> requests = study_requests(study);
  if (shard.index >= requests.size())
    throw UsageError(concat("Shard ", shard.index + 1, " has nothing to do among ",
                            counted(std::ssize(requests), "run"), '.'));
  std::vector<Result> results((requests.size() - shard.index - 1) / shard.count + 1);
  const auto share = [&](std::size_t done) {
    return static_cast<double>(done) / static_cast<double>(results.size());
  };
  parallel_for(context, results.size(), [&](std::size_t task) {
    results[task] =
        run(data, requests[shard.index + task * shard.count], context.part(share(task), share(task + 1)));
  });
  return results;
}

void make_share(Project& project, std::vector<Result> results, Shard shard, const Study* study) {
  project.view = {
      {"shard", concat(shard.index + 1, '/', shard.count)},
      {"work", study != nullptr ? command_line(*study, "DATA") : command_line(results[0].request, "DATA")},
      {"study", study != nullptr}};
  if (study != nullptr)
    project.view.insert(project.view.end(), {{"over", study->over}, {"values", study->values}});
  project.runs.clear();
  for (Result& result : results) project.runs.push_back({std::move(result)});
}

Project merge_shares(std::vector<Project> shares) {
  std::map<std::uint32_t, Project> by_index;
  std::uint32_t count = 0;
  const std::string work = fingerprint(shares.at(0));
  for (Project& share : shares) {
    if (noted(share, "shard").empty() || share.runs.empty())
      throw DataError("One of the files was not written with --shard.");
    const Shard shard = parse_shard(noted(share, "shard"));
    if (fingerprint(share) != work || (count != 0 && count != shard.count))
      throw DataError(concat("Shard ", noted(share, "shard"),
                             " has other data, settings or a number of shards other than the first file's."));
    count = shard.count;
    if (!by_index.try_emplace(shard.index, std::move(share)).second)
      throw DataError(concat("Shard ", shard.index + 1, " is given twice."));
  }
  shares.clear();
  for (std::uint32_t index = 0; index < count; ++index) {
    if (!by_index.contains(index)) throw DataError(concat("Shard ", index + 1, '/', count, " is missing."));
    shares.push_back(std::move(by_index[index]));
  }
  Project whole{.data = std::move(shares[0].data), .positions = std::move(shares[0].positions)};
  const auto outcome = [](const Project& share) -> const Result& { return share.runs[0].result; };
  whole.runs.push_back({noted(shares[0], "study") == "true"
                            ? merge_study(whole.data, shares)
                            : outcome(*std::ranges::min_element(shares, is_better, outcome))});
  return whole;
}

}  // namespace mesoscope
