#pragma once

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "ui/jobs/jobs.hpp"
#include "ui/platform.hpp"

namespace mesoscope::ui {

/// Something that the user is waiting for: one job, or several that share the workers.
struct Task {
  std::string title;      ///< If empty, it is not shown.
  std::string topic;      ///< A new task cancels those on its topic, unless that is empty.
  bool survives = false;  ///< It still makes sense when the data changes.
  /// Given each job's answer in turn.
  std::function<void(const std::vector<Parts>&)> done;
  /// If not set, the user is told.
  std::function<void(const std::string& error)> failed;
  /// A job that fails is left out, as long as one succeeds.
  bool tolerant = false;

  struct Piece {
    Parts parts;  ///< The job until it is answered, then the answer.
    int id = 0;   ///< While it runs.
    double progress = 0;
    bool finished = false;
  };
  std::vector<Piece> pieces;
  std::string stage;

  [[nodiscard]] double progress() const;
};

class Tasks {
 public:
  Tasks(Platform& platform, std::function<void(const std::string&)> report)
      : platform_(platform), report_(std::move(report)) {}

  ~Tasks();
  Tasks(const Tasks&) = delete;

  /// Each job gets the same inputs.
  void start(Task task, const std::vector<Job>& jobs, const Parts& inputs);
  /// Does a short job on this thread, so that the next click already meets its result.
  void do_now(const Task& task, const Job& job, const Parts& inputs);
  void cancel_if(const std::function<bool(const Task&)>& test);

  void on_progress(int id, double fraction, std::string stage);
  void on_answer(int id, Parts answer, const std::string& error);

  [[nodiscard]] const std::list<Task>& running() const { return tasks_; }
  [[nodiscard]] bool owns(int id) const;
  [[nodiscard]] bool has(std::string_view topic) const;

 private:
  void dispatch(Task& task);
  void finish(const Task& task, const std::vector<Parts>& answers, const std::string& error);

  Platform& platform_;
  std::function<void(const std::string&)> report_;
  std::list<Task> tasks_;
  static inline int last_id_ = 0;  ///< Shared, since every workspace uses the one platform.
};

}  // namespace mesoscope::ui
