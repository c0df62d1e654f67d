#pragma once

// The library in one header. docs/cpp.md shows the main job.
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/version.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/compare.hpp"
#include "catalogue/export.hpp"
#include "catalogue/json.hpp"
#include "catalogue/pictures.hpp"
#include "catalogue/project.hpp"
#include "catalogue/scoring.hpp"
#include "catalogue/shards.hpp"
#include "figure/svg.hpp"
#include "generate/generator.hpp"
