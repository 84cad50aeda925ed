//! `BENCH5.EXE`, which adds to the report.

#![cfg_attr(target_os = "none", no_std, no_main)]

blit13::entry!(blit13_bench::run_fifth);
