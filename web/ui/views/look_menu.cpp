#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/views/views.hpp"

namespace mesoscope::ui {
namespace {

/// A list whose entries each have a label and a value to store.
struct Options {
  std::vector<std::string> labels, values;

  void add(std::string label, std::string value) {
    labels.push_back(std::move(label));
    values.push_back(std::move(value));
  }
  void offer(std::string_view title, std::string& stored) const {
    std::size_t chosen = (std::ranges::find(values, stored) - values.begin()) % values.size();
    heading(title);
    if (choice(title, labels, chosen)) stored = values[chosen];
  }
};

}  // namespace

void draw_look_menu(Workspace& workspace, bool open_now) {
  const Menu menu("look", open_now, 280);
  if (!menu) return;
  const Dataset& data = workspace.data();
  const RunPointer run = workspace.document().run();
  Display& display = workspace.display;
  const bool has_edges = data.kind != DataKind::points;
  Options colours;
  Options sizes;
  colours.add("The groups of the chosen run", "groups");
  if (run && data.find_attribute(display.truth) != nullptr)
    colours.add(concat("Agreement with ", display.truth), "errors");
  if (has_edges) sizes.add("Number of ties", "degree");
  sizes.add("All the same", "same");
  for (const Attribute& attribute : data.attributes) {
    if (attribute.name != "label") colours.add(attribute.name, concat(attribute_prefix, attribute.name));
    if (attribute.name != "label" && attribute.numeric())
      sizes.add(attribute.name, concat(attribute_prefix, attribute.name));
  }
  colours.offer("Colour by", display.colour_by);
  sizes.offer("Size by", display.size_by);
  toggle("Names", display.labels);
  if (data.graph.directed) toggle("Arrows", display.arrows);
  if (data.graph.weighted()) toggle("Thicker lines for more weight", display.weights);
  if (run && !run->result->memberships.empty()) toggle("Pies for mixed membership", display.pies);

  divider();
  heading("Lay out again");
  const auto offer = [&](std::string_view label, LayoutKind kind, std::string_view explanation,
                         bool enabled = true) {
    if (menu.item(label, {.enabled = enabled})) workspace.lay_out(kind);
    tooltip(explanation);
  };
  if (has_edges) {
    offer("Forces, with groups apart", LayoutKind::groups_apart,
          "Slackens the edges between the coloured groups. Easy to read, but it makes any groups look real.");
    offer("Forces alone", LayoutKind::force, "Edges pull and nodes push, with no regard to groups.");
  } else {
    offer("By coordinates", LayoutKind::force, "The points along their two principal axes.");
  }
  offer("By group", LayoutKind::by_group,
        "Each coloured group as a disc, with its best-connected nodes in the middle.");
  offer("By the run's embedding", LayoutKind::embedding,
        "The positions that a spectral or latent-space method has found.",
        run && !run->result->embedding.empty());
}

}  // namespace mesoscope::ui
