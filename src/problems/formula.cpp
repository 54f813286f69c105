#include "problems/formula.h"

#include <muParser.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <numbers>
#include <numeric>

#include "base/text.h"

namespace memeplex {
namespace {

bool is_name_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// muparser would take a lone = as an assignment to a variable.
void refuse_assignment(const std::string& formula) {
  for (std::size_t at = 0; (at = formula.find_first_of("=<>!", at)) != std::string::npos; at += 2) {
    if (formula[at] == '=' && formula[at + 1] != '=') fail("write only the right-hand side of =");
  }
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

}  // namespace

bool mentions(const std::string& formula, std::initializer_list<const char*> words) {
  return std::ranges::any_of(
      words, [&](const char* word) { return formula.find(word) != std::string::npos; });
}

// muparser's optimiser cuts constants to whole numbers before && and ||, and turns (x1 + 1) / 3
// into x1 / 3 + 1 / 3, which at 5 is just under 2. Only a formula without jumps can bear that.
bool has_jumps(const std::string& formula) {
  return mentions(formula, {"&&", "||", "<", ">", "=", "?", "floor", "ceil", "rint", "sign"});
}

// Each fold is cut out, worked out over the variables, and stands in the formula as a variable.
class Formula::Compiled {
 public:
  Compiled(const std::string& formula, const Space& space, const std::vector<std::string>& outputs)
      : point_(space.dimension()),
        outputs_(outputs.size()),
        has_jumps_(has_jumps(formula)),
        space_(&space),
        output_names_(&outputs) {
    compile(whole_, cut_out_folds(with_positions(formula)));
    if (uses_coordinate(whole_)) {
      fail("x, i, x_next and x_prev work only inside sum(...) or prod(...); elsewhere write {}",
           known_names());
    }
    if (!folds_.empty()) {
      read_variables.resize(point_.size());
      std::iota(read_variables.begin(), read_variables.end(), 0);
    }
    std::ranges::sort(read_variables);
    read_variables.erase(std::unique(read_variables.begin(), read_variables.end()),
                         read_variables.end());
  }

  double value(std::span<const double> variables, std::span<const double> outputs) {
    if (read_variables.size() == point_.size()) {
      std::ranges::copy(variables, point_.begin());
    } else {
      for (const std::size_t j : read_variables) point_[j] = variables[j];
    }
    if (reads_outputs) std::ranges::copy(outputs, outputs_.begin());
    for (Fold& fold : folds_) work_out(fold);
    return whole_.Eval();
  }

  bool reads_outputs = false;
  std::vector<std::size_t> read_variables;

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

  // A choice that is no plain word stands in quotes.
  std::string with_positions(std::string text) {
    for (std::size_t open = 0; (open = text.find_first_of("\"'")) != std::string::npos;) {
      const std::size_t close = text.find(text[open], open + 1);
      if (close == std::string::npos) fail("a quote is not closed");
      const std::string word = text.substr(open + 1, close - open - 1);
      const double* position = choice(word);
      if (position == nullptr) fail("\"{}\" is not among the choices of any variable", word);
      text.replace(open, close + 1 - open, fmt::format(" {} ", *position));
    }
    return text;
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

  // The user's own names hide ours.
  bool is_declared(const std::string& name) const {
    return space_->find(name) || std::ranges::count(*output_names_, name) > 0;
  }

  bool uses_coordinate(const mu::Parser& parser) const {
    return std::ranges::any_of(std::array{"x", "i", "x_next", "x_prev"}, [&](const char* name) {
      return parser.GetUsedVar().contains(name) && !is_declared(name);
    });
  }

  std::string known_names() const {
    std::vector<std::string> names = names_of(space_->variables());
    if (names.empty()) names = {fmt::format("x1 to x{}", point_.size())};
    names.insert(names.end(), output_names_->begin(), output_names_->end());
    return join(names, "and");
  }

  void compile(mu::Parser& parser, const std::string& text) {
    // Some versions of muparser cut their own _pi short.
    for (const auto& [name, value] : {std::pair("pi", std::numbers::pi),
                                      {"_pi", std::numbers::pi},
                                      {"e", std::numbers::e},
                                      {"D", static_cast<double>(point_.size())}}) {
      if (!is_declared(name)) parser.DefineConst(name, value);
    }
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

  double* choice(const std::string& word) {
    double* position = nullptr;
    for (const DesignVariable& variable : space_->variables()) {
      const auto found = std::ranges::find(variable.choices, word);
      if (found == variable.choices.end() || !variable.has_words()) continue;
      const auto own = static_cast<double>(found - variable.choices.begin());
      if (position != nullptr && *position != own)
        fail(
            "\"{}\" has another position among the choices of each of two variables; write the "
            "number",
            word);
      position = &choices_.emplace_back(own);
    }
    return position;
  }

  double* variable(const std::string& name) {
    if (const std::optional<std::size_t> j = space_->find(name))
      return &point_[read_variables.emplace_back(*j)];
    if (const auto output = std::ranges::find(*output_names_, name);
        output != output_names_->end()) {
      reads_outputs = true;
      return &outputs_[output - output_names_->begin()];
    }
    if (double* position = choice(name)) return position;
    if (name == "x") return &x_;
    if (name == "i") return &i_;
    if (name == "x_next") return &x_next_;
    if (name == "x_prev") return &x_prev_;
    const double fold =
        name.starts_with(kFoldName) ? parse_number(name.substr(kFoldName.size())).value_or(0) : 0;
    if (fold >= 1 && fold <= static_cast<double>(folds_.size()))
      return &folds_[static_cast<std::size_t>(fold) - 1].value;
    fail("\"{}\" is unknown; the variables{} are {}, and the constants D, pi and e", name,
         output_names_->empty() ? "" : " and outputs", known_names());
  }

  static constexpr std::string_view kFoldName = "_fold";

  std::vector<double> point_, outputs_;
  bool has_jumps_;
  // Only while it is compiled.
  const Space* space_;
  const std::vector<std::string>* output_names_;
  std::deque<double> choices_;
  double x_ = 0, i_ = 0, x_next_ = 0, x_prev_ = 0;
  std::deque<Fold> folds_;
  mu::Parser whole_;
};

Formula::Formula(const std::string& text, const Space& space,
                 const std::vector<std::string>& outputs) {
  // muparser's own limit sees only the parts that are left when the folds are cut out.
  constexpr std::size_t kMostCharacters = 20'000;
  if (text.size() > kMostCharacters)
    fail("is longer than the limit of {}; use sum(...), or a plugin",
         counted(kMostCharacters, "character"));
  if (text.find("**") != std::string::npos) fail("write a power as x^2, not x**2");
  refuse_assignment(text);
  refuse_chained_comparisons(text);
  try {
    compiled_ = std::make_unique<Compiled>(text, space, outputs);
  } catch (const mu::ParserError& error) {
    const std::string_view part = trim(error.GetExpr());
    fail("{} (in \"{:.200}\")", error.GetMsg(), part.empty() ? text : part);
  }
}

Formula::Formula(Formula&&) noexcept = default;
Formula& Formula::operator=(Formula&&) noexcept = default;
Formula::~Formula() = default;

double Formula::value(std::span<const double> variables, std::span<const double> outputs) {
  return compiled_->value(variables, outputs);
}

const std::vector<std::size_t>& Formula::read_variables() const {
  return compiled_->read_variables;
}

bool Formula::reads_outputs() const { return compiled_->reads_outputs; }

}  // namespace memeplex
