#include <utility>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "catalogue/compare.hpp"
#include "catalogue/export.hpp"
#include "catalogue/report.hpp"
#include "catalogue/scoring.hpp"
#include "figure/arrange.hpp"
#include "figure/matrix.hpp"
#include "figure/svg.hpp"
#include "io/unicode.hpp"
#include "layout/layout.hpp"
#include "method/slices.hpp"
#include "ui/jobs/jobs.hpp"
#include "ui/platform.hpp"

namespace mesoscope::ui {
namespace {

using Bytes = std::vector<std::string>;

/// An initialiser list would copy the bytes.
Bytes one(std::string bytes) {
  Bytes parts;
  parts.push_back(std::move(bytes));
  return parts;
}

class Performer {
 public:
  Performer(std::span<std::string> inputs, const Context& context) : inputs_(inputs), context_(context) {}

  Bytes operator()(const OpenJob& job) const {
    std::vector<InputFile> files;
    for (std::size_t index = 0; index < inputs_.size(); ++index)
      files.push_back({job.names[index], std::move(inputs_[index])});
    ReadOptions options = read_parameters().read(job.reading);
    options.truth = job.truth;
    if (job.preview) return one(to_bytes(preview_input(files, options)));
    Project project = open_input(files, options, context_);
    files.clear();
    if (!job.title.empty()) project.data.name = job.title;
    Desk desk{.positions = std::move(project.positions),
              .pinned = std::move(project.pinned),
              .view = std::move(project.view)};
    for (const SavedRun& run : project.runs) desk.runs.push_back({run.name, run.group_names, run.command});
    Bytes parts = one(to_bytes(project.data));
    parts.push_back(to_bytes(desk));
    for (const SavedRun& run : project.runs) parts.push_back(to_bytes(run.result));
    return parts;
  }

  Bytes operator()(const RecipeJob& job) const {
    return one(to_bytes(follow_recipe(job.recipe, find_asset, context_)));
  }

  Bytes operator()(const RunJob& job) const {
    return one(to_bytes(run(data(), job.request, context_, job.shard, job.record_steps)));
  }

  Bytes operator()(const TextJob&) const {
    std::string storage;
    return one(std::string(io::decode(inputs_[0], "", false, storage)));
  }

  Bytes operator()(const PlanLayoutJob& job) const {
    return one(
        to_bytes(flattened(plan_layout(data(), make_plan(job.setup, find_asset), results()[0], context_))));
  }

  Bytes operator()(const AnswersJob& job) const {
    return one(answers_page(parse_lesson(job.lesson, find_asset), job.progress, find_asset, context_));
  }

  Bytes operator()(const SummariseJob& job) const {
    return one(to_bytes(job.study.base.method.empty() ? compare_results(data(), results())
                                                      : summarise_study(data(), job.study, results())));
  }

  Bytes operator()(const ScoreJob& job) const {
    Result result = score_partition(data(), {canonical(job.groups)}, job.truth);
    result.groups = job.groups;  // Renumbering would change the colours under the user's hand.
    result.figures.clear();
    result.verdict = "These groups are your own.";
    return one(to_bytes(result));
  }

  Bytes operator()(const LayoutJob& job) const { return one(to_bytes(flattened(lay_out(job)))); }

  Bytes operator()(const EditJob& job) const {
    Edited edited = edit(job, data());
    edited.data.name = job.title;
    Bytes parts = one(to_bytes(edited.data));
    parts.push_back(to_bytes(edited.origins));
    return parts;
  }

  Bytes operator()(const ExportJob& job) const {
    Project project{
        .data = data(), .positions = job.desk.positions, .pinned = job.desk.pinned, .view = job.desk.view};
    for (Result& result : results())
      project.runs.push_back(saved(std::move(result), job.desk.runs.at(project.runs.size())));
    if (job.file_name.ends_with(".mesoscope")) return one(save_project(project));
    ExportSource source{.data = project.data, .positions = project.positions};
    if (!project.runs.empty()) {
      source.result = &project.runs[0].result;
      source.group_names = project.runs[0].group_names;
    }
    return one(export_bytes(job.file_name, source));
  }

