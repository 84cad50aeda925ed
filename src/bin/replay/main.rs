//! Draws the job in `JOB.BIN` between two DOS "get time" calls, and writes the frame to
//! `FRAME.BIN`, so that an outside program can check and time it. See `docs/performance.md`.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod hicolour;
mod job;
mod polygon;
mod tiles;
mod warps;

use blit13::pc::{File, Files, Timer};
use blit13::prelude::*;
use job::{Job, Op, Places, Target};

blit13::entry!(replay);

/// The bytes in a frame, at either depth.
const FRAME_BYTES: u16 = 64_000;

fn replay(pc: &mut Pc) -> Result<(), Error> {
    let mut file = pc.files.open("JOB.BIN")?;
    let job = Job::read(&mut file)?;
    let mut player = Player { job, file, timer: &pc.timer };
    match (job.op, job.target) {
        (Op::Add | Op::Average, _) => {
            player.play(&mut frame()?.surface(), hicolour::draw, &pc.files)
        }
        (_, Target::Ram) => player.play(&mut frame()?.surface(), Player::draw_indexed, &pc.files),
        (_, Target::Screen) => {
            let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
            player.play(&mut screen.surface(), Player::draw_indexed, &pc.files)
        }
        (_, Target::BackBuffer) => {
            let mut screen = pc.video.mode13h(&Palette::VGA)?;
            let mut frame = screen.frame();
            player.file.read_pixels(&mut frame)?;
            frame.present();
            let mut frame = screen.frame();
            frame.set_clip(job.window);
            player.draw_indexed(&mut frame)?;
            frame.present();
            write_frame(&mut screen.surface(), &pc.files)
        }
    }
}

fn write_frame<P: Pixel>(surface: &mut Surface<P>, files: &Files) -> Result<(), Error> {
    let mut frame = files.create("FRAME.BIN")?;
    frame.write_pixels(surface)?;
    frame.close()
}

fn frame<P: Pixel>() -> Result<Bitmap<P>, Error> {
    Bitmap::new(Size::new(320, FRAME_BYTES / 320 / size_of::<P>() as u16))
}

struct Player<'a> {
    job: Job,
    file: File,
    timer: &'a Timer,
}

impl Player<'_> {
    fn play<P: Pixel>(
        &mut self,
        surface: &mut Surface<P>,
        draw: fn(&mut Self, &mut Surface<P>) -> Result<(), Error>,
        files: &Files,
    ) -> Result<(), Error> {
        self.file.read_pixels(surface)?;
        surface.set_clip(self.job.window);
        draw(self, surface)?;
        surface.reset_clip();
        write_frame(surface, files)
    }

    fn draw_indexed(&mut self, surface: &mut Surface) -> Result<(), Error> {
        if let Op::Polygon = self.job.op {
            return polygon::draw(self, surface);
        }
        if let Op::Tiles = self.job.op {
            return tiles::draw(self, surface);
        }
        let bitmap = self.bitmap()?;
        match self.job.op {
            Op::Opaque => self.draw_each(surface, &bitmap),
            Op::Keyed => self.draw_each(surface, &bitmap.keyed()),
            Op::Rle => self.draw_each(surface, &Rle::new(&bitmap)?),
            Op::Sprite => self.draw_each(surface, &Sprite::new(&bitmap)?),
            Op::Scaled | Op::Rotated | Op::Textured => warps::draw(self, surface, &bitmap),
            _ => self.save_and_draw_each(surface, &Sprite::new(&bitmap)?),
        }
    }

    fn bitmap<P: Pixel>(&mut self) -> Result<Bitmap<P>, Error> {
        let mut bitmap = Bitmap::new(self.job.size)?;
        self.file.read_pixels(&mut bitmap.surface())?;
        Ok(bitmap)
    }

    /// Reads the positions, then runs each pass between the two marks.
    #[inline(always)]
    fn timed(
        &mut self,
        mut pass: impl FnMut(&[Point], i16) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut places = Places::default();
        let places = places.read(&mut self.file, self.job.draws)?;
        self.passes(|shift| pass(places, shift))
    }

    #[inline(always)]
    fn passes(&self, mut pass: impl FnMut(i16) -> Result<(), Error>) -> Result<(), Error> {
        self.timer.time_of_day();
        for shift in 0..self.job.passes {
            pass(shift as i16)?;
        }
        self.timer.time_of_day();
        Ok(())
    }

    #[inline(never)]
    fn draw_each<P: Pixel>(
        &mut self,
        surface: &mut Surface<P>,
        shape: &impl Draw<P>,
    ) -> Result<(), Error> {
        self.timed(|places, shift| {
            places.iter().for_each(|&at| surface.draw(shape, shifted(at, shift)));
            Ok(())
        })
    }

    #[inline(never)]
    fn save_and_draw_each(&mut self, surface: &mut Surface, sprite: &Sprite) -> Result<(), Error> {
        let mut backdrop = Backdrop::for_sprites(self.job.draws, sprite.size())?;
        self.timed(|places, shift| {
            backdrop.wipe_all(surface);
            places.iter().try_for_each(|&at| backdrop.draw(surface, sprite, shifted(at, shift)))
        })
    }
}

#[inline(always)]
fn shifted(at: Point, shift: i16) -> Point {
    Point::new(at.x.wrapping_add(shift), at.y)
}
