#pragma once

#include <rapidcheck.h>

#include <sstream>

#include "support/testing.h"

namespace memeplex {

// Checks a RapidCheck property on the same 100 cases every time.
template <class Property>
void check_property(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  INFO(message.str());
  CHECK(result.template is<rc::detail::SuccessResult>());
}

}  // namespace memeplex
