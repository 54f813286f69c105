#include "library/adapters.h"
#include "memeplex/jobs.h"
#include "runtime/resume.h"
#include "studies/report.h"

namespace memeplex {

std::string api::version() { return this_build().version; }

void api::add_optimizer(const std::string& name, OwnOptimizer::Make make, std::uint64_t revision) {
  FrontKind kind = adapt_optimizer(name, std::move(make));
  kind.revision = revision;
  if (find_named(front_kinds(), name) != nullptr) fail("\"{}\" is already registered", name);
  optimizer_kinds().add(kind);
  front_kinds().add(std::move(kind));
}

void api::add_problem(const std::string& name, const BatchFunction& function,
                      const Problem& problem, std::uint64_t revision) {
  memeplex::Problem adapted = adapt_problem(function, problem);
  adapted.revision = revision;
  problem_kinds().add(
      {.name = name,
       .help = "a problem of this program's own",
       .resolve = [adapted](const Options&, const ProblemContext&) { return adapted; },
       .own_dimension = [dimension = problem.bounds.size()](const Options&,
                                                            SuiteMember) { return dimension; }});
}

void api::add_problem(const std::string& name, const Function& function, const Problem& problem,
                      std::uint64_t revision) {
  add_problem(name, over_batches(function, problem), problem, revision);
}

const api::Table::Cell& api::Table::at(std::size_t row, const std::string& column) const {
  const auto found = std::ranges::find(columns, column);
  if (found == columns.end())
    fail("there is no column \"{}\"; {}", column, suggest(column, columns));
  return rows.at(row).at(found - columns.begin());
}

double api::Table::number(std::size_t row, const std::string& column) const {
  const Cell& cell = at(row, column);
  if (const auto* text = std::get_if<std::string>(&cell))
    fail("the column {} holds \"{}\", and not a number", column, *text);
  const auto* whole = std::get_if<std::uint64_t>(&cell);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(cell);
}

api::Results::Results(fs::path file) : file_(std::move(file)) {
  const memeplex::Results results = memeplex::load(file_, fields_of_table(""));
  file_ = fs::absolute(file_);
  const StudyKind& study = study_kind_of(results.manifest());
  const Overview overview = study.overview(results);
  main_tables_ = overview.tables;
  tables_ = names_of(tables_of(study));
  warnings_ = {overview.warning, describe_missing(results)};
  std::erase(warnings_, "");
}

api::Table api::Results::table(const std::string& name, const std::string& control) const {
  const memeplex::Results results = memeplex::load(file_, fields_of_table(name));
  const Report report(results, control, 1);
  const memeplex::Table source = report.table(name);
  Table copy{source.columns};
  source.rows([&](const Row& row) {
    std::vector<Table::Cell>& cells = copy.rows.emplace_back();
    for (const Cell& cell : row) {
      std::visit(
          [&]<class Value>(Value value) {
            cells.emplace_back(
                std::conditional_t<std::is_arithmetic_v<Value>, Value, std::string>(value));
          },
          cell);
    }
  });
  return copy;
}

api::Results api::run(const fs::path& experiment, const fs::path& output,
                      const std::vector<std::string>& overrides, bool fresh) {
  // MPI can be started only once.
  static World world;
  Stop stop;
  try {
    memeplex::run(world, {experiment, output, overrides, false, false, fresh}, stop);
  } catch (const SilentFailure&) {
    fail("the job failed, and rank 0 says why");
  }
  // The others must not read before rank 0 has written.
  world.everyone().broadcast({});
  return Results(output);
}

api::Results api::load(const fs::path& file) { return Results(file); }

}  // namespace memeplex
