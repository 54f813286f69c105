#pragma once

#include "tabular/sheet.h"

// LAS 2.0 holds only numbers, so a curve of text is written as codes, with a key in ~Other:
//
//   FACIES is text, with these codes
//   FACIES 1 = Shale
//   FACIES 2 = Gres {Gr%C3%A8s}
//
// LAS is also ASCII, so the braces give a label's exact bytes, as in a URL.

namespace memeplex {

// Turns a curve of text into codes, and adds the key to `other`.
void number_labels(Curve& curve, std::vector<std::string>& other);

// Ends its description with its key, as in "; 1 = Shale; 2 = Sand", where viewers of logs show it.
void describe_key(Curve& curve);
// After its labels have changed, if its description has a key.
void renew_described_key(Curve& curve);

// Turns the codes of each curve that has a key back into text, and takes the key away.
void restore_labels(Sheet& sheet);

}  // namespace memeplex
