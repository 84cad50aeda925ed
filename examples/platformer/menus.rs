//! The title, the options, the high scores and the entry of a name, over the drifting woods.

use blit13::prelude::*;

use crate::art::{self, STAGES};
use crate::audio::{Effect, Tune};
use crate::input::{Action, Input, Press};
use crate::machine::{Machine, Scene};
use crate::motion::wave;
use crate::picture::{self, cycle, heading, label, number};
use crate::save::{Progress, Save, Score};

const PANEL: Rect = Rect::new(50, 22, 270, 178);
const TITLE: [(Item, &str); 5] = [
    (Item::Continue, "Continue"),
    (Item::NewGame, "New game"),
    (Item::Options, "Options"),
    (Item::Scores, "High scores"),
    (Item::Quit, "Quit"),
];
const OPTIONS: [(Setting, &str); 8] = [
    (Setting::Binding(Action::Left), "Run left"),
    (Setting::Binding(Action::Right), "Run right"),
    (Setting::Binding(Action::Drop), "Drop down"),
    (Setting::Binding(Action::Jump), "Jump"),
    (Setting::Binding(Action::Throw), "Throw"),
    (Setting::Volume(0), "Music"),
    (Setting::Volume(1), "Effects"),
    (Setting::Done, "Done"),
];

#[derive(Clone, Copy)]
enum Item {
    Continue,
    NewGame,
    Options,
    Scores,
    Quit,
}

#[derive(Clone, Copy)]
enum Setting {
    Binding(Action),
    Volume(usize),
    Done,
}

#[derive(Clone, Copy)]
enum Page {
    Title,
    Options,
    Rebinding(Action),
    Name(Score),
    Scores,
}

pub enum Choice {
    Play(Progress),
    Quit,
}

pub struct Menus {
    woods: Level,
    page: Page,
    row: usize,
    age: u16,
    /// That of the game which has just ended.
    final_score: Option<u32>,
}

/// The title's items. There is no game to continue until one has been saved.
fn items(save: &Save) -> &'static [(Item, &'static str)] {
    &TITLE[usize::from(!save.progress.is_under_way())..]
}

/// Edits a name with the keyboard or, as in an arcade, with the stick.
fn edit(score: &mut Score, typed: Option<char>, press: Option<Press>) {
    let length = score.name().len();
    let (name, rest) = score.name.split_at_mut(length);
    match (typed, press, name.last_mut(), rest.first_mut()) {
        (Some('\x08'), _, Some(last), _) | (_, Some(Press::Left), Some(last), _) => *last = b' ',
        (Some(letter @ '!'..='~'), _, _, Some(next)) => *next = letter.to_ascii_uppercase() as u8,
        (_, Some(Press::Up), Some(last), _) => {
            *last = if (b'A'..=b'Y').contains(last) { *last + 1 } else { b'A' };
        }
        (_, Some(Press::Down), Some(last), _) => {
            *last = if (b'B'..=b'Z').contains(last) { *last - 1 } else { b'Z' };
        }
        (_, Some(Press::Right | Press::Up | Press::Down), _, Some(next)) => *next = b'A',
        _ => {}
    }
}

