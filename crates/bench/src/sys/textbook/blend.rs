//! Hi-colour and translucency.
