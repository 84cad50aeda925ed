//! Converted art as a pack file.

use blit13_formats::pack::{ANY_COLOUR, CHECKSUM, Header, Kind, NAME_BYTES, Record, VERSION};

use crate::art::Art;
use crate::error::{Result, refuse};

impl Art {
    /// The bytes of a pack that holds the palette and every asset.
    pub fn to_pack(&self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        if self.needs_its_palette() {
            let levels = self.palette.iter().zip(self.needed).flat_map(|(colour, is_needed)| {
                colour.map(|level| if is_needed { level >> 2 } else { ANY_COLOUR })
            });
            append(&mut body, "", Record::new(Kind::Colours), &Vec::from_iter(levels))?;
        }
        append(&mut body, "PALETTE", Record::new(Kind::Palette), self.palette.as_flattened())?;
        for asset in &self.assets {
            (asset.content.with_output(|output| output.to_record()))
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
