//! The names of an atlas's frames.

/// A name without its extension, as its stem and the number that ends it.
pub fn split(name: &str) -> (&str, Option<u64>) {
    let is_extension = |text: &str| {
        let is_known = crate::decode::is_image(format!("a.{text}").as_ref());
        is_known || ["jpg", "jpeg", "psd", "tga", "tif", "tiff", "webp", "svg"].contains(&text)
    };
    let extension = name.rsplit_once('.').filter(|(_, it)| is_extension(&it.to_lowercase()));
    let name = extension.map_or(name, |(name, _)| name);
    let bare = name.strip_suffix(')').unwrap_or(name);
    let stem = bare.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match bare[stem.len()..].parse() {
        Ok(number) => (stem.trim_end_matches([' ', '_', '-', '.', '/', '(', '#']), Some(number)),
        Err(_) => (name, None),
    }
}

/// The words of a stem, but for folders that its last part repeats: `frog/idle/frog-idle` is
/// `frog_idle`, as is `frog/idle`.
pub fn short(stem: &str) -> String {
    let words = |part: &str| {
        let words = part.split(|letter: char| !letter.is_alphanumeric());
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase))
    };
    let mut folders = Vec::from_iter(stem.split(['/', '\\']).map(words));
    let last = folders.pop().unwrap_or_default();
    folders.retain(|folder| !folder.iter().all(|word| last.contains(word)));
    [folders.concat(), last].concat().join("_")
}
