//! Imported art on DOS against the host.

use crate::support::{assert_same_pixels, build, in_dosbox, run_of};

#[test]
fn embedded_art_matches_in_every_form() {
    assert_same_pixels("imported", &[]);
}

#[test]
fn art_from_a_pack_matches() {
    assert_same_pixels("packed", &[]);
    assert_same_pixels("packed_solid", &[]);
}

#[test]
fn a_pack_in_the_wrong_palette_is_reported() {
    let output = |palette| in_dosbox(&run_of("packed").args([palette])).output;
    assert!(output("wrong").starts_with("The screen never had the colours of FRAMES.PAK."));
    assert_eq!(output("right"), "");
}

#[test]
fn a_program_can_embed_400_kib_of_art() {
    assert!(build("much_art").usage.far > 400 * 1024);
    assert_same_pixels("much_art", &[]);
}

#[test]
fn art_that_is_not_used_takes_no_room() {
    assert!(build("imported").usage.far < 8 * 1024);
}

/// As for the other limits on code, the module's name keeps it from the run in small segments.
mod sizes {
    #[test]
    fn loading_sprites_from_a_pack_adds_little_code() {
        let [built_in, loaded] =
            ["compiled_sprite", "tileset"].map(|it| super::build(it).usage.code);
        assert!(loaded - built_in <= 15 * 1024, "{loaded} bytes against {built_in}");
    }
}
