#pragma once

#include <functional>
#include <optional>

#include "ui/jobs/tasks.hpp"
#include "ui/state/stage.hpp"

namespace mesoscope::ui {

/// Files that the user brought, kept so that they can be read again in another way.
struct Source {
  std::vector<File> files;
  Settings reading;
  std::string truth;
  std::string title;
  Recipe recipe;
};

inline constexpr const char* pasted_cells = "Pasted cells";

enum class Tab { network, matrix, figures, table, compare };

struct Notice {
  std::string text;
  bool is_error = false;
  double shown_since = -1;
};

/// The open work and all that the user can do to it. It draws nothing. Its functions are defined in
/// workspace.cpp, opening.cpp, running.cpp and editing.cpp, in the order in which they stand here.
class Workspace {
 public:
  explicit Workspace(Platform& host);

  const Document& document() const { return document_; }
  bool is_open() const { return document_.data != nullptr; }
  const Dataset& data() const { return *document_.data; }
  /// Changes whenever there is something new to save.
  int revision() const { return revision_; }
  /// Whether the user has done anything that opening the data again would not redo.
  bool touched() const { return touched_; }
  void notify(std::string text, bool is_error = false);

  const Selection& selection() const { return selection_; }
  /// With `add`, nodes that are all selected already are let go instead.
  void select(std::vector<NodeId> nodes, bool add = false);
  void select_group(GroupId group, bool add = false);

  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }
  void undo();
  void redo();
  /// Undoes until the data is the one that this was cut from.
  void back_to_parent();
  void close();

  /// Until the files have been read, and if they cannot be, the open work is left as it is.
  void open(Source files, const std::function<void(const std::string& error)>& failed = {},
            const std::string& key = {});
  /// With a request, that is run in place of the usual first look.
  void open_recipe(const Recipe& recipe, const Request& request = {});
  /// Shows data and a result from elsewhere, with no history. A result with no groups is no run.
  void present(Document shown, const Result& result);
  /// Goes on with what another workspace shows.
  void adopt(const Workspace& other);
  /// What a link to this data and run holds; empty unless the data is a sample or was generated.
  [[nodiscard]] Settings link() const;
  void start_drawing();
  /// All that a project holds besides the data and the results.
  [[nodiscard]] Desk desk() const;
  /// The data and every result, as a job's inputs.
  [[nodiscard]] Parts project_parts() const;
  /// Has the file made by a worker, then offers it to the user. The ending chooses the format.
  void export_file(const std::string& ending);
  /// A copy of the page that opens with this work, and with a lesson if one is given.
  void export_page(const std::string& lesson);
  void export_picture(PictureJob job, const std::string& ending);
  [[nodiscard]] std::string file_stem() const;

  void run(const Request& request);
  void run_study(const Study& study);
  void compare_all();
  void lay_out(LayoutKind kind);
  void show_run(std::size_t index);
  void remove_run(std::size_t index);

  /// A job with no title is an edit by hand, which keeps the groups and scores them again.
  void edit(EditJob job, Point new_place = {});
  void delete_selection();
  void move_selection_to(GroupId group);
  void rename_group(GroupId group, std::string name);
  /// Takes the stage's positions after a drag.
  void keep_positions();
  void pin_selection(bool pinned);

  Platform& platform;
  Tasks tasks;
  Display display;
  Stage stage;
  std::optional<Source> source;
  std::vector<Notice> notices;
  /// If set, a click on a figure's control goes here and starts no run.
  std::function<void(const std::string& setting, double value)> on_control;
  std::optional<Tab> wanted_tab;       ///< Where a result that has just come is best seen.
  std::optional<Request> wanted_form;  ///< A run that a link has started, for the form to take over.

 private:
  /// Every change of the document passes here.
  void replace(Document next);
  /// A change that can be undone.
  void commit(Document next);
  [[nodiscard]] Document new_document(const BlobPointer& data) const;
  void begin(Document next);
  void first_look();
  void start_layout(LayoutKind kind, Partition groups, bool asked_for);
  void start_run(const Request& request, bool asked_for, const std::function<void()>& then);
  static void add_run(Document& document, const BlobPointer& result, RunLabel label);
  /// Scores the groups, and commits `next` with them as its run by hand.
  void commit_groups(Document next, const Partition& groups, const RunPointer& earlier);
  void adopt_edit(const EditJob& job, bool by_hand, const Parts& answer, Point new_place);
  void start_or_do(Task task, const Job& job, const Document& on);

  Document document_;
  std::vector<Document> past_, future_;
  Selection selection_;
  int revision_ = 0;
  bool touched_ = false;
};

}  // namespace mesoscope::ui
