// Reads a network from standard input, and prints the verdict and each node's group.
#include <mesoscope.hpp>

#include <iostream>
#include <iterator>

int main() try {
  const std::vector<mesoscope::InputFile> files = {{"input", {std::istreambuf_iterator(std::cin), {}}}};
  const mesoscope::Dataset data = mesoscope::read_dataset(files);
  const mesoscope::Result result =
      mesoscope::run(data, {.method = "auto"}, {.threads = mesoscope::available_threads()});
  std::cout << result.verdict << '\n' << mesoscope::export_bytes("groups.csv", {data, &result});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
