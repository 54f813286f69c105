#include "wells/refusals.h"

#include "base/text.h"

namespace memeplex {

void Refusals::raise() const {
  if (messages_.empty()) return;
  if (messages_.size() == 1) throw Error(messages_[0]);
  std::string text = fmt::format("the files have {}:", counted(messages_.size(), "problem"));
  for (const std::string& message : messages_) text += "\n  " + printable(message);
  throw Error(text);
}

}  // namespace memeplex
