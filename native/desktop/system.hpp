#pragma once

#include <optional>
#include <string>
#include <vector>

/// What the desktop's own programs do for us. Each call waits for its answer.
namespace mesoscope::desktop {

/// The system's open dialog. Empty if the user cancels. @throws DataError if there is no such dialog.
[[nodiscard]] std::vector<std::string> ask_for_files();
/// The system's save dialog, which asks before it replaces a file. @throws DataError likewise.
[[nodiscard]] std::optional<std::string> ask_where_to_save(const std::string& name);
[[nodiscard]] bool system_prefers_dark();

}  // namespace mesoscope::desktop
