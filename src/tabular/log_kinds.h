#pragma once

#include "tabular/sheet.h"
#include "tabular/vocabulary.h"

namespace memeplex {

// The raw log that a curve is: by its mnemonic, or where that is unknown by its unit together with
// the words of its name and description. Null if it is none.
const LogKind* log_kind_of(const HeaderItem& curve);

// Whether 0.1.0 did not know it for a raw log; see Dataset::revised.
bool is_newly_known(const HeaderItem& curve);

// "limestone", "sandstone" or "dolomite", if the text names just one of them; else empty.
std::string_view matrix_named_in(std::string_view text);

// The scale of a neutron log, as its mnemonic or description gives it; else empty.
std::string_view neutron_matrix_of(const HeaderItem& curve);

}  // namespace memeplex
