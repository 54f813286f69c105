// What memeplex/memeplex.h declares. A call that is refused throws a std::runtime_error, whose
// message names the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace memeplex::api {

std::string version();

// The value at one point. NaN or an infinity is a failed evaluation.
using Function = std::function<double(std::span<const double> x)>;

// For points that lie end to end in `x`. For each, it writes to `f` the value of each objective,
// then each g, which must be 0 or less, and then each h, which must be within 1e-4 of 0.
using BatchFunction = std::function<void(std::span<const double> x, std::span<double> f)>;

struct Problem {
  std::vector<std::pair<double, double>> bounds;
  std::vector<double> start = {};   // if any
  std::vector<bool> integers = {};  // if any are, whether each coordinate is one
  std::size_t inequalities = 0;     // the number of g
  std::size_t equalities = 0;       // the number of h
  std::size_t objectives = 1;       // several need a BatchFunction
};

// One run of an optimiser of your own.
class OwnOptimizer {
 public:
  struct Setup {
    std::vector<double> low, high;
    std::uint64_t evaluations;
    std::uint64_t seed;  // of all its randomness
    std::map<std::string, std::string> parameters;
    std::size_t objectives = 1;
  };
  using Make = std::function<std::unique_ptr<OwnOptimizer>(const Setup&)>;

  virtual ~OwnOptimizer() = default;
  // One or more points, end to end.
  virtual std::vector<double> ask() = 0;
  // Those points as they were evaluated, and their values. A failure is infinite.
  virtual void tell(std::span<const double> x, std::span<const double> f) = 0;
  // If so, `f` has all the objectives of each point in turn.
  virtual bool takes_several_objectives() const { return false; }
};

struct Settings {
  // A name, or an entry as in an experiment file: "{name: jso, population: 40}".
  std::string algorithm = "auto";
  std::uint64_t evaluations = 10'000;
  std::uint64_t seed = 1;
  // If given, this is the optimiser, and `algorithm` only names its random stream.
  OwnOptimizer::Make own = nullptr;
};

struct Result {
  std::vector<double> x;  // empty if every evaluation failed
  double value;           // NaN unless `x` is feasible
  double violation;       // of the constraints at `x`
  std::uint64_t evaluations, failures, iterations;
  // With several objectives: the non-dominated feasible points, end to end in the order of the
  // first objective, and their objectives. `x` and `value` are those of the first of them.
  std::vector<double> front_x = {}, front_f = {};
};

// Gives what run 1 of a study does with the same settings. An exception in the function comes out
// as itself. Several threads may call it at once.
Result minimize(const Function& function, const Problem& problem, const Settings& settings = {});
Result minimize(const BatchFunction& function, const Problem& problem,
                const Settings& settings = {});

// Indicators of a set of points in the space of several objectives, which lie end to end and are
// minimised. The hypervolume's standard error is 0 unless it had to be estimated.
struct Indicators {
  double hypervolume, hypervolume_error;
  double igd, igd_plus;  // NaN without a reference front
};
Indicators indicators(std::span<const double> points, std::span<const double> reference_point,
                      std::span<const double> reference_front = {});

// The same search, for a caller that keeps the loop.
class Optimizer {
 public:
  explicit Optimizer(const Problem& problem, const Settings& settings = {});
  ~Optimizer();
  Optimizer(Optimizer&&) noexcept;
  Optimizer& operator=(Optimizer&&) noexcept;

  bool done() const;
  // The points to evaluate, end to end. They are the same until `tell`.
  std::span<const double> ask() const;
  // Takes what a BatchFunction would write.
  void tell(std::span<const double> f);
  // Of all that it has been told.
  Result result() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// These give a name to use in the studies that this program runs, and must come before them. Raise
// `revision` when the code changes, so that saved runs of the old code are not reused.
void add_optimizer(const std::string& name, OwnOptimizer::Make make, std::uint64_t revision = 1);
void add_problem(const std::string& name, const Function& function, const Problem& problem,
                 std::uint64_t revision = 1);
void add_problem(const std::string& name, const BatchFunction& function, const Problem& problem,
                 std::uint64_t revision = 1);

struct Table {
  using Cell = std::variant<std::string, std::uint64_t, double>;  // NaN is a missing number

  const Cell& at(std::size_t row, const std::string& column) const;
  double number(std::size_t row, const std::string& column) const;

  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
};

// A study's results, which are read anew for each table.
class Results {
 public:
  explicit Results(std::filesystem::path file);

  // The tables that `memeplex run` prints, and the names of all.
  std::vector<std::string> main_tables() const { return main_tables_; }
  std::vector<std::string> tables() const { return tables_; }
  // What is missing or has failed, if anything.
  std::vector<std::string> warnings() const { return warnings_; }
  // `control` is the label that the others are tested against; by default the first.
  Table table(const std::string& name, const std::string& control = "") const;

 private:
  std::filesystem::path file_;
  std::vector<std::string> main_tables_, tables_, warnings_;
};

// Runs an experiment file or goes on with it, as `memeplex run` does. `overrides` are those of its
// --set. Under mpirun every rank calls this, and they share the work.
Results run(const std::filesystem::path& experiment, const std::filesystem::path& output,
            const std::vector<std::string>& overrides = {}, bool fresh = false);

Results load(const std::filesystem::path& file);

}  // namespace memeplex::api
