#include "base/version.hpp"

namespace mesoscope {

const char* version() { return MESOSCOPE_VERSION; }

}  // namespace mesoscope
