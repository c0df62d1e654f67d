#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

namespace mesoscope {

/// A list of texts in one block of memory, so that a million of them copy in one go.
struct Names {
  std::string characters;
  std::vector<std::uint32_t> ends;
  MESOSCOPE_FIELDS(characters, ends)

  std::uint32_t size() const { return static_cast<std::uint32_t>(ends.size()); }
  bool empty() const { return ends.empty(); }
  std::string_view operator[](std::size_t index) const {
    const std::uint32_t begin = index == 0 ? 0 : ends[index - 1];
    return {characters.data() + begin, ends[index] - begin};
  }
  void push_back(std::string_view name) {
    characters += name;
    ends.push_back(static_cast<std::uint32_t>(characters.size()));
  }
};

/// The canonical order of names: by bytes, but with runs of digits by value, so that n2 precedes n10.
/// Returns the index of each name in turn.
[[nodiscard]] std::vector<std::uint32_t> natural_order(const Names& names);

/// Numbers distinct texts in the order in which it first sees them.
class NameIndex {
 public:
  NameIndex() = default;
  explicit NameIndex(const Names& distinct);

  std::uint32_t intern(std::string_view name);
  /// `intern` for each of a few hundred names, which is quicker because their memory is fetched at once.
  void intern(const Names& batch, std::span<std::uint32_t> indices);
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
  [[nodiscard]] const Names& names() const { return names_; }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t index = vacant;
    std::uint32_t begin = 0, length = 0;  ///< In the names' characters, which saves a look at their ends.
  };
  std::uint32_t intern(std::string_view name, std::uint32_t hash);
  [[nodiscard]] std::size_t slot_for(std::string_view name, std::uint32_t hash) const;
  void grow();

  Names names_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace mesoscope
