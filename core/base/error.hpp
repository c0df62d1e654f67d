#pragma once

#include <stdexcept>

namespace mesoscope {

/// The data cannot be read, or does not suit what was asked of it. The message is a sentence for
/// the user that names the cause and, where there is one, the remedy.
struct DataError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The request is wrong whatever the data: an unknown method, or a setting out of range.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Unwinds a job that the user has cancelled.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("Cancelled.") {}
};

}  // namespace mesoscope
