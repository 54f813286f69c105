#include "render/output_files.h"

#include <fcntl.h>

#include <set>
#include <sstream>

#include "base/error.h"
#include "base/hash.h"

namespace memeplex {
namespace {

constexpr const char* kLedger = ".memeplex-report";

template <class IsOurs>
void require_replaceable(const fs::path& path, bool fresh, IsOurs is_ours) {
  if (!fs::exists(path)) return;
  if (!fs::is_regular_file(path)) fail("{}: exists, and is not a plain file", path.string());
  if (fresh || is_ours()) return;
  fail(
      "{}: exists, and is not as a report left it; choose another place, or replace it with "
      "--fresh",
      path.string());
}

std::string ledger_line(std::uint64_t hash, const std::string& name) {
  return to_hex(hash) + "  " + name;
}

}  // namespace

void write_output_files(const fs::path& folder, const OutputFiles& files, bool fresh) {
  std::set<std::string> ledger;
  std::istringstream lines(fs::exists(folder / kLedger) ? read_file(folder / kLedger) : "");
  for (std::string line; std::getline(lines, line);) ledger.insert(line);

  std::string kept, added;
  for (const auto& file : files) {
    const fs::path path = folder / file.first;
    const std::string line = ledger_line(hash_bytes(file.second), file.first);
    require_replaceable(path, fresh, [&] {
      const std::string found = ledger_line(hash_file(path), file.first);
      kept += found + '\n';
      return ledger.erase(found) > 0 || found == line;
    });
    added += line + '\n';
  }
  for (const std::string& line : ledger) added += line + '\n';
  // While the files change, both versions count as ours.
  put_file(folder / kLedger, kept + added);
  for (const auto& [name, text] : files) put_file(folder / name, text);
  put_file(folder / kLedger, added);
}

void write_signed_file(const fs::path& path, const std::string& text, std::string_view signature,
                       bool fresh) {
  require_replaceable(path, fresh,
                      [&] { return File(path, O_RDONLY).read(signature.size()) == signature; });
  put_file(resolve_link(path), text);
}

}  // namespace memeplex
