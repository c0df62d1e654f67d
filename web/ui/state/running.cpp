// Methods and layouts.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "catalogue/compare.hpp"
#include "catalogue/report.hpp"
#include "ui/state/workspace.hpp"

namespace mesoscope::ui {
namespace {

/// The method's title, and the settings that are not its defaults.
std::string run_name(const Request& request) {
  const Method& method = find_method(request.method);
  std::string name = method.title;
  for (const Parameter& parameter : method.parameters) {
    const Value& value = find_setting(request.settings, parameter.name);
    const auto* number = std::get_if<double>(&value);
    if (value != parameter.fallback)
      name +=
          concat(", ", parameter.name, ' ', number != nullptr ? rounded_number(*number) : value_text(value));
  }
  return request.seed == default_seed ? name : concat(name, ", seed ", request.seed);
}

Parts with_results(const BlobPointer& data, const std::vector<Parts>& answers) {
  Parts inputs = {data};
  for (const Parts& answer : answers) inputs.push_back(answer[0]);
  return inputs;
}

}  // namespace

void Workspace::add_run(Document& document, const BlobPointer& result, RunLabel label) {
  Run run{.result = std::make_shared<const Result>(from_bytes<Result>(result->read())),
          .blob = result,
          .label = std::move(label)};
  if (run.label.name.empty())
    run.label.name = run.result->request.method.empty() ? "Groups" : run_name(run.result->request);
  // One group says nothing about colours, so the run before it is matched instead.
  const Run* earlier = document.run().get();
  for (const RunPointer& other : document.runs) {
    if (other->palette.size() > 1 && (earlier == nullptr || earlier->palette.size() <= 1))
      earlier = other.get();
  }
  run.palette = matching_palette(run.result->groups, earlier);
  // Groups that are nobody's main one, as in time or in overlaps, need colours of their own too.
  GroupId count = std::max(group_count(run.result->memberships.groups), group_count(run.result->edge_groups));
  for (const Slice& slice : run.result->slices) count = std::max(count, group_count(slice.groups));
  for (GroupId next = group_count(run.palette); std::ssize(run.palette) < count;)
    run.palette.push_back(next++);
  document.current = document.runs.size();
  document.runs.push_back(std::make_shared<const Run>(std::move(run)));
}

void Workspace::first_look() {
  const auto automatic = [this] {
    if (!find_method("auto").misfit(data()).empty()) return;
    start_run({.method = "auto", .truth = display.truth}, false, [this] {
      // A layout that parts Leiden's groups would show what the verdict has just denied.
      if (!touched_ && document_.run()->palette.size() == 1 && data().kind == DataKind::network)
        start_layout(LayoutKind::force, {}, false);
    });
  };
  const auto arrange = [this] {
    if (document_.positions) return;
    const Partition groups = document_.run() ? document_.run()->result->groups : Partition();
    if (!groups.empty() && data().graph.edge_count > 20'000) {  // Something to see while the forces work.
      Document next = document_;
      next.positions = std::make_shared<const Positions>(group_layout(data().graph, groups));
      replace(std::move(next));
    }
    start_layout(LayoutKind::groups_apart, groups, false);
  };
  if (!document_.runs.empty() || data().node_count() == 0) return arrange();
  const auto go_on = [=] {
    arrange();
    automatic();
  };
  if (!find_method("leiden").misfit(data()).empty()) return go_on();
  start_run({.method = "leiden", .truth = display.truth}, false, go_on);
}

void Workspace::run(const Request& request) { start_run(request, true, {}); }

void Workspace::start_run(const Request& request, bool asked_for, const std::function<void()>& then) {
  Request resolved = request;
  resolved.settings = resolve(find_method(request.method).parameters, request.settings);
  const std::uint32_t shards = std::min<std::uint32_t>(start_count(resolved), platform.job_slots());
  std::vector<Job> jobs;
  for (std::uint32_t index = 0; index < shards; ++index) jobs.emplace_back(RunJob{resolved, {index, shards}});
  const auto done = [this, resolved, asked_for, then](const std::vector<Parts>& answers) {
    std::vector<Result> results;
    for (std::size_t shard = 0; answers.size() > 1 && shard < answers.size(); ++shard)
      results.push_back(from_bytes<Result>(answers[shard][0]->read()));
    Document next = document_;
    add_run(next, answers[std::ranges::min_element(results, is_better) - results.begin()][0],
            {.command = command_line(resolved, next.input)});
    if (asked_for) {
      display.colour_by = "groups";
      commit(std::move(next));
    } else {
      if (touched_ && document_.run()) next.current = document_.current;  // The user is busy with another.
      replace(std::move(next));
    }
    if (then) then();
  };
  tasks.start({.title = find_method(request.method).title, .done = done}, jobs, {document_.blob});
}

void Workspace::run_study(const Study& study) {
  std::vector<Job> jobs;
  for (const Request& request : study_requests(study)) jobs.emplace_back(RunJob{request});
  const RunLabel label{.name = concat(find_method(study.base.method).title,
                                      study.over.empty() ? ", consensus" : ", sweep over " + study.over),
                       .command = command_line(study, document_.input)};
  const auto summarised = [this, label](const std::vector<Parts>& answers) {
    Document next = document_;
    add_run(next, answers[0][0], label);
    display.colour_by = "groups";
    commit(std::move(next));
    wanted_tab = Tab::figures;
  };
  const auto done = [this, study, label, summarised](const std::vector<Parts>& answers) {
    tasks.start({.title = label.name, .done = summarised}, {SummariseJob{study}},
                with_results(document_.blob, answers));
  };
  tasks.start({.title = label.name, .done = done}, jobs, {document_.blob});
}

void Workspace::compare_all() {
  std::vector<Job> jobs;
  for (const std::string& method : methods_to_compare(data()))
    jobs.emplace_back(RunJob{{.method = method, .truth = display.truth}});
  if (jobs.empty()) return notify("No method suits this data.", true);
  const auto done = [this](const std::vector<Parts>& answers) {
    const auto summarised = [this, answers](const std::vector<Parts>& summary) {
      Document next = document_;
      for (const Parts& answer : answers) {
        add_run(next, answer[0], {});
        Run run = *next.runs.back();
        run.label.command = command_line(run.result->request, next.input);
        next.runs.back() = std::make_shared<const Run>(std::move(run));
      }
      add_run(next, summary[0][0], {.name = "Comparison", .command = "mesoscope compare " + next.input});
      commit(std::move(next));
      wanted_tab = Tab::table;
    };
    tasks.start({.title = "Comparing", .done = summarised}, {SummariseJob{}},
                with_results(document_.blob, answers));
  };
  tasks.start({.title = "Comparing all methods", .done = done, .tolerant = true}, jobs, {document_.blob});
}

void Workspace::lay_out(LayoutKind kind) {
  Partition groups = stage.style.colouring.groups;
  groups.resize(data().node_count(), 0);
  std::ranges::replace(groups, no_group, group_count(groups));
  start_layout(kind, std::move(groups), true);
}

void Workspace::start_layout(LayoutKind kind, Partition groups, bool asked_for) {
  LayoutJob job{.kind = kind, .groups = std::move(groups)};
  // Around pinned nodes the forces work on from the picture as it is.
  if (kind == LayoutKind::force && !document_.pinned.empty()) job.groups.clear();
  if ((kind == LayoutKind::force || kind == LayoutKind::groups_apart) && !document_.pinned.empty())
    job.kind = LayoutKind::relax;
  if (job.kind == LayoutKind::relax)
    std::tie(job.positions, job.pinned) = std::pair(flattened(*document_.positions), document_.pinned);
  Parts inputs = {document_.blob};
  if (kind == LayoutKind::embedding) inputs.push_back(document_.run()->blob);
  const auto done = [this, asked_for, kind = job.kind](const std::vector<Parts>& answers) {
    Positions positions = as_points(from_bytes<std::vector<float>>(answers[0][0]->read()));
    Document next = document_;
    for (const NodeId node : next.positions ? next.pinned : std::vector<NodeId>())
      positions[node] = (*next.positions)[node];
    next.positions = std::make_shared<const Positions>(std::move(positions));
    if (kind != LayoutKind::relax) next.layout_number = new_stamp();
    asked_for ? commit(std::move(next)) : replace(std::move(next));
  };
  tasks.start({.title = "The picture", .topic = "layout", .done = done}, {job}, inputs);
}

void Workspace::show_run(std::size_t index) {
  Document next = document_;
  next.current = index;
  display.colour_by = "groups";
  replace(std::move(next));
}

void Workspace::remove_run(std::size_t index) {
  Document next = document_;
  next.runs.erase(next.runs.begin() + static_cast<std::ptrdiff_t>(index));
  if (next.current >= index && next.current > 0) --next.current;
  commit(std::move(next));
}

}  // namespace mesoscope::ui
