#include "studies/fits/settings.h"

#include <algorithm>

#include "base/yaml.h"
#include "studies/fits/record.h"

namespace memeplex {
namespace {

std::size_t folds_of(const ValidationEntry* validation) {
  return validation == nullptr ? 1 : validation->validation.folds();
}

}  // namespace

std::vector<Option> FitSettings::options(const std::vector<Option>& own, const char* usual_model) {
  std::vector<Option> declared = {
      seed_option(),
      Option::structured("data", Option::kRequired, "a map; see `memeplex list data`",
                         "the wells and the target"),
      Option::structured("validation", "blind", "a list", "how rows are held out"),
      Option::whole("repeats", "1", 1, 10'000, "times that each validation is done"),
      Option::structured("models", usual_model, "a list",
                         "the models to fit, besides the baselines")};
  declared.insert(declared.begin() + 2, own.begin(), own.end());
  return declared;
}

void FitSettings::add_shared_topics(std::vector<Topic>& topics) {
  add_topics(topics, "validation", validation_kinds(), options_beside_name());
  topics.push_back(
      {"setting", "data", "the wells of a study, and its target", DataSettings::options()});
  topics.push_back({"setting", "core", "a table of core plugs", DataSettings::core_options()});
  topics.push_back({"setting", "tops", "a table of tops or intervals", Tops::options()});
}

FitSettings::FitSettings(const char* study, const Options& options,
                         const DataSettings& of_one_target)
    : seed(options.whole("seed")),
      repeats(options.whole("repeats")),
      repeats_setting(options["repeats"]) {
  share("study", Setting::of(study));
  share("seed", Setting::of(std::to_string(seed)));
  read_data(of_one_target);
  read_validations(options["validation"]);
}

void FitSettings::read_data(const DataSettings& settings) {
  dataset = assemble(settings);
  data = settings.given;
  Setting resolved = data.all();
  if (settings.core) resolved.put("core", settings.core->all());
  Setting inputs = Setting::list();
  for (const Variable& input : std::span(dataset.variables).first(dataset.input_count)) {
    if (inputs.items.empty() || inputs.items.back().text != input.source())
      inputs.items.push_back(Setting::of(input.source()));
  }
  resolved.erase("inputs");
  resolved.put("inputs", inputs);
  share("data", resolved);

  std::vector<std::shared_ptr<const Sheet>> sheets = settings.sheets;
  if (settings.core_sheet) sheets.push_back(settings.core_sheet);
  if (settings.tops)
    sheets.insert(sheets.end(), settings.tops->tables.begin(), settings.tops->tables.end());
  for (const auto& sheet : sheets) {
    files_.items.push_back(Setting::of(to_hex(sheet->hash)));
    files_.items.back().name = fs::path(sheet->file).filename();
  }
  std::ranges::sort(files_.items, {},
                    [](const Setting& file) { return std::pair(file.name, file.text); });
  // Two folders may hold files of one name.
  for (std::size_t i = files_.items.size(); i-- > 1;) {
    if (same_name(files_.items[i].name, files_.items[i - 1].name))
      files_.items[i].name += fmt::format(" ({})", i);
  }
  if (dataset.revised) rows_digest_ = to_hex(digest_of(dataset));
}

void FitSettings::read_validations(const Setting& list) {
  const std::vector<Entry> entries = read_entries(list);
  require_distinct_labels(entries);
  for (const Entry& entry : entries) {
    const ValidationKind& kind = kind_of(entry, validation_kinds(), "validation");
    if (entry.label == kFinalFit)
      entry.options.refuse("\"{}\" names the fit on all rows; choose another label", kFinalFit);
    const Options checked = check_entry(entry, kind.options, kind.name);
    validations.push_back(
        {kind.name, entry.label, checked.all(), Validation(kind.name, checked, dataset)});
  }
}

void FitSettings::limit_fits(std::size_t models) const {
  std::uint64_t folds = 0;
  for (const ValidationEntry& entry : validations) folds += entry.validation.folds();
  if (folds * repeats * models > kMostRuns)
    repeats_setting.refuse("makes more than the limit of {}", counted(kMostRuns, "fit"));
}

Setting FitSettings::written_but_models() const {
  Setting settings = shared_;
  settings.put("repeats", Setting::of(std::to_string(repeats)));
  settings.put("validation", list_of(validations, [](const ValidationEntry& one) {
                 return written_entry(one.name, one.label, one.resolved);
               }));
  return settings;
}

std::vector<const ValidationEntry*> FitSettings::all_validations() const {
  std::vector<const ValidationEntry*> all;
  for (const ValidationEntry& validation : validations) all.push_back(&validation);
  all.push_back(nullptr);
  return all;
}

std::vector<Subset> FitSettings::subsets(const ValidationEntry* validation,
                                         std::uint64_t run) const {
  if (validation == nullptr) return {dataset.rows(), Subset::kTrain};
  const std::size_t folds = folds_of(validation);
  return validation->validation.subsets(run % folds, Key(seed).with("split").with(run / folds));
}

Key FitSettings::key(std::string_view name, const ValidationEntry* validation,
                     std::uint64_t run) const {
  return Key(seed).with(name).with(validation == nullptr ? kFinalFit : validation->name).with(run);
}

Series FitSettings::series(const std::string& label, const Setting& parts, std::uint64_t revision,
                           const ValidationEntry* validation, bool selects) const {
  Setting identity = shared_;
  // Where the files lie does not matter; what they hold does.
  Setting placeless = shared_.at("data");
  placeless.erase("files");
  // These count only where they change the rows.
  placeless.erase("complete_rows");
  placeless.erase("scale");
  if (dataset.target_variable.logarithmic) placeless.put("scale", Setting::of("log"));
  for (const char* key : {"core", "tops"}) {
    if (placeless.find(key) == nullptr) continue;
    Setting table = placeless.at(key);
    table.erase("file");
    placeless.put(key, table);
  }
  identity.put("data", placeless);
  identity.put("files", files_);
  if (!rows_digest_.empty()) identity.put("rows_read", Setting::of(rows_digest_));
  identity.items.insert(identity.items.end(), parts.items.begin(), parts.items.end());
  identity.put("validation",
               validation == nullptr
                   ? Setting::of(kFinalFit)
                   : written_entry(validation->name, validation->name, validation->resolved));
  const std::string held_out = validation == nullptr ? kFinalFit : validation->label;
  Series series{.runs = validation == nullptr ? 1 : repeats * folds_of(validation),
                .name = fmt::format("{} ({})", label, held_out),
                .labels = {label, held_out},
                .facts = Record::of(FitSeries{folds_of(validation), selects, 0}),
                .revision = revision};
  series.identify(std::move(identity));
  return series;
}

double FitSettings::held_out_rows(const ValidationEntry* validation) const {
  if (validation == nullptr) return 0;
  return static_cast<double>(dataset.rows()) /
         static_cast<double>(std::max<std::size_t>(2, folds_of(validation)));
}

}  // namespace memeplex
