// The library as the npm package's worker sees it. `Job` and `Answer` in protocol.ts are the other side.
#include <emscripten/bind.h>

#include <algorithm>

#include "api/values.hpp"
#include "base/text.hpp"
#include "mesoscope.hpp"

namespace mesoscope::script {
namespace {

Settings settings_of(const val& object) {
  return each_of<Setting>(val::global("Object").call<val>("entries", object), [](const val& entry) {
    Setting setting{entry[0].as<std::string>()};
    if (const val value = entry[1]; !value.isNull() && !value.isUndefined())
      setting.value = val::global("String")(value).as<std::string>();
    return setting;
  });
}

std::vector<std::string> texts_of(const val& array) {
  return each_of<std::string>(array, [](const val& text) { return text.as<std::string>(); });
}

Project open(const val& job, const Context& context) {
  const auto file_of = [](const val& file) {
    return InputFile{text_of(file, "name"), bytes_of(file["bytes"]), file["nodeTable"].isTrue()};
  };
  ReadOptions options =
      read_parameters().read(resolve(read_parameters().list(), settings_of(job["reading"])));
  options.truth = text_of(job, "truth");
  return open_input(each_of<InputFile>(job["files"], file_of), options, context);
}

/// Adds the files and the pictures that the job asks for.
void add_outputs(const val& job, Project& project, const Context& context, const val& answer) {
  const bool pictures = job["figures"].isTrue() && !project.runs.empty();
  if (pictures || job["layout"].isTrue()) {
    ensure_positions(project, context);
    val(answer).set("positions",
                    val(emscripten::typed_memory_view(project.positions.size(), project.positions.data()))
                        .call<val>("slice"));
  }
  const ExportSource source{.data = project.data,
                            .result = project.runs.empty() ? nullptr : &project.runs.back().result,
                            .positions = project.positions};
  for (const std::string& name : texts_of(job["outputs"]))
    answer["files"].set(
        name, byte_array(name.ends_with(".mesoscope") ? save_project(project) : export_bytes(name, source)));
  if (pictures)
    for_each_picture(project, [&](const std::string& name, const Scene& scene) {
      answer["figures"].set(name, to_svg(scene));
    });
}

/// Returns the answer's JSON, and leaves its data and its run in `project`.
std::string carry_out(const val& job, Project& project, const Context& context) {
  const std::string verb = text_of(job, "verb");
  if (verb == "catalogue") return catalogue_json();
  Request request{text_of(job, "id"), settings_of(job["settings"]), context.seed, text_of(job, "truth")};
  if (verb == "generate") {
    project.data = generate(request.method, request.settings, context);
    return info_json(project.data);
  }
  if (verb == "run") request.settings = resolve(find_method(request.method).parameters, request.settings);
  project = open(job, context);
  if (verb == "info") return info_json(project.data);
  if (verb == "score") {
    const InputFile table{"the partition", bytes_of(job["partition"])};
    return scores_json(score_partition(project.data, read_partition(table, project.data), request.truth));
  }
  project.runs.push_back({run(project.data, request, context)});
  return result_json(project.data, project.runs.back().result);
}

val perform(const val& job, const val& report) {
  val answer = val::object();
  answer.set("files", val::object());
  answer.set("figures", val::object());
  const auto fail = [&](const char* name, const char* message) {
    answer.set("errorName", std::string(name));
    answer.set("error", std::string(message));
  };
  try {
    Monitor monitor{.on_progress = [&](double fraction, std::string_view stage) {
      report(fraction, std::string(stage));
    }};
    const Context context{.seed = static_cast<std::uint64_t>(job["seed"].as<double>()), .monitor = &monitor};
    for (const std::string& name : texts_of(job["outputs"])) check_export(name, nullptr, true);
    Project project;
    answer.set("json", carry_out(job, project, context));
    add_outputs(job, project, context, answer);
  } catch (const UsageError& error) {
    fail("UsageError", error.what());
  } catch (const std::bad_alloc&) {
    fail("DataError", "There is not enough memory for this.");
  } catch (const std::exception& error) {
    fail("DataError", error.what());
  }
  return answer;
}

}  // namespace

EMSCRIPTEN_BINDINGS(api) { emscripten::function("perform", &perform); }

}  // namespace mesoscope::script
