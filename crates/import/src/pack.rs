//! Converted art as a pack file.

use blit13_formats::pack::{CHECKSUM, Header, Kind, NAME_BYTES, Record, VERSION};

use crate::art::{Art, Asset, Content};
use crate::error::{Result, refuse};
use crate::options::Form;
use crate::{Font, Model, Pictures};

impl Art {
    /// The bytes of a pack that holds the palette and every asset.
    pub fn to_pack(&self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        append(&mut body, "PALETTE", Record::new(Kind::Palette), self.palette.as_flattened())?;
        for asset in &self.assets {
            record(asset)
                .and_then(|(record, data)| append(&mut body, &asset.name, record, &data))
                .map_err(|error| asset.blame(error))?;
        }
        let header = Header {
            version: VERSION,
            size: body.len() as u32,
            checksum: CHECKSUM.checksum(&body),
        };
        Ok([&header.to_bytes()[..], &body].concat())
    }
}

fn append(body: &mut Vec<u8>, name: &str, mut record: Record, data: &[u8]) -> Result<()> {
    let Some(field) = record.name.get_mut(..name.len()) else {
        refuse!(
            "a name in a pack has at most {NAME_BYTES} letters, and {name} has more. Shorten it."
        );
    };
    field.copy_from_slice(name.as_bytes());
    record.size = data.len() as u32;
    body.extend(record.to_bytes());
    body.extend(data);
    if body.len() > i32::MAX as usize {
        refuse!("the pack passes the 2 GiB that DOS allows a file. Split it.");
    }
    Ok(())
}

fn record(asset: &Asset) -> Result<(Record, Vec<u8>)> {
    let indices = |first: u8, count: u8| (Record::new(Kind::Indices), vec![first, count]);
    Ok(match &asset.content {
        Content::Pictures(pictures) => frames(pictures)?,
        Content::Bank(bank) => (Record::new(Kind::Bank), vec![*bank]),
        Content::Colour(index) => indices(*index, 1),
        Content::Ramp(first, shades) => indices(*first, *shades),
        Content::Animation(animation) => {
            let steps = animation.steps.iter().flat_map(|&(frame, millis)| [frame, millis]);
            let words = [animation.repeats.into()].into_iter().chain(steps);
            let record =
                Record { count: animation.steps.len() as u16, ..Record::new(Kind::Animation) };
            (record, words.flat_map(u16::to_le_bytes).collect())
        }
        Content::Font(Font { sheet, metrics }) => {
            let (record, pixels) = frames(sheet)?;
            (record, [&metrics[..], &pixels].concat())
        }
        Content::Model(Model { words, .. }) => {
            (Record::new(Kind::Solid), words.iter().flat_map(|word| word.to_le_bytes()).collect())
        }
        Content::Table(_) => refuse!(
            "a pack holds no tables. Remove it, and call MixTable::new with the pack's palette."
        ),
    })
}

fn frames(pictures: &Pictures) -> Result<(Record, Vec<u8>)> {
    let kind = match pictures.form {
        Form::Sprite | Form::Bitmap | Form::Rle => Kind::Indexed,
        Form::Bitmap565 | Form::Rle565 => Kind::Rgb565,
        Form::Masked => Kind::Masked,
        Form::Masked16 => Kind::Masked16,
        Form::Font => Kind::Font,
    };
    let mut data = Vec::new();
    for frame in &pictures.frames {
        let plain = pictures.plain(frame);
        if pictures.budget.is_some() {
            pictures.layout(&plain)?;
        }
        data.extend(plain);
    }
    let Pictures { width, height, hot_spot, .. } = *pictures;
    let (count, budget) = (pictures.frames.len() as u16, pictures.budget());
    Ok((Record { count, width, height, hot_spot, budget, ..Record::new(kind) }, data))
}
