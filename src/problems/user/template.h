#pragma once

#include "optimize/space.h"

namespace memeplex {

// A text in which {{NAME}} stands for a variable's value. All else in it stays as it is.
class Template {
 public:
  Template() = default;
  // Refuses a name that is no variable, by its line if the text has several.
  Template(std::string_view text, const Space& space);

  bool has_variables() const { return !variables_.empty(); }
  bool names(std::size_t variable) const;
  std::string filled(const Space& space, std::span<const double> values) const;

 private:
  std::vector<std::string> literals_ = {""};  // before each variable, and after the last
  std::vector<std::size_t> variables_;
};

}  // namespace memeplex
