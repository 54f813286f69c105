#include "tabular/xlsx_file.h"

#include <zip.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <pugixml.hpp>

#include "base/error.h"
#include "base/text.h"
#include "tabular/xlsx_numbers.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostUnpackedBytes = 200'000'000;
constexpr std::size_t kMostSheets = 1000;

// Some programs write <x:row> for <row>.
bool is_called(const char* qualified, std::string_view name) {
  const std::string_view whole = qualified;
  return whole.substr(whole.find(':') + 1) == name;
}

pugi::xml_node child_called(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return is_called(node.name(), name); });
}

// Of a string in one piece or in runs of several fonts, without its phonetic guides.
std::string text_of(pugi::xml_node item) {
  std::string text;
  for (const pugi::xml_node part : item) {
    if (is_called(part.name(), "t")) text += part.text().get();
    if (is_called(part.name(), "r")) text += child_called(part, "t").text().get();
  }
  replace_all(text, "_x000D_", "");
  return std::string(trim(printable(text)));
}

struct XmlPart {
  pugi::xml_node root() const { return document.document_element(); }

  std::string bytes;  // which the document points into
  pugi::xml_document document;
};

}  // namespace

class XlsxFile::Parts {
 public:
  Parts(std::string_view bytes, std::string file) : file_(std::move(file)) {
    open(bytes);
    const std::string path = target_of(relations_of(""), "/officeDocument");
    if (!path.ends_with(".xml") || !has(path)) refuse_other_zip();
    const Relations relations = relations_of(path);
    const std::unique_ptr<XmlPart> book = parse(path);
    from_1904_ = child_called(book->root(), "workbookPr").attribute("date1904").as_bool();
    for (const pugi::xml_node sheet : child_called(book->root(), "sheets")) {
      const auto relation = relations.find(
          sheet.find_attribute([](pugi::xml_attribute one) { return is_called(one.name(), "id"); })
              .value());
      if (relation == relations.end() || !relation->second.type.ends_with("/worksheet")) continue;
      const std::string_view state = sheet.attribute("state").as_string("visible");
      sheets.push_back({printable(sheet.attribute("name").value()), relation->second.target,
                        state != "visible"});
    }
    if (sheets.empty()) fail("{}: has no worksheet; save the data as xlsx or CSV", file_);
    if (sheets.size() > kMostSheets)
      fail("{}: has more than the limit of {}", file_, counted(kMostSheets, "sheet"));
    read_strings(target_of(relations, "/sharedStrings"));
    read_formats(target_of(relations, "/styles"));
  }

  CellGrid read(const Entry& sheet, std::vector<std::string>& notes) {
    const std::unique_ptr<XmlPart> part = parse(sheet.path);
    CellGrid grid(file_, room_);
    bool noted = false;
    std::size_t row_number = 0;
    for (const pugi::xml_node row : child_called(part->root(), "sheetData")) {
      row_number = row.attribute("r").as_uint(static_cast<unsigned>(row_number + 1));
      std::size_t column = 0;
      for (const pugi::xml_node cell : row) {
        if (!is_called(cell.name(), "c")) continue;
        if (const pugi::xml_attribute name = cell.attribute("r"))
          column = place_of(name.value()).column;
        std::string text = text_of_cell(cell);
        if (text.empty() && !child_called(cell, "f").empty() &&
            std::string_view(cell.attribute("t").value()) != "str" && !std::exchange(noted, true)) {
          notes.push_back(fmt::format(
              "{}:{}: a formula in sheet {} has no stored value, so it and any like it are read as "
              "missing; to work them out, open the workbook and save it",
              file_, row_number, sheet.name));
        }
        grid.put({row_number - 1, column++}, std::move(text));
      }
    }
    std::vector<CellGrid::Range> merged;
    for (const pugi::xml_node merge : child_called(part->root(), "mergeCells")) {
      const std::string_view range = merge.attribute("ref").value();
      merged.push_back({place_of(range.substr(0, range.find(':'))),
                        place_of(range.substr(range.find(':') + 1))});
    }
    grid.unmerge(std::move(merged));
    return grid;
  }

  std::vector<Entry> sheets;

 private:
  struct Relation {
    std::string type, target;
  };
  using Relations = std::map<std::string, Relation>;

  [[noreturn]] void refuse_damaged(std::string_view why) const {
    fail("{}: the workbook is damaged or cut off ({}); copy or save it again", file_, why);
  }

  [[noreturn]] void refuse_other_zip() const {
    if (has("content.xml") || has("xl/workbook.bin")) {
      fail("{}: is {}; save it as xlsx, or convert it with `soffice --convert-to xlsx`", file_,
           has("content.xml") ? "an OpenDocument file (ods)" : "a binary workbook (xlsb)");
    }
    fail("{}: is a zip archive, and no workbook; unpack it with unzip", file_);
  }

  void open(std::string_view bytes) {
    zip_error_t error;
    zip_error_init(&error);
    const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> finish(&error, &zip_error_fini);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    if (zip_) return;
    zip_source_free(source);
    refuse_damaged(zip_error_strerror(&error));
  }

