
#include <algorithm>
#include <ctime>
#include <iostream>
#include <map>

#include "../cli/files.hpp"
#include "base/text.hpp"
#include "catalogue/json.hpp"
#include "probe.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace mesoscope::bench {
namespace {

auto& probes() {
  static std::map<std::string, std::vector<Score> (*)(Arguments&)> all;
  return all;
}

double thread_seconds() {
#ifdef __EMSCRIPTEN__
  return emscripten_run_script_int(
             "Math.round(Object.values(process.threadCpuUsage()).reduce((a, b) => a + b) / 10)") *
         1e-5;
#else
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
#endif
}

}  // namespace

Probe::Probe(const char* name, std::vector<Score> (*measure)(Arguments&)) { probes()[name] = measure; }

std::string Arguments::take(std::string_view name) {
  std::string text = value_text(find_setting(settings, name));
  std::erase_if(settings, [&](const Setting& setting) { return setting.name == name; });
  return text;
}

double Arguments::take_number(std::string_view name, double fallback) {
  return parse_number(take(name)).value_or(fallback);
}

Project Arguments::open() {
  const ReadOptions options = read_parameters().read(settings);
  for (const Parameter& parameter : read_parameters().list()) static_cast<void>(take(parameter.name));
  std::vector<InputFile> inputs(files.size());
  std::ranges::transform(files, inputs.begin(), cli::read_file);
  if (const std::string nodes = take("nodes"); !nodes.empty())
    inputs.emplace_back(cli::read_file(nodes)).node_table = true;
  return open_input(inputs, options);
}

double processor_seconds(int repeats, const std::function<void()>& work) {
  std::vector<double> times(repeats);
  for (double& time : times) {
    // Some clocks tick in milliseconds, so short work is repeated until it can be measured.
    const double start = thread_seconds();
    int calls = 0;
    for (; calls == 0 || thread_seconds() - start < 0.05; ++calls) work();
    time = (thread_seconds() - start) / calls;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace mesoscope::bench

int main(int count, char** words) try {
  using namespace mesoscope;
  bench::Arguments arguments;
  for (int index = 2; index < count; ++index) {
    const std::string word = words[index];
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) {
      arguments.files.push_back(word);
    } else {
      arguments.settings.push_back({word.substr(0, equals), word.substr(equals + 1)});
    }
  }
  std::cout << scores_json({.scores = bench::probes().at(count > 1 ? words[1] : "")(arguments)});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
