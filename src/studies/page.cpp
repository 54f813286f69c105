#include "studies/page.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <set>
#include <sstream>

#include "base/yaml.h"
#include "render/markup.h"

namespace memeplex {
namespace {

constexpr const char* kHead = R"(<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.7rem; margin-bottom: 0 }
h2 { font-size: 1.25rem; margin-top: 2.5rem; border-bottom: 1px solid #ccc }
nav, summary, figcaption { color: #444; font-size: .92rem }
a { color: #0060a0 }
li { margin: .4rem 0 }
.warning { border-left: 4px solid #d55e00; background: #fdf3ec; padding: .5rem .8rem }
.headline { font-size: 1.15rem }
summary { margin: 2rem 0 .4rem; cursor: pointer }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: .85rem; font-variant-numeric: tabular-nums;
        border-top: 2px solid; border-bottom: 2px solid }
th, td { padding: .12rem 1.2rem .12rem .5rem; text-align: left }
th { border-bottom: 1px solid; vertical-align: bottom }
tr.block td { border-top: 1px solid #ddd }
.number { text-align: right }
td.number { white-space: nowrap }
.mark { display: inline-block; width: 0; text-indent: .15em; color: #555 }
figure { margin: 2.5rem 0; break-inside: avoid }
img { max-width: 100% }
pre { background: #f5f5f5; padding: .8rem; font-size: .8rem; white-space: pre-wrap }
</style>
)";

std::string base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

std::string preformatted(const std::string& text) {
  std::string html = "<pre>";
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) html += html_text(line) + '\n';
  return html + "</pre>\n";
}

// As images, whose contents cannot reach the page around them.
std::string figures_at(const PageParts& parts, Figure::Place place) {
  std::string html;
  for (const Figure& figure : parts.figures) {
    if (figure.place != place || parts.pictures.empty()) continue;
    html += fmt::format(
        "<figure><img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">\n"
        "<figcaption>{}</figcaption></figure>\n",
        html_text(figure.name), base64(parts.pictures.at(figure.name + ".svg")),
        html_text(figure.caption));
  }
  return html;
}

std::string figures_section(const PageParts& parts) {
  if (parts.figures.empty()) return "<p>There is nothing to draw.</p>\n";
  if (parts.pictures.empty())
    return "<p>Install gnuplot and make this page again to get the figures.</p>\n";
  return figures_at(parts, Figure::kOnPage);
}

// For a reader who will go no further.
std::string opening_section(const Frame& headline, const PageParts& parts) {
  const auto paragraphs = [&](const char* topic, const char* tag) {
    std::string html;
    for (const Frame& row : headline.where("topic", topic).rows())
      html += fmt::format("{}{}</p>\n", tag, html_text(row.text("text")));
    return html;
  };
  return paragraphs("error", "<p class=\"headline\">") + figures_at(parts, Figure::kOpensPage) +
         paragraphs("left out", "<p>");
}

std::string input_hashes(const Manifest& manifest) {
  std::set<std::string> lines;
  for (const Series& series : manifest.series) {
    // Parsing is slow, and most series name no file.
    if (series.settings.find("files") == std::string::npos) continue;
    const Setting settings = parse_yaml(series.settings, "");
    const Setting* files = settings.find("files");
    if (files == nullptr) continue;
    for (const Setting& file : files->items) lines.insert(file.text + "  " + file.name + '\n');
  }
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

std::string settings_section(const Manifest& manifest) {
  std::string html = fmt::format(
      "<p>To repeat the study, save this as <code>study.yaml</code> beside the original experiment "
      "and give it to <code>memeplex run</code>. It was run by {}.</p>\n{}",
      html_text(manifest.program), preformatted(manifest.settings));
  if (const std::string hashes = input_hashes(manifest); !hashes.empty())
    html += "<p>The input files, with their XXH64:</p>\n" + preformatted(hashes);
  return html;
}

}  // namespace

std::string html_page(const Report& report, const PageParts& parts) {
  const std::string stamp = report.stamp();
  std::string html = fmt::format(
      "{0}{1}<title>{2}</title>\n</head>\n<body>\n<h1>{2}</h1>\n<nav>A {3} study{4} · "
      "<a href=\"#findings\">Findings</a> · <a href=\"#tables\">Tables</a> · "
      "<a href=\"#figures\">Figures</a> · <a href=\"#settings\">Settings</a></nav>\n",
      kPageSignature, kHead, html_text(parts.title), html_text(report.manifest().study),
      stamp.empty() ? "" : " (" + stamp + ')');
  for (const std::string& warning : parts.warnings)
    html += fmt::format("<p class=\"warning\">Warning: {}.</p>\n", html_text(warning));
  html += opening_section(report.frame("headline"), parts);
  html += "<h2 id=\"findings\">Findings</h2>\n<ul>\n";
  for (const std::string& finding : report.findings())
    html += fmt::format("<li>{}</li>\n", html_text(finding));
  html += "</ul>\n<h2 id=\"tables\">Tables</h2>\n";
  for (const PrintLayout& layout : report.manuscript()) html += to_html(layout);
  return html + "<h2 id=\"figures\">Figures</h2>\n" + figures_section(parts) +
         "<h2 id=\"settings\">Settings</h2>\n" + settings_section(report.manifest()) +
         "</body>\n</html>\n";
}

}  // namespace memeplex
