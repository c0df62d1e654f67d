// Selection and history.
#include "ui/state/workspace.hpp"

#include <algorithm>

#include "catalogue/form_words.hpp"

namespace mesoscope::ui {

Workspace::Workspace(Platform& host)
    : platform(host), tasks(host, [this](const std::string& error) { notify(error, true); }) {
  select({});
}

void Workspace::notify(std::string text, bool is_error) {
  text = in_form_words(text);
  std::erase_if(notices, [&](const Notice& notice) { return notice.text == text || !notice.is_error; });
  if (notices.size() >= 3) notices.erase(notices.begin());
  notices.push_back({std::move(text), is_error});
}

void Workspace::select(std::vector<NodeId> nodes, bool add) {
  if (!std::ranges::is_sorted(nodes)) std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  if (add) {
    std::vector<NodeId> merged;
    if (std::ranges::includes(*selection_, nodes)) {
      std::ranges::set_difference(*selection_, nodes, std::back_inserter(merged));
    } else {
      std::ranges::set_union(*selection_, nodes, std::back_inserter(merged));
    }
    nodes = std::move(merged);
  }
  selection_ = std::make_shared<const std::vector<NodeId>>(std::move(nodes));
}

void Workspace::select_group(GroupId group, bool add) {
  const Partition& groups = stage.style.colouring.groups;
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < groups.size(); ++node) {
    if (groups[node] == group) nodes.push_back(node);
  }
  select(std::move(nodes), add);
}

void Workspace::replace(Document next) {
  if (next.data != document_.data) {
    tasks.cancel_if([](const Task& task) { return !task.survives; });
    select({});
  }
  const auto result_of = [](const Document& document) {
    return document.run() ? document.run()->result : nullptr;
  };
  if (const auto result = result_of(next); result != result_of(document_)) {
    display.level = display.alternative = 0;
    display.slice = !result || result->slices.empty()
                        ? 0
                        : std::clamp<std::size_t>(display.slice, 1, result->slices.size());
  }
  document_ = std::move(next);
  ++revision_;
  // Panes that are drawn later in this frame must not meet a stage of other data.
  if (is_open()) stage.update(document_, document_.run(), display, selection_, stage.style.paper);
}

void Workspace::commit(Document next) {
  past_.push_back(document_);
  future_.clear();
  touched_ = true;
  // Each step may hold a copy of the data or of the positions, so large data gets a shorter history.
  const double size = 1 + data().graph.edge_count + 10.0 * data().node_count();
  if (static_cast<double>(past_.size()) > std::clamp(3e7 / size, 3.0, 500.0)) past_.erase(past_.begin());
  replace(std::move(next));
}

void Workspace::undo() {
  if (past_.empty()) return;
  future_.push_back(document_);
  replace(std::move(past_.back()));
  past_.pop_back();
}

void Workspace::redo() {
  if (future_.empty()) return;
  past_.push_back(document_);
  replace(std::move(future_.back()));
  future_.pop_back();
}

void Workspace::back_to_parent() {
  const std::string key = document_.key;
  while (can_undo() && document_.key == key) undo();
}

void Workspace::close() {
  source.reset();
  begin({});
}

void Workspace::begin(Document next) {
  past_.clear();
  future_.clear();
  notices.clear();
  touched_ = false;
  display = {};
  replace(std::move(next));
}

}  // namespace mesoscope::ui
