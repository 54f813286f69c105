#pragma once

namespace memeplex {

// The bytes that this node offers a job: its memory, or the limit of the job's control group.
double node_memory();

// The bytes that one process may map, or infinity.
double process_memory_limit();

}  // namespace memeplex
