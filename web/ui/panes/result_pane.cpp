#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "catalogue/form_words.hpp"
#include "catalogue/report.hpp"
#include "ui/kit/containers.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {
namespace {

struct ScoreText {
  std::string_view name, title, meaning;
};
constexpr auto score_texts = std::to_array<ScoreText>({
    {"description_length_without_groups", "With no groups",
     "The description length, in nats, if all nodes are put in one group."},
    {"evidence", "Evidence (nats)",
     "How much shorter the groups make the description. Each nat makes them 2.7 times as probable."},
    {"auc", "AUC", "The chance that a hidden edge ranks above a pair that has none. Guessing gives 0.5."},
    {"bic", "BIC",
     "The Bayesian information criterion, which weighs a fit against its parameters. Lower is better."},
    {"silhouette", "Silhouette", "Near 1 if every point is far closer to its own group than to the next."},
    {"conductance", "Conductance",
     "The weight that is cut, over the total weight at the nodes of the lighter side."},
    {"mean_certainty", "Mean certainty",
     "How often, on average, the samples put a node in the group that it is shown in."},
    {"overlapping_nmi", "Agreement (overlap)",
     "Normalised mutual information for groups that overlap (McDaid and others): 1 is perfect."},
    {"overlapping_nmi_lfk", "Agreement (LFK)", "The same as Lancichinetti, Fortunato and Kertész define it."},
    {"modularity", "Modularity",
     "How much more of the weight lies inside the groups than chance would put there. Even a random network "
     "can score high."},
    {"description_length", "Description length",
     "The information, in nats, that it takes to write down the groups and then the network. Shorter is "
     "better."},
    {"description_length_plain", "With no degrees",
     "The description length under a model in which all nodes of a group expect the same number of ties."},
    {"nmi", "Agreement (NMI)",
     "Normalised mutual information with the known groups: 1 is perfect. It favours many small groups."},
    {"ami", "Agreement (AMI)",
     "Mutual information with the known groups, adjusted so that chance scores 0 and a perfect match 1."},
    {"ari", "Agreement (ARI)",
     "The adjusted Rand index: how far pairs of nodes are together in both or apart in both. Chance scores "
     "0."},
    {"mean_nmi", "Mean NMI",
     "Normalised mutual information with the known groups, averaged over the snapshots."},
    {"pooled_nmi", "Pooled NMI",
     "The same for all snapshots together, so a group must also keep its identity."},
    {"switch_rate", "Switch rate", "The share of the nodes that change group from one snapshot to the next."},
    {"forecast_log_likelihood", "Forecast",
     "The log-likelihood of each snapshot under the estimates from the one before. Nearer to 0 is better."},
    {"log_likelihood", "Log-likelihood", "Of the data under the fitted model. Higher is better."},
    {"log_likelihood_ratio", "Gain in likelihood",
     "In nats, over the same model with no groups or positions."},
    {"log10_odds_of_layers", "Odds of layers (log10)",
     "3 means 1,000 to 1 that the layers matter; below 0 is against."},
    {"log10_odds_of_overlap", "Odds of overlap (log10)",
     "3 means 1,000 to 1 that groups overlap; below 0 is against."},
    {"log10_odds_of_tags", "Odds of tags (log10)",
     "3 means 1,000 to 1 that the tags tell of the ties; below 0 is against."},
    {"log10_odds_of_metadata", "Odds of metadata (log10)",
     "3 means 1,000 to 1 that the metadata tells of the groups; below 0 is against."},
    {"description_length_without_overlap", "With no overlap",
     "The description length, in nats, of the best separate groups."},
    {"description_length_with_overlap", "With overlap",
     "The description length, in nats, of the best overlapping groups."},
    {"description_length_collapsed", "As one layer",
     "The description length, in nats, if one pattern serves all layers."},
    {"description_length_layered", "As several layers",
     "The description length, in nats, if the layers differ."},
    {"description_length_without_memory", "With no memory",
     "The description length, in nats, if each step is independent."},
    {"description_length_static", "Static part",
     "The nats that say which nodes meet, once their groups are known."},
    {"description_length_temporal", "Temporal part", "The nats that say which groups meet in each event."},
    {"description_length_apart", "With unrelated tags",
     "The description length, in nats, if tags and ties have their own groups."},
    {"errors", "Nodes misplaced",
     "Nodes outside their known group, once found and known groups are paired as well as they can be."},
    {"error_rate", "Share misplaced", "The misplaced nodes as a share of those whose group is known."},
});

void draw_choosers(Workspace& workspace, const Result& result) {
  Display& display = workspace.display;
  if (!result.alternatives.empty()) {
    std::vector<std::string> names = {"The groups of this verdict"};
    for (const Alternative& other : result.alternatives) names.push_back(other.name);
    if (choice("Groups shown", names, display.alternative)) display.colour_by = "groups";
  }
  if (result.levels.size() > 1 && display.alternative == 0) {
    static std::vector<std::string> names;
    static int named_for = 0;
    if (std::exchange(named_for, workspace.stage.colour_stamp) != named_for) {
      names.clear();
      for (const Partition& level : result.levels)
        names.push_back(concat("Level ", names.size(), ": ", counted(group_count(level), "group")));
    }
    if (choice("Level", names, display.level)) display.colour_by = "groups";
  }
}

void draw_legend_list(Workspace& workspace, float most_rows) {
  const Stage& stage = workspace.stage;
  if (stage.listed_groups.empty()) return;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 6);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 0});
  heading(stage.style.colouring.title == "Group"
              ? counted(std::ssize(stage.listed_groups), "group")
              : fitted(stage.style.colouring.title, small_size, 130, true));
  const ButtonLook look = {
      .icon = icon::group,
      .emphasis = Emphasis::quiet,
      .enabled = stage.data().kind != DataKind::points && stage.listed_groups.size() > 1};
  align_right(button_width("Collapse", look));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 7);
  const bool collapsing = button("Collapse", look);
  ImGui::PopStyleVar();
  tooltip("Shows the network of the groups, with one node for each.");
  Box area = remaining_area();
  area.bottom =
      area.top + (row_height + 1) * std::min(most_rows, static_cast<float>(stage.listed_groups.size()));
  {
    const Pane pane("groups", area, {.padding = {0, 0}});
    draw_groups(workspace);
  }
  if (!collapsing) return;
  Colouring groups = {.groups = stage.style.colouring.groups};
  for (GroupId group = 0; group < std::ssize(stage.group_sizes); ++group)
    groups.names.push_back(stage.style.colouring.name(group));
  workspace.edit(
      {.kind = EditKind::collapse, .title = stage.data().name + ", as groups", .groups = std::move(groups)});
}

}  // namespace

