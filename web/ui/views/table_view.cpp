#include "ui/views/table_view.hpp"

#include <algorithm>

#include <numeric>
#include <utility>

#include "base/search.hpp"
#include "base/text.hpp"
#include "method/describe.hpp"
#include "ui/kit/containers.hpp"

namespace mesoscope::ui {
namespace {

using Column = TableView::Column;
constexpr std::size_t most_columns = 200;

Column number_column(std::string name, const std::function<double(std::uint32_t)>& number) {
  return {.name = std::move(name),
          .text = [number](std::uint32_t index) { return rounded_number(number(index)); },
          .number = number,
          .right_aligned = true};
}

std::vector<Column> result_columns(const Dataset& data, const Table& table) {
  std::vector<Column> columns;
  for (const TableColumn& column : table.columns) {
    const std::string name = title_from_name(column.name);
    columns.push_back(column.numbers.empty()
                          ? Column{name, [&](std::uint32_t index) { return cell_text(data, column, index); }}
                          : number_column(name, [&](std::uint32_t index) { return column.numbers[index]; }));
  }
  return columns;
}

std::vector<NodeId> nodes_in_row(const Table* table, std::uint32_t index) {
  if (table == nullptr) return {index};
  std::vector<NodeId> nodes;
  for (const TableColumn& column : table->columns) {
    if (!column.nodes.empty()) nodes.push_back(column.nodes[index]);
  }
  return nodes;
}

bool row_is_selected(const Stage& stage, const Table* table, std::uint32_t index) {
  const std::vector<NodeId> nodes = nodes_in_row(table, index);
  return !stage.style.selected.empty() && !nodes.empty() &&
         std::ranges::none_of(nodes, [&](NodeId node) { return stage.style.faded(node); });
}

void draw_cell(const Column& column, std::uint32_t index) {
  ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, 8.5F);
  float width = ImGui::GetContentRegionAvail().x;
  if (column.swatch) {
    ImGui::GetWindowDrawList()->AddCircleFilled(at + ImVec2(5, 0), 5, packed(column.swatch(index)));
    at.x += 17;
    width -= 17;
  }
  if (column.right_aligned) at.x += width;
  paint_text(
      at, fitted(column.text(index), body_size, width),
      {.size = body_size, .colour = theme().ink, .align = column.right_aligned ? Align::right : Align::left});
}

}  // namespace

std::vector<Column> TableView::node_columns(const Stage& stage, const Result* result) {
  const Dataset& data = stage.data();
  const Colouring& colouring = stage.style.colouring;
  std::vector<Column> columns = {{"Node", [&](NodeId node) { return std::string(data.label(node)); }}};
  if (data.find_attribute("label") == nullptr) columns[0].number = [](NodeId node) { return node; };
  if (!colouring.groups.empty()) {
    columns.push_back({colouring.title, [&](NodeId node) { return colouring.name(colouring.groups[node]); },
                       [&](NodeId node) { return colouring.groups[node]; },
                       [&](NodeId node) { return stage.style.node_colour(node); }});
  }
  if (result != nullptr && !result->memberships.empty()) {
    const Memberships& memberships = result->memberships;
    const auto others = [&](NodeId node) {
      std::vector<std::string> parts;
      for (std::size_t rank = 1; rank < std::min<std::size_t>(4, memberships.groups_of(node).size());
           ++rank) {
        parts.push_back(concat(stage.run_colouring.name(memberships.groups_of(node)[rank]), " (",
                               rounded_number(memberships.shares_of(node)[rank], 2), ')'));
      }
      return listed(parts);
    };
    columns.push_back(number_column("Share", [&](NodeId node) {
      return memberships.shares_of(node).empty() ? 0 : memberships.shares_of(node)[0];
    }));
    columns.push_back({"Also in", others,
                       [&](NodeId node) { return static_cast<double>(memberships.groups_of(node).size()); }});
  }
  for (std::size_t level = 1; result != nullptr && level < result->levels.size(); ++level) {
    columns.push_back(number_column(concat("Level ", level),
                                    [&groups = result->levels[level]](NodeId node) { return groups[node]; }));
  }
  if (data.kind != DataKind::points)
    columns.push_back(number_column("Ties", [&](NodeId node) { return stage.graph().degree(node); }));
  for (const Attribute& attribute : data.attributes) {
    if (attribute.name == "label" || attribute.name == colouring.title) continue;
    columns.push_back({.name = attribute.name,
                       .text = [&](NodeId node) { return std::string(attribute.text(node)); },
                       .number = [&](NodeId node) { return attribute.codes[node]; },
                       .right_aligned = attribute.numeric()});
  }
  for (std::uint32_t axis = 0; axis < data.coordinate_names.size(); ++axis) {
    columns.push_back(number_column(data.coordinate_names[axis],
                                    [&data, axis](NodeId node) { return data.points(node, axis); }));
  }
  return columns;
}

