// Running text, paths and tables of tokens.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/tables.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

constexpr NodeId unseen = UINT32_MAX;

/// Ids are trimmed wherever they are read, so spaces go by name.
std::string letter_id(std::string_view letter) {
  if (letter == " ") return "(space)";
  if (letter == "\n") return "(new line)";
  if (letter == "\t") return "(tab)";
  return trimmed(letter).empty()
             ? concat("(code ", static_cast<int>(static_cast<unsigned char>(letter.back())), ')')
             : std::string(letter);
}

void read_letters(std::string_view text, Collector& collector) {
  std::array<NodeId, 128> ascii{};
  ascii.fill(unseen);
  std::vector<NodeId>& tokens = collector.sequence.paths.nodes;
  while (!text.empty()) {
    if (tokens.size() % (1 << 20) == 0) collector.context.checkpoint();
    if (text.starts_with("\r\n")) text.remove_prefix(1);
    std::size_t length = 1;
    while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
    const std::string_view letter = text[0] == '\r' ? "\n" : text.substr(0, length);
    NodeId other = unseen;
    NodeId& node = letter.size() == 1 ? ascii[letter[0] & 0x7f] : other;
    if (node == unseen) node = collector.node(letter_id(letter));
    tokens.push_back(node);
    text.remove_prefix(length);
  }
}

void read_words(std::string_view text, bool plain, Collector& collector) {
  std::vector<NodeId>& tokens = collector.sequence.paths.nodes;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (tokens.size() % (1 << 16) == 0) collector.context.checkpoint();
    const std::string id = plain ? plain_word(word) : std::string(trimmed(word));
    if (!id.empty()) tokens.push_back(collector.node(id));
  }
}

void end_path(NodeLists& paths) {
  if (paths.nodes.size() > INT32_MAX) throw DataError("A sequence can have at most 2,147,483,647 tokens.");
  if (paths.nodes.size() > paths.offsets.back()) paths.offsets.push_back(paths.nodes.size());
}

}  // namespace

Tokens tokens_of(const Layout& table, const ReadOptions& options) {
  const bool one_a_line =
      !table.prose && table.columns.size() == 1 && table.sample.size() > 1 && table.sample[0][0].size() < 40;
  return options.tokens.value_or(table.source.is_sheet() ? Tokens::paths
                                 : one_a_line            ? Tokens::words
                                                         : Tokens::letters);
}

void read_text(const Layout& table, Collector& collector) {
  const Tokens tokens = tokens_of(table, collector.options);
  NodeLists& paths = collector.sequence.paths;
  if (tokens == Tokens::paths) {
    for (Rows row(table.source.text, table.separator, collector.options.header == true ? table.start : 0);
         row.next();) {
      collector.context.checkpoint();
      for (const std::string_view cell : row.cells()) {
        if (!cell.empty()) paths.nodes.push_back(collector.node(normalised(cell)));
      }
      end_path(paths);
    }
  } else {
    const std::string text = normalised(table.source.text);
    tokens == Tokens::letters ? read_letters(text, collector)
                              : read_words(text, tokens == Tokens::plain_words, collector);
    end_path(paths);
  }
  if (collector.options.tokens) return;
  collector.note(concat(
      "The file was read as running text, and split into ", tokens == Tokens::letters ? "letters" : "words",
      ". --tokens gives other ways to split it, and --format edges reads it as a network."));
}

void read_tokens(const Layout& table, Collector& collector) {
  struct Step {
    std::uint32_t path;
    double time;
    NodeId node;
    double wait;
    GroupId epoch;
  };
  const std::size_t token = table.column(ColumnRole::token);
  const std::size_t path = table.column(ColumnRole::path);
  const std::size_t time = table.column(ColumnRole::time);
  const std::size_t wait = table.column(ColumnRole::wait);
  const std::size_t epoch = table.column(ColumnRole::epoch);
  Sequence& sequence = collector.sequence;
  NumberReader waits = table.number_reader(collector.options, {wait});
  TimeReader times = table.time_reader(collector.options);
  NameIndex path_names;
  NameIndex epochs;
  std::vector<Step> steps;
  for_each_row(table, collector, [&](const Rows& row) {
    if (row[token].empty()) return collector.tally({"Skipped ", "row", " with no token."});
    Step step{path_names.intern(row[path]), time == no_column ? 0 : times.read(row[time]),
              collector.node(normalised(row[token])), 0, no_group};
    if (!row[wait].empty()) step.wait = waits.require(row[wait], "waiting time");
    if (step.wait < 0) throw DataError("A waiting time cannot be negative.");
    if (!row[epoch].empty()) step.epoch = static_cast<GroupId>(epochs.intern(normalised(row[epoch])));
    steps.push_back(step);
  });
  std::vector<std::uint32_t> rank(path_names.names().size());
  std::uint32_t next = 0;
  for (const std::uint32_t index : natural_order(path_names.names())) rank[index] = next++;
  std::ranges::stable_sort(steps, {},
                           [&](const Step& step) { return std::pair(rank[step.path], step.time); });
  Partition codes;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const bool goes_on = at > 0 && steps[at - 1].path == steps[at].path;
    if (!goes_on) end_path(sequence.paths);
    sequence.paths.nodes.push_back(steps[at].node);
    if (wait != no_column) sequence.waits.push_back(steps[at].wait);
    if (wait == no_column && time != no_column)
      sequence.waits.push_back(goes_on ? std::min(steps[at].time - steps[at - 1].time, 1e300) : 0);
    codes.push_back(steps[at].epoch);
  }
  end_path(sequence.paths);
  if (!epochs.names().empty())
    sequence.epochs = make_attribute(table.title(epoch), epochs.names(), std::move(codes));
  collector.note(waits.notes());
  collector.note(times.notes());
}

}  // namespace mesoscope::io
