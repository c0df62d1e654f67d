#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "base/context.hpp"
#include "ui/app.hpp"

namespace mesoscope::desktop {

/// The window's platform on the desktop: jobs on threads, and work kept in the user's data folder.
/// Threads may outlive the window, so there is one of these and it is never destroyed.
class Desktop : public ui::Platform {
 public:
  Desktop();

  /// Hands the window what other threads have finished. True if there was anything.
  bool deliver(ui::App& app);
  void open_paths(std::vector<std::string> paths, std::string key = {});

  ui::BlobPointer make_blob(std::string bytes) override;
  void start_job(int id, const ui::Parts& parts) override;
  void cancel_job(int id) override;
  int job_slots() const override;
  void choose_files() override;
  void save_file(const ui::File& file) override;
  void store_work(const ui::StoredWork& work, const ui::BlobPointer& project) override;
  void load_work(const std::string& key) override;
  void remove_work(const std::string& key) override;
  std::string preference(const std::string& name) const override;
  void set_preference(const std::string& name, const std::string& value) override;
  bool prefers_dark() const override { return dark_; }

 private:
  using Event = std::function<void(ui::App&)>;
  void post(Event event);
  /// Runs `work` on a thread of its own, and shows the user what it throws.
  void in_background(std::function<void()> work);
  void read_paths(const std::vector<std::string>& paths, const std::string& key);
  void list_work();

  std::filesystem::path folder_;
  std::mutex mutex_;
  std::vector<Event> events_;
  std::vector<std::string> inputs_;  ///< Files that were read, and so are never written over.
  std::map<int, std::shared_ptr<Monitor>> jobs_;
  mutable std::map<std::string, std::string> preferences_;
  bool dark_;
};

}  // namespace mesoscope::desktop
