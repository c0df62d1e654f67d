#include "ui/state/stage.hpp"

#include <algorithm>
#include <utility>

#include "catalogue/truth.hpp"
#include "method/slices.hpp"
#include "score/agreement.hpp"

namespace mesoscope::ui {
namespace {

const Attribute* named_attribute(const Dataset& data, std::string_view choice) {
  return choice.starts_with(attribute_prefix) ? data.find_attribute(choice.substr(attribute_prefix.size()))
                                              : nullptr;
}

std::vector<Colour> palette_colours(const std::vector<GroupId>& numbers) {
  std::vector<Colour> colours(numbers.size());
  std::ranges::transform(numbers, colours.begin(), palette_colour);
  return colours;
}

Colouring matched_colouring(const Partition& groups, const Run& run) {
  return {.groups = groups, .colours = palette_colours(matching_palette(groups, &run))};
}

}  // namespace

int new_stamp() {
  static int last = 0;
  return ++last;
}

std::vector<GroupId> matching_palette(const Partition& groups, const Run* earlier) {
  const GroupId count = group_count(groups);
  std::vector<GroupId> numbers(count, no_group);
  if (earlier != nullptr && earlier->result->groups.size() == groups.size()) {
    const Contingency table = contingency(groups, earlier->result->groups);
    numbers = best_matching(count, static_cast<GroupId>(table.column_sums.size()), table.cells);
    for (GroupId& number : numbers) number = number == no_group ? no_group : earlier->palette[number];
  }
  std::vector<std::uint32_t> uses = group_sizes(numbers);
  GroupId next = 0;
  for (GroupId& number : numbers) {
    if (number != no_group) continue;
    while (next < std::ssize(uses) && uses[next] > 0) ++next;
    number = next++;
  }
  return numbers;
}

void Stage::update(const Document& document, const RunPointer& run, const Display& display,
                   const Selection& selection, const Paper& paper) {
  const bool new_data = std::exchange(data_, document.data) != data_;
  const RunPointer old_run = std::exchange(run_, run);
  const Display old = std::exchange(display_, display);
  const bool sliced = run && display.slice >= 1 && display.slice <= run->result->slices.size();
  const bool new_graph =
      std::exchange(slice_, sliced ? &run->result->slices[display.slice - 1] : nullptr) != slice_ || new_data;
  if (new_graph) {
    slice_graph_ = sliced ? slice_graph(*data_, *slice_) : Graph();
    graph_stamp = new_stamp();
  }
  const bool new_sizes = new_graph || old.size_by != display.size_by;
  if (new_sizes) update_sizes();
  if (std::exchange(placed_, document.positions) != placed_ || new_sizes) {
    positions = placed_ ? *placed_ : Positions();
    style.pinned = document.pinned;
    network_.reset();
    place_stamp = new_stamp();
  }
  if (new_graph || old_run != run || old != display || style.paper.background != paper.background ||
      style.paper.text_size != paper.text_size) {
    style.paper = paper;
    update_colours();
    matrix_.reset();
    colour_stamp = new_stamp();
  }
  if (std::exchange(selection_, selection) != selection_ || new_data) {
    style.selected.assign(selection->empty() ? 0 : data_->node_count(), 0);
    for (const NodeId node : *selection) style.selected[node] = 1;
    selection_stamp = new_stamp();
  }
}

void Stage::update_sizes() {
  const Attribute* attribute = named_attribute(*data_, display_.size_by);
  if (attribute != nullptr && attribute->numeric()) {
    std::vector<double> values(data_->node_count());
    for (NodeId node = 0; node < values.size(); ++node)
      values[node] = attribute->number(node).value_or(attribute->numbers[0]);
    style.sizes = node_sizes(values);
  } else {
    style.sizes =
        display_.size_by == "same" ? std::vector<float>(data_->node_count(), 1) : degree_sizes(data_->graph);
  }
  for (NodeId node = 0; slice_ != nullptr && node < style.sizes.size(); ++node) {
    if (slice_->groups[node] == no_group) style.sizes[node] = 0;
  }
}

void Stage::update_colours() {
  std::tie(style.labels, style.arrows, style.weights) =
      std::tie(display_.labels, display_.arrows, display_.weights);
  style.edge_groups.clear();
  style.colouring = run_colouring = {};
  own_groups_ = false;
  if (run_) {
    const Result& result = *run_->result;
    run_colouring = {
        .groups = result.groups, .colours = palette_colours(run_->palette), .names = run_->label.group_names};
    if (display_.alternative >= 1 && display_.alternative <= result.alternatives.size()) {
      style.colouring = matched_colouring(result.alternatives[display_.alternative - 1].groups, *run_);
    } else if (display_.level >= 1 && display_.level < result.levels.size()) {
      style.colouring = matched_colouring(result.levels[display_.level], *run_);
      for (NodeId node = 0; node < result.groups.size(); ++node)
        run_colouring.colours[result.groups[node]] = style.node_colour(node);
    } else {
      own_groups_ = display_.colour_by == "groups";
      style.colouring = run_colouring;
      if (slice_ != nullptr) style.colouring.groups = slice_->groups;
      if (slice_ == nullptr && display_.pies) style.colouring.memberships = result.memberships;
      if (slice_ == nullptr && own_groups_) style.edge_groups = result.edge_groups;
    }
  }
  const Attribute* truth = data_->find_attribute(display_.truth);
  if (const Attribute* attribute = named_attribute(*data_, display_.colour_by)) {
    style.colouring = attribute_colouring(*attribute);
    if (style.colouring.colours.empty())
      style.colouring.colours = palette_colours(matching_palette(style.colouring.groups, run_.get()));
  } else if (display_.colour_by == "none") {
    style.colouring = {};
  } else if (display_.colour_by == "errors" && run_ && truth != nullptr) {
    style.colouring = difference_colouring(style.colouring.groups, truth->codes);
  }
  group_sizes = mesoscope::group_sizes(style.colouring.groups);
  listed_groups.clear();
  for (GroupId group = 0; group < std::ssize(group_sizes); ++group) {
    if (group_sizes[group] > 0) listed_groups.push_back(group);
  }
}

const NetworkPicture& Stage::network() {
  return network_ ? *network_ : network_.emplace(*data_, graph(), positions, style);
}

const MatrixPicture& Stage::matrix() { return matrix_ ? *matrix_ : matrix_.emplace(*data_, graph(), style); }

}  // namespace mesoscope::ui
