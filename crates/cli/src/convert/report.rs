//! What `convert` prints: the bytes that each form would take.

use blit13_import::Art;

pub fn describe(art: &Art) -> String {
    let mut text: String = (art.assets.iter())
        .map(|asset| format!("{}: {}\n", asset.name, asset.content.describe()))
        .collect();
    text += if art.is_exact {
        "The palette holds every colour.\n"
    } else {
        "Some colours became the nearest in the palette. --dither diffuse can hide that.\n"
    };
    text
}
