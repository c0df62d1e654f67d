#pragma once

#include "io/preview.hpp"
#include "score/profile.hpp"
#include "ui/state/keeper.hpp"
#include "ui/views/views.hpp"

/// The parts of the window around the views. Each has a source file of its name.
namespace mesoscope::ui {

/// How the files were read, with each guess open to correction.
class ImportDialog {
 public:
  void show(Workspace& workspace, Source source, std::string error = {});
  /// Reads the files at once, and shows itself only if that fails. While it is shown, they join its own.
  void take(Workspace& workspace, const std::vector<File>& files);
  void draw(Workspace& workspace);

 private:
  void read(Workspace& workspace, const Source& source);
  void refresh(Workspace& workspace);
  bool draw_file(const FilePreview& file);

  bool open_ = false;
  Source source_;
  ReadPreview preview_;
  std::string error_;
};

class GeneratorDialog {
 public:
  void draw(Workspace& workspace);
  bool open = false;

 private:
  std::size_t chosen_ = 0;
  Settings settings_;
};

class FilterDialog {
 public:
  void show();
  void draw(Workspace& workspace);

 private:
  bool open_ = false;
  Settings bounds_;
  Filter filter_;
};

/// What the panes may ask of the window as a whole.
struct Shell {
  ImportDialog import;
  GeneratorDialog generator;
  FilterDialog filter;
  bool about_open = false;
};

enum class WelcomeChoice { none, draw, lessons };
WelcomeChoice draw_welcome(Workspace& workspace, const Keeper& keeper, Shell& shell, Box area);
void draw_about(bool& open);
/// Puts the address of the page, with these settings after its #, on the clipboard.
void copy_link(Workspace& workspace, const Settings& link);
void draw_data_pane(Workspace& workspace, Shell& shell);
void draw_export_menu(Workspace& workspace, const Views& views, bool open_now);

class MethodPane {
 public:
  void draw(Workspace& workspace);
  /// The Run button, which stays in view under the form.
  void draw_footer(Workspace& workspace, Box area);

 private:
  void draw_chooser();
  void draw_studies(Workspace& workspace, const Method& method);
  [[nodiscard]] Request request(const Workspace& workspace) const;

  std::string method_ = "auto";
  Settings settings_;
  Settings extras_;  ///< The seed, and the settings of the studies.
  bool choosing_ = false;
  bool ready_ = false;  ///< The method suits the data, and its settings are sound.
  std::weak_ptr<const Dataset> judged_;
  std::vector<std::optional<std::string>> misfits_;  ///< Of each method in the catalogue, for that data.
};

class SelectionPane {
 public:
  void draw(Workspace& workspace);

 private:
  void refresh(const Workspace& workspace);
  void draw_node(Workspace& workspace, NodeId node);
  void draw_profile(Workspace& workspace);
  void draw_actions(Workspace& workspace);

  int selection_stamp_ = 0, colour_stamp_ = 0;
  Profile profile_;
  std::optional<GroupId> group_;  ///< If the selection is exactly one group.
  std::string name_;
};

class ResultPane {
 public:
  void draw(Workspace& workspace);

 private:
  void draw_citation(const Workspace& workspace, const Run& run);
  SelectionPane selection_;
  bool citing_ = false;
};

[[nodiscard]] std::string score_title(std::string_view name);
void draw_scores(const Run& run);
/// The list of coloured groups, which is also the legend.
void draw_groups(Workspace& workspace);
/// The selected nodes as tab-separated text, for a spreadsheet.
[[nodiscard]] std::string selection_text(const Workspace& workspace);

void draw_runs_bar(Workspace& workspace, Box area);
/// A running task's name, progress and Cancel button. True if it is to be cancelled.
bool draw_task(const Task& task, float width);

class Timeline {
 public:
  void draw(Workspace& workspace, Box area);

 private:
  bool playing_ = false;
  double next_step_ = 0;
};

}  // namespace mesoscope::ui
