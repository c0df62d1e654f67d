#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "io/csv_writer.hpp"
#include "ui/kit/containers.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {
namespace {

void draw_node_rows(Workspace& workspace, std::span<const NodeId> nodes,
                    const std::function<std::string(std::size_t)>& detail) {
  std::optional<NodeId> clicked;
  for_visible_rows(nodes.size(), [&](std::size_t index) {
    const NodeId node = nodes[index];
    if (row(workspace.data().label(node),
            {.swatch = workspace.stage.style.node_colour(node), .detail = detail(index)}))
      clicked = node;
  });
  if (clicked) workspace.select({*clicked});
}

}  // namespace

std::string selection_text(const Workspace& workspace) {
  const RunPointer run = workspace.document().run();
  Table table;
  for (const TableView::Column& column :
       TableView::node_columns(workspace.stage, run ? run->result.get() : nullptr)) {
    TableColumn& cells = table.columns.emplace_back(TableColumn{.name = column.name});
    for (const NodeId node : *workspace.selection()) cells.texts.push_back(column.text(node));
  }
  const std::string cells = to_csv(table, workspace.data(), '\t');
  constexpr std::string_view byte_order_mark = "\ufeff";
  return cells.substr(cells.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

void SelectionPane::refresh(const Workspace& workspace) {
  const Stage& stage = workspace.stage;
  const bool reselected = std::exchange(selection_stamp_, stage.selection_stamp) != selection_stamp_;
  if (std::exchange(colour_stamp_, stage.colour_stamp) == colour_stamp_ && !reselected) return;
  const std::vector<NodeId>& nodes = *workspace.selection();
  const Colouring& colouring = stage.style.colouring;
  profile_ = nodes.size() > 1 ? profile_nodes(stage.data(), stage.graph(), nodes) : Profile();
  const GroupId group = colouring.groups.empty() ? no_group : colouring.groups[nodes[0]];
  const bool whole = group != no_group && stage.group_sizes[group] == nodes.size() &&
                     std::ranges::all_of(nodes, [&](NodeId node) { return colouring.groups[node] == group; });
  group_ = whole ? std::optional(group) : std::nullopt;
  name_ = whole && group < std::ssize(colouring.names) ? colouring.names[group] : "";
}

void SelectionPane::draw_node(Workspace& workspace, NodeId node) {
  const Stage& stage = workspace.stage;
  const Dataset& data = stage.data();
  const RunPointer run = workspace.document().run();
  if (data.label(node) != data.node_ids[node]) fact("Id", data.node_ids[node]);
  if (run && !run->result->memberships.empty() && stage.slice() == nullptr) {
    const Memberships& memberships = run->result->memberships;
    for (std::size_t rank = 0; rank < std::min<std::size_t>(memberships.groups_of(node).size(), 8); ++rank) {
      fact("In " + stage.run_colouring.name(memberships.groups_of(node)[rank]),
           rounded_number(100 * memberships.shares_of(node)[rank], 2) + "%");
    }
  } else if (!stage.style.colouring.groups.empty() &&
             data.find_attribute(stage.style.colouring.title) == nullptr) {
    fact(stage.style.colouring.title, stage.style.colouring.name(stage.style.colouring.groups[node]));
  }
  for (const Attribute& attribute : data.attributes) {
    if (attribute.name != "label" && attribute.codes[node] != no_group)
      fact(attribute.name, attribute.text(node));
  }
  const Graph& graph = stage.graph();
  for (const Adjacency* rows : {&graph.out, &graph.in}) {
    if (rows->neighbours.empty() || rows->degree(node) == 0) continue;
    heading(concat(!graph.directed      ? "Tied to "
                   : rows == &graph.out ? "Points to "
                                        : "Pointed to by ",
                   counted(rows->degree(node), "node")));
    ImGui::PushID(rows);
    draw_node_rows(workspace, rows->row(node), [&](std::size_t index) {
      return graph.weighted() ? rounded_number(rows->weights[rows->offsets[node] + index]) : "";
    });
    ImGui::PopID();
  }
}

void SelectionPane::draw_profile(Workspace& workspace) {
  fact("Nodes", grouped_number(std::ssize(*workspace.selection())));
  if (profile_.density) {
    fact("Edges inside", grouped_number(profile_.edges_inside));
    fact("Density", rounded_number(*profile_.density, 3), "The share of the pairs inside it that are tied.");
  }
  if (profile_.conductance)
    fact("Conductance", rounded_number(*profile_.conductance, 3),
         "The share of its ties that lead out of it. Lower means better separated.");
  if (!profile_.traits.empty()) heading("What sets it apart");
  for (const Profile::Trait& trait :
       std::span(profile_.traits).first(std::min<std::size_t>(profile_.traits.size(), 4))) {
    text(concat(trait.contrast, " (", trait.attribute, ')'), {.size = 12.5F});
  }
  if (!profile_.central.empty()) heading("Central members");
  draw_node_rows(workspace, profile_.central, [](std::size_t) { return ""; });
}

void SelectionPane::draw_actions(Workspace& workspace) {
  const Selection nodes = workspace.selection();
  const Stage& stage = workspace.stage;
  const bool editable = stage.data().kind != DataKind::sequence;
  std::function<void()> action;
  if (nodes->size() > 1 && editable) {
    if (button("Open alone")) {
      action = [&, title = concat(stage.data().name, ": ",
                                  group_ ? stage.style.colouring.name(*group_) : "selection")] {
        workspace.edit({.kind = EditKind::keep_nodes, .title = title, .nodes = *nodes});
      };
    }
    tooltip("Analyses just these nodes and the edges among them.");
    ImGui::SameLine(0, 4);
  }
  const bool movable = stage.slice() == nullptr && (stage.shows_own_groups() || !workspace.document().run());
  if (const Menu menu("move", button("Move to", {.enabled = movable})); menu) {
    const auto move_to = [&](GroupId group) {
      action = [&workspace, group] { workspace.move_selection_to(group); };
    };
    if (menu.item("A new group", {.icon = icon::plus}))
      move_to(std::max<GroupId>(1, static_cast<GroupId>(stage.group_sizes.size())));
    for_visible_rows(stage.listed_groups.size(), [&](std::size_t index) {
      const GroupId group = stage.listed_groups[index];
      if (menu.item(stage.style.colouring.name(group), {.swatch = stage.style.colouring.colour(group)}))
        move_to(group);
    });
  }
  const bool pinned = std::ranges::binary_search(workspace.document().pinned, nodes->front());
  ImGui::SameLine(0, 2);
  if (icon_button(icon::pin, pinned ? "Unpin" : "Pin in place", stage.has_positions(), pinned))
    action = [&] { workspace.pin_selection(!pinned); };

  ImGui::SameLine(0, 0);
  if (icon_button(icon::bin, "Delete", editable)) action = [&] { workspace.delete_selection(); };
  if (action) action();
}

void SelectionPane::draw(Workspace& workspace) {
  refresh(workspace);
  const Selection nodes = workspace.selection();
  const Stage& stage = workspace.stage;
  const float width = ImGui::GetContentRegionAvail().x - 2 * control_height - 4;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (group_ && stage.shows_own_groups() && nodes->size() > 1) {
    text_field("Name of the group", name_, concat("Name Group ", *group_, "…"), width);
    if (ImGui::IsItemDeactivatedAfterEdit()) workspace.rename_group(*group_, name_);
  } else {
    const std::string title = nodes->size() == 1 ? std::string(stage.data().label(nodes->front()))
                              : group_           ? stage.style.colouring.name(*group_)
                                                 : counted(std::ssize(*nodes), "node") + " selected";
    ImGui::SetCursorScreenPos(corner + ImVec2(0, 5));
    text(fitted(title, 14.5F, width, true), {.size = 14.5F, .bold = true});
  }
  ImGui::SetCursorScreenPos(corner + ImVec2(width + 4, 0));
  if (icon_button(icon::copy, "Copy as a table")) ImGui::SetClipboardText(selection_text(workspace).c_str());
  ImGui::SameLine(0, 0);
  if (icon_button(icon::close, "Select none")) return workspace.select({});
  draw_actions(workspace);
  if (workspace.selection() != nodes) return;
  nodes->size() == 1 ? draw_node(workspace, nodes->front()) : draw_profile(workspace);
}

}  // namespace mesoscope::ui
