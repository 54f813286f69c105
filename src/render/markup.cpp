#include "render/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <map>

#include "base/text.h"
#include "base/unicode.h"

namespace memeplex {
namespace {

using boost::locale::conv::utf_to_utf;

// Without control characters, or bytes that are not UTF-8.
std::u32string letters_of(std::string_view text) { return utf_to_utf<char32_t>(printable(text)); }

std::string utf8(char32_t letter) { return utf_to_utf<char>(std::u32string(1, letter)); }

bool among(std::u32string_view letters, char32_t letter) {
  return letters.find(letter) != std::u32string_view::npos;
}

template <class Spell>
std::string respell(std::string_view text, Spell spell) {
  std::string result;
  for (const char32_t letter : letters_of(text)) result += spell(letter);
  return result;
}

// Only what LaTeX's first fonts have, so that no package is needed.
std::string latex_letter(char32_t letter) {
  static const std::map<char32_t, std::string> spellings = {{U'\\', "$\\backslash$"},
                                                            {U'~', "\\textasciitilde{}"},
                                                            {U'^', "\\textasciicircum{}"},
                                                            {U'"', "\\texttt{\\char34}"},
                                                            {U'`', "\\texttt{\\char18}"},
                                                            {U'$', "$\\$$"},
                                                            {U'−', "$-$"},
                                                            {U'≈', "$\\approx$"},
                                                            {U'±', "$\\pm$"},
                                                            {U'†', "$^\\dagger$"},
                                                            {U'×', "$\\times$"},
                                                            {U'·', "$\\cdot$"},
                                                            {U'°', "$^\\circ$"},
                                                            {U'²', "$^2$"},
                                                            {U'³', "$^3$"},
                                                            {U'µ', "$\\mu$"},
                                                            {U'μ', "$\\mu$"},
                                                            {U'α', "$\\alpha$"},
                                                            {U'β', "$\\beta$"},
                                                            {U'γ', "$\\gamma$"},
                                                            {U'λ', "$\\lambda$"},
                                                            {U'ρ', "$\\rho$"},
                                                            {U'σ', "$\\sigma$"},
                                                            {U'φ', "$\\varphi$"},
                                                            {U'χ', "$\\chi$"},
                                                            {U'Δ', "$\\Delta$"},
                                                            {U'Ω', "$\\Omega$"}};
  if (const auto found = spellings.find(letter); found != spellings.end()) return found->second;
  if (among(U"#%&_{}", letter)) return '\\' + utf8(letter);
  if (among(U"<>|", letter)) return '$' + utf8(letter) + '$';
  // At the start of a row these would belong to the line break before it.
  if (among(U"[]*", letter)) return '{' + utf8(letter) + '}';
  const bool accented = letter >= U'À' && letter <= U'ÿ' && !among(U"ÐðÞþ÷", letter);
  if (letter < 0x80 || accented || among(U"ćČčěğıİŁłńŒœřśŞşŠšźżŽž–—‘’“”…", letter))
    return utf8(letter);
  return fmt::format("\\unicodeletter{{{}}}{{{:04X}}}", utf8(letter), std::uint32_t{letter});
}

}  // namespace

std::string html_text(std::string_view text) {
  return respell(text, [](char32_t letter) {
    return among(U"<>&\"'", letter) ? fmt::format("&#{};", std::uint32_t{letter}) : utf8(letter);
  });
}

std::string markdown_text(std::string_view text) {
  return respell(text, [](char32_t letter) {
    if (among(U"<>&", letter)) return html_text(utf8(letter));
    return (among(U"\\`*_[]|~$", letter) ? "\\" : "") + utf8(letter);
  });
}

std::string latex_text(std::string_view text) {
  std::string result = respell(text, latex_letter);
  for (int pass = 0; pass < 2; ++pass) {
    replace_all(result, "--", "-{}-");
    replace_all(result, "''", "'{}'");
  }
  return result;
}

std::string gnuplot_string(std::string_view text) {
  std::string plain(text);
  // gnuplot would copy a character reference into an SVG file as it stands.
  replace_all(plain, "&#", "&\u200b#");
  replace_all(plain, "]]>", "]]\u200b>");
  // Even within quotes, backticks run a command. gnuplot 5 would take a digit that follows an octal
  // escape for part of it.
  const auto spell = [escaped = false](char32_t letter) mutable {
    escaped = among(U"\"'`\\@#{};", letter) || (escaped && among(U"01234567", letter));
    return escaped ? fmt::format("\\{:03o}", std::uint32_t{letter}) : utf8(letter);
  };
  return '"' + respell(plain, spell) + '"';
}

std::string json_string(std::string_view text) {
  const auto spell = [](char32_t letter) {
    return (among(U"\"\\", letter) ? "\\" : "") + utf8(letter);
  };
  return '"' + respell(text, spell) + '"';
}

std::size_t text_width(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

std::map<std::uint32_t, std::string> rare_letters(std::string_view text) {
  std::map<std::uint32_t, std::string> rare;
  for (const char32_t letter : letters_of(text)) {
    if (letter >= 0x530 && !among(U"−…\u200b", letter)) rare.try_emplace(letter, utf8(letter));
  }
  return rare;
}

std::string shortened(std::string_view text, std::size_t width) {
  std::u32string letters = letters_of(text);
  if (letters.size() > width) letters.replace(width / 2, letters.size() - width + 1, U"…");
  return utf_to_utf<char>(letters);
}

std::string FileNames::unique(std::string_view label) {
  constexpr std::size_t kMostLetters = 56;
  std::string stem;
  for (const char32_t letter : letters_of(label).substr(0, kMostLetters)) {
    if (letter >= U'À' || (letter < 0x80 && std::isalnum(static_cast<int>(letter)) != 0)) {
      stem += utf8(letter);
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  if (stem.empty()) stem = "unnamed";
  std::string name = stem;
  for (int copy = 2; !taken_.insert(folded_name(name)).second; ++copy)
    name = fmt::format("{}_{}", stem, copy);
  return name;
}

}  // namespace memeplex
