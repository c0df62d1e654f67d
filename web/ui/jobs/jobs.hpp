#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalogue/catalogue.hpp"
#include "catalogue/study.hpp"
#include "figure/network.hpp"
#include "graph/edit.hpp"
#include "io/preview.hpp"
#include "lesson/handout.hpp"

/// The work that is done off the drawing thread. A job travels as a list of byte strings: its kind and
/// own fields, then the inputs that its comment names. Its answer is such a list too. Workers keep nothing
/// between jobs, so any of them can be stopped at any moment.
namespace mesoscope::ui {

/// Defined in wire.cpp for each type that travels.
template <class Item>
[[nodiscard]] std::string to_bytes(const Item& item);
template <class Item>
[[nodiscard]] Item from_bytes(std::string_view bytes);

/// What a project holds of a run besides its result.
struct RunLabel {
  std::string name;
  std::vector<std::string> group_names;
  std::string command;
  MESOSCOPE_FIELDS(name, group_names, command)
};

/// What a project holds besides its data and its results.
struct Desk {
  std::vector<RunLabel> runs;
  std::vector<float> positions;
  std::vector<NodeId> pinned;
  Settings view;
  MESOSCOPE_FIELDS(runs, positions, pinned, view)
};

/// Files → data, desk, results; or, for a preview, one `ReadPreview`.
struct OpenJob {
  std::vector<std::string> names;
  Settings reading;
  std::string truth;
  std::string title;  ///< For the data, in place of its file's name.
  bool preview = false;
  MESOSCOPE_FIELDS(names, reading, truth, title, preview)
};

/// Nothing → data.
struct RecipeJob {
  Recipe recipe;
  MESOSCOPE_FIELDS(recipe)
};

/// A file → its text.
struct TextJob {
  std::string name;
  MESOSCOPE_FIELDS(name)
};

/// Data, result → positions, as a step of a lesson wants them.
struct PlanLayoutJob {
  Settings setup;
  MESOSCOPE_FIELDS(setup)
};

/// Nothing → an HTML file.
struct AnswersJob {
  std::string lesson;
  Progress progress;
  MESOSCOPE_FIELDS(lesson, progress)
};

/// Data → result.
struct RunJob {
  Request request;
  Shard shard;
  bool record_steps = false;
  MESOSCOPE_FIELDS(request, shard, record_steps)
};

/// Data, results → result. With no method in the study, it compares the results.
struct SummariseJob {
  Study study;
  MESOSCOPE_FIELDS(study)
};

/// Data → result.
struct ScoreJob {
  Partition groups;
  std::string truth;
  MESOSCOPE_FIELDS(groups, truth)
};

enum class LayoutKind { groups_apart, force, by_group, embedding, relax };
/// Data, and for an embedding its result → positions.
struct LayoutJob {
  LayoutKind kind = LayoutKind::groups_apart;
  Partition groups;
  std::vector<float> positions;
  std::vector<NodeId> pinned;
  MESOSCOPE_FIELDS(kind, groups, positions, pinned)
};

enum class EditKind { add_node, add_edge, remove_edge, keep_nodes, filter, collapse };
/// Data → data, origins.
struct EditJob {
  EditKind kind = EditKind::add_node;
  std::string title;
  std::vector<NodeId> nodes;
  Filter filter;
  Colouring groups;
  MESOSCOPE_FIELDS(kind, title, nodes, filter, groups)
};

/// Data, results → a file. A project takes all the results, and any other format at most one.
struct ExportJob {
  std::string file_name;
  Desk desk;
  MESOSCOPE_FIELDS(file_name, desk)
};

enum class PictureKind { network, matrix, figure, report };
/// Data, and for a report its result → an SVG, PNG or HTML file.
struct PictureJob {
  PictureKind kind = PictureKind::network;
  std::string file_name;
  NetworkStyle style;
  Camera camera;
  std::vector<float> positions;
  std::optional<Slice> slice;
  Figure figure;
  Colouring run_colouring;
  RunLabel label;
  MESOSCOPE_FIELDS(kind, file_name, style, camera, positions, slice, figure, run_colouring, label)
};

using Job = std::variant<OpenJob, RecipeJob, TextJob, PlanLayoutJob, AnswersJob, RunJob, SummariseJob,
                         ScoreJob, LayoutJob, EditJob, ExportJob, PictureJob>;
[[nodiscard]] std::string job_bytes(const Job& job);
[[nodiscard]] Job job_from_bytes(std::string_view bytes);

inline constexpr const char* out_of_memory = "There is not enough memory for this. Your work is unchanged.";

struct Answer {
  std::vector<std::string> parts;
  std::string error;  ///< A sentence for the user, if the job failed.
};
/// `parts` are the job's bytes and its inputs. It throws nothing.
[[nodiscard]] Answer perform(std::vector<std::string> parts, const Context& context);

}  // namespace mesoscope::ui