std::string score_title(std::string_view name) {
  const auto known = std::ranges::find(score_texts, name, &ScoreText::name);
  return known == score_texts.end() ? title_from_name(name) : std::string(known->title);
}

void draw_scores(const Run& run) {
  for (const Score& score : run.result->scores) {
    if (score.name == "groups") continue;
    const auto known = std::ranges::find(score_texts, score.name, &ScoreText::name);
    const auto before = std::ranges::find(run.earlier, score.name, &Score::name);
    std::string value = rounded_number(score.value, std::abs(score.value) < 10 ? 3 : 4);
    if (before != run.earlier.end() && std::abs(score.value - before->value) > 1e-9) {
      value += concat(score.value > before->value ? " (+" : " (",
                      rounded_number(score.value - before->value, 2), ')');
    }
    fact(score_title(score.name), value, known == score_texts.end() ? "" : known->meaning);
  }
}

void draw_groups(Workspace& workspace) {
  const Stage& stage = workspace.stage;
  const Colouring& colouring = stage.style.colouring;
  const std::vector<NodeId>& selection = *workspace.selection();
  if (stage.listed_groups.empty()) return;
  const GroupId first_selected = selection.empty() ? no_group : colouring.groups[selection[0]];
  std::optional<GroupId> clicked;
  for_visible_rows(stage.listed_groups.size(), [&](std::size_t index) {
    const GroupId group = stage.listed_groups[index];
    const bool chosen = group == first_selected && selection.size() == stage.group_sizes[group];
    if (row(colouring.name(group), {.swatch = colouring.colour(group),
                                    .detail = grouped_number(stage.group_sizes[group]),
                                    .chosen = chosen}))
      clicked = group;
  });
  if (clicked) workspace.select_group(*clicked, ImGui::GetIO().KeyMods != 0);
}

void ResultPane::draw_citation(const Workspace& workspace, const Run& run) {
  const Dialog dialog("Cite it and repeat it", citing_, 640);
  if (!dialog) return;
  const auto copyable = [](std::string_view title, const std::string& content, std::string_view action) {
    heading(title);
    text(content);
    if (button(action, {.icon = icon::copy})) ImGui::SetClipboardText(content.c_str());
  };
  copyable("For your methods section", methods_paragraph(workspace.data(), *run.result),
           "Copy the paragraph");
  if (run.label.command.empty()) return;
  divider();
  copyable("On the command line", run.label.command, "Copy the command");
  if (run.label.command.find(".mesoscope") != std::string::npos)
    hint("It reads this work as a project, so save that first.");
}

void ResultPane::draw(Workspace& workspace) {
  const RunPointer run = workspace.document().run();
  const Box area = remaining_area();
  // The selection has its own part of the pane, so that the list of groups stays put under the pointer.
  const float split = workspace.selection()->empty()
                          ? area.bottom
                          : std::floor(area.bottom - std::min(0.56F * area.height(), 440.0F));
  if (split < area.bottom) {
    ImGui::GetWindowDrawList()->AddRectFilled({area.left, split}, {area.right, split + 1},
                                              packed(theme().border));
    const Pane pane("selection", {area.left, split + 1, area.right, area.bottom},
                    {.background = theme().canvas});
    selection_.draw(workspace);
  }
  const Pane pane("result", {area.left, area.top, area.right, split}, {});
  if (run != workspace.document().run()) return;
  heading(run ? run->label.name : "Result");
  run ? text(run->result->verdict, {.size = 14.5F}) : hint("Choose a method and press Run.");
  if (run) draw_choosers(workspace, *run->result);
  // While editing by hand it is the scores that must stay in view.
  if (run && run->by_hand()) draw_scores(*run);
  draw_legend_list(workspace,
                   std::clamp(std::floor((area.height() - 430) / (row_height + 1)), 5.0F, 24.0F) + 0.5F);
  if (!run || run != workspace.document().run()) return;
  const Result& result = *run->result;
  divider();
  if (!run->by_hand() && fold("Scores", true)) {
    draw_scores(*run);
    fact("Time", result.seconds < 0.01 ? "under 0.01 s" : rounded_number(result.seconds, 2) + " s");
  }
  if (!result.notes.empty() && fold(concat("Notes (", result.notes.size(), ')'), true)) {
    for (const std::string& note : result.notes) remark(icon::info, in_form_words(note));
  }
  if (button("Cite and repeat", {.icon = icon::quote, .width = full})) citing_ = true;
  draw_citation(workspace, *run);
}

}  // namespace mesoscope::ui
