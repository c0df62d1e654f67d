#include "catalogue/automatic_in_time.hpp"

#include "dynamic/multislice.hpp"
#include "dynamic/pisces.hpp"

namespace mesoscope {
namespace {

using namespace dynamic;

Result explained(Result result, std::string sentence) {
  result.notes.insert(result.notes.begin(), std::move(sentence));
  return result;
}

}  // namespace

std::vector<Parameter> automatic_time_parameters() {
  std::vector<Parameter> parameters = time_parameters().list();
  for (Parameter& parameter : parameters) parameter.advanced = true;
  return parameters;
}

Result automatic_in_time(const Dataset& data, const Settings& settings, const Context& context,
                         const std::function<Result(const Context&)>& fit_whole) {
  if (!(data.graph.total_weight > 0) || !needs_no_negative_weights(data).empty())
    return explained(fit_whole(context),
                     "The methods in time need positive weights, so all times were added together.");
  TimeOptions time = time_parameters().read(settings);
  time.windows.weighting = time.windows.weighting.value_or(damped_weights.usual_weighting);
  if (std::vector<Slice> slices = cut_windows(data, time.windows).slices; slices.size() == 1) {
    Result whole = fit_whole(context);
    whole.slices = std::move(slices);
    whole.slices[0].groups = whole.groups;
    return whole;
  }
  if (const auto* k = std::get_if<double>(&find_setting(settings, "k"))) {
    return explained(
        pisces(data, {.k = static_cast<int>(*k), .time = time}, context),
        "The method chosen for a network in time with a given number of groups is pisces (PisCES).");
  }
  Result changing = multislice(data, {.time = time}, context.part(0, 0.7));
  if (*changing.score("evidence") > 0)
    return explained(std::move(changing),
                     "The method chosen for a network in time is multislice (Multislice modularity).");

  Result whole = fit_whole(context.part(0.7, 1));
  whole.slices = std::move(changing.slices);
  for (Slice& slice : whole.slices) {
    for (std::size_t node = 0; node < slice.groups.size(); ++node) {
      if (slice.groups[node] != no_group) slice.groups[node] = whole.groups[node];
    }
  }
  if (changing.figures.back().id == "activity") whole.figures.push_back(std::move(changing.figures.back()));
  return explained(
      std::move(whole),
      "The snapshots gave no evidence of communities, so block models were fitted to all times together. "
      "To describe the snapshots all the same, run multislice.");
}

}  // namespace mesoscope
