#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ui/kit/frame.hpp"
#include "ui/platform.hpp"

namespace mesoscope::ui {

/// The whole window. A platform makes a GL context, feeds input to Dear ImGui, calls `frame` when one is
/// due, and passes on its answers. After any input or answer, a frame is due.
class App {
 public:
  explicit App(Platform& platform);
  ~App();

  /// Draws into the current GL context, whose size ImGui's IO gives. Returns the seconds until the next
  /// frame is due, or a negative number if only an event will make one so. If the platform `keeps_picture`
  /// when nothing is drawn, a frame that would look like the last one is not rasterised.
  double frame(bool keeps_picture = false);
  /// Something has happened, which may take the layout a few frames to settle after.
  void wake();

  /// `key` is that of stored work, if that is what the files are.
  void on_files(const std::vector<File>& files, const std::string& key = {});
  /// `fragment` is what follows the # of an address. With none, a lesson that was left open comes back.
  void on_link(std::string_view fragment);
  void on_paste(std::string text);
  void on_progress(int job, double fraction, std::string stage);
  void on_answer(int job, Parts parts, const std::string& error);
  void on_recent(std::vector<StoredWork> works);
  void on_stored(bool succeeded);
  void on_file_saved(const std::string& name);
  void on_graphics_restored();
  void on_error(std::string message);

  /// Stores what has changed without waiting, since the window may be about to close.
  void flush();
  /// Does `action` now, or, if that would lose work which cannot be stored, once the user has agreed.
  void leave(std::function<void()> action);
  /// The work that was open last time is not to come back, since other files are on their way.
  void skip_restoring();
  [[nodiscard]] bool is_storing() const;
  [[nodiscard]] bool has_unsaved_work() const;
  /// What a screen reader should say when it changes.
  [[nodiscard]] std::string status() const;
  [[nodiscard]] std::string title() const;

 private:
  class Window;
  std::unique_ptr<Window> window_;
  int frames_owed_ = 0;
  unsigned last_scaled_event_ = 0;
  std::string
      shown_;  ///< The geometry that was last rasterised, or nothing if textures may have changed since.
};

}  // namespace mesoscope::ui
