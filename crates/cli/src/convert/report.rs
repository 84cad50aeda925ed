//! What `convert` prints: the bytes that each form would take, and what the set does.

use blit13_import::{Art, Home, Set, Usage};

pub fn describe(art: &Art, set: &Set, home: Home) -> String {
    let mut text: String = (art.assets.iter())
        .map(|asset| format!("{}: {}\n", asset.name, asset.content.describe()))
        .collect();
    text += &usage(art.usage, home);
    text += match (art.is_exact, set.shares_a_palette()) {
        (true, _) => "The palette holds every colour.\n",
        (false, true) => {
            "Some colours became the nearest in the program's palette. To give it these too, name \
             the files in the `packs` option of its include_art!.\n"
        }
        (false, false) => {
            "Some colours became the nearest in the palette. --dither diffuse can hide that.\n"
        }
    };
    if home == Home::Pack && art.needs_its_palette() && !set.has_a_fixed_palette() {
        text += "The pack has a palette of its own, which a program must load and set. To draw it \
                 beside built-in art, add --palette src/main.rs.\n";
    }
    text
}

fn usage(Usage { bytes, budget, frames }: Usage, home: Home) -> String {
    let when = if home == Home::Pack { "All loaded" } else { "All built in" };
    let against = if bytes <= budget { "within" } else { "which no choice of forms brings within" };
    let mut text =
        format!("{when}, the set takes {bytes} bytes, {against} its budget of {budget}.\n");
    if frames != [0; 4] {
        let [compiled, rows, runs, keyed] = frames;
        text += &format!(
            "  frames as Compiled {compiled}, CompiledRows {rows}, Rle {runs}, Keyed {keyed}\n"
        );
    }
    text
}
