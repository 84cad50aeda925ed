//! Tests that build DOS programs and run them in DOSBox and Bochs. `scripts/test` gets what they need.

mod art;
mod blend;
mod changes;
mod com_files;
mod data;
mod devices;
mod disks;
mod display;
mod effects;
mod floppy;
mod game;
mod levels;
mod loops;
mod making;
mod near;
mod packer;
mod play;
mod programs;
mod recording;
mod scripts;
mod sizes;
mod solid;
mod sound;
mod strict;
mod support;
mod ways_out;
