#include "blockmodel/posterior.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "blockmodel/chain.hpp"
#include "score/matching.hpp"

namespace mesoscope::blockmodel {
namespace {

/// How often each node has had each label.
class Votes {
 public:
  explicit Votes(std::size_t nodes) : of_node_(nodes) {}

  void add(const Partition& groups, std::span<const GroupId> labels, Count amount) {
    for (std::size_t node = 0; node < groups.size(); ++node) {
      const GroupId label = labels[groups[node]];
      std::vector<Vote>& votes = of_node_[node];
      auto vote = std::ranges::find(votes, label, &Vote::label);
      if (vote == votes.end()) vote = votes.insert(vote, {label, 0});
      vote->count += amount;
      if (vote->count == 0) votes.erase(vote);
      label_count_ = std::max(label_count_, label + 1);
    }
  }

  /// The likeliest label of each group.
  std::vector<GroupId> labels_for(const Partition& groups) const {
    const LogFactorial log_factorial;
    const NodeLists members = group_members(groups);
    std::vector<double> support(label_count_, 0);
    std::vector<Overlap> cells;
    for (GroupId group = 0; std::cmp_less(group, members.size()); ++group) {
      const std::size_t first = cells.size();
      for (const NodeId node : members[group]) {
        for (const auto [label, count] : of_node_[node]) {
          if (support[label] == 0) cells.push_back({group, label, 0});
          support[label] += log_factorial.rise(count, 1);
        }
      }
      for (Overlap& cell : std::span(cells).subspan(first))
        cell.amount = std::exchange(support[cell.column], 0);
    }
    std::vector<GroupId> labels = best_matching(static_cast<GroupId>(members.size()), label_count_, cells);
    GroupId fresh = label_count_;
    for (GroupId& label : labels) label = label == no_group ? fresh++ : label;
    return labels;
  }

  /// Labels from `kept` upwards are numbered again without gaps.
  Memberships shares(GroupId kept) const {
    Memberships memberships;
    std::vector<GroupId> numbers(label_count_, no_group);
    GroupId next = kept;
    for (const std::vector<Vote>& votes : of_node_) {
      std::vector<Memberships::Share> shares;
      for (const auto [label, count] : votes) {
        if (numbers[label] == no_group) numbers[label] = label < kept ? label : next++;
        shares.push_back({numbers[label], static_cast<double>(count)});
      }
      memberships.add_node(std::move(shares));
    }
    return memberships;
  }

 private:
  struct Vote {
    GroupId label;
    Count count;
  };
  std::vector<std::vector<Vote>> of_node_;
  GroupId label_count_ = 0;
};

}  // namespace

Posterior sample_posterior(const Model& model, const Fit& start, bool fixed_count, int samples,
                           const Context& context, std::optional<NodeId> subjects) {
  Posterior posterior{.warm_up = samples / 4, .best = start};
  const auto stride = static_cast<int>(1 + std::int64_t{samples} * model.network().node_count() / 25'000'000);
  run_chain(model, start, fixed_count, posterior.warm_up + samples, context, [&](int sweep, const Fit& fit) {
    posterior.lengths.push_back(fit.length);
    Fit sample = fit;
    if (subjects) {
      sample.levels[0].resize(*subjects);
      compact(sample.levels);
    }
    posterior.counts.push_back(sample.groups());
    if (sweep >= posterior.warm_up && (sweep - posterior.warm_up) % stride == 0)
      posterior.samples.push_back(std::move(sample));
    if (fit.length < posterior.best.length) posterior.best = fit;
  });
  posterior.best.length = model.length(posterior.best.levels);
  return posterior;
}

Memberships marginals(std::span<const Fit> samples, const Partition& reference, const Context& context) {
  Votes votes(reference.size());
  std::vector<GroupId> own_labels(group_count(reference));
  std::iota(own_labels.begin(), own_labels.end(), 0);
  votes.add(reference, own_labels, 1);
  std::vector<std::vector<GroupId>> labels(samples.size());
  bool changed = true;
  for (int pass = 0; pass < 4 && changed; ++pass) {
    changed = false;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
      context.progress(pass / 4.0, "Aligning samples");
      const Partition& groups = samples[sample].levels[0];
      if (pass > 0) votes.add(groups, labels[sample], -1);
      const std::vector<GroupId> before = std::exchange(labels[sample], votes.labels_for(groups));
      changed |= before != labels[sample];
      votes.add(groups, labels[sample], 1);
    }
  }
  votes.add(reference, own_labels, -1);
  return votes.shares(group_count(reference));
}

}  // namespace mesoscope::blockmodel
