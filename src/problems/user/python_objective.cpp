#include "base/text.h"
#include "problems/user/dense_objective.h"
#include "problems/user/python_process.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

class PythonObjective final : public DenseObjective {
 public:
  PythonObjective(const PythonCode& code, std::string keys, double timeout, const Stop& stop)
      : process_(code), keys_(std::move(keys)), timeout_(timeout), stop_(stop) {
    process_.load(PythonProcess::kFunction, keys_);
  }

 private:
  void call(std::span<const double> x, std::size_t count, std::span<double> f,
            std::span<std::string> reasons) override {
    if (!process_.is_running()) {
      if (stop_.requested()) return;
      process_.load(PythonProcess::kFunction, keys_);
    }
    const PythonProcess::Answer answer =
        process_.ask(PythonProcess::kEvaluate, {std::as_bytes(x)}, timeout_, stop_);
    if (answer == PythonProcess::kGiven && process_.numbers().size() == f.size()) {
      std::ranges::copy(process_.numbers(), f.begin());
      std::string_view words = process_.words();
      for (std::size_t i = 0; i < count && !words.empty(); ++i) {
        reasons[i] = words.substr(0, words.find('\0'));
        words.remove_prefix(std::min(words.size(), reasons[i].size() + 1));
      }
    } else if (count > 1) {
      // Only the point that ended Python has failed.
      const std::size_t dimension = x.size() / count;
      const std::size_t outputs = f.size() / count;
      for (std::size_t i = 0; i < count; ++i) {
        call(x.subspan(i * dimension, dimension), 1, f.subspan(i * outputs, outputs),
             reasons.subspan(i, 1));
      }
    } else if (!stop_.requested()) {
      reasons[0] = answer == PythonProcess::kTimedOut
                       ? fmt::format("{} of {} s", kTimedOut, timeout_)
                       : process_.words();
    }
  }

  PythonProcess process_;
  std::string keys_;
  double timeout_;
  const Stop& stop_;
};

std::string describe_function(const Options& options, const Problem& problem) {
  const auto texts = [](const std::vector<std::string>& words) {
    return fmt::format("[{:?}]", fmt::join(words, ","));
  };
  std::string variables;
  for (const DesignVariable& variable : problem.space.variables()) {
    variables += fmt::format("({:?},{:d},{:d},{}),", variable.name, variable.is_whole(),
                             variable.has_words(), texts(variable.choices));
  }
  return fmt::format(
      "'dimension':{},'variables':[{}],'outputs':{},'vectorized':{:d},'parameters':{}",
      problem.space.dimension(), variables, texts(problem.outputs), options.flag("vectorized"),
      python_literal(parameters_of(options)));
}

Problem resolve_python(const Options& options, const ProblemContext& context) {
  Problem problem = user_problem(options, context.dimension);
  const PythonCode code(options, "function", context.folder);
  problem.code = code.files;
  read_function_options(options, context.folder, problem);
  if (options.has("timeout")) {
    problem.timeout = options.number("timeout");
    problem.most_points_per_call = 1;
  }
  problem.make = [code, keys = describe_function(options, problem),
                  timeout = problem.timeout](const Stop& stop) {
    return std::make_unique<PythonObjective>(code, keys, timeout, stop);
  };
  problem.make(Stop::never());
  return problem;
}

}  // namespace

ProblemKind python_kind() {
  return {
      "python",
      "your own function in Python",
      with_function_options(
          {Option::text("function", Option::kRequired, "its file and name, as in model.py:loss"),
           Option::flag("vectorized", false, "it takes a whole batch, one point to a row"),
           Option::structured("parameters", Option::kAbsent, "a map", "further keyword arguments"),
           Option::number("timeout", Option::kAbsent, 0.001, 1e9,
                          "seconds after which an evaluation has failed"),
           PythonCode::interpreter_option()}),
      resolve_python,
      nullptr,
      count_variables};
}

}  // namespace memeplex