void TableView::order_rows(const Workspace& workspace, std::span<const Column> columns, const Table* table,
                           int sort_column, bool descending) {
  const Stage& stage = workspace.stage;
  const std::string key = concat(stage.colour_stamp, ' ', only_selected_ ? stage.selection_stamp : 0, ' ',
                                 sort_column, descending ? '-' : '+', chosen, ' ', search_);
  if (std::exchange(ordered_for_, key) == key) return;
  rows_.resize(table != nullptr ? table->row_count() : stage.data().node_count());
  std::iota(rows_.begin(), rows_.end(), 0);
  const std::string sought = search_key(search_);
  std::erase_if(rows_, [&](std::uint32_t index) {
    if (only_selected_ && !row_is_selected(stage, table, index)) return true;
    return !sought.empty() && std::ranges::none_of(columns, [&](const Column& column) {
      return !column.right_aligned && search_key(column.text(index)).find(sought) != std::string::npos;
    });
  });
  if (sort_column < 0 || std::cmp_greater_equal(sort_column, columns.size())) return;
  const Column& column = columns[sort_column];
  std::vector<std::pair<double, std::uint32_t>> keyed(rows_.size());
  Names texts;
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    keyed[at] = {column.number ? column.number(rows_[at]) : 0, rows_[at]};
    if (!column.number) texts.push_back(search_key(column.text(rows_[at])));
  }
  double rank = 0;
  for (const std::uint32_t at : natural_order(texts)) keyed[at].first = rank++;
  for (auto& entry : keyed) entry.first *= descending ? -1 : 1;
  std::ranges::sort(keyed);
  for (std::size_t at = 0; at < rows_.size(); ++at) rows_[at] = keyed[at].second;
}

void TableView::draw_rows(Workspace& workspace, std::span<const Column> columns, const Table* table) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()));
  while (clipper.Step()) {
    for (int at = clipper.DisplayStart; at < clipper.DisplayEnd; ++at) {
      const std::uint32_t index = rows_[at];
      const bool selected = row_is_selected(workspace.stage, table, index);
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      ImGui::PushID(at);
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 10});
      const bool clicked = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns, {0, 17});
      ImGui::PopStyleVar();
      ImGui::PopID();
      std::string spoken;
      for (const Column& column : columns.first(std::min<std::size_t>(columns.size(), 8)))
        spoken += concat(column.name, ": ", column.text(index), ". ");
      describe_item({.role = "option", .label = columns[0].text(index), .value = spoken, .chosen = selected});
      if (clicked) workspace.select(nodes_in_row(table, index), ImGui::GetIO().KeyMods != 0);
      ImGui::SetCursorScreenPos(corner);
      for (std::size_t column = 0; column < columns.size(); ++column) {
        if (ImGui::TableSetColumnIndex(static_cast<int>(column))) draw_cell(columns[column], index);
      }
    }
  }
}

void TableView::draw(Workspace& workspace, Box area) {
  const Pane pane("table", area, {.background = theme().canvas, .padding = {14, 12}, .scrolls = false});
  const RunPointer run = workspace.document().run();
  const std::span<const Table> tables = run ? std::span(run->result->tables) : std::span<const Table>();
  std::vector<std::string> titles = {"Nodes"};
  std::size_t shown = 0;
  for (const Table& table : tables) {
    if (table.name == chosen) shown = titles.size();
    titles.push_back(table.title);
  }
  if (!tables.empty()) {
    if (choice("Table", titles, shown, 210)) chosen = shown == 0 ? "" : tables[shown - 1].name;
    ImGui::SameLine();
  }
  const Table* table = shown == 0 ? nullptr : &tables[shown - 1];
  text_field("Search the table", search_, "Search the table", 170);
  flow(200);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 4);
  toggle("Only selected", only_selected_);

  std::vector<Column> columns = table != nullptr
                                    ? result_columns(workspace.data(), *table)
                                    : node_columns(workspace.stage, run ? run->result.get() : nullptr);
  columns.resize(std::min(columns.size(), most_columns));
  std::string identity;
  for (const Column& column : columns) identity += column.name;
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY |
                                    ImGuiTableFlags_Resizable | ImGuiTableFlags_Sortable |
                                    ImGuiTableFlags_SortTristate | ImGuiTableFlags_BordersInnerH |
                                    ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoBordersInBody;
  ImGui::PushID(identity.c_str());
  if (!columns.empty() && ImGui::BeginTable("rows", static_cast<int>(columns.size()), flags,
                                            {0, ImGui::GetContentRegionAvail().y - 25})) {
    const std::size_t row_count = table != nullptr ? table->row_count() : workspace.data().node_count();
    ImGui::TableSetupScrollFreeze(1, 1);
    for (const Column& column : columns) {
      float width = measure(column.name, small_size, true) + 18;
      for (std::uint32_t index = 0; index < std::min<std::size_t>(row_count, columns.size() > 20 ? 3 : 30);
           ++index) {
        width = std::max(width, measure(column.text(index), body_size) + (column.swatch ? 34 : 12));
      }
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, std::min(width, 280.0F));
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (!ImGui::TableSetColumnIndex(static_cast<int>(index))) continue;
      const Column& column = columns[index];
      const float width = ImGui::GetContentRegionAvail().x;
      const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(column.right_aligned ? width - 16 : 0, 8.5F);
      ImGui::PushID(static_cast<int>(index));
      ImGui::TableHeader("");
      ImGui::PopID();
      describe_item({.role = "button", .label = "Sort by " + column.name});
      paint_text(at, fitted(column.name, small_size, width - 16, true),
                 {.size = small_size,
                  .colour = theme().muted,
                  .align = column.right_aligned ? Align::right : Align::left,
                  .bold = true});
    }
    const ImGuiTableSortSpecs* sorting = ImGui::TableGetSortSpecs();
    const bool sorted = sorting != nullptr && sorting->SpecsCount > 0;
    order_rows(workspace, columns, table, sorted ? sorting->Specs[0].ColumnIndex : -1,
               sorted && sorting->Specs[0].SortDirection == ImGuiSortDirection_Descending);
    draw_rows(workspace, columns, table);
    ImGui::EndTable();
    hint(rows_.size() == row_count ? counted(std::ssize(rows_), "row")
                                   : concat(grouped_number(std::ssize(rows_)), " of ",
                                            counted(static_cast<std::int64_t>(row_count), "row")));
  }
  ImGui::PopID();
}

}  // namespace mesoscope::ui
