//! blit13.