  bool has(const std::string& path) const {
    return zip_name_locate(zip_.get(), path.c_str(), 0) >= 0;
  }

  // The sizes that an archive declares may be false, so the bytes are counted as they come.
  std::string unpack(const std::string& path) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen(zip_.get(), path.c_str(), ZIP_FL_NOCASE), &zip_fclose);
    if (!entry) refuse_damaged(fmt::format("{}: {}", path, zip_strerror(zip_.get())));
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (const zip_int64_t count = zip_fread(entry.get(), block.data(), block.size())) {
      if (count < 0) refuse_damaged(fmt::format("{}: {}", path, zip_file_strerror(entry.get())));
      unpacked_ += static_cast<std::size_t>(count);
      if (unpacked_ > kMostUnpackedBytes) {
        fail("{}: unpacks to more than the limit of {}; save the sheet as CSV", file_,
             format_size(kMostUnpackedBytes));
      }
      bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
  }

  std::unique_ptr<XmlPart> parse(const std::string& path) {
    auto part = std::make_unique<XmlPart>();
    part->bytes = unpack(path);
    const pugi::xml_parse_result result = part->document.load_buffer_inplace(
        part->bytes.data(), part->bytes.size(),
        pugi::parse_default | pugi::parse_embed_pcdata | pugi::parse_ws_pcdata_single);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) refuse_damaged(fmt::format("{}: {}", path, result.description()));
    return part;
  }

  Relations relations_of(const std::filesystem::path& part) {
    const std::string path = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
    Relations relations;
    if (!has(path)) return relations;
    const std::unique_ptr<XmlPart> list = parse(path);
    for (const pugi::xml_node one : list->root()) {
      relations[one.attribute("Id").value()] = {
          one.attribute("Type").value(), (part.parent_path() / one.attribute("Target").value())
                                             .lexically_normal()
                                             .relative_path()};
    }
    return relations;
  }

  static std::string target_of(const Relations& relations, std::string_view type) {
    for (const auto& [id, relation] : relations) {
      if (relation.type.ends_with(type)) return relation.target;
    }
    return "";
  }

  void read_strings(const std::string& path) {
    if (!has(path)) return;
    const std::unique_ptr<XmlPart> part = parse(path);
    for (const pugi::xml_node item : part->root()) {
      if (is_called(item.name(), "si")) strings_.push_back(text_of(item));
    }
  }

  void read_formats(const std::string& path) {
    if (!has(path)) return;
    const std::unique_ptr<XmlPart> part = parse(path);
    std::map<unsigned, NumberFormat> own;
    for (const pugi::xml_node format : child_called(part->root(), "numFmts")) {
      own[format.attribute("numFmtId").as_uint()] =
          NumberFormat::from_code(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : child_called(part->root(), "cellXfs")) {
      const unsigned id = style.attribute("numFmtId").as_uint();
      formats_.push_back(own.contains(id) ? own[id] : NumberFormat::built_in(id));
    }
  }

  // Of a name such as AB12.
  CellGrid::Place place_of(std::string_view name) const {
    const std::string_view letters =
        name.substr(0, name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    const double row = parse_number(name.substr(letters.size())).value_or(0);
    if (letters.empty() || letters.size() > 3 || !(row >= 1 && row <= CellGrid::kMostRows))
      refuse_damaged(fmt::format("no cell is called \"{:.20}\"", name));
    std::size_t column = 0;
    for (const char letter : letters) column = 26 * column + (letter - 'A' + 1);
    return {static_cast<std::size_t>(row) - 1, column - 1};
  }

  std::string text_of_cell(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return text_of(child_called(cell, "is"));
    const pugi::xml_text stored = child_called(cell, "v").text();
    const std::string_view value = trim(stored.get());
    if (value.empty()) return "";
    if (type == "b") return stored.as_bool() ? "TRUE" : "FALSE";
    if (type == "e") return "#N/A";
    if (type == "s") {
      if (stored.as_ullong() >= strings_.size()) refuse_damaged("a cell's text is missing");
      return strings_[stored.as_ullong()];
    }
    const std::optional<double> number = type == "n" ? parse_number(value) : std::nullopt;
    if (!number || !std::isfinite(*number)) return printable(value);
    const unsigned style = cell.attribute("s").as_uint();
    return (style < formats_.size() ? formats_[style] : NumberFormat()).show(*number, from_1904_);
  }

  std::string file_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, &zip_discard};
  std::size_t unpacked_ = 0;
  CellGrid::Room room_;
  bool from_1904_ = false;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;  // by style
};

XlsxFile::XlsxFile(std::string_view bytes, std::string file)
    : parts_(std::make_unique<Parts>(bytes, std::move(file))) {}

XlsxFile::~XlsxFile() = default;

const std::vector<XlsxFile::Entry>& XlsxFile::sheets() const { return parts_->sheets; }

CellGrid XlsxFile::read(const Entry& sheet, std::vector<std::string>& notes) {
  return parts_->read(sheet, notes);
}

}  // namespace memeplex
