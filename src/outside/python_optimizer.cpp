#include "outside/outside_kinds.h"
#include "outside/outside_optimizer.h"
#include "problems/user/python_process.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

// What it is told goes with the next question, which saves a round trip.
class PythonSearch final : public OutsideSearch {
 public:
  PythonSearch(const PythonCode& code, const OutsideRun& run)
      : process_(code), who_(code.place.text) {
    process_.load(PythonProcess::kOptimizer,
                  fmt::format("'parameters':{},'low':[{}],'high':[{}],'evaluations':{},'seed':{},"
                              "'objectives':{}",
                              python_literal(parameters_of(run.options)), fmt::join(run.low, ","),
                              fmt::join(run.high, ","), run.evaluations, run.seed, run.objectives));
  }

  std::span<const double> ask() override {
    if (process_.ask(PythonProcess::kStep, {std::as_bytes(std::span(told_))}) !=
        PythonProcess::kGiven)
      fail("{}: {}", who_, process_.words());
    return process_.numbers();
  }

  void tell(std::span<const double> x, std::span<const double> f) override {
    told_.assign(f.begin(), f.end());
    told_.insert(told_.end(), x.begin(), x.end());
  }

 private:
  PythonProcess process_;
  std::string who_;
  std::vector<double> told_;
};

FrontKind resolve_python_optimizer(const Options& options, const fs::path& folder) {
  const PythonCode code(options, "class", folder);
  PythonProcess(code).load(PythonProcess::kOptimizer,
                           "'parameters':" + python_literal(parameters_of(options)));
  FrontKind kind = outside_kind("python", {}, code.place.text, [code](const OutsideRun& run) {
    return std::make_unique<PythonSearch>(code, run);
  });
  kind.code = hashes_of(code.files);
  return kind;
}

}  // namespace

OutsideKind python_optimizer_kind() {
  return {"python",
          "your own optimiser, as a Python class",
          {Option::text("class", Option::kRequired, "its file and name, as in mine.py:Wolves"),
           parameters_option(), front_size_option(), PythonCode::interpreter_option()},
          resolve_python_optimizer};
}

}  // namespace memeplex
