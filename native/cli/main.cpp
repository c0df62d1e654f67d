// Parses the command line, and turns errors into messages and exit statuses.
#include <CLI/CLI.hpp>

#include <deque>
#include <iostream>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "command.hpp"
#include "files.hpp"
#include "io/read.hpp"
#include "terminal.hpp"

namespace mesoscope::cli {
namespace {

void add_flags(CLI::App& app, std::span<const Parameter> parameters, Settings& settings,
               const std::string& heading) {
  for (const Parameter& parameter : parameters) {
    const std::string fallback = value_text(parameter.fallback);
    const auto store = [&settings, name = parameter.name](const auto& value) {
      set_setting(settings, name, value);
    };
    if (parameter.type == Parameter::Type::flag) {
      const std::string off =
          parameter.negation.empty() ? "--no-" + parameter.flag().substr(2) : parameter.negation;
      // A bare flag gives the text "true", and `--flag=false` its own.
      app.add_flag(parameter.flag())->description(parameter.help)->each(store)->group(heading);
      app.add_flag_callback(
             off, [store] { store(false); }, "The opposite of " + parameter.flag() + ".")
          ->disable_flag_override()
          ->group(fallback == "false" ? "" : heading);
      continue;
    }
    const bool free_text = parameter.type == Parameter::Type::text;
    const std::string help =
        concat(parameter.help, free_text ? "" : concat(" Takes ", parameter.expectation(), '.'),
               fallback.empty() ? "" : concat(" Default: ", fallback, '.'));
    const bool numeric = parameter.type == Parameter::Type::whole || parameter.type == Parameter::Type::real;
    app.add_option_function<std::string>(parameter.flag(), store, help)
        ->type_name(numeric ? "N" : "TEXT")
        ->group(heading);
  }
}

void add_options(CLI::App& app, const Command& command, Invocation& invocation) {
  add_flags(app, command.parameters, invocation.settings, "Settings");
  app.add_flag("--json", invocation.json, "Print JSON instead of a summary.");
  if (!command.outputs.empty())
    app.add_option("-o,--output", invocation.outputs, command.outputs)
        ->allow_extra_args(false)
        ->type_name("FILE");
  if (command.seeded) {
    app.add_option("--seed", invocation.context.seed, "The same seed gives the same answer. Default: 1.")
        ->check(CLI::Range(std::uint64_t{0}, (std::uint64_t{1} << 53) - 1).description(""))
        ->type_name("N");
    app.add_option("--threads", invocation.context.threads,
                   "Default: one for each core. It never changes the answer.")
        ->check(CLI::Range(1, 4096).description(""))
        ->type_name("N");
  }
  if (command.files.empty()) return;
  app.add_option("FILE", invocation.files, command.files)->required()->type_name("");
  app.add_option("--nodes", invocation.node_table, "A table of the nodes and their attributes.")
      ->type_name("TABLE")
      ->group("Reading");
  app.add_option("--truth", invocation.truth, "A column of known groups to score against.")
      ->type_name("COLUMN")
      ->group("Reading");
  add_flags(app, read_parameters().list(), invocation.reading, "Reading");
}

void add_command(CLI::App& parent, const Command& command, Invocation& invocation, const Command*& chosen) {
  CLI::App* app = parent.add_subcommand(command.name, command.summary);
  // Options are declared only for the command that is named, which keeps the start quick.
  app->preparse_callback([app, &command, &invocation, &chosen](std::size_t) {
       chosen = &command;
       if (command.action) return add_options(*app, command, invocation);
       app->prefix_command();
       for (const Command& subcommand : command.subcommands)
         add_command(*app, subcommand, invocation, chosen);
     })
      ->prefix_command(false);
}

[[noreturn]] void reject_subcommand(const Command& command, const std::vector<std::string>& unknown) {
  std::vector<std::string> names(command.subcommands.size());
  std::ranges::transform(command.subcommands, names.begin(), &Command::name);
  throw UsageError(concat(unknown.empty() ? "" : concat("There is no \"", unknown[0], "\". "), "After \"",
                          command.name, "\" comes one of ", listed(names, "or"), '.'));
}

int dispatch(int count, char** arguments) {
  const std::vector<Command> commands = {
      run_command(),   sweep_command(),   stability_command(), merge_command(),    info_command(),
      score_command(), compare_command(), convert_command(),   generate_command(), methods_command(),
  };
  CLI::App app("Finds groups in networks.", "mesoscope");
  app.set_version_flag("--version", version());
  app.require_subcommand(0, 1);
  Monitor monitor;
  Invocation invocation{.context = {.threads = available_threads(), .monitor = &monitor}};
  const Command* chosen = nullptr;
  for (const Command& command : commands) add_command(app, command, invocation, chosen);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (chosen == nullptr) {
    std::cerr << app.help();
    return 2;
  }
  if (!chosen->action) reject_subcommand(*chosen, app.remaining(true));
  invocation.settings = resolve(chosen->parameters, invocation.settings);
  if (!invocation.outputs.empty()) invocation.check_paths();
  const ProgressLine progress(monitor);
  chosen->action(invocation);
  return 0;
}

}  // namespace

std::vector<InputFile> Invocation::inputs() const {
  std::vector<InputFile> all(files.size());
  std::ranges::transform(files, all.begin(), read_file);
  if (!node_table.empty()) all.emplace_back(read_file(node_table)).node_table = true;
  return all;
}

ReadOptions Invocation::read_options() const {
  ReadOptions options = read_parameters().read(reading);
  options.truth = truth;
  return options;
}

void Invocation::check_paths() const {
  std::ranges::for_each(files, protect_input);
  protect_input(node_table);
  std::ranges::for_each(outputs, check_writable);
}

}  // namespace mesoscope::cli

int main(int count, char** arguments) {
  const auto fail = [](std::string_view message, int status) {
    std::cerr << "mesoscope: " << mesoscope::cli::printable(message) << '\n';
    return status;
  };
  try {
    return mesoscope::cli::dispatch(count, arguments);
  } catch (const mesoscope::UsageError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("There is not enough memory for this.", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
