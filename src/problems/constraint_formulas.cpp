#include "problems/constraint_formulas.h"

#include <algorithm>
#include <cfloat>

#include "base/text.h"
#include "problems/user/user_problem.h"

namespace memeplex {
namespace {

// Formulas and, between them, the comparisons that stand outside all brackets.
std::vector<std::string> split_at_comparisons(const std::string& text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth == 0 && (c == '&' || c == '|'))
      fail("list each condition as a constraint of its own, without && or ||");
    if (depth > 0 || std::string_view("<>=!").find(c) == std::string_view::npos) {
      parts.back() += c;
      continue;
    }
    const std::size_t length = text[at + 1] == '=' ? 2 : 1;
    parts.insert(parts.end(), {text.substr(at, length), ""});
    at += length - 1;
  }
  if (depth > 0) fail("has no closing bracket; in a list, put it in quotes if it has a comma");
  if (parts.size() == 1) fail("needs <=, >= or ==, as in \"{} <= 0\"", trim(text));
  return parts;
}

}  // namespace

ConstraintTexts::ConstraintTexts(const Setting& list, const Space& space,
                                 const std::vector<std::string>& outputs) {
  if (list.is_list() && list.items.empty()) return;
  for (const Setting& constraint : list.as_list()) {
    std::string text = printable(constraint.as_text());
    replace_all(text, "≤", "<=");
    replace_all(text, "≥", ">=");
    try {
      const std::vector<std::string> parts = split_at_comparisons(text);
      require_constraints_fit(inequalities.size() + equalities.size() + parts.size() / 2,
                              space.dimension());
      for (std::size_t i = 1; i < parts.size(); i += 2) {
        const std::string& comparison = parts[i];
        if (comparison[0] == '!')
          fail("!= says nothing of how far a point is from it; use <=, >= or ==");
        Sides sides{parts[i - 1], parts[i + 1], comparison == "<" || comparison == ">"};
        for (const std::string* side : {&sides.lesser, &sides.greater}) {
          if (trim(*side).empty())
            fail("{} lacks one of its sides; the comparisons are <=, >=, ==, < and >", comparison);
          const Formula checked(*side, space, outputs);
        }
        if (comparison[0] == '>') std::swap(sides.lesser, sides.greater);
        (comparison[0] == '=' ? equalities : inequalities).push_back(std::move(sides));
      }
    } catch (const Error& error) {
      constraint.refuse("{}", error.what());
    }
  }
}

ConstraintFormulas::ConstraintFormulas(const ConstraintTexts& texts, const Space& space,
                                       const std::vector<std::string>& outputs)
    : readers_(space.dimension()) {
  for (const auto* list : {&texts.inequalities, &texts.equalities}) {
    for (const auto& [lesser, greater, strict] : *list)
      all_.push_back({{lesser, space, outputs}, {greater, space, outputs}, strict});
  }
  for (std::size_t k = 0; k < all_.size(); ++k) {
    if (all_[k].reads_outputs) continue;
    for (const Formula* side : {&all_[k].lesser, &all_[k].greater}) {
      for (const std::size_t j : side->read_variables()) {
        if (readers_[j].empty() || readers_[j].back() != k) readers_[j].push_back(k);
      }
    }
  }
}

double ConstraintFormulas::Difference::value(std::span<const double> variables,
                                             std::span<const double> outputs) {
  const double a = lesser.value(variables, outputs);
  const double b = greater.value(variables, outputs);
  // On a grid, 0.1 + 0.2 must not exceed 0.3.
  const double round_off = 4 * DBL_EPSILON * std::min(std::abs(a), std::abs(b));
  if (!(std::abs(a - b) <= round_off)) return a - b;
  return strict ? std::max(round_off, DBL_MIN) : 0;
}

bool ConstraintFormulas::has_any_on_variables() const {
  return !std::ranges::all_of(all_, &Difference::reads_outputs);
}

bool ConstraintFormulas::has_any_on_outputs() const {
  return std::ranges::any_of(all_, &Difference::reads_outputs);
}

void ConstraintFormulas::on_variables(std::span<const double> variables, std::span<double> row) {
  for (std::size_t k = 0; k < all_.size(); ++k)
    row[k] = all_[k].reads_outputs ? 0 : all_[k].value(variables, {});
}

void ConstraintFormulas::update(std::span<const double> before, std::span<const double> variables,
                                std::span<double> row) {
  for (std::size_t j = 0; j < variables.size(); ++j) {
    if (variables[j] == before[j]) continue;
    for (const std::size_t k : readers_[j]) row[k] = all_[k].value(variables, {});
  }
}

void ConstraintFormulas::on_outputs(std::span<const double> variables,
                                    std::span<const double> outputs, std::span<double> row) {
  for (std::size_t k = 0; k < all_.size(); ++k) {
    if (all_[k].reads_outputs) row[k] = all_[k].value(variables, outputs);
  }
}

}  // namespace memeplex
