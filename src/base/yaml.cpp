#include "base/yaml.h"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/text.h"

namespace memeplex {
namespace {

// Aliases can make a small file stand for a huge or endless tree.
constexpr std::size_t kMostYamlNodes = 200'000;
constexpr std::size_t kMostYamlText = 16'000'000;
constexpr int kMostYamlDepth = 16;

class YamlReader {
 public:
  using Origin = std::function<std::string(const YAML::Mark&)>;

  explicit YamlReader(Origin origin) : origin_(std::move(origin)) {}

  Setting read(std::string text) {
    // YAML allows a lone CR as a line break, but yaml-cpp does not.
    if (text.find('\n') == std::string::npos) replace_all(text, "\r", "\n");
    std::vector<YAML::Node> documents;
    try {
      documents = YAML::LoadAll(text);
    } catch (const YAML::DeepRecursion& error) {
      refuse_depth(error.mark);
    } catch (const YAML::Exception& error) {
      fail("{}: not valid YAML: {}; {}", origin_(error.mark), error.msg,
           text.find("\xC2\xA0") != std::string::npos
               ? "the text has no-break spaces, as if copied from a web page; retype them"
               : "check the indentation (spaces, no tabs), brackets and quotes");
    }
    std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
    if (documents.size() > 1) {
      fail("{}: a second YAML document starts here; keep one experiment to a file",
           origin_(documents[1].Mark()));
    }
    if (documents.empty()) return {.origin = origin_(YAML::Mark())};
    return convert(documents[0], documents[0].Mark(), 0);
  }

 private:
  [[noreturn]] void refuse_depth(const YAML::Mark& mark) const {
    fail("{}: nested more than {} levels deep", origin_(mark), kMostYamlDepth);
  }

  Setting convert(const YAML::Node& node, const YAML::Mark& mark, int depth) {
    Setting setting{.origin = origin_(mark)};
    if (depth > kMostYamlDepth) refuse_depth(mark);
    if (++nodes_ > kMostYamlNodes || text_size_ > kMostYamlText) {
      setting.refuse("more than {} or {} of text, counting aliases; split the experiment",
                     counted(kMostYamlNodes, "value"), format_size(kMostYamlText));
    }
    if (node.IsScalar()) {
      setting.kind = Setting::Kind::kText;
      setting.text = node.Scalar();
      text_size_ += setting.text.size();
    } else if (node.IsSequence()) {
      setting.kind = Setting::Kind::kList;
      for (const YAML::Node& item : node) {
        setting.items.push_back(convert(item, item.IsNull() ? mark : item.Mark(), depth + 1));
      }
    } else if (node.IsMap()) {
      setting.kind = Setting::Kind::kMap;
      convert_keys(node, setting, depth);
    }
    return setting;
  }

  void convert_keys(const YAML::Node& node, Setting& map, int depth) {
    constexpr std::size_t kMostKeys = 1000;
    // Every value under a key repeats it in its path.
    constexpr std::size_t kLongestKey = 200;
    if (node.size() > kMostKeys) map.refuse("a map has more than {}", counted(kMostKeys, "key"));
    std::vector<Setting> merged;
    bool merges = false;
    for (const auto& pair : node) {
      Setting value = convert(pair.second, pair.first.Mark(), depth + 1);
      if (!pair.first.IsScalar()) value.refuse("a key must be a plain name");
      const std::string& key = pair.first.Scalar();
      if (key.size() > kLongestKey) value.refuse("a key is longer than {} bytes", kLongestKey);
      text_size_ += key.size();
      if (key == "<<") {
        // YAML does not say which of two would win.
        if (merges)
          value.refuse("a map takes one <<; list both there, as in <<: [*first, *second]");
        merges = true;
        merged = value.as_list();
      } else if (const Setting* earlier = map.find(key)) {
        value.refuse("\"{}\" is already set at {}; keep one", key, earlier->origin);
      } else {
        map.put(key, std::move(value));
      }
    }
    for (const Setting& defaults : merged) {
      if (!defaults.is_map()) defaults.refuse("<< takes a map, or a list of maps");
      for (const Setting& item : defaults.items) {
        if (map.find(item.name) == nullptr) map.items.push_back(item);
      }
    }
  }

  Origin origin_;
  std::size_t nodes_ = 0;
  std::size_t text_size_ = 0;
};

void emit(YAML::Emitter& out, const Setting& setting, int block_levels) {
  if (setting.kind == Setting::Kind::kNothing) {
    out << YAML::Null;
  } else if (setting.is_text()) {
    out << setting.text;
  } else {
    const bool nested = std::ranges::any_of(setting.items, &Setting::is_map);
    out << (block_levels > 0 && nested ? YAML::Block : YAML::Flow)
        << (setting.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const Setting& item : setting.items) {
      if (setting.is_map()) out << YAML::Key << item.name << YAML::Value;
      emit(out, item, block_levels - 1);
    }
    out << (setting.is_map() ? YAML::EndMap : YAML::EndSeq);
  }
}

std::string emit_yaml(const Setting& setting, int block_levels) {
  YAML::Emitter out;
  emit(out, setting, block_levels);
  return out.c_str();
}

}  // namespace

Setting parse_yaml(const std::string& text, const std::string& file) {
  Setting settings = YamlReader([&](const YAML::Mark& mark) {
                       return fmt::format("{}:{}", file, std::max(mark.line, 0) + 1);
                     }).read(text);
  settings.locate("");
  return settings;
}

void apply_override(Setting& settings, const std::string& assignment) {
  const std::string origin = "--set " + assignment;
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) fail("{}: write KEY=VALUE, as in --set runs=10", origin);
  YamlReader reader([&](const YAML::Mark&) { return std::string(origin); });
  settings.assign(trim(std::string_view(assignment).substr(0, equals)),
                  reader.read(assignment.substr(equals + 1)));
}

std::string to_flow_yaml(const Setting& setting) { return emit_yaml(setting, 0); }

std::string to_yaml(const Setting& settings) { return emit_yaml(settings, 2) + "\n"; }

}  // namespace memeplex
