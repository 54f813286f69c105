#include "render/drawing.h"

#include <fcntl.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "base/child_process.h"
#include "base/error.h"
#include "base/private_folder.h"
#include "base/text.h"
#include "render/markup.h"

namespace memeplex {
namespace {

constexpr int kNoSuchProgram = 127;
constexpr double kMostDrawingSeconds = 600;

std::string csv_text(const Table& table) {
  char* buffer = nullptr;
  std::size_t size = 0;
  std::FILE* out = open_memstream(&buffer, &size);
  if (out == nullptr) throw std::bad_alloc();
  write_csv(table, out);
  std::fclose(out);
  const std::unique_ptr<char, decltype(&std::free)> owner(buffer, &std::free);
  return {buffer, size};
}

struct ToolExit {
  int status;  // -1 if it was killed
  std::string last_line;
};

// `log` names a file for its output.
ToolExit run_tool(std::vector<std::string> words, const PrivateFolder& folder,
                  const std::string& log) {
  const File nothing("/dev/null", O_RDONLY);
  const File messages(folder / log, O_WRONLY | O_CREAT);
  words.insert(words.begin(), "/usr/bin/env");
  const ChildEnd end = run_child({words, folder.path(), nothing.descriptor(), messages.descriptor(),
                                  messages.descriptor(), kMostDrawingSeconds});
  const std::string said(trim(read_file(folder / log)));
  return {end.cause == ChildEnd::kExited ? end.code : -1, said.substr(said.rfind('\n') + 1)};
}

// The letters of the scripts that no font on this machine has.
std::vector<std::string> letters_without_font(const OutputFiles& sources,
                                              const PrivateFolder& folder) {
  std::map<std::uint32_t, std::string> rare;
  for (const auto& [name, text] : sources) {
    if (name.ends_with(".gp")) rare.merge(rare_letters(text));
  }
  std::vector<std::string> lacking;
  for (const auto& [code, letter] : rare) {
    if (run_tool({"fc-list", "--quiet", fmt::format(":charset={:x}", code)}, folder, "fonts.log")
            .status == 1)
      lacking.push_back(letter);
  }
  return lacking;
}

// Empty if there is no gnuplot.
std::string draw(std::string script, const std::string& name, const std::string& format,
                 const std::vector<std::string>& lacking) {
  // Cairo would cover the figure with a giant box for each. An SVG leaves fonts to its viewer.
  for (const std::string& letter : lacking) {
    if (format != "svg") replace_all(script, letter, "?");
  }
  const PrivateFolder folder;
  File(folder / "figure.gp", O_WRONLY | O_CREAT).write(script);
  const std::string choices = fmt::format("name='figure'; formats='{}'", format);
  const ToolExit end = run_tool({"gnuplot", "--default-settings", "-e", choices, "figure.gp"},
                                folder, "gnuplot.log");
  if (end.status == kNoSuchProgram) return "";
  if (end.status != 0) {
    fail("gnuplot could not draw {}.{}: {}; it must be 5.4 or later, with the cairo terminals",
         name, format, end.last_line.empty() ? "it gave no reason" : end.last_line);
  }
  return read_file(folder / ("figure." + format));
}

}  // namespace

OutputFiles figure_scripts(const std::vector<Figure>& figures) {
  OutputFiles files;
  for (const Figure& figure : figures) files[figure.name + ".gp"] = gnuplot_script(figure);
  return files;
}

OutputFiles figure_sources(const std::vector<Figure>& figures) {
  OutputFiles files = figure_scripts(figures);
  for (const Figure& figure : figures) files[figure.name + ".csv"] = csv_text(figure_data(figure));
  return files;
}

Images draw_figures(const std::vector<Figure>& figures, const OutputFiles& sources,
                    const std::vector<std::string>& formats) {
  const std::vector<std::string> lacking = letters_without_font(sources, PrivateFolder());
  std::vector<std::string> drawn(figures.size() * formats.size());
  const auto name_at = [&](std::size_t i) -> const std::string& {
    return figures[i / formats.size()].name;
  };
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < drawn.size(); i = next++)
      drawn[i] =
          draw(sources.at(name_at(i) + ".gp"), name_at(i), formats[i % formats.size()], lacking);
  };
  std::vector<std::future<void>> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();

  if (std::ranges::any_of(drawn, &std::string::empty)) {
    return {{},
            "to get the figures, install gnuplot (Debian's gnuplot-nox or conda-forge's gnuplot) "
            "and repeat this command"};
  }
  Images images;
  for (std::size_t i = 0; i < drawn.size(); ++i)
    images.files[name_at(i) + '.' + formats[i % formats.size()]] = std::move(drawn[i]);
  if (!lacking.empty() && formats.size() > 1) {
    images.warning = fmt::format(
        "no font here has \"{}\", so the PDF and PNG figures show \"?\"; install one, such as "
        "Noto's",
        lacking[0]);
  }
  return images;
}

}  // namespace memeplex
