#include <muParser.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <numbers>

#include "base/text.h"
#include "problems/user/user_problem.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

bool is_name_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool mentions(const std::string& formula, std::initializer_list<const char*> words) {
  return std::ranges::any_of(
      words, [&](const char* word) { return formula.find(word) != std::string::npos; });
}

// muparser's optimiser cuts constants to whole numbers before && and ||, and turns (x1 + 1) / 3
// into x1 / 3 + 1 / 3, which at 5 is just under 2. Only a formula without jumps can bear that.
bool has_jumps(const std::string& formula) {
  return mentions(formula, {"&&", "||", "<", ">", "=", "?", "floor", "ceil", "rint", "sign"});
}

// muparser would compare the 0 or 1 of the first comparison with the third value.
void refuse_chained_comparisons(const std::string& formula) {
  std::vector<bool> compared = {false};  // within each open bracket
  for (const char c : formula) {
    if (c == '(') compared.push_back(false);
    if (c == ')' && compared.size() > 1) compared.pop_back();
    if (std::string_view("&|?:,").find(c) != std::string_view::npos) compared.back() = false;
    if (c != '<' && c != '>') continue;
    if (compared.back()) fail("comparisons do not chain; write a < b && b < c");
    compared.back() = true;
  }
}

// A formula in x1 ... xD. Each sum(...) or prod(...) whose argument uses x, i, x_next or x_prev is
// cut out, worked out over the coordinates, and stands in the formula as a variable.
class Expression final : public Objective {
 public:
  Expression(const std::string& formula, std::size_t dimension)
      : point_(dimension), has_jumps_(has_jumps(formula)) {
    compile(whole_, cut_out_folds(formula));
    if (uses_coordinate(whole_)) {
      fail(
          "x, i, x_next and x_prev work only inside sum(...) or prod(...); elsewhere write x1 to "
          "x{}",
          dimension);
    }
  }

  void evaluate(const Batch& points, Evaluations values) override {
    const SubnormalMode as_usual(SubnormalMode::kKeep);
    for (std::size_t k = 0; k < points.count; ++k) {
      std::ranges::copy(points.point(k), point_.begin());
      for (Fold& fold : folds_) work_out(fold);
      values[k] = whole_.Eval();
    }
  }

 private:
  struct Fold {
    mu::Parser term;
    bool multiplies = false;
    std::size_t first = 0;
    std::size_t end = 0;
    double value = 0;
  };

  void work_out(Fold& fold) {
    double value = fold.multiplies ? 1 : 0;
    for (std::size_t j = fold.first; j < fold.end; ++j) {
      i_ = static_cast<double>(j + 1);
      x_ = point_[j];
      x_prev_ = point_[j > 0 ? j - 1 : j];
      x_next_ = point_[j + 1 < point_.size() ? j + 1 : j];
      value = fold.multiplies ? value * fold.term.Eval() : value + fold.term.Eval();
    }
    fold.value = value;
  }

  // Goes from right to left, so that an inner fold is cut out before the one around it.
  std::string cut_out_folds(std::string text) {
    for (std::size_t open = text.size(); open-- > 0;) {
      if (text[open] != '(') continue;
      std::size_t start = open;
      while (start > 0 && is_name_letter(text[start - 1])) --start;
      const std::string function = text.substr(start, open - start);
      if (function != "sum" && function != "prod") continue;
      std::size_t end = open + 1;
      for (int depth = 1; depth > 0; ++end) {
        if (end == text.size()) fail("{}( has no closing bracket", function);
        depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
      }
      if (add_fold(text.substr(open + 1, end - open - 2), function == "prod")) {
        text.replace(start, end - start, fmt::format("{}{}", kFoldName, folds_.size()));
        open = start;
      }
    }
    return text;
  }

  // Returns false for muparser's own sum(a, b, ...).
  bool add_fold(const std::string& term, bool multiplies) {
    Fold& fold = folds_.emplace_back();
    fold.term.SetExpr(term);
    if (!uses_coordinate(fold.term)) {
      folds_.pop_back();
      return false;
    }
    fold.multiplies = multiplies;
    fold.first = fold.term.GetUsedVar().count("x_prev");
    fold.end = point_.size() - fold.term.GetUsedVar().count("x_next");
    compile(fold.term, term);
    return true;
  }

