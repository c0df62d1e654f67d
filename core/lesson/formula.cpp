#include "lesson/formula.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope {
namespace {

const std::map<std::string_view, std::string_view> letters = {
    {"alpha", "α"}, {"beta", "β"},  {"gamma", "γ"},  {"delta", "δ"}, {"epsilon", "ε"}, {"eta", "η"},
    {"theta", "θ"}, {"kappa", "κ"}, {"lambda", "λ"}, {"mu", "μ"},    {"pi", "π"},      {"rho", "ρ"},
    {"sigma", "σ"}, {"tau", "τ"},   {"phi", "φ"},    {"psi", "ψ"},   {"omega", "ω"}};
const std::map<std::string_view, std::string_view> signs = {
    {"Delta", "Δ"},   {"Sigma", "Σ"},  {"Lambda", "Λ"}, {"Omega", "Ω"}, {"infty", "∞"}, {"dots", "…"},
    {"ln", "ln "},    {"log", "log "}, {"exp", "exp"},  {"max", "max"}, {"min", "min"}, {",", " "},
    {"quad", "    "}, {"{", "{"},      {"}", "}"},      {"|", "‖"},     {"left", ""},   {"right", ""}};
/// These get room on both sides.
const std::map<std::string_view, std::string_view> relations = {
    {"le", "≤"}, {"ge", "≥"}, {"ne", "≠"},  {"approx", "≈"}, {"times", "×"}, {"cdot", "·"},
    {"to", "→"}, {"in", "∈"}, {"cap", "∩"}, {"cup", "∪"},    {"mid", "|"},   {"propto", "∝"},
    {"=", "="},  {"<", "<"},  {">", ">"},   {"+", "+"},      {"-", "−"}};

void place(Formula& whole, const Formula& part, Point at) {
  for (Formula::Piece piece : part.pieces) {
    piece.at = {piece.at.x + at.x, piece.at.y + at.y};
    whole.pieces.push_back(std::move(piece));
  }
  for (const Box& rule : part.rules)
    whole.rules.push_back({rule.left + at.x, rule.top + at.y, rule.right + at.x, rule.bottom + at.y});
  whole.width = std::max(whole.width, at.x + part.width);
  whole.above = std::max(whole.above, part.above - at.y);
  whole.below = std::max(whole.below, part.below + at.y);
}

class Setter {
 public:
  Setter(std::string_view tex, const Measure& measure, float full_size)
      : tex_(tex), measure_(measure), full_size_(full_size) {}

  Formula row(float size, bool braced) {
    if (++depth_ > 40) throw UsageError("This formula is nested too deeply.");
    Formula whole;
    float scripts_at = 0;
    while (skip_spaces(), !tex_.empty() && tex_[0] != '}') {
      if (tex_[0] == '^' || tex_[0] == '_') {
        const bool raised = take(1) == "^";
        place(whole, atom(std::max(0.72F * size, 0.6F * full_size_), true),
              {scripts_at, (raised ? -0.36F : 0.34F) * size});
      } else {
        place(whole, atom(size, whole.width == 0), {whole.width, 0});
        scripts_at = whole.width;
      }
    }
    if (tex_.empty() == braced) throw UsageError("The braces of this formula do not match.");
    take(1);
    --depth_;
    return whole;
  }

 private:
  void skip_spaces() { tex_.remove_prefix(std::min(tex_.find_first_not_of(" \n"), tex_.size())); }

  std::string_view take(std::size_t count) {
    const std::string_view taken = tex_.substr(0, count);
    tex_.remove_prefix(taken.size());
    return taken;
  }

  Formula word(std::string_view text, float size, bool italic, float margin = 0) const {
    return {.pieces = {{std::string(text), {margin, 0}, size, italic}},
            .width = measure_(text, size) + 2 * margin + (italic ? 0.06F * size : 0),
            .above = 0.6F * size,
            .below = 0.6F * size};
  }

  Formula group(float size) {
    skip_spaces();
    if (take(1) != "{") throw UsageError("Here a formula needs a part in braces.");
    return row(size, true);
  }

  Formula fraction(float size) {
    const Formula top = group(0.92F * size);
    const Formula bottom = group(0.92F * size);
    const float width = std::max(top.width, bottom.width) + 0.6F * size;
    Formula whole{.rules = {{0.15F * size, 0, width - 0.15F * size, 0.07F * size}}, .width = width};
    place(whole, top, {(width - top.width) / 2, -top.below - 0.1F * size});
    place(whole, bottom, {(width - bottom.width) / 2, bottom.above + 0.12F * size});
    return whole;
  }

  Formula atom(float size, bool first) {
    skip_spaces();
    if (tex_.starts_with('{')) return group(size);
    const bool command = tex_.starts_with('\\') && !take(1).empty();
    const auto is_letter = [&](std::size_t at) {
      return at < tex_.size() && std::isalpha(static_cast<unsigned char>(tex_[at])) != 0;
    };
    const bool letter = is_letter(0);
    std::size_t length = 1;
    while ((command && letter && is_letter(length)) ||
           (length < tex_.size() && (tex_[length] & 0xc0) == 0x80))
      ++length;
    const std::string_view name = take(length);
    if (name.empty()) throw UsageError("This formula ends too soon.");
    if (relations.contains(name))
      return word(relations.at(name), size, false, first || size < 0.8F * full_size_ ? 0 : 0.28F * size);
    if (!command) return word(name == "," && size > 0.8F * full_size_ ? ", " : name, size, letter);
    if (letters.contains(name)) return word(letters.at(name), size, true);
    if (signs.contains(name))
      return word(concat(!first && signs.at(name).starts_with(name) && letter ? " " : "", signs.at(name)),
                  size, false);
    if (name == "sum") return word("Σ", 1.45F * size, false, 0.04F * size);
    if (name == "frac") return fraction(size);
    if (name == "sqrt") {
      Formula whole = word("√", size, false);
      const float start = whole.width;
      place(whole, group(size), {start, 0});
      whole.rules.push_back({start, -whole.above, whole.width, 0.07F * size - whole.above});
      return whole;
    }
    if (name == "text" && tex_.starts_with('{') && tex_.find('}') != std::string_view::npos) {
      const std::string_view braced = take(tex_.find('}') + 1);
      return word(braced.substr(1, braced.size() - 2), size, false);
    }
    throw UsageError(concat("Formulas here have no \\", name, '.'));
  }

  std::string_view tex_;
  const Measure& measure_;
  float full_size_;
  int depth_ = 0;
};

}  // namespace

Formula set_formula(std::string_view tex, float size, const Measure& measure) {
  return Setter(tex, measure, size).row(size, false);
}

}  // namespace mesoscope
