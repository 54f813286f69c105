#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <sstream>

#include "base/text.h"
#include "render/layout.h"
#include "render/markup.h"

namespace memeplex {
namespace {

// What fits on a page, with a column's gap counting as 2 characters.
struct Capacity {
  std::size_t characters;
  double lines;
};
constexpr Capacity kFootnoteSize{88, 46};
constexpr Capacity kScriptSize{116, 58};
// Longer text is wrapped.
constexpr std::size_t kColumnCharacters = 48;
constexpr std::size_t kHeadingCharacters = 13;
// LaTeX holds only so many floats back.
constexpr std::size_t kMostFloats = 12;

// A class defines \table, so without it the file is being compiled alone.
constexpr const char* kOpening =
    R"(% Compile this file alone, or \input it after \usepackage{booktabs}.
\ifdefined\table\def\endtables{}\else
\documentclass[a4paper]{article}\usepackage{booktabs}\def\endtables{\end{document}}\begin{document}\fi
\providecommand{\unicodeletter}[2]{\ifdefined\Umathcode#1\else[U+#2]\fi}
)";

using Indices = std::vector<std::size_t>;

std::vector<std::string> heading_lines(const std::string& heading) {
  if (text_width(heading) <= kHeadingCharacters) return {heading};
  std::vector<std::string> lines;
  std::istringstream words(heading);
  for (std::string word; words >> word;) {
    if (!lines.empty() && text_width(lines.back() + word) < kHeadingCharacters) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

std::string latex_label(std::string_view prefix, const std::string& name) {
  if (name.empty()) return "";
  std::string key = prefix.empty() ? name : fmt::format("{}-{}", prefix, name);
  std::ranges::replace_if(
      key, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '-');
  return "\\label{tab:" + key + "}";
}

class LatexWriter {
 public:
  LatexWriter(const PrintLayout& layout, std::string_view prefix)
      : layout_(layout), label_(latex_label(prefix, layout.name)), widths_(layout.columns.size()) {
    for (std::size_t c = 0; c < widths_.size(); ++c) {
      for (const std::string& line : heading_lines(layout.columns[c]))
        widths_[c] = std::max(widths_[c], std::min(text_width(line), kColumnCharacters));
    }
    for (std::size_t r = 0; r < layout.rows.size(); ++r) {
      std::size_t wraps = 0;
      for (std::size_t c = 0; c < widths_.size(); ++c) {
        const std::size_t width = text_width(layout.shown(layout.rows[r][c]));
        widths_[c] = std::max(widths_[c], width);
        wraps = std::max(wraps, width / kColumnCharacters);
      }
      heights_.push_back(static_cast<double>(wraps) + (layout.starts_block(r) ? 1.6 : 1));
    }
    is_short_ = std::reduce(heights_.begin(), heights_.end()) <= kFootnoteSize.lines;
  }

  void add_floats(std::vector<std::string>& floats) const {
    const std::size_t earlier = floats.size();
    for (const Indices& columns : column_parts()) {
      const std::string head = head_of(columns);
      std::size_t first = 0;
      do {
        const std::size_t end = end_of_page(first);
        floats.push_back(caption(floats.size() == earlier) + head + body(columns, first, end));
        first = end;
      } while (first < layout_.rows.size());
    }
  }

 private:
  std::size_t width_of(const Indices& columns) const {
    std::size_t width = 0;
    for (const std::size_t c : columns) width += std::min(widths_[c], kColumnCharacters) + 2;
    return width;
  }

  // As few as fit, each with the stub and as many other columns as the rest.
  std::vector<Indices> column_parts() const {
    Indices stub(layout_.stub_columns);
    std::iota(stub.begin(), stub.end(), 0);
    const std::size_t others = widths_.size() - stub.size();
    const auto fits = [&](const Indices& part) { return width_of(part) <= kScriptSize.characters; };
    for (std::size_t count = 1;; ++count) {
      std::vector<Indices> parts(count, stub);
      for (std::size_t c = 0; c < others; ++c) parts[c * count / others].push_back(stub.size() + c);
      if (count >= others || std::ranges::all_of(parts, fits)) return parts;
    }
  }

  // Between two blocks, if there is such a place.
  std::size_t end_of_page(std::size_t first) const {
    double lines = 0;
    std::size_t last_block = first;
    for (std::size_t r = first; r < heights_.size(); ++r) {
      if (layout_.starts_block(r)) last_block = r;
      lines += heights_[r];
      if (lines > kScriptSize.lines && r > first) return last_block > first ? last_block : r;
    }
    return heights_.size();
  }

  std::string cell(const Item& item) const {
    std::string text = layout_.shown(item);
    if (item.is_text()) {
      text = latex_text(text);
    } else {
      // An en dash serves as the minus, since the mathematical one would not turn bold.
      replace_all(text, "-", "--");
    }
    if (item.best) text = "\\textbf{" + text + "}";
    if (!item.mark.empty()) text += "\\rlap{\\textsuperscript{" + latex_text(item.mark) + "}}";
    return text;
  }

  std::string caption(bool is_first) const {
    return fmt::format("\n\\begin{{table}}[!htbp]\n{}\\caption{{{}}}{}\n",
                       is_first ? "" : "\\addtocounter{table}{-1}",
                       is_first ? latex_text(layout_.full_caption("in bold")) : "Continued.",
                       is_first ? label_ : "");
  }

  std::string head_of(const Indices& columns) const {
    std::string forms;
    std::vector<std::string> headings;
    for (const std::size_t c : columns) {
      const char* side = layout_.is_numeric(c) ? "r" : "l";
      forms +=
          widths_[c] > kColumnCharacters ? fmt::format("p{{{}em}}", kColumnCharacters / 2) : side;
      const auto has_mark = [&](const Items& row) { return !row[c].mark.empty(); };
      if (std::ranges::any_of(layout_.rows, has_mark)) forms += "@{\\hspace{1.6em}}";
      std::vector<std::string> lines = heading_lines(layout_.columns[c]);
      for (std::string& line : lines) line = latex_text(line);
      headings.push_back(lines.size() == 1 ? lines[0]
                                           : fmt::format("\\shortstack[{}]{{{}}}", side,
                                                         fmt::join(lines, "\\\\ ")));
    }
    const bool is_small = is_short_ && width_of(columns) <= kFootnoteSize.characters;
    return fmt::format(
        "\\smallskip{}\\setlength{{\\tabcolsep}}{{4.5pt}}\n"
        "\\centerline{{\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n",
        is_small ? "\\footnotesize" : "\\scriptsize", forms, fmt::join(headings, " & "));
  }

  std::string body(const Indices& columns, std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t r = first; r < end; ++r) {
      std::vector<std::string> cells;
      for (const std::size_t c : columns)
        cells.push_back(r > first && layout_.is_implied(r, c) ? "" : cell(layout_.rows[r][c]));
      if (r > first && layout_.starts_block(r)) text += "\\addlinespace\n";
      text += fmt::format("{} \\\\\n", fmt::join(cells, " & "));
    }
    return text + "\\bottomrule\n\\end{tabular}}\n\\end{table}\n";
  }

  const PrintLayout& layout_;
  std::string label_;
  std::vector<std::size_t> widths_;
  std::vector<double> heights_;  // of each row, in lines
  bool is_short_ = false;
};

}  // namespace

std::string to_latex(std::span<const PrintLayout> layouts, std::string_view prefix) {
  std::vector<std::string> floats;
  for (const PrintLayout& layout : layouts) LatexWriter(layout, prefix).add_floats(floats);
  std::string text = kOpening;
  for (std::size_t f = 0; f < floats.size(); ++f)
    text += (f > 0 && f % kMostFloats == 0 ? "\\clearpage\n" : "") + floats[f];
  return text + "\n\\endtables\n";
}

}  // namespace memeplex
