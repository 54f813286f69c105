#include "fuzz/workbooks.h"

#include <zip.h>

#include "fuzz/fuzzing.h"

namespace memeplex {

std::string zip_of(const std::vector<NamedText>& files) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  zip_source_keep(buffer);
  for (const NamedText& file : files) {
    zip_source_t* text = zip_source_buffer(archive, file.text.data(), file.text.size(), 0);
    const zip_int64_t place = zip_file_add(archive, file.name.c_str(), text, 0);
    // Packing a small file would take a fuzzer longer than reading it.
    zip_set_file_compression(archive, place,
                             file.text.size() < 10'000 ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 1);
  }
  zip_stat_t facts;
  expect(zip_close(archive) == 0 && zip_source_stat(buffer, &facts) == 0, "an archive is written");
  std::string bytes(facts.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

std::string workbook_of(const std::vector<NamedText>& sheets, const std::string& strings,
                        const std::string& styles) {
  const auto element = [](const std::string& name, const std::string& within) {
    return fmt::format("<{0}>{1}</{0}>", name, within);
  };
  const auto relation = [](const std::string& type, const std::string& target) {
    return fmt::format(R"(<Relationship Id="{1}" Type="relationships/{0}" Target="{1}"/>)", type,
                       target);
  };
  std::vector<NamedText> files = {
      {"_rels/.rels", element("Relationships", relation("officeDocument", "xl/workbook.xml"))},
      {"xl/strings.xml", element("sst", strings)},
      {"xl/styles.xml", element("styleSheet", styles)}};
  std::string relations =
      relation("sharedStrings", "/xl/strings.xml") + relation("styles", "styles.xml");
  std::string list;
  for (const NamedText& sheet : sheets) {
    const std::string path = fmt::format("sheet{}.xml", files.size());
    files.push_back({"xl/" + path, element("worksheet", sheet.text)});
    relations += relation("worksheet", path);
    list += fmt::format(R"(<sheet name="{}" r:id="{}"/>)", sheet.name, path);
  }
  files.push_back({"xl/workbook.xml", element("workbook", element("sheets", list))});
  files.push_back({"xl/_rels/workbook.xml.rels", element("Relationships", relations)});
  return zip_of(files);
}

}  // namespace memeplex
