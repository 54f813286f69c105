#pragma once

#include <memory>
#include <span>

#include "optimize/space.h"

namespace memeplex {

// A formula in a problem's variables and outputs. Each sum(...) or prod(...) whose argument uses x,
// i, x_next or x_prev runs over the variables. A choice's word, bare or in quotes, stands for its
// position.
class Formula {
 public:
  // Throws an Error that says what is wrong with it.
  Formula(const std::string& text, const Space& space,
          const std::vector<std::string>& outputs = {});
  Formula(Formula&&) noexcept;
  Formula& operator=(Formula&&) noexcept;
  ~Formula();

  double value(std::span<const double> variables, std::span<const double> outputs = {});
  const std::vector<std::size_t>& read_variables() const;
  bool reads_outputs() const;

 private:
  class Compiled;
  std::unique_ptr<Compiled> compiled_;
};

// Whether the text has any of the words.
bool mentions(const std::string& formula, std::initializer_list<const char*> words);
// Whether a small change in a variable may make its value jump.
bool has_jumps(const std::string& formula);

}  // namespace memeplex
