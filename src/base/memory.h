#pragma once

#include <cstddef>

namespace memeplex {

// The bytes that this node offers a job: its memory, or the limit of the job's control group.
double node_memory();

// The bytes that one process may map, or infinity.
double process_memory_limit();

// Asks for huge pages under a buffer that is about to be filled. Faulting in small ones is a third
// of the time that reading a large file takes.
void prefer_huge_pages(void* data, std::size_t bytes);

}  // namespace memeplex
