#pragma once

#include <functional>

#include "ui/state/workspace.hpp"

namespace mesoscope::ui {

/// The nodes with their groups and attributes, or one of the run's tables; sortable and searchable.
class TableView {
 public:
  void draw(Workspace& workspace, Box area);

  /// Cells are worked out when they are shown, so a million rows cost no more than their order.
  struct Column {
    std::string name;
    std::function<std::string(std::uint32_t row)> text;
    std::function<double(std::uint32_t row)> number;  ///< If set, the column sorts by it.
    std::function<Colour(std::uint32_t row)> swatch;
    bool right_aligned = false;
  };
  /// The columns of the table of nodes. They refer to the stage and the run.
  [[nodiscard]] static std::vector<Column> node_columns(const Stage& stage, const Result* result);

  std::string chosen;  ///< The name of one of the run's tables; any other shows the nodes.

 private:
  void order_rows(const Workspace& workspace, std::span<const Column> columns, const Table* table,
                  int sort_column, bool descending);
  void draw_rows(Workspace& workspace, std::span<const Column> columns, const Table* table);

  std::string search_;
  bool only_selected_ = false;
  std::vector<std::uint32_t> rows_;
  std::string ordered_for_;
};

}  // namespace mesoscope::ui
