//! Converts art and model files to the formats of blit13.
