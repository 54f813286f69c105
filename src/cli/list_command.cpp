#include <cstdio>

#include "base/text.h"
#include "cli/commands.h"
#include "studies/report.h"
#include "studies/study_kind.h"

namespace memeplex {
namespace {

std::vector<Topic> all_topics() {
  std::vector<Topic> topics;
  add_topics(topics, "study", study_kinds(), {});
  for (const StudyKind& study : study_kinds()) {
    for (Topic& topic : study.topics != nullptr ? study.topics() : std::vector<Topic>()) {
      const auto is_same = [&](const Topic& other) {
        return other.group == topic.group && other.name == topic.name;
      };
      if (std::ranges::none_of(topics, is_same)) topics.push_back(std::move(topic));
    }
  }
  std::ranges::stable_partition(topics,
                                [](const Topic& topic) { return topic.group != "setting"; });
  for (const StudyKind& study : study_kinds()) {
    for (const TableKind& table : tables_of(study))
      topics.push_back({study.name + " table", table.name, table.help});
  }
  return topics;
}

void describe_topic(const Topic& topic) {
  fmt::print("{} ({}): {}\n", topic.name, topic.group, topic.help);
  if (topic.options.empty()) return;
  fmt::print("\n");
  write_text({{"option", "default", "values", "meaning"},
              [&](const Table::Sink& sink) {
                for (const Option& option : topic.options) {
                  sink({option.name, option.fallback, option.range, option.help});
                }
              }},
             stdout);
}

}  // namespace

int list_command(const std::string& name) {
  const std::vector<Topic> topics = all_topics();
  if (name.empty()) {
    write_text({{"kind", "name", "meaning"},
                [&](const Table::Sink& sink) {
                  for (const Topic& topic : topics) sink({topic.group, topic.name, topic.help});
                }},
               stdout);
    fmt::print("\n`memeplex list NAME` shows the options of one.\n");
    return kSuccess;
  }
  if (find_named(topics, name) == nullptr)
    fail("nothing is called \"{}\"; {}", name, suggest(name, names_of(topics)));
  // One name may serve in several studies, as `ga` does.
  bool first = true;
  for (const Topic& topic : topics) {
    if (!same_name(topic.name, name)) continue;
    if (!std::exchange(first, false)) fmt::print("\n");
    describe_topic(topic);
  }
  return kSuccess;
}

}  // namespace memeplex