  static bool uses_coordinate(const mu::Parser& parser) {
    const mu::varmap_type& used = parser.GetUsedVar();
    return used.contains("x") || used.contains("i") || used.contains("x_next") ||
           used.contains("x_prev");
  }

  void compile(mu::Parser& parser, const std::string& text) {
    // Some versions of muparser cut their own _pi short.
    for (const char* name : {"pi", "_pi"}) parser.DefineConst(name, std::numbers::pi);
    parser.DefineConst("e", std::numbers::e);
    parser.DefineConst("D", static_cast<double>(point_.size()));
    parser.DefineFun("pow", static_cast<double (*)(double, double)>(std::pow));
    // muparser lacks the first two. Its own asinh(-1e9) is -inf, and its log2(2^29) is over 29.
    using Function = std::pair<const char*, double (*)(double)>;
    for (const auto& [name, function] :
         {Function("floor", ::floor), Function("ceil", ::ceil), Function("log2", ::log2),
          Function("asinh", ::asinh), Function("acosh", ::acosh), Function("atanh", ::atanh)})
      parser.DefineFun(name, function);
    parser.EnableOptimizer(!has_jumps_);
    parser.SetExpr(text);
    for (const auto& used : mu::varmap_type(parser.GetUsedVar())) {
      parser.DefineVar(used.first, variable(used.first));
    }
    int results = 0;
    parser.Eval(results);
    if (results != 1)
      fail("a comma splits it into {} values; write decimals with a point", results);
  }

  double* variable(const std::string& name) {
    if (name == "x") return &x_;
    if (name == "i") return &i_;
    if (name == "x_next") return &x_next_;
    if (name == "x_prev") return &x_prev_;
    const auto number_after = [&](std::string_view prefix, std::size_t most) -> std::size_t {
      const double number =
          name.starts_with(prefix) ? parse_number(name.substr(prefix.size())).value_or(0) : 0;
      return number >= 1 && number <= static_cast<double>(most) ? static_cast<std::size_t>(number)
                                                                : 0;
    };
    if (const std::size_t k = number_after("x", point_.size())) return &point_[k - 1];
    if (const std::size_t k = number_after(kFoldName, folds_.size())) return &folds_[k - 1].value;
    fail("\"{}\" is unknown; the variables are x1 to x{}, and the constants D, pi and e", name,
         point_.size());
  }

  static constexpr std::string_view kFoldName = "_fold";

  std::vector<double> point_;
  bool has_jumps_;
  double x_ = 0, i_ = 0, x_next_ = 0, x_prev_ = 0;
  std::deque<Fold> folds_;
  mu::Parser whole_;
};

Problem resolve_expression(const Options& options, const ProblemContext& context) {
  const std::string formula(trim(printable(options.text("formula"))));
  const std::size_t dimension = context.dimension;
  Problem problem = user_problem(options, dimension);
  problem.make = [=](const Stop&) { return std::make_unique<Expression>(formula, dimension); };
  try {
    // muparser would take a lone = as an assignment to a coordinate.
    for (std::size_t at = 0; (at = formula.find_first_of("=<>!", at)) != std::string::npos;
         at += 2) {
      if (formula[at] == '=' && formula[at + 1] != '=') fail("write only the right-hand side of =");
    }
    refuse_chained_comparisons(formula);
    problem.make(Stop::never());
  } catch (const mu::ParserError& error) {
    options["formula"].refuse("{} (in \"{}\")", error.GetMsg(), trim(error.GetExpr()));
  } catch (const Error& error) {
    options["formula"].refuse("{}", error.what());
  }
  if (has_jumps(formula) || mentions(formula, {"log2", "asinh", "acosh", "atanh"}))
    problem.revision = 2;
  const bool folds =
      formula.find("sum(") != std::string::npos || formula.find("prod(") != std::string::npos;
  problem.seconds_per_evaluation =
      10e-9 + 1e-9 * static_cast<double>(formula.size() * (folds ? dimension : 1));
  return problem;
}

}  // namespace

ProblemKind expression_kind() {
  return {"expression", "your own formula",
          with_user_options({Option::text(
              "formula", Option::kRequired,
              "a formula in x1, x2 ...; sum(...) and prod(...) run over x, i, x_next and x_prev")}),
          resolve_expression};
}

}  // namespace memeplex
