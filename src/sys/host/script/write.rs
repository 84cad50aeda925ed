//! A script as text, which reads back as the same events in the same order.

use std::collections::HashMap;
use std::fmt;

use super::{Input, Script};
use crate::sys::inputs::Event;

/// A line's frames, and the rest of it.
type Line = (String, String);

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::<Line>::new();
        // The line and the frame of each press that has had no release.
        let mut presses = HashMap::new();
        // Where the event before this one is read from. A frame's events keep their lines' order.
        let mut before = ((0, false), 0);
        for &(frame, event) in &self.events {
            let moment = (frame, event.is_key());
            let action = match (event, motion(event)) {
                (_, Some((input, true))) => {
                    presses.insert(input.part(), (input, lines.len(), frame));
                    format!("press {}", input.name())
                }
                (_, Some((input, false))) => {
                    if let Some((pressed, index, start)) = presses.remove(&input.part())
                        && pressed == input
                        && before <= (moment, index)
                        && let Some(line) = whole_press(input, start, frame)
                    {
                        (lines[index], before) = (line, (moment, index));
                        continue;
                    }
                    format!("release {}", input.name())
                }
                (Event::MouseTo(x, y), _) => format!("mouse {x} {y}"),
                (Event::StickTo(x, y), _) => format!("stick {x} {y}"),
                (Event::Plug(is_in), _) => if is_in { "plug" } else { "unplug" }.to_owned(),
                _ => continue,
            };
            before = (moment, lines.len());
            lines.push((frame.to_string(), action));
        }
        lines.extend(self.end().map(|frame| (frame.to_string(), "end".to_owned())));
        let width = lines.iter().map(|(frames, _)| frames.len()).max().unwrap_or(0);
        lines.iter().try_for_each(|(frames, action)| writeln!(out, "{frames:width$}  {action}"))
    }
}

fn motion(event: Event) -> Option<(Input, bool)> {
    match event {
        Event::Key(key, is_down) => Some((Input::Key(key), is_down)),
        Event::Button(button, is_down) => Some((Input::Button(button), is_down)),
        Event::Joy(joy, is_down) => Some((Input::Joy(joy), is_down)),
        _ => None,
    }
}

/// The one line for a press and its release, if there is such a line.
fn whole_press(input: Input, start: u32, end: u32) -> Option<Line> {
    if end - start == input.tap_frames() {
        return Some((start.to_string(), format!("tap {}", input.name())));
    }
    (end > start).then(|| (format!("{start}..{end}"), format!("hold {}", input.name())))
}
