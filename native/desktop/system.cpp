#include "system.hpp"

#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <map>
#include <mutex>
#include <sstream>

#include "../cli/files.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/report.hpp"
#include "figure/typeface.hpp"
#include "ui/platform.hpp"

namespace mesoscope {
namespace {

/// The lines that a command prints; nothing if it is not installed.
std::optional<std::vector<std::string>> lines_from(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += shell_word(word) + ' ';
  // NOLINTNEXTLINE(bugprone-command-processor): each word is quoted.
  FILE* pipe = popen((command + "2>/dev/null").c_str(), "r");
  if (pipe == nullptr) return std::nullopt;
  std::stringstream output;
  std::array<char, 4096> buffer{};
  while (std::fgets(buffer.data(), buffer.size(), pipe) != nullptr) output << buffer.data();
  const int status = pclose(pipe);
  if (WEXITSTATUS(status) == 127) return std::nullopt;
  std::vector<std::string> lines;
  for (std::string line; status == 0 && std::getline(output, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> dialog(const std::vector<std::string>& gnome, const std::vector<std::string>& kde) {
  for (const auto* words : {&gnome, &kde}) {
    if (const auto lines = lines_from(*words)) return *lines;
  }
  throw DataError(
      "Choosing a file needs the program zenity or kdialog. Install one; until then you can drop files on "
      "the window.");
}

}  // namespace

std::vector<std::string> desktop::ask_for_files() {
  return dialog({"zenity", "--file-selection", "--title=Open", "--multiple", "--separator=\n"},
                {"kdialog", "--getopenfilename", ".", "--multiple", "--separate-output"});
}

std::optional<std::string> desktop::ask_where_to_save(const std::string& name) {
  const std::vector<std::string> lines = dialog(
      {"zenity", "--file-selection", "--title=Save", "--save", "--confirm-overwrite", "--filename=" + name},
      {"kdialog", "--getsavefilename", "./" + name});
  return lines.empty() ? std::nullopt : std::optional(lines[0]);
}

bool desktop::system_prefers_dark() {
  return lines_from({"gsettings", "get", "org.gnome.desktop.interface", "color-scheme"}) ==
         std::vector<std::string>{"'prefer-dark'"};
}

std::optional<GlyphBitmap> ui::system_glyph(char32_t character, float size, bool /*bold*/) {
  struct Font {
    std::string bytes;
    std::optional<Typeface> face;
  };
  static std::mutex mutex;
  static std::map<std::string, Font> fonts;
  const std::lock_guard lock(mutex);
  for (const auto& [path, font] : fonts) {
    if (auto glyph = font.face ? font.face->glyph(character, size) : std::nullopt) return glyph;
  }
  std::ostringstream pattern;
  pattern << "sans-serif:charset=" << std::hex << static_cast<std::uint32_t>(character);
  const auto match = lines_from({"fc-match", "--format=%{file}\\n", pattern.str()});
  if (!match || match->empty() || fonts.contains(match->front())) return std::nullopt;
  Font& font = fonts[match->front()];
  try {
    font.bytes = cli::read_file(match->front()).bytes;
  } catch (const DataError&) {
    return std::nullopt;
  }
  return font.face.emplace(font.bytes).glyph(character, size);
}

}  // namespace mesoscope
