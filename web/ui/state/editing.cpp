// Changes by hand to the data, the groups and the picture.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "ui/state/workspace.hpp"

namespace mesoscope::ui {
namespace {

/// Each group's node stands where its members did.
Positions group_centres(const Positions& positions, const Partition& groups,
                        std::span<const NodeId> kept_groups) {
  const NodeLists members = group_members(groups);
  Positions centres;
  const float scale =
      1.4F * std::sqrt(static_cast<float>(kept_groups.size()) / static_cast<float>(positions.size()));
  for (const NodeId group : kept_groups) {
    Point& centre = centres.emplace_back();
    const float share = scale / static_cast<float>(members[group].size());
    for (const NodeId node : members[group])
      centre = {centre.x + share * positions[node].x, centre.y + share * positions[node].y};
  }
  return centres;
}

}  // namespace

void Workspace::start_or_do(Task task, const Job& job, const Document& on) {
  if (on.data->graph.edge_count + on.data->node_count() < 5000) return tasks.do_now(task, job, {on.blob});
  task.topic = "edit";
  tasks.start(std::move(task), {job}, {on.blob});
}

void Workspace::edit(EditJob job, Point new_place) {
  if (tasks.has("edit")) return notify("One moment: the last change is still being made.");
  const bool by_hand = job.title.empty();
  if (by_hand)
    job.title = std::ranges::all_of(document_.runs, &Run::by_hand) ? data().name : data().name + ", edited";
  const auto done = [this, job, by_hand, new_place](const std::vector<Parts>& answers) {
    adopt_edit(job, by_hand, answers[0], new_place);
  };
  start_or_do({.title = "Changing the data", .done = done}, job, document_);
}

void Workspace::adopt_edit(const EditJob& job, bool by_hand, const Parts& answer, Point new_place) {
  // The runs speak of the old data, so they stay with it, as a piece of work of its own.
  Document next = new_document(answer[0]);
  const auto origins = from_bytes<std::vector<NodeId>>(answer[1]->read());
  const bool same_work = by_hand && std::ranges::all_of(document_.runs, &Run::by_hand);
  next.parent = same_work ? document_.parent : data().name;
  if (same_work) next.key = document_.key;
  if (job.kind == EditKind::collapse) {
    if (stage.has_positions())
      next.positions =
          std::make_shared<const Positions>(group_centres(stage.positions, job.groups.groups, origins));
    display.size_by = std::string(attribute_prefix) + "size";
    display.truth.clear();
    const RunPointer earlier = stage.shows_own_groups() ? document_.run() : nullptr;
    return commit_groups(std::move(next), {origins.begin(), origins.end()}, earlier);
  }
  if (stage.has_positions() && (by_hand || job.kind == EditKind::filter)) {
    Positions positions;
    for (NodeId node = 0; node < origins.size(); ++node) {
      positions.push_back(origins[node] == new_node ? new_place : stage.positions[origins[node]]);
      if (std::ranges::count(document_.pinned, origins[node]) > 0) next.pinned.push_back(node);
    }
    next.positions = std::make_shared<const Positions>(std::move(positions));
  }
  if (!by_hand) {
    commit(std::move(next));
    return first_look();
  }
  next.layout_number = document_.layout_number;
  const RunPointer run = document_.run();
  Partition groups(origins.size(), 0);
  for (NodeId node = 0; run && node < origins.size(); ++node) {
    const Positions& places = stage.positions;
    const auto nearness = [&](Point place) { return squared_distance(place, new_place); };
    const std::size_t like = origins[node] != new_node
                                 ? origins[node]
                                 : std::ranges::min_element(places, {}, nearness) - places.begin();
    groups[node] = run->result->groups[like];
  }
  commit_groups(std::move(next), groups, run);
}

void Workspace::commit_groups(Document next, const Partition& groups, const RunPointer& earlier) {
  if (groups.empty()) return commit(std::move(next));
  const Attribute* truth = next.data->find_attribute(display.truth);
  const ScoreJob job{groups, truth != nullptr && !truth->values.empty() ? display.truth : ""};
  const auto done = [this, next, earlier](const std::vector<Parts>& answers) {
    Run run{.result = std::make_shared<const Result>(from_bytes<Result>(answers[0][0]->read())),
            .blob = answers[0][0],
            .label = {.name = "Your groups"}};
    if (earlier)
      std::tie(run.palette, run.label.group_names, run.earlier) =
          std::tie(earlier->palette, earlier->label.group_names, earlier->result->scores);
    for (GroupId colour = 0; std::ssize(run.palette) < group_count(run.result->groups); ++colour) {
      if (std::ranges::count(run.palette, colour) == 0) run.palette.push_back(colour);
    }
    Document changed = next.data == document_.data ? document_ : next;
    if (!changed.run() || !changed.run()->by_hand()) {
      changed.current = changed.runs.size();
      changed.runs.emplace_back();
    }
    changed.runs[changed.current] = std::make_shared<const Run>(std::move(run));
    display.colour_by = "groups";
    commit(std::move(changed));
  };
  start_or_do({.title = "Scoring", .done = done}, job, next);
}

void Workspace::delete_selection() {
  if (selection_->empty()) return;
  std::vector<NodeId> nodes(data().node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::erase_if(nodes, [&](NodeId node) { return std::ranges::binary_search(*selection_, node); });
  edit({.kind = EditKind::keep_nodes, .nodes = std::move(nodes)});
}

void Workspace::move_selection_to(GroupId group) {
  const RunPointer run = document_.run();
  Partition groups = run ? run->result->groups : Partition(data().node_count(), 0);
  for (const NodeId node : *selection_) groups[node] = group;
  commit_groups(document_, groups, run);
}

void Workspace::rename_group(GroupId group, std::string name) {
  Run run = *document_.run();
  if (std::ssize(run.label.group_names) <= group) run.label.group_names.resize(group + 1);
  if (run.label.group_names[group] == name) return;
  run.label.group_names[group] = std::move(name);
  Document next = document_;
  next.runs[next.current] = std::make_shared<const Run>(std::move(run));
  commit(std::move(next));
}

void Workspace::keep_positions() {
  tasks.cancel_if([](const Task& task) { return task.topic == "layout"; });
  Document next = document_;
  next.positions = std::make_shared<const Positions>(stage.positions);
  commit(std::move(next));
}

void Workspace::pin_selection(bool pinned) {
  Document next = document_;
  std::erase_if(next.pinned, [&](NodeId node) { return std::ranges::binary_search(*selection_, node); });
  if (pinned) next.pinned.insert(next.pinned.end(), selection_->begin(), selection_->end());
  std::ranges::sort(next.pinned);
  next.positions = std::make_shared<const Positions>(stage.positions);  // The stage takes the pins with them.
  commit(std::move(next));
}

}  // namespace mesoscope::ui
