#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

/// Copying, comparing and hashing texts as short as ids, a word at a time. A call of the C library costs more
/// than the work, and in WebAssembly each copy of unknown length even leaves the compiled code.
namespace mesoscope {

template <class Word>
[[nodiscard]] Word load_word(const char* from) {
  Word word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

/// Covers `size` bytes with words, which may overlap, and calls `visit(offset, Word())` for each.
[[gnu::always_inline]] inline void for_each_word(std::size_t size, const auto& visit) {
  if (size >= 8) {
    visit(0, std::uint64_t());
#pragma GCC unroll 1
    for (std::size_t at = 8; at + 8 < size; at += 8) visit(at, std::uint64_t());
    visit(size - 8, std::uint64_t());
  } else if (size >= 4) {
    visit(0, std::uint32_t());
    visit(size - 4, std::uint32_t());
  } else if (size > 0) {
    for (const std::size_t at : {std::size_t{0}, size / 2, size - 1}) visit(at, std::uint8_t());
  }
}

/// Returns the end of the copy.
inline char* copy_text(std::string_view text, char* to) {
  for_each_word(text.size(),
                [&](std::size_t at, auto word) { std::memcpy(to + at, text.data() + at, sizeof word); });
  return to + text.size();
}

[[nodiscard]] inline bool same_text(std::string_view first, std::string_view second) {
  if (first.size() != second.size()) return false;
  std::uint64_t differences = 0;
  for_each_word(first.size(), [&]<class Word>(std::size_t at, Word) {
    differences |= load_word<Word>(first.data() + at) ^ load_word<Word>(second.data() + at);
  });
  return differences == 0;
}

/// Multiplicative hashing (Knuth, The Art of Computer Programming, section 6.4). It needs no product of 128
/// bits, which WebAssembly lacks.
[[nodiscard]] inline std::uint32_t hash_text(std::string_view text) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  std::uint64_t hash = text.size() * golden;
  for_each_word(text.size(), [&]<class Word>(std::size_t at, Word) {
    hash = (hash ^ load_word<Word>(text.data() + at)) * golden;
    hash ^= hash >> 32;
  });
  return static_cast<std::uint32_t>(hash * golden >> 32);
}

}  // namespace mesoscope
