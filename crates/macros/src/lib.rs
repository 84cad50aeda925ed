//! The macros that build art into a blit13 program.
