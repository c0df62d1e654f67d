#include "catalogue/form_words.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace mesoscope;

TEST_CASE("messages in the window name fields and not flags", "[catalogue]") {
  CHECK(in_form_words("Use --directed.") == R"(Use "Directed".)");
  CHECK(in_form_words("(--one-mode undoes this)") == R"(("Two mode: No" undoes this))");
  CHECK(in_form_words("Use --format edges or --time-column 3.") ==
        R"(Use "Format: edges" or "Time column: 3".)");
  CHECK(in_form_words("Set --k, or --sheet chooses one") ==
        R"(Set "Number of groups", or "Sheet" chooses one)");
  CHECK(in_form_words(R"(The node "--k" in a--b.csv)") == R"(The node "--k" in a--b.csv)");
}
