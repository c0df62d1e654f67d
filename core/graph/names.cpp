#include "graph/names.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/short_text.hpp"

namespace mesoscope {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Puts its length before each run of digits, after which byte order is natural order.
std::string_view sort_key(std::string_view name, std::string& storage) {
  if (storage.size() < 2 * name.size()) storage.resize(2 * name.size());
  char* key = storage.data();
  for (std::size_t at = 0; at < name.size();) {
    if (!is_digit(name[at])) {
      *key++ = name[at++];
      continue;
    }
    while (name[at] == '0' && at + 1 < name.size() && is_digit(name[at + 1])) ++at;
    std::size_t end = at;
    while (end < name.size() && is_digit(name[end])) ++end;
    *key++ = static_cast<char>('0' + std::min<std::size_t>(end - at, 9));
    if (end - at >= 9) *key++ = static_cast<char>(std::min<std::size_t>(end - at, 255));
    key = copy_text(name.substr(at, end - at), key);
    at = end;
  }
  return {storage.data(), key};
}

}  // namespace

std::vector<std::uint32_t> natural_order(const Names& names) {
  Names keys;
  std::string storage;
  std::size_t shared = SIZE_MAX;  // Ids often begin alike, and the telling bytes come after.
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    keys.push_back(sort_key(names[index], storage));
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
    if (slot.hash == hash && same_text(name, {names_.characters.data() + slot.begin, slot.length})) return at;
  }
}

std::uint32_t NameIndex::intern(std::string_view name) { return intern(name, hash_text(name)); }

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

// Group prefetching (Chen, Ailamaki, Gibbons and Mowry, doi:10.1145/1272743.1272747): each step of a look-up
// is taken for many names in turn, so that their waits for memory overlap. WebAssembly has no prefetch, so
// the slots are fetched by a loop of plain loads with no branch in it.
void NameIndex::intern(const Names& batch, std::span<std::uint32_t> indices) {
  constexpr std::uint32_t group = 256;
  std::array<Slot, group> likely;
  for (std::uint32_t first = 0; first < batch.size(); first += group) {
    const std::span<std::uint32_t> hashes = indices.subspan(first, std::min(group, batch.size() - first));
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = 0; at < hashes.size(); ++at) {
      hashes[at] = hash_text(batch[first + at]);
      __builtin_prefetch(&slots_[hashes[at] & mask]);
    }
    for (std::size_t at = 0; at < hashes.size(); ++at) likely[at] = slots_[hashes[at] & mask];
    for (std::size_t at = 0; at < hashes.size(); ++at) {
      Slot& slot = likely[at];
      for (std::size_t probe = hashes[at]; slot.hash != hashes[at] && slot.index != vacant;)
        slot = slots_[++probe & mask];
      __builtin_prefetch(names_.characters.data() + slot.begin);
      __builtin_prefetch(names_.characters.data() + slot.begin + slot.length);
    }
    for (std::size_t at = 0; at < hashes.size(); ++at) {
      const Slot& slot = likely[at];
      const std::string_view name = batch[first + at];
      const bool found =
          slot.index != vacant && same_text(name, {names_.characters.data() + slot.begin, slot.length});
      indices[first + at] = found ? slot.index : intern(name, hashes[at]);
    }
  }
}

std::optional<std::uint32_t> NameIndex::find(std::string_view name) const {
  const Slot& slot = slots_[slot_for(name, hash_text(name))];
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
