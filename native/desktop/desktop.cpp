#include "desktop.hpp"

#include <GLFW/glfw3.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <thread>
#include <utility>

#include "../cli/files.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "system.hpp"
#include "ui/jobs/jobs.hpp"

namespace mesoscope::desktop {
namespace {

namespace fs = std::filesystem;

struct MemoryBlob : ui::Blob {
  explicit MemoryBlob(std::string held) : bytes(std::move(held)) {}
  std::string read() const override { return bytes; }
  std::string bytes;
};

fs::path data_folder() {
  const char* data = std::getenv("XDG_DATA_HOME");
  const char* home = std::getenv("HOME");
  return (data != nullptr && *data != 0 ? fs::path(data)
                                        : fs::path(home != nullptr ? home : ".") / ".local/share") /
         "mesoscope";
}

}  // namespace

Desktop::Desktop() : folder_(data_folder()), dark_(system_prefers_dark()) {
  std::error_code ignored;  // Storing work will then fail, and say so.
  fs::create_directories(folder_, ignored);
  fs::permissions(folder_, fs::perms::owner_all, ignored);
  list_work();
}

void Desktop::post(Event event) {
  const std::lock_guard lock(mutex_);
  events_.push_back(std::move(event));
  glfwPostEmptyEvent();
}

bool Desktop::deliver(ui::App& app) {
  std::unique_lock lock(mutex_);
  const std::vector<Event> events = std::exchange(events_, {});
  lock.unlock();
  for (const Event& event : events) event(app);
  return !events.empty();
}

void Desktop::in_background(std::function<void()> work) {
  std::thread([this, work = std::move(work)] {
    try {
      work();
    } catch (const std::exception& error) {
      post([message = std::string(error.what())](ui::App& app) { app.on_error(message); });
    }
  }).detach();
}

ui::BlobPointer Desktop::make_blob(std::string bytes) {
  return std::make_shared<MemoryBlob>(std::move(bytes));
}

void Desktop::start_job(int id, const ui::Parts& parts) {
  const auto monitor = jobs_[id] = std::make_shared<Monitor>();
  monitor->on_progress = [this, id](double fraction, std::string_view stage) {
    post([=, text = std::string(stage)](ui::App& app) { app.on_progress(id, fraction, text); });
  };
  in_background([this, id, parts, monitor] {
    std::vector<std::string> inputs;
    for (const ui::BlobPointer& part : parts) inputs.push_back(part->read());
    ui::Answer answer =
        ui::perform(std::move(inputs), {.threads = available_threads(), .monitor = monitor.get()});
    ui::Parts blobs;
    for (std::string& part : answer.parts) blobs.push_back(make_blob(std::move(part)));
    post([this, id, blobs, error = answer.error](ui::App& app) {
      jobs_.erase(id);
      app.on_answer(id, blobs, error);
    });
  });
}

void Desktop::cancel_job(int id) {
  if (const auto job = jobs_.find(id); job != jobs_.end()) job->second->cancelled = true;
}

int Desktop::job_slots() const { return available_threads(); }

void Desktop::read_paths(const std::vector<std::string>& paths, const std::string& key) {
  std::vector<ui::File> files;
  for (const std::string& path : paths) {
    InputFile file = cli::read_file(path);
    files.push_back({key.empty() ? file.name : "your work", make_blob(std::move(file.bytes))});
  }
  post([this, files, paths, key](ui::App& app) {
    std::ranges::copy_if(paths, std::back_inserter(inputs_),
                         [](const std::string& path) { return !path.ends_with(".mesoscope"); });
    app.on_files(files, key);
  });
}

void Desktop::open_paths(std::vector<std::string> paths, std::string key) {
  in_background([this, paths = std::move(paths), key = std::move(key)] { read_paths(paths, key); });
}

void Desktop::choose_files() {
  in_background([this] { read_paths(ask_for_files(), {}); });
}

void Desktop::save_file(const ui::File& file) {
  in_background([this, file, inputs = inputs_] {
    const std::optional<std::string> path = ask_where_to_save(file.name);
    if (!path) return;
    std::error_code missing;
    if (std::ranges::any_of(
            inputs, [&](const std::string& input) { return fs::equivalent(input, *path, missing); })) {
      throw DataError(
          concat(*path, " is a file that was read, so it is not written over. Choose another name."));
    }
    cli::write_file(*path, file.content->read());
    post([name = file.name](ui::App& app) { app.on_file_saved(name); });
  });
}

// A piece of work is KEY.mesoscope, and KEY.about with its detail on the first line and its title on the
// next.
void Desktop::store_work(const ui::StoredWork& work, const ui::BlobPointer& project) {
  in_background([this, work, project] {
    bool succeeded = true;
    try {
      cli::write_file(folder_ / (work.key + ".mesoscope"), project->read());
      cli::write_file(folder_ / (work.key + ".about"), concat(work.detail, '\n', work.title));
    } catch (const std::exception&) {
      succeeded = false;
    }
    list_work();
    post([succeeded](ui::App& app) { app.on_stored(succeeded); });
  });
}

void Desktop::list_work() {
  std::vector<ui::StoredWork> works;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
    const fs::path& path = entry.path();
    struct stat facts{};
    if (path.extension() != ".about" || stat(path.c_str(), &facts) != 0) continue;
    ui::StoredWork& work = works.emplace_back(ui::StoredWork{.key = path.stem()});
    std::ifstream about(path);
    std::getline(std::getline(about, work.detail), work.title);
    std::tm local{};
    std::array<char, 32> when{};
    work.when.assign(when.data(),
                     std::strftime(when.data(), when.size(), "%F %R", localtime_r(&facts.st_mtime, &local)));
  }
  std::ranges::sort(works, std::greater(),
                    [](const ui::StoredWork& work) { return std::tie(work.when, work.key); });
  post([works](ui::App& app) { app.on_recent(works); });
}

void Desktop::load_work(const std::string& key) { open_paths({folder_ / (key + ".mesoscope")}, key); }

void Desktop::remove_work(const std::string& key) {
  std::error_code ignored;
  for (const char* ending : {".about", ".mesoscope"}) fs::remove(folder_ / (key + ending), ignored);
  list_work();
}

std::string Desktop::preference(const std::string& name) const {
  const auto [entry, fresh] = preferences_.try_emplace(name);
  if (fresh) std::getline(std::ifstream(folder_ / (name + ".preference")), entry->second, '\0');
  return entry->second;
}

void Desktop::set_preference(const std::string& name, const std::string& value) {
  preferences_[name] = value;
  std::ofstream(folder_ / (name + ".preference")) << value;
}

}  // namespace mesoscope::desktop
