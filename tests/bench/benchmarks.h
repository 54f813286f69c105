#pragma once

namespace memeplex {

// The error at which the suites count a problem as solved.
inline constexpr double kSolved = 1e-8;

// Each prints figures that docs/performance.md or docs/suites.md quotes.

void bench_speed();
void bench_functions();
void bench_sizes();
void bench_slowest();

void bench_startup();
void bench_two_ranks();
void bench_shared_run();
void bench_many_ranks();
void bench_ranks(int ranks, bool on_hosts);
void bench_writes();
void bench_corners();
void bench_tiny_runs();
void bench_messages();
void bench_saving();
void bench_busy();
void bench_persistent();
void bench_python();
void bench_reactor();

void bench_rotated();
void bench_suites();
void bench_authors();
void bench_rivals();
void bench_populations();
void bench_departures();
void bench_large_cmaes();
void bench_peers();
void bench_default();
void bench_archipelago();
void bench_auto();
void bench_auto_constrained();
void bench_auto_flaws();
void bench_cmaes_targets();
void bench_auto_cec2017();
void bench_auto_cec2022();

void bench_fronts();
void bench_front_speed();

void bench_network();
void bench_las();
void bench_tables();
void bench_wells();
void bench_field();
void bench_logs();
void bench_shifts();
void bench_blind();
void bench_predict();
void bench_reducts();
void bench_dependency();

void bench_commands();
void bench_models();

}  // namespace memeplex