  Bytes operator()(const PictureJob& job) const {
    const Dataset shown = data();
    const Graph graph = job.slice ? slice_graph(shown, *job.slice) : shown.graph;
    const Positions positions = as_points(job.positions);
    if (job.kind == PictureKind::report) {
      const NetworkPicture network(shown, graph, positions, job.style);
      const MatrixPicture matrix(shown, graph, job.style);
      std::vector<Scene> pictures = {network.scene(network.overview(760, 620))};
      if (graph.edge_count > 0) pictures.push_back(matrix.scene(matrix.overview(760, 620)));
      return one(html_report(shown, saved(results().at(0), job.label), job.run_colouring, pictures));
    }
    Scene scene;
    if (job.kind == PictureKind::network)
      scene = NetworkPicture(shown, graph, positions, job.style).scene(job.camera);
    if (job.kind == PictureKind::matrix) scene = MatrixPicture(shown, graph, job.style).scene(job.camera);
    if (job.kind == PictureKind::figure) {
      scene = arrange(job.figure, {job.run_colouring, job.style.colouring, job.camera.width,
                                   job.camera.height, job.style.paper, job.style.selected})
                  .scene;
    }
    if (job.file_name.ends_with(".svg")) return one(to_svg(scene));
    return one(to_png(scene, {.regular_font = find_asset("fonts/regular.ttf"),
                              .bold_font = find_asset("fonts/bold.ttf"),
                              .missing_glyph = system_glyph}));
  }

 private:
  /// The bytes are let go as they are read, since they can be as large as the data.
  Dataset data() const { return from_bytes<Dataset>(std::exchange(inputs_[0], {})); }

  std::vector<Result> results() const {
    std::vector<Result> all;
    for (const std::string& bytes : inputs_.subspan(1)) all.push_back(from_bytes<Result>(bytes));
    return all;
  }

  static SavedRun saved(Result result, const RunLabel& label) {
    return {std::move(result), label.name, label.group_names, label.command};
  }

  Positions lay_out(const LayoutJob& job) const {
    const Dataset laid = data();
    switch (job.kind) {
      case LayoutKind::groups_apart:
        return default_layout(laid, job.groups, context_);
      case LayoutKind::force:
        return default_layout(laid, {}, context_);
      case LayoutKind::by_group:
        return group_layout(laid.graph, job.groups);
      case LayoutKind::embedding:
        return embedding_layout(results().at(0).embedding);
      default:
        return relaxed_layout(laid.graph, job.groups, as_points(job.positions), job.pinned, context_);
    }
  }

  static Edited edit(const EditJob& job, const Dataset& old) {
    switch (job.kind) {
      case EditKind::add_node:
        return add_node(old);
      case EditKind::add_edge:
        return add_edge(old, job.nodes[0], job.nodes[1]);
      case EditKind::remove_edge:
        return remove_edge(old, job.nodes[0], job.nodes[1]);
      case EditKind::keep_nodes:
        return keep_nodes(old, job.nodes);
      case EditKind::filter:
        return apply_filter(old, job.filter);
      default:
        return collapse(old, job.groups.groups, job.groups.names);
    }
  }

  std::span<std::string> inputs_;
  const Context& context_;
};

}  // namespace

Answer perform(std::vector<std::string> parts, const Context& context) {
  try {
    return {.parts = std::visit(Performer(std::span(parts).subspan(1), context), job_from_bytes(parts[0]))};
  } catch (const std::bad_alloc&) {
    return {.error = out_of_memory};
  } catch (const std::exception& error) {
    return {.error = error.what()};
  }
}

}  // namespace mesoscope::ui
