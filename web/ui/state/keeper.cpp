#include "ui/state/keeper.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "method/describe.hpp"

namespace mesoscope::ui {
namespace {

const std::string open_work = "open-work";

}  // namespace

double Keeper::update(double now) {
  Display display = workspace_.display;
  display.slice = display.level = display.alternative = 0;  // These are not saved.
  const bool changed = std::exchange(seen_display_, display) != display;
  if (std::exchange(seen_revision_, workspace_.revision()) != seen_revision_ || changed) {
    const Document& document = workspace_.document();
    if (waiting_ && waiting_->work.key != document.key) flush();
    if (workspace_.is_open() && (document.data->node_count() > 0 || workspace_.touched())) {
      const std::string detail =
          concat(describe(*document.data),
                 workspace_.touched() ? concat("; ", counted(std::ssize(document.runs), "run")) : "");
      waiting_ = {{document.key, document.data->name, detail},
                  workspace_.desk(),
                  workspace_.project_parts(),
                  workspace_.touched()};
      // Packing a large network takes a core for a while, which the first picture needs more.
      due_ = now + (document.data->graph.edge_count > 100'000 ? 4 : 0.4);
    }
  }
  if (waiting_ && now >= due_ && pending_ == 0) flush();
  return waiting_ && pending_ == 0 ? due_ - now : -1;
}

void Keeper::flush() {
  if (waiting_) store(*std::exchange(waiting_, std::nullopt));
}

void Keeper::store(const Snapshot& snapshot) {
  ++pending_;
  const auto done = [this, work = snapshot.work,
                     touched = snapshot.touched](const std::vector<Parts>& answers) {
    Platform& platform = workspace_.platform;
    // Data that was only looked at would otherwise be listed once for each time that it was opened.
    for (const StoredWork& other : touched ? std::vector<StoredWork>() : recent_) {
      if (other.key != work.key && other.title == work.title && other.detail == work.detail)
        platform.remove_work(other.key);
    }
    platform.store_work(work, answers[0][0]);
    if (work.key == workspace_.document().key) platform.set_preference(open_work, work.key);
  };
  // A later copy of the same work takes the place of one that is still being packed.
  const std::string topic = "store " + snapshot.work.key;
  if (workspace_.tasks.has(topic)) --pending_;
  workspace_.tasks.start({.topic = topic,
                          .survives = true,
                          .done = done,
                          .failed = [this](const std::string&) { on_stored(false); }},
                         {ExportJob{"work.mesoscope", snapshot.desk}}, snapshot.parts);
}

void Keeper::on_stored(bool succeeded) {
  --pending_;
  if (!succeeded && !failed_)
    workspace_.notify("Your work cannot be kept on this device as you go. Use Save to keep it.", true);
  failed_ = !succeeded;
}

void Keeper::on_recent(std::vector<StoredWork> works) {
  recent_ = std::move(works);
  if (!std::exchange(restores, false) || workspace_.is_open() || workspace_.tasks.has("open")) return;
  const std::string key = workspace_.platform.preference(open_work);
  if (std::ranges::count(recent_, key, &StoredWork::key) == 0) return;
  forget_open_work();  // If opening it should crash, the next start does not try again.
  workspace_.platform.load_work(key);
}

void Keeper::forget_open_work() { workspace_.platform.set_preference(open_work, ""); }

bool Keeper::has_unsaved_work() const {
  const bool kept = !waiting_ && pending_ == 0 && !failed_ && seen_revision_ == workspace_.revision();
  return workspace_.is_open() && workspace_.touched() && !kept && saved_revision_ != workspace_.revision();
}

}  // namespace mesoscope::ui
