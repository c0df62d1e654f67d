#include "graph/names.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>

namespace mesoscope {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(ankerl::unordered_dense::hash<std::string_view>()(name));
}

/// Puts its length before each run of digits, after which byte order is natural order.
void append_sort_key(std::string_view name, std::string& key) {
  for (std::size_t at = 0; at < name.size();) {
    if (!is_digit(name[at])) {
      key += name[at++];
      continue;
    }
    while (name[at] == '0' && at + 1 < name.size() && is_digit(name[at + 1])) ++at;
    std::size_t end = at;
    while (end < name.size() && is_digit(name[end])) ++end;
    key += static_cast<char>('0' + std::min<std::size_t>(end - at, 9));
    if (end - at >= 9) key += static_cast<char>(std::min<std::size_t>(end - at, 255));
    key += name.substr(at, end - at);
    at = end;
  }
}

}  // namespace

std::vector<std::uint32_t> natural_order(const Names& names) {
  Names keys;
  std::size_t shared = SIZE_MAX;  // Ids often begin alike, and the telling bytes come after.
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    append_sort_key(names[index], keys.characters);
    keys.push_back({});
    const std::string_view first = keys[0].substr(0, shared);
    shared = std::ranges::mismatch(first, keys[index]).in1 - first.begin();
  }
  struct Entry {
    std::uint64_t head;
    std::uint32_t index;
  };
  std::vector<Entry> entries(names.size());
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    const std::string_view key = keys[index].substr(shared);
    std::uint64_t head = 0;
    for (std::size_t at = 0; at < 8; ++at)
      head = head << 8 | (at < key.size() ? static_cast<std::uint8_t>(key[at]) : 0);
    entries[index] = {head, index};
  }
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
    if (a.head != b.head) return a.head < b.head;
    return std::tuple(keys[a.index], names[a.index], a.index) <
           std::tuple(keys[b.index], names[b.index], b.index);
  });
  std::vector<std::uint32_t> order(names.size());
  std::ranges::transform(entries, order.begin(), &Entry::index);
  return order;
}

NameIndex::NameIndex(const Names& distinct) {
  for (std::uint32_t index = 0; index < distinct.size(); ++index) intern(distinct[index]);
}

std::size_t NameIndex::slot_for(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].index != vacant && (slots_[at].hash != hash || names_[slots_[at].index] != name))
    at = (at + 1) & mask;
  return at;
}

std::uint32_t NameIndex::intern(std::string_view name) {
  const std::uint32_t hash = hash_of(name);
  Slot& slot = slots_[slot_for(name, hash)];
  if (slot.index != vacant) return slot.index;
  slot = {hash, names_.size()};
  names_.push_back(name);
  if (names_.size() > slots_.size() / 2) grow();
  return names_.size() - 1;
}

std::optional<std::uint32_t> NameIndex::find(std::string_view name) const {
  const Slot& slot = slots_[slot_for(name, hash_of(name))];
  return slot.index == vacant ? std::nullopt : std::optional(slot.index);
}

void NameIndex::grow() {
  std::vector<Slot> old(slots_.size() * 2);
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (slot.index != vacant) slots_[slot_for(names_[slot.index], slot.hash)] = slot;
  }
}

}  // namespace mesoscope
