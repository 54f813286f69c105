#include <algorithm>
#include <utility>

#include "base/text.h"
#include "problems/memeplex_plugin.h"
#include "problems/user/called_code.h"
#include "problems/user/dense_objective.h"
#include "problems/user/plugin_guard.h"
#include "problems/user/plugin_library.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

class Plugin final : public DenseObjective {
 public:
  Plugin(const std::filesystem::path& file, const Options& options)
      : library_(file, options),
        objective_(library_.require<decltype(memeplex_objective)>("memeplex_objective")) {
    const PluginGuard guard(library_.name());
    configure(options);
  }

 private:
  void call(std::span<const double> x, std::size_t count, std::span<double> f,
            std::span<std::string> /*reasons*/) override {
    if (!std::exchange(called_, true)) return call_first(x, count, f);
    const PluginGuard guard(library_.name());
    objective_(x.data(), count, x.size() / count, f.data());
  }

  // With room to spare, since `outputs` may have been forgotten.
  void call_first(std::span<const double> x, std::size_t count, std::span<double> f) {
    constexpr std::size_t kSpare = 1 << 14;
    constexpr double kUnwritten = -0x1.234p1000;
    std::vector<double> roomy(f.begin(), f.end());
    roomy.resize(f.size() + kSpare, kUnwritten);
    call(x, count, roomy, {});
    if (std::ranges::count(std::span(roomy).last(kSpare), kUnwritten) != kSpare)
      fail("{}: writes more than {} for each point; name them all under outputs", library_.name(),
           counted(f.size() / count, "number"));
    std::copy_n(roomy.begin(), f.size(), f.begin());
  }

  void configure(const Options& options) {
    const bool given = options.has("parameters");
    const Setting& place = given ? options["parameters"] : options.all();
    auto* receive = library_.find<decltype(memeplex_configure)>("memeplex_configure");
    if (given && receive == nullptr) place.refuse("the library exports no memeplex_configure");
    if (receive == nullptr) return;
    if (const char* refusal =
            receive(library_.names().size(), library_.names().data(), library_.values().data()))
      place.refuse("the plugin refuses: {}", refusal);
  }

  PluginLibrary library_;
  decltype(memeplex_objective)* objective_;
  bool called_ = false;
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
  read_function_options(options, context.folder, problem);
  CalledCode code;
  code.follow(file);
  if (options.has("parameters")) add_named_files(options["parameters"], context.folder, code);
  problem.code = code.files();
  problem.exclusive = true;
  problem.make = [=](const Stop&) { return std::make_unique<Plugin>(file, options); };
  problem.make(Stop::never());
  return problem;
}

}  // namespace

ProblemKind plugin_kind() {
  return {"plugin",
          "your own function in a shared library",
          with_function_options(
              {Option::text("library", Option::kRequired, "the library; see memeplex_plugin.h"),
               Option::structured("parameters", Option::kAbsent, "a map",
                                  "handed to memeplex_configure")}),
          resolve_plugin,
          nullptr,
          count_variables};
}

}  // namespace memeplex
