#pragma once

#include "ui/state/workspace.hpp"

namespace mesoscope::ui {

/// Stores the open work shortly after each change, and brings it back at the next start.
class Keeper {
 public:
  explicit Keeper(Workspace& workspace) : workspace_(workspace) {}

  /// Returns the seconds until it should be called again, or a negative number.
  double update(double now);
  /// Starts storing what has changed, without waiting.
  void flush();
  void on_recent(std::vector<StoredWork> works);
  void on_stored(bool succeeded);
  /// The user has taken a copy of the project as it is now.
  void on_saved() { saved_revision_ = workspace_.revision(); }
  /// The first screen is to come back at the next start.
  void forget_open_work();

  [[nodiscard]] const std::vector<StoredWork>& recent() const { return recent_; }
  [[nodiscard]] bool is_storing() const { return pending_ > 0; }
  [[nodiscard]] bool storage_failed() const { return failed_; }
  /// Whether closing the window now would lose something that the user did.
  [[nodiscard]] bool has_unsaved_work() const;

  bool restores = true;

 private:
  /// The work as it was when last seen, so that it can still be stored once other work has replaced it.
  struct Snapshot {
    StoredWork work;
    Desk desk;
    Parts parts;
    bool touched = false;
  };
  void store(const Snapshot& snapshot);

  Workspace& workspace_;
  std::vector<StoredWork> recent_;
  std::optional<Snapshot> waiting_;
  Display seen_display_;
  int seen_revision_ = 0;
  int saved_revision_ = -1;
  double due_ = 0;
  int pending_ = 0;
  bool failed_ = false;
};

}  // namespace mesoscope::ui
