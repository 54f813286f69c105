#include <mutex>

#include "outside/outside_kinds.h"
#include "outside/outside_optimizer.h"
#include "problems/memeplex_plugin.h"
#include "problems/user/called_code.h"
#include "problems/user/plugin_guard.h"
#include "problems/user/plugin_library.h"

namespace memeplex {
namespace {

struct OptimizerLibrary : PluginLibrary {
  OptimizerLibrary(const fs::path& file, const Options& options)
      : PluginLibrary(file, options, kShared) {}

  // The runs of a costly objective are threads of one rank.
  template <class Call>
  auto guarded(Call call) const {
    const std::scoped_lock lock(turn);
    const PluginGuard guard(name());
    return call();
  }

  static inline std::mutex turn;
  decltype(memeplex_optimizer_start)* start =
      require<decltype(memeplex_optimizer_start)>("memeplex_optimizer_start");
  decltype(memeplex_optimizer_ask)* ask =
      require<decltype(memeplex_optimizer_ask)>("memeplex_optimizer_ask");
  decltype(memeplex_optimizer_tell)* tell =
      require<decltype(memeplex_optimizer_tell)>("memeplex_optimizer_tell");
  decltype(memeplex_optimizer_end)* end =
      require<decltype(memeplex_optimizer_end)>("memeplex_optimizer_end");
};

class PluginSearch final : public OutsideSearch {
 public:
  PluginSearch(std::shared_ptr<const OptimizerLibrary> library, const OutsideRun& run)
      : library_(std::move(library)), run_{run.low.size(),
                                           run.low.data(),
                                           run.high.data(),
                                           run.evaluations,
                                           run.seed,
                                           library_->names().size(),
                                           library_->names().data(),
                                           library_->values().data(),
                                           run.objectives} {
    const char* refusal = nullptr;
    state_ = library_->guarded([&] { return library_->start(&run_, &refusal); });
    if (state_ == nullptr)
      run.options.all().refuse("the plugin refuses: {}",
                               refusal != nullptr ? refusal : "no reason");
  }
  ~PluginSearch() override {
    library_->guarded([&] { library_->end(state_); });
  }

  // The points are copied under the guard, since a wrong count is the plugin's crash.
  std::span<const double> ask() override {
    library_->guarded([&] {
      std::size_t count = 0;
      const double* x = library_->ask(state_, &count);
      if (count > kMostIndividuals)
        fail("{}: ask gave more than {} at once", library_->name(),
             counted(kMostIndividuals, "point"));
      limit_asked_numbers(library_->name(), count * run_.dimension);
      points_.assign(x, x == nullptr ? x : x + count * run_.dimension);
    });
    return points_;
  }

  void tell(std::span<const double> x, std::span<const double> f) override {
    library_->guarded(
        [&] { library_->tell(state_, x.data(), f.data(), f.size() / run_.objectives); });
  }

 private:
  std::shared_ptr<const OptimizerLibrary> library_;
  memeplex_run run_;
  void* state_;
  std::vector<double> points_;
};

FrontKind resolve_plugin_optimizer(const Options& options, const fs::path& folder) {
  const fs::path file = fs::absolute(folder / options.text("library"));
  if (!fs::is_regular_file(file)) {
    options["library"].refuse("there is no file {}; paths are relative to the experiment file",
                              file.string());
  }
  CalledCode code;
  code.add(file.filename(), file);
  const auto library = std::make_shared<const OptimizerLibrary>(file, options);
  FrontKind kind = outside_kind("plugin", {}, library->name(),
                                [library, files = code.files()](const OutsideRun& run) {
                                  for (const InputFile& one : files) one.require_unchanged();
                                  return std::make_unique<PluginSearch>(library, run);
                                });
  kind.code = hashes_of(code.files());
  if (library->find<void()>("memeplex_optimizer_takes_several_objectives") == nullptr)
    kind.make_front = nullptr;
  return kind;
}

}  // namespace

OutsideKind plugin_optimizer_kind() {
  return {"plugin",
          "your own optimiser in a shared library",
          {Option::text("library", Option::kRequired, "the library; see memeplex_plugin.h"),
           parameters_option(), front_size_option()},
          resolve_plugin_optimizer};
}

}  // namespace memeplex
