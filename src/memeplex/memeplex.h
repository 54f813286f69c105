// The memeplex library. Link memeplex::memeplex, from find_package(memeplex).
#pragma once

#include "memeplex/api.h"

namespace memeplex {
using namespace api;
}
