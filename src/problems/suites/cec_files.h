#pragma once

#include "problems/problem.h"
#include "problems/suites/cec_definitions.h"
#include "problems/suites/matrix.h"

namespace memeplex {

// Reads the organisers' files for one function in one dimension. Each reader gives one item for
// each of the function's components, and refuses a file that does not hold them.
class CecFiles {
 public:
  // `place` is the setting that names the folder. What is read joins the problem's inputs.
  CecFiles(const CecSuite& suite, const Setting& place, const ProblemContext& context,
           std::size_t components, Problem& problem);

  std::vector<std::vector<double>> shifts();
  std::vector<Matrix> rotations();
  // Counted from 0.
  std::vector<std::vector<std::size_t>> shuffles();

 private:
  using Lines = std::vector<std::vector<double>>;

  // The numbers of each line that has any.
  Lines numbers_in(const std::filesystem::path& path) const;
  Lines read_lines(const std::string& name);
  std::vector<double> read_all(const std::string& name, std::size_t needed);

  const Setting& place_;
  std::filesystem::path folder_;
  std::uint64_t function_;
  std::size_t dimension_;
  std::size_t components_;
  Problem& problem_;
};

}  // namespace memeplex
