#include "graph/names.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>

#include "base/error.hpp"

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
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.index == vacant) return at;
    if (slot.hash == hash && name == std::string_view(names_.characters.data() + slot.begin, slot.length))
      return at;
  }
}

std::uint32_t NameIndex::intern(std::string_view name) { return intern(name, hash_of(name)); }

std::uint32_t NameIndex::intern(std::string_view name, std::uint32_t hash) {
  Slot& slot = slots_[slot_for(name, hash)];
  if (slot.index != vacant) return slot.index;
  const auto begin = static_cast<std::uint32_t>(names_.characters.size());
  if (name.size() > UINT32_MAX / 2 - begin)
    throw DataError("The names take more than 2 GB, which is the limit.");
  slot = {hash, names_.size(), begin, static_cast<std::uint32_t>(name.size())};
  names_.push_back(name);
  if (names_.size() > slots_.size() / 2) grow();
  return names_.size() - 1;
}

void NameIndex::intern(const Names& batch, std::span<std::uint32_t> indices) {
  const std::size_t mask = slots_.size() - 1;
  for (std::uint32_t at = 0; at < batch.size(); ++at) {
    indices[at] = hash_of(batch[at]);
    __builtin_prefetch(&slots_[indices[at] & mask]);
  }
  for (std::uint32_t at = 0; at < batch.size(); ++at)
    __builtin_prefetch(names_.characters.data() + slots_[indices[at] & mask].begin);
  for (std::uint32_t at = 0; at < batch.size(); ++at) indices[at] = intern(batch[at], indices[at]);
}

std::optional<std::uint32_t> NameIndex::find(std::string_view name) const {
  const Slot& slot = slots_[slot_for(name, hash_of(name))];
  return slot.index == vacant ? std::nullopt : std::optional(slot.index);
}

void NameIndex::grow() {
  std::vector<Slot> old(slots_.size() * 2);
  old.swap(slots_);
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.index == vacant) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].index != vacant) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace mesoscope
