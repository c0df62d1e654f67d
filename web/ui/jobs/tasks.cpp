#include "ui/jobs/tasks.hpp"

#include <algorithm>

namespace mesoscope::ui {

double Task::progress() const {
  double sum = 0;
  for (const Piece& piece : pieces) sum += piece.finished ? 1 : piece.progress;
  return sum / static_cast<double>(pieces.size());
}

Tasks::~Tasks() {
  cancel_if([](const Task&) { return true; });
}

void Tasks::start(Task task, const std::vector<Job>& jobs, const Parts& inputs) {
  cancel_if([&](const Task& other) { return !task.topic.empty() && other.topic == task.topic; });
  for (const Job& job : jobs) {
    Parts& parts = task.pieces.emplace_back().parts = inputs;
    parts.insert(parts.begin(), platform_.make_blob(job_bytes(job)));
  }
  dispatch(tasks_.emplace_back(std::move(task)));
}

void Tasks::do_now(const Task& task, const Job& job, const Parts& inputs) {
  std::vector<std::string> parts = {job_bytes(job)};
  for (const BlobPointer& input : inputs) parts.push_back(input->read());
  Answer answer = perform(std::move(parts), {});
  Parts blobs;
  for (std::string& part : answer.parts) blobs.push_back(platform_.make_blob(std::move(part)));
  finish(task, {blobs}, answer.error);
}

void Tasks::dispatch(Task& task) {
  auto busy = std::ranges::count_if(task.pieces, [](const Task::Piece& piece) { return piece.id != 0; });
  for (Task::Piece& piece : task.pieces) {
    if (piece.id != 0 || piece.finished || busy >= platform_.job_slots()) continue;
    ++busy;
    piece.id = ++last_id_;
    platform_.start_job(piece.id, piece.parts);
  }
}

void Tasks::cancel_if(const std::function<bool(const Task&)>& test) {
  tasks_.remove_if([&](const Task& task) {
    if (!test(task)) return false;
    for (const Task::Piece& piece : task.pieces) {
      if (piece.id != 0) platform_.cancel_job(piece.id);
    }
    return true;
  });
}

bool Tasks::owns(int id) const {
  return std::ranges::any_of(
      tasks_, [&](const Task& task) { return std::ranges::count(task.pieces, id, &Task::Piece::id) > 0; });
}

bool Tasks::has(std::string_view topic) const { return std::ranges::count(tasks_, topic, &Task::topic) > 0; }

void Tasks::on_progress(int id, double fraction, std::string stage) {
  for (Task& task : tasks_) {
    const auto piece = std::ranges::find(task.pieces, id, &Task::Piece::id);
    if (piece == task.pieces.end()) continue;
    piece->progress = std::max(piece->progress, fraction);
    task.stage = std::move(stage);
    return;
  }
}

void Tasks::on_answer(int id, Parts answer, const std::string& error) {
  const auto task = std::ranges::find_if(
      tasks_, [&](const Task& each) { return std::ranges::count(each.pieces, id, &Task::Piece::id) > 0; });
  if (task == tasks_.end()) return;
  *std::ranges::find(task->pieces, id, &Task::Piece::id) = {.parts = std::move(answer), .finished = true};
  const bool fatal = !error.empty() && !task->tolerant;
  if (!fatal && !std::ranges::all_of(task->pieces, &Task::Piece::finished)) return dispatch(*task);

  std::vector<Parts> answers;
  for (const Task::Piece& piece : task->pieces) {
    if (!fatal && !piece.parts.empty()) answers.push_back(piece.parts);
  }
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): its callbacks may start and cancel others.
  const Task ended = *task;
  cancel_if([&](const Task& other) { return &other == &*task; });
  finish(ended, answers, answers.empty() ? error : "");
}

void Tasks::finish(const Task& task, const std::vector<Parts>& answers, const std::string& error) {
  if (!error.empty()) return (task.failed ? task.failed : report_)(error);
  try {
    task.done(answers);
  } catch (const std::bad_alloc&) {
    report_(out_of_memory);
  }
}

}  // namespace mesoscope::ui