impl Menus {
    pub fn new(save: &Save, final_score: Option<u32>) -> Result<Self, Error> {
        let page = match final_score {
            Some(points) if save.rank(points).is_some() => {
                Page::Name(Score { points, name: [b' '; _] })
            }
            Some(_) => Page::Scores,
            None => Page::Title,
        };
        Ok(Self { woods: art::WOODS.open()?, page, row: 0, age: 0, final_score })
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.row) = (page, 0);
    }

    /// Moves the cursor round some rows, and passes on any other press.
    fn steer(&mut self, machine: &mut Machine, rows: usize) -> Option<Press> {
        let press = machine.input.press()?;
        machine.audio.play(Effect::Blip);
        match press {
            Press::Up => self.row = (self.row + rows - 1) % rows,
            Press::Down => self.row = (self.row + 1) % rows,
            _ => return Some(press),
        }
        None
    }

    fn step_title(&mut self, machine: &mut Machine) -> Option<Choice> {
        let items = items(&machine.save);
        match (self.steer(machine, items.len())?, items[self.row].0) {
            (Press::Back, _) | (Press::Accept, Item::Quit) => return Some(Choice::Quit),
            (Press::Accept, Item::Continue) => return Some(Choice::Play(machine.save.progress)),
            (Press::Accept, Item::NewGame) => return Some(Choice::Play(Progress::START)),
            (Press::Accept, Item::Options) => self.turn_to(Page::Options),
            (Press::Accept, Item::Scores) => self.turn_to(Page::Scores),
            _ => {}
        }
        None
    }

    fn step_options(&mut self, machine: &mut Machine) -> Result<(), Error> {
        let Some(press) = self.steer(machine, OPTIONS.len()) else { return Ok(()) };
        let volumes = &mut machine.save.volumes;
        match (press, OPTIONS[self.row].0) {
            (Press::Back, _) | (Press::Accept, Setting::Done) => {
                self.turn_to(Page::Title);
                machine.write_save()?;
            }
            (Press::Accept, Setting::Binding(action)) => self.page = Page::Rebinding(action),
            (Press::Left, Setting::Volume(of)) => volumes[of] = volumes[of].saturating_sub(1),
            (Press::Right, Setting::Volume(of)) => volumes[of] = Save::LOUDEST.min(volumes[of] + 1),
            _ => {}
        }
        machine.audio.set_volumes(&machine.save);
        Ok(())
    }

    fn step_name(&mut self, machine: &mut Machine, mut score: Score) -> Result<(), Error> {
        let (typed, press) = (machine.input.controls.keys.typed(), machine.input.press());
        edit(&mut score, typed, press);
        self.page = Page::Name(score);
        // Space is the jump key, which may still be being tapped.
        if matches!(press, Some(Press::Accept | Press::Back)) && typed != Some(' ') {
            machine.save.add_score(score);
            machine.audio.play(Effect::Chime);
            self.page = Page::Scores;
            machine.write_save()?;
        }
        Ok(())
    }

    fn cursor(&self, frame: &mut Surface, at: Point) {
        frame.draw(cycle(&art::SPARK, self.age, 6), at + Point::new(wave(self.age, 40, 2) - 12, 4));
    }

    fn draw_title(&self, frame: &mut Surface, save: &Save) {
        frame.draw(&art::LOGO, Point::new(160, 42 + wave(self.age, 200, 2)));
        let items = items(save);
        picture::panel(frame, Rect::new(112, 80, 208, 92 + 12 * items.len() as i16));
        for (row, (_, name)) in items.iter().enumerate() {
            let at = Point::new(136, 87 + 12 * row as i16);
            label(frame, at, Align::Left, name);
            if row == self.row {
                self.cursor(frame, at);
            }
        }
    }

    fn draw_options(&self, frame: &mut Surface, input: &Input, save: &Save) {
        heading(frame, 32, "Options");
        for (row, &(setting, name)) in OPTIONS.iter().enumerate() {
            let at = Point::new(74, 58 + 14 * row as i16);
            let column = |column: i16| at + Point::new(62 + 66 * column, 0);
            label(frame, at, Align::Left, name);
            if row == self.row {
                self.cursor(frame, at);
            }
            match setting {
                Setting::Binding(_)
                    if row == self.row && matches!(self.page, Page::Rebinding(_)) =>
                {
                    label(frame, column(0), Align::Left, "Press a key or button");
                }
                Setting::Binding(action) => {
                    for (place, bound) in (0..).zip(input.controls.map.inputs(action)) {
                        label(frame, column(place), Align::Left, bound.name());
                    }
                }
                Setting::Volume(of) => {
                    for notch in 0..Save::LOUDEST {
                        let corner = column(0) + Point::new(10 * i16::from(notch), 1);
                        let colour = if notch < save.volumes[of] { art::GOLD } else { art::PLUM };
                        frame.fill(Rect::at(corner, Size::new(8, 6)), colour);
                    }
                }
                Setting::Done => {}
            }
        }
    }

    fn draw_name(&self, frame: &mut Surface, score: &Score, save: &Save) {
        let has_won = usize::from(save.progress.stage) == STAGES.len();
        heading(frame, 32, if has_won { "The end" } else { "Game over" });
        frame.draw(picture::resting_fox(self.age), Point::new(152, 86));
        if has_won {
            frame.draw(cycle(&art::FLAME, self.age, 6), Point::new(176, 86));
        }
        label(frame, Point::new(104, 98), Align::Left, "A high score!");
        number(frame, Point::new(216, 98), score.points);
        label(frame, Point::new(160, 154), Align::Centre, "Type your name, and press Enter.");
        frame.fill(Rect::new(124, 120, 196, 138), art::PLUM);
        label(frame, Point::new(132, 125), Align::Left, score.name());
        if self.age & 16 == 0 {
            let x = 133 + art::LETTERS.measure(score.name()).width as i16;
            frame.fill(Rect::new(x, 124, x + 2, 134), art::GOLD);
        }
    }

    fn draw_scores(&self, frame: &mut Surface, save: &Save) {
        heading(frame, 32, "High scores");
        for (row, score) in (0..).zip(&save.scores) {
            let y = 64 + 16 * row;
            number(frame, Point::new(100, y), row as u32 + 1);
            label(frame, Point::new(112, y), Align::Left, score.name());
            number(frame, Point::new(226, y), score.points);
        }
        if let Some(points) = self.final_score {
            label(frame, Point::new(112, 154), Align::Left, "Your last game");
            number(frame, Point::new(226, 154), points);
        }
    }
}

impl Scene for Menus {
    type Outcome = Choice;

    fn step(&mut self, machine: &mut Machine) -> Result<Option<Choice>, Error> {
        if self.age == 0 && self.final_score.is_some() {
            machine.input.controls.keys.clear();
        }
        self.age = self.age.wrapping_add(1);
        self.woods.tick();
        machine.audio.keep_playing(Tune::Woods);
        match self.page {
            Page::Title => return Ok(self.step_title(machine)),
            Page::Options => self.step_options(machine)?,
            Page::Rebinding(action) => {
                if let Some(input) = machine.input.controls.pressed_input() {
                    if input != Key::Escape.into() {
                        machine.input.controls.map.rebind(action, input);
                    }
                    self.page = Page::Options;
                }
            }
            Page::Name(score) => self.step_name(machine, score)?,
            Page::Scores => {
                if let Some(Press::Accept | Press::Back) = machine.input.press() {
                    self.turn_to(Page::Title);
                }
            }
        }
        Ok(None)
    }

    fn draw(&mut self, frame: &mut Surface, input: &Input, save: &Save) {
        // It goes out and back, at half a pixel a frame.
        let drift = 512 - (512 - (self.age / 2 % 1024) as i16).abs();
        self.woods.draw(frame, Point::new(drift, 156));
        if !matches!(self.page, Page::Title) {
            picture::panel(frame, PANEL);
        }
        match &self.page {
            Page::Title => self.draw_title(frame, save),
            Page::Options | Page::Rebinding(_) => self.draw_options(frame, input, save),
            Page::Name(score) => self.draw_name(frame, score, save),
            Page::Scores => self.draw_scores(frame, save),
        }
    }
}
