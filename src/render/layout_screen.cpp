// A layout as text, Markdown and HTML.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "render/layout.h"
#include "render/markup.h"

namespace memeplex {
namespace {

using Grid = std::vector<std::vector<std::string>>;

// The header and the rows. `bold` has a place for the best's text.
Grid spelled(const PrintLayout& layout, std::string (*escape)(std::string_view), const char* bold,
             const char* marked) {
  Grid grid(1);
  for (const std::string& column : layout.columns) grid[0].push_back(escape(column));
  for (std::size_t r = 0; r < layout.rows.size(); ++r) {
    std::vector<std::string>& line = grid.emplace_back();
    for (const Item& item : layout.rows[r]) {
      std::string text = layout.is_implied(r, line.size()) ? "" : escape(layout.shown(item));
      if (item.best) text = fmt::format(fmt::runtime(bold), text);
      if (!item.mark.empty()) text += fmt::format(fmt::runtime(marked), item.mark);
      line.push_back(text);
    }
  }
  return grid;
}

void align(const PrintLayout& layout, Grid& grid) {
  for (std::size_t c = 0; c < layout.columns.size(); ++c) {
    std::size_t width = 3;
    for (const auto& line : grid) width = std::max(width, text_width(line[c]));
    const bool numeric = layout.is_numeric(c);
    for (auto& line : grid)
      line[c].insert(numeric ? 0 : line[c].size(), width - text_width(line[c]), ' ');
  }
}

}  // namespace

std::string to_text(const PrintLayout& layout) {
  Grid grid = spelled(layout, printable, "*{}", " {}");
  for (std::size_t c = 0; c < layout.columns.size(); ++c) {
    const auto has_mark = [&](const Items& row) { return !row[c].mark.empty(); };
    if (std::ranges::none_of(layout.rows, has_mark)) continue;
    for (std::size_t r = 0; r < grid.size(); ++r) {
      if (r == 0 || !has_mark(layout.rows[r - 1])) grid[r][c] += "  ";
    }
  }
  align(layout, grid);
  std::string text = printable(layout.full_caption("marked *")) + "\n\n";
  for (const auto& line : grid) {
    text += fmt::to_string(fmt::join(line, "  "));
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string to_markdown(const PrintLayout& layout) {
  Grid grid = spelled(layout, markdown_text, "**{}**", " {}");
  align(layout, grid);
  std::vector<std::string> rule;
  for (std::size_t c = 0; c < layout.columns.size(); ++c)
    rule.push_back(std::string(text_width(grid[0][c]) - 1, '-') +
                   (layout.is_numeric(c) ? ':' : '-'));
  grid.insert(grid.begin() + 1, rule);
  std::string text = markdown_text(layout.full_caption("in bold")) + "\n\n";
  for (const auto& line : grid) text += fmt::format("| {} |\n", fmt::join(line, " | "));
  return text;
}

std::string to_html(const PrintLayout& layout) {
  const Grid grid = spelled(layout, html_text, "<b>{}</b>", "<span class=\"mark\">{}</span>");
  std::vector<const char*> classes;
  for (std::size_t c = 0; c < layout.columns.size(); ++c)
    classes.push_back(layout.is_numeric(c) ? " class=\"number\"" : "");
  // A long table starts folded, so that it does not bury what follows.
  constexpr std::size_t kMostOpenRows = 70;
  std::string text = fmt::format(
      "<details{}><summary>{}</summary>\n<div class=\"scroll\"><table>\n",
      layout.rows.size() > kMostOpenRows ? "" : " open", html_text(layout.full_caption("in bold")));
  for (std::size_t r = 0; r < grid.size(); ++r) {
    text += r > 0 && layout.starts_block(r - 1) ? "<tr class=\"block\">" : "<tr>";
    for (std::size_t c = 0; c < classes.size(); ++c)
      text += fmt::format("<{0}{1}>{2}</{0}>", r == 0 ? "th" : "td", classes[c], grid[r][c]);
    text += "</tr>\n";
  }
  return text + "</table></div></details>\n";
}

}  // namespace memeplex
