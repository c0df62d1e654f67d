// Markdown into a lesson, by way of MD4C's callbacks.
#include <md4c.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lesson/blocks.hpp"
#include "lesson/formula.hpp"

extern "C" {
#include <entity.h>
}
#include <utf8proc.h>

namespace mesoscope {
namespace {

constexpr std::size_t most_lesson_bytes = 2'000'000;

std::string entity_text(std::string_view entity) {
  const ENTITY* named = entity_lookup(entity.data(), entity.size());
  std::string text(4, '\0');
  if (named == nullptr) return std::string(entity);
  text.resize(utf8proc_encode_char(static_cast<utf8proc_int32_t>(named->codepoints[0]),
                                   reinterpret_cast<utf8proc_uint8_t*>(text.data())));
  return text;
}

class LessonReader {
 public:
  LessonReader(std::string_view source, AssetFinder find) : source_(source), find_(find) {}

  Lesson read() {
    // Nothing may be thrown through the C library, so an error waits until it has returned.
    static constexpr auto guarded = [](void* self, const auto& action) {
      auto& reader = *static_cast<LessonReader*>(self);
      try {
        action(reader);
      } catch (...) {
        reader.error_ = std::current_exception();
      }
      return reader.error_ ? -1 : 0;
    };
    const MD_PARSER parser = {
        .flags = MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOINDENTEDCODEBLOCKS,
        .enter_block =
            [](MD_BLOCKTYPE type, void* detail, void* self) {
              return guarded(self, [&](LessonReader& reader) { reader.enter(type, detail); });
            },
        .leave_block =
            [](MD_BLOCKTYPE type, void* detail, void* self) {
              return guarded(self, [&](LessonReader& reader) { reader.leave(type, detail); });
            },
        .enter_span =
            [](MD_SPANTYPE type, void*, void* self) {
              return guarded(self, [&](LessonReader& reader) { reader.style(type, true); });
            },
        .leave_span =
            [](MD_SPANTYPE type, void*, void* self) {
              return guarded(self, [&](LessonReader& reader) { reader.style(type, false); });
            },
        .text =
            [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* self) {
              return guarded(self, [&](LessonReader& reader) { reader.add_text(type, {text, size}); });
            }};
    md_parse(source_.data(), static_cast<MD_SIZE>(source_.size()), &parser, this);
    if (error_) std::rethrow_exception(error_);
    if (lesson_.title.empty())
      fail_at(1, R"(A lesson begins with its title, like "# What is a community?".)");
    if (lesson_.steps.empty())
      fail_at(line_, R"(A lesson needs steps, each under a heading like "## First step".)");
    check_step(lesson_.steps.back(), item_lines_, find_);
    return std::move(lesson_);
  }

 private:
  /// The library hands out pieces of the source itself, which is how their lines are known.
  void locate(const char* piece) {
    if (std::less<>()(piece, source_.data() + counted_) ||
        !std::less<>()(piece, source_.data() + source_.size()))
      return;
    line_ += static_cast<int>(std::count(source_.data() + counted_, piece, '\n'));
    counted_ = piece - source_.data();
  }

  void enter(MD_BLOCKTYPE type, const void* detail) {
    if (type != MD_BLOCK_P || !paragraph_.runs.empty()) end_paragraph();
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
      item_number_ = type == MD_BLOCK_OL ? static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start : 0;
    if (type == MD_BLOCK_LI) paragraph_.marker = item_number_ == 0 ? "•" : concat(item_number_++, '.');
    if (type == MD_BLOCK_CODE) {
      locate(static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->lang.text);
      block_line_ = line_ + 1;
    }
  }

  void leave(MD_BLOCKTYPE type, const void* detail) {
    std::string text;
    for (const TextRun& run : paragraph_.runs) text += run.text;
    const unsigned level = type == MD_BLOCK_H ? static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level : 0;
    if (level == 1) lesson_.title = text;
    if (level == 2) {
      if (!lesson_.steps.empty()) check_step(lesson_.steps.back(), item_lines_, find_);
      lesson_.steps.push_back({.title = text,
                               .setup = lesson_.steps.empty() ? Settings() : lesson_.steps.back().setup,
                               .line = line_});
      item_lines_.clear();
    }
    if (type == MD_BLOCK_CODE) {
      const MD_ATTRIBUTE& language = static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->lang;
      const std::string_view kind(language.text, language.size);
      if (lesson_.steps.empty())
        fail_at(block_line_ - 1,
                R"(A block belongs to a step, so it comes after a heading like "## First step".)");
      if (!kind.empty() && !add_block(lesson_.steps.back(), kind, text, block_line_, find_)) {
        fail_at(block_line_ - 1,
                concat("There is no block called \"", kind,
                       "\". The blocks are data, table, run, control, figure, question and check."));
      }
      item_lines_.resize(lesson_.steps.back().items.size(), block_line_);
      paragraph_.runs =
          kind.empty() ? std::vector{TextRun{.text = text, .code = true}} : std::vector<TextRun>();
    }
    for (TextRun& run : paragraph_.runs) run.bold |= level > 2;
    if (lesson_.steps.empty() && level == 0 && lesson_.summary.empty()) lesson_.summary = text;
    if (level == 1 || level == 2) paragraph_ = {};
    end_paragraph();
  }

  void end_paragraph() {
    if (paragraph_.runs.empty()) return;
    if (!lesson_.steps.empty()) {
      lesson_.steps.back().items.emplace_back(std::move(paragraph_));
      item_lines_.push_back(line_);
    }
    paragraph_ = {};
  }

  void style(MD_SPANTYPE type, bool on) {
    if (type == MD_SPAN_STRONG) style_.bold = on;
    if (type == MD_SPAN_EM) style_.italic = on;
    if (type == MD_SPAN_CODE) style_.code = on;
    if (type == MD_SPAN_LATEXMATH_DISPLAY && on) {
      end_paragraph();
      paragraph_.centred = true;
    }
    if (type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY) {
      style_.formula = on;
      try {
        if (!on && !paragraph_.runs.empty())
          static_cast<void>(
              set_formula(paragraph_.runs.back().text, 1, [](std::string_view, float) { return 1.0F; }));
      } catch (const UsageError& error) {
        fail_at(line_, error.what());
      }
    }
    if (type == MD_SPAN_LATEXMATH_DISPLAY && !on) end_paragraph();
    new_run_ = true;
  }

  void add_text(MD_TEXTTYPE type, std::string_view text) {
    locate(text.data());
    if (std::exchange(new_run_, false) || paragraph_.runs.empty()) paragraph_.runs.push_back(style_);
    paragraph_.runs.back().text += type == MD_TEXT_SOFTBR   ? " "
                                   : type == MD_TEXT_ENTITY ? entity_text(text)
                                                            : std::string(text);
  }

  std::string_view source_;
  AssetFinder find_;
  Lesson lesson_;
  Paragraph paragraph_;
  TextRun style_;
  bool new_run_ = false;
  unsigned item_number_ = 0;
  std::vector<int> item_lines_;
  std::size_t counted_ = 0;
  int line_ = 1, block_line_ = 0;
  std::exception_ptr error_;
};

}  // namespace

bool looks_like_lesson(std::string_view text) {
  return text.size() <= most_lesson_bytes && text.find("\n## ") != std::string_view::npos &&
         text.find("\n```") != std::string_view::npos;
}

Lesson parse_lesson(std::string_view text, AssetFinder find) {
  if (text.size() > most_lesson_bytes) throw DataError("A lesson can be at most 2 MB long.");
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return LessonReader(text, find).read();
}

}  // namespace mesoscope
