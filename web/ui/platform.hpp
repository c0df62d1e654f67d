#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/png.hpp"

/// What the window needs from the browser or the desktop. Nothing here waits: answers come back through
/// the methods of `App`.
namespace mesoscope::ui {

/// Bytes that the platform holds, so that files and results pass between jobs without a visit to the
/// drawing thread's memory.
class Blob {
 public:
  virtual ~Blob() = default;
  [[nodiscard]] virtual std::string read() const = 0;
};
using BlobPointer = std::shared_ptr<const Blob>;
using Parts = std::vector<BlobPointer>;

struct File {
  std::string name;
  BlobPointer content;
};

/// A piece of work in the platform's own storage.
struct StoredWork {
  std::string key;
  std::string title;
  std::string detail;
  std::string when;  ///< Filled in by the platform, in the user's time zone.
};

/// The preference that holds the link to the lesson that is open.
inline const std::string open_link = "open-link";

class Platform {
 public:
  virtual ~Platform() = default;

  [[nodiscard]] virtual BlobPointer make_blob(std::string bytes) = 0;
  /// Has `perform` (jobs/jobs.hpp) called on another thread or in a worker.
  virtual void start_job(int id, const Parts& parts) = 0;
  virtual void cancel_job(int id) = 0;
  /// How many jobs can usefully run at once.
  [[nodiscard]] virtual int job_slots() const = 0;

  virtual void choose_files() = 0;
  virtual void save_file(const File& file) = 0;
  /// Where the page is, without a fragment; empty if this is no page.
  [[nodiscard]] virtual std::string page_address() const { return {}; }
  /// Saves a copy of the page that opens these files when it starts.
  virtual void save_page(const std::string& /*name*/, const std::vector<File>& /*files*/) {}

  virtual void store_work(const StoredWork& work, const BlobPointer& project) = 0;
  virtual void load_work(const std::string& key) = 0;
  virtual void remove_work(const std::string& key) = 0;
  [[nodiscard]] virtual std::string preference(const std::string& name) const = 0;
  virtual void set_preference(const std::string& name, const std::string& value) = 0;

  [[nodiscard]] virtual bool prefers_dark() const = 0;
};

/// A character that our font lacks, from the system's fonts. Each platform defines it; any thread may call
/// it.
[[nodiscard]] std::optional<GlyphBitmap> system_glyph(char32_t character, float size, bool bold);

}  // namespace mesoscope::ui
