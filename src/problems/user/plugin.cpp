#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>

#include "base/text.h"
#include "base/yaml.h"
#include "problems/memeplex_plugin.h"
#include "problems/user/called_code.h"
#include "problems/user/plugin_guard.h"
#include "problems/user/user_problem.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// Each entry loads the library anew, but some libraries, many in C++ among them, cannot be
// unloaded. One entry's parameter would then linger in another that leaves it out.
void* load_library(const std::filesystem::path& file, const Options& options) {
  static std::map<std::filesystem::path, std::set<std::string>> last_names;
  std::set<std::string> names;
  if (options.has("parameters")) {
    for (const Setting& item : options["parameters"].items) names.insert(item.name);
  }
  const std::filesystem::path real = std::filesystem::canonical(file);
  const auto earlier = std::exchange(last_names[real], names);
  void* resident = dlopen(real.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
  if (resident == nullptr) return dlopen(real.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (earlier != names) {
    options["library"].refuse(
        "keeps its variables from one entry to the next; give all its entries the same parameter "
        "names");
  }
  return resident;
}

class Plugin final : public Objective {
 public:
  Plugin(const std::filesystem::path& file, const Options& options)
      : name_(options.text("library")), library_(nullptr, dlclose) {
    const PluginGuard guard(name_);
    library_.reset(load_library(file, options));
    if (!library_) options["library"].refuse("cannot be loaded: {}", dlerror());
    objective_ = find<decltype(memeplex_objective)>("memeplex_objective");
    if (objective_ == nullptr) {
      options["library"].refuse("exports no memeplex_objective; in C++, declare it extern \"C\"");
    }
    configure(options);
  }

  void evaluate(const Batch& points, Evaluations values) override {
    dense_.resize(points.count * points.dimension);
    for (std::size_t i = 0; i < points.count; ++i) {
      std::ranges::copy(points.point(i), &dense_[i * points.dimension]);
    }
    const std::size_t outputs = 1 + values.outputs(0).size();
    written_.assign(points.count * outputs, NAN);
    {
      const SubnormalMode as_usual(SubnormalMode::kKeep);
      const PluginGuard guard(name_);
      objective_(dense_.data(), points.count, points.dimension, written_.data());
    }
    if (outputs == 1) return std::ranges::copy(written_, values.begin()), void();
    for (std::size_t i = 0; i < points.count; ++i) {
      const std::span<const double> own = std::span(written_).subspan(i * outputs, outputs);
      values[i] = own[0];
      std::ranges::copy(own.subspan(1), values.outputs(i).begin());
      const auto missing =
          std::ranges::find_if(own, [](double output) { return !std::isfinite(output); });
      if (missing != own.end())
        values.fail(i, fmt::format("its output {} was {}", missing - own.begin() + 1, *missing));
    }
  }

 private:
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_.get(), name));
  }

  void configure(const Options& options) {
    const bool given = options.has("parameters");
    const Setting& place = given ? options["parameters"] : options.all();
    auto* receive = find<decltype(memeplex_configure)>("memeplex_configure");
    if (given && !place.is_map()) place.refuse("must be a map, such as {{scale: 2}}");
    if (given && receive == nullptr) place.refuse("the library exports no memeplex_configure");
    if (receive == nullptr) return;

    for (std::size_t i = 0; given && i < place.items.size(); ++i) {
      const Setting& item = place.items[i];
      parameters_.emplace_back(item.name, item.is_text() ? item.text : to_flow_yaml(item));
    }
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const auto& [name, text] : parameters_) {
      names.push_back(name.c_str());
      texts.push_back(text.c_str());
    }
    if (const char* refusal = receive(names.size(), names.data(), texts.data())) {
      place.refuse("the plugin refuses: {}", refusal);
    }
  }

  std::string name_;
  // The plugin may keep pointers into these.
  std::vector<std::pair<std::string, std::string>> parameters_;
  std::unique_ptr<void, int (*)(void*)> library_;
  decltype(memeplex_objective)* objective_ = nullptr;
  std::vector<double> dense_, written_;
};

// A parameter that names a file is taken for a deck, unless it looks like one that is written.
void add_named_files(const Setting& parameter, const fs::path& folder, CalledCode& code) {
  for (const Setting& item : parameter.items) add_named_files(item, folder, code);
  const std::string words =
      lower_case(parameter.name + " " + fs::path(parameter.text).filename().string());
  for (const char* written :
       {"log", "out", "result", "trace", "history", "count", "call", "tally", "licen"}) {
    if (words.find(written) != std::string::npos) return;
  }
  if (!parameter.is_text()) return;
  for (const fs::path& file : {fs::current_path() / parameter.text, folder / parameter.text})
    code.add(file.filename(), file);
}

Problem resolve_plugin(const Options& options, const ProblemContext& context) {
  Problem problem = user_problem(options, context.dimension);
  const std::filesystem::path file = context.folder / options.text("library");
  depend_on(problem, options["library"], file);
  if (options.has("inputs")) {
    for (const Setting& name : options["inputs"].as_list())
      depend_on(problem, name, context.folder / name.as_text());
  }
  CalledCode code;
  code.follow(file);
  if (options.has("parameters")) add_named_files(options["parameters"], context.folder, code);
  problem.code = code.files();
  problem.exclusive = true;
  problem.costly = options.has("costly") ? std::optional(options.flag("costly")) : std::nullopt;
  if (options.has("batch")) problem.most_points_per_call = options.whole("batch");
  problem.make = [=](const Stop&) { return std::make_unique<Plugin>(file, options); };
  problem.make(Stop::never());
  return problem;
}

}  // namespace

ProblemKind plugin_kind() {
  return {
      "plugin",
      "your own function in a shared library",
      with_program_options(
          {Option::text("library", Option::kRequired, "the library; see memeplex_plugin.h"),
           Option::structured("parameters", Option::kAbsent, "a map",
                              "handed to memeplex_configure"),
           {"costly", Option::kAbsent, "true or false",
            "keeps its evaluations and deals them to any free rank; by default if one takes 2 ms",
            Option::flag("", false, "").spell},
           Option::whole("batch", Option::kAbsent, 1, 1'000'000'000,
                         "most points in a call; a stop waits for the call under way")}),
      resolve_plugin,
      nullptr,
      count_variables};
}

}  // namespace memeplex
