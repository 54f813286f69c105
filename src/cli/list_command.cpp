#include <cstdio>
#include <map>

#include "base/text.h"
#include "cli/commands.h"
#include "render/layout.h"
#include "render/markup.h"
#include "studies/report.h"
#include "studies/study_kind.h"

namespace memeplex {
namespace {

// All that an experiment may name.
std::vector<Topic> experiment_topics() {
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
  std::ranges::stable_sort(topics, {}, [](const Topic& topic) { return topic.group == "setting"; });
  return topics;
}

std::vector<Topic> all_topics() {
  std::vector<Topic> topics = experiment_topics();
  for (const StudyKind& study : study_kinds()) {
    for (const TableKind& table : tables_of(study))
      topics.push_back({study.name + " table", table.name, table.help});
  }
  return topics;
}

// It refers to the options.
Table options_table(const std::vector<Option>& options) {
  return {{"option", "default", "values", "meaning"}, [&](const Table::Sink& sink) {
            for (const Option& option : options)
              sink({option.name, option.fallback, option.range, option.help});
          }};
}

void describe_topic(const Topic& topic) {
  fmt::print("{} ({}): {}\n", topic.name, topic.group, topic.help);
  if (topic.options.empty()) return;
  fmt::print("\n");
  write_text(options_table(topic.options), stdout);
}

// The first topic to have each option, by all that is shown of the option.
using FirstTopics = std::map<std::vector<std::string>, const Topic*>;

// Dozens of models repeat their optimiser's options, so a repeat only says where to look.
void describe_in_markdown(const Topic& topic, FirstTopics& first_topics) {
  std::vector<Option> own;
  std::map<const Topic*, std::vector<std::string>> repeats;
  for (const Option& option : topic.options) {
    const auto [first, is_new] =
        first_topics.insert({{option.name, option.fallback, option.range, option.help}, &topic});
    if (is_new) {
      own.push_back(option);
    } else {
      repeats[first->second].push_back("`" + option.name + "`");
    }
  }
  fmt::print("\n### `{}`\n\n{}", topic.name,
             own.empty() ? markdown_text(topic.help) + "\n"
                         : to_markdown(plain_layout(options_table(own), topic.help)));
  if (!repeats.empty()) fmt::print("\n");
  for (const auto& [first, names] : repeats)
    fmt::print("- {}: as for the {} `{}`\n", join(names, "and"), first->group, first->name);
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

int reference_command() {
  fmt::print(
      "# Options\n\n"
      "`memeplex list --markdown` makes this page from the program's own declarations. An option\n"
      "that several entries share is described at the first of them. `memeplex list NAME` prints\n"
      "all the options of one entry.\n");
  FirstTopics first_topics;
  std::string group;
  for (const Topic& topic : experiment_topics()) {
    if (std::exchange(group, topic.group) != topic.group) fmt::print("\n## Each {}\n", group);
    describe_in_markdown(topic, first_topics);
  }
  return kSuccess;
}

}  // namespace memeplex
