//! What `convert` prints: the bytes that each form would take.

use blit13_import::{Art, Content, Pictures, Sizes};

pub fn describe(art: &Art) -> String {
    let mut text: String = (art.assets.iter())
        .map(|asset| format!("{}: {}\n", asset.name, content(&asset.content)))
        .collect();
    text += if art.is_exact {
        "The palette holds every colour.\n"
    } else {
        "Some colours became the nearest in the palette. --dither diffuse can hide that.\n"
    };
    text
}

fn content(content: &Content) -> String {
    match content {
        Content::Pictures(pictures) => forms(pictures),
        Content::Bank(bank) => format!("bank {bank}"),
        Content::Animation(animation) => {
            let millis: u64 = animation.steps.iter().map(|&(_, millis)| u64::from(millis)).sum();
            format!("an animation of {} in {millis} ms", counted(animation.steps.len(), "step"))
        }
        Content::Font(font) => {
            format!("a font of {} bytes", font.sheet.frames[0].len() + font.metrics.len())
        }
        Content::Colour(index) => format!("index {index}"),
        Content::Ramp(first, shades) => format!("{shades} shades from index {first}"),
        Content::Table(entries) => format!("a table of {} bytes", entries.len()),
        Content::Model(model) => format!(
            "a model of {} and {} vertices, which takes {} bytes as a solid",
            counted(model.faces.len(), "face"),
            model.vertices.len(),
            size_of_val(model.words.as_slice())
        ),
    }
}

fn forms(pictures: &Pictures) -> String {
    let Sizes { sprite, rle, rle565, area } = pictures.sizes();
    let sprite = sprite.map_or("over its budget".into(), |bytes| bytes.to_string());
    format!(
        "{} of {}x{}\n  bytes as sprite {sprite}, rle {rle}, bitmap {area}, masked {}, \
         masked16 {area}, rle565 {rle565}, bitmap565 {3}",
        counted(pictures.frames.len(), "frame"),
        pictures.width,
        pictures.height,
        area * 2,
    )
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
