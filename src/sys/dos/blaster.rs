//! The Sound Blaster, playing a ring of blocks by 8-bit DMA.

use blit13_formats::Bytes;

use super::port::{self, END_OF_INTERRUPT, PIC_COMMAND, SECOND_PIC_COMMAND};
use super::undo::Claim;
use super::{Block, Target, handlers, mixing, process, shared, timer};
use crate::sys::blaster_setting::Setting;
use crate::sys::bus::BLOCK;
use crate::sys::{Device, Pass, RING_BLOCKS};

const RING: u32 = RING_BLOCKS * BLOCK;

// The DSP's ports, from the card's base.
const RESET: u16 = 0x6;
const READ: u16 = 0xA;
const WRITE: u16 = 0xC;
/// Reading this also acknowledges the interrupt.
const READ_STATUS: u16 = 0xE;

// Its commands.
const PLAY_ONCE: u8 = 0x14;
const PLAY_FOR_EVER: u8 = 0x1C;
const SET_TIME_CONSTANT: u8 = 0x40;
const SET_BLOCK: u8 = 0x48;
const SPEAKER_ON: u8 = 0xD1;
const GET_VERSION: u8 = 0xE1;
const RAISE_INTERRUPT: u8 = 0xF2;

const DMA_MASK: u16 = 0x0A;
const DMA_MODE: u16 = 0x0B;
const DMA_FLIP_FLOP: u16 = 0x0C;
const DMA_MASKED: u8 = 4;
const FROM_MEMORY_FOR_EVER: u8 = 0x58;

/// The first controller's line from the second.
const CASCADE: u8 = 2;

/// How long an answer can take. A short transfer takes 2 ms, but in Bochs as long as a block.
const ANSWER_MILLISECONDS: u32 = 20;
/// An old DSP takes no command for 112 ms after its speaker goes on.
const BUSY_MILLISECONDS: u32 = 150;

/// What the interrupt needs.
struct Playing {
    card: Setting,
    /// `None` while the card is being tried.
    fill: Option<fn(&mut Target)>,
    has_interrupted: bool,
    /// A DSP before 2.00 must be told to play each block.
    is_old: bool,
    ring_segment: u16,
    next_to_fill: u32,
}

shared!(static PLAYING: Option<Playing> = None);

/// The card, which stops when this is dropped.
#[derive(Debug)]
pub struct Card {
    // It ends before the memory is freed.
    _claim: Claim,
    _memory: Block,
}

impl Card {
    /// Finds the card, and tries its interrupt and its channel with a moment of silence. From then
    /// on the interrupt calls `fill` for each block.
    #[inline(never)]
    pub fn open(rate: u32, fill: fn(&mut Target)) -> Option<Self> {
        let claim = Claim::on(Device::Blaster);
        let mut text = process::variable(b"BLASTER=")?;
        let card = Setting::parse(|| {
            let byte = text.byte(0);
            text = text.skip(1);
            byte
        })?;
        reset(card.base)?;
        send(card.base, &[GET_VERSION])?;
        let (is_old, _minor) = (receive(card.base)? < 2, receive(card.base)?);

        // DMA cannot cross a line of 64 KiB, and one half or the other does not.
        let memory = Block::uncleared(2 * RING).ok()?;
        let (first, paragraphs) = (memory.far().segment(), RING as u16 / 16);
        let ring_segment =
            first + if (first & 0xFFF) + paragraphs > 0x1000 { paragraphs } else { 0 };
        // SAFETY: each target is a block of the ring.
        (0..RING_BLOCKS)
            .for_each(|block| unsafe { mixing::silence(&mut target(ring_segment, block)) });
        let opened = Self { _claim: claim, _memory: memory };
        let playing = Playing {
            card,
            fill: None,
            has_interrupted: false,
            is_old,
            ring_segment,
            next_to_fill: 0,
        };
        PLAYING.update(|slot| *slot = Some(playing));
        take_interrupt(&opened._claim, card.irq);
        opened._claim.record(stop, card.base.into(), card.dma);

        let microseconds = (1_000_000 + rate / 2).checked_div(rate)? as u8;
        start_dma(card.dma, ring_segment);
        send(card.base, &[SET_TIME_CONSTANT, microseconds.wrapping_neg(), PLAY_ONCE, 15, 0])?;
        let has_interrupted =
            || PLAYING.update(|it| it.as_ref().is_some_and(|it| it.has_interrupted));
        timer::wait_for(ANSWER_MILLISECONDS, &has_interrupted)?;

        start_dma(card.dma, ring_segment);
        PLAYING.update(|playing| playing.as_mut().map(|playing| playing.fill = Some(fill)));
        const LAST: u8 = (BLOCK - 1) as u8;
        let start: &[u8] = match is_old {
            true => &[SPEAKER_ON, PLAY_ONCE, LAST, 0],
            false => &[SPEAKER_ON, SET_BLOCK, LAST, 0, PLAY_FOR_EVER],
        };
        send(card.base, start)?;
        Some(opened)
    }
}

fn target(ring_segment: u16, block: u32) -> Target<'static> {
    Target::new(ring_segment + (block * BLOCK / 16) as u16, BLOCK, 0)
}

/// The command port of an interrupt's controller, and its bit there.
fn line(irq: u8) -> (u16, u8) {
    (if irq < 8 { PIC_COMMAND } else { SECOND_PIC_COMMAND }, 1 << (irq % 8))
}

fn take_interrupt(claim: &Claim, irq: u8) {
    // SAFETY: the handler ends the card's interrupts, and passes on a fault.
    unsafe { handlers::hook(claim, if irq < 8 { 0x08 + irq } else { 0x68 + irq }, on_interrupt) };
    unmask(claim, irq);
    if irq >= 8 {
        unmask(claim, CASCADE);
    }
}

#[inline(never)]
fn unmask(claim: &Claim, irq: u8) {
    /// Sets a line's bit as it is in `mask`.
    #[inline(never)]
    unsafe fn set_mask(mask: u32, irq: u8) {
        let (command, bit) = line(irq);
        // SAFETY: the other lines are left as they are.
        critical_section::with(|_| unsafe {
            port::write(command + 1, port::read(command + 1) & !bit | mask as u8 & bit);
        });
    }
    // SAFETY: reading the mask changes nothing, and the line has a handler.
    unsafe {
        claim.record(set_mask, port::read(line(irq).0 + 1).into(), irq);
        set_mask(0, irq);
    }
}

#[inline(never)]
fn start_dma(channel: u8, segment: u16) {
    const PAGES: [u8; 4] = [0x87, 0x83, 0x81, 0x82];
    let [low, high, page, _] = (u32::from(segment) << 4).to_le_bytes();
    let [last_low, last_high] = (RING as u16 - 1).to_le_bytes();
    let (address, count) = (channel * 2, channel * 2 + 1);
    let writes = [
        (DMA_MASK as u8, DMA_MASKED | channel),
        (DMA_MODE as u8, FROM_MEMORY_FOR_EVER | channel),
        (DMA_FLIP_FLOP as u8, 0),
        (address, low),
        (address, high),
        (PAGES[usize::from(channel % 4)], page),
        (count, last_low),
        (count, last_high),
        (DMA_MASK as u8, channel),
    ];
    // Interrupts are off, since all channels share the flip-flop.
    critical_section::with(|_| {
        // SAFETY: the channel only reads memory.
        writes.iter().for_each(|&(to, byte)| unsafe { port::write(to.into(), byte) })
    });
}

/// A reset also turns the speaker off.
unsafe fn stop(base: u32, channel: u8) {
    let base = base as u16;
    PLAYING.update(|playing| playing.as_mut().map(|playing| playing.fill = None));
    // A reset in mid-transfer leaves Bochs's line high, and so deaf, until an interrupt is served.
    reset(base).and_then(|()| send(base, &[RAISE_INTERRUPT])).and_then(|()| reset(base));
    PLAYING.update(|playing| *playing = None);
    // SAFETY: it is the card's own channel.
    unsafe { port::write(DMA_MASK, DMA_MASKED | channel) };
}

#[inline(never)]
fn reset(base: u16) -> Option<()> {
    const READY: u8 = 0xAA;
    // SAFETY: the ports are the card's. The reads let 3 us pass, and acknowledge any interrupt.
    unsafe {
        port::write(base + RESET, 1);
        (0..8).for_each(|_| _ = port::read(base + READ_STATUS));
        port::write(base + RESET, 0);
    }
    (receive(base)? == READY).then_some(())
}

#[inline(never)]
fn receive(base: u16) -> Option<u8> {
    // SAFETY: the ports are the card's.
    unsafe {
        timer::wait_for(ANSWER_MILLISECONDS, &|| port::read(base + READ_STATUS) >= 0x80)?;
        Some(port::read(base + READ))
    }
}

#[inline(never)]
fn send(base: u16, bytes: &[u8]) -> Option<()> {
    // SAFETY: the port is the card's, and no command here makes it write to memory.
    bytes.iter().try_for_each(|&byte| unsafe {
        timer::wait_for(BUSY_MILLISECONDS, &|| port::read(base + WRITE) < 0x80)?;
        port::write(base + WRITE, byte);
        Some(())
    })
}

/// Whether an interrupt is being served, and so is neither spurious nor a fault on its vector.
fn is_in_service(irq: u8) -> bool {
    let (command, bit) = line(irq);
    // SAFETY: the controller is left showing its requests, as it was.
    unsafe {
        port::write(command, port::READ_IN_SERVICE);
        let in_service = port::read(command);
        port::write(command, port::READ_REQUESTS);
        in_service & bit != 0
    }
}

/// The channel's count says so, and stays right if an interrupt is ever lost.
fn block_being_played(channel: u8) -> u32 {
    /// For a card that interrupts just before it has fetched a block's last byte.
    const EARLY: u32 = 4;
    let count = u16::from(channel * 2 + 1);
    // SAFETY: reading the count disturbs nothing, and interrupts are off.
    let left = unsafe {
        port::write(DMA_FLIP_FLOP, 0);
        u16::from_le_bytes([port::read(count), port::read(count)])
    };
    (RING + EARLY).saturating_sub(u32::from(left.wrapping_add(1))) / BLOCK % RING_BLOCKS
}

fn on_interrupt() -> Pass {
    PLAYING.update(|playing| {
        let Some(playing) = playing else { return Pass::ToOldHandler };
        let Setting { base, irq, dma } = playing.card;
        if !is_in_service(irq) {
            return if irq == 5 { Pass::ToOldHandler } else { Pass::Done };
        }
        // SAFETY: this acknowledges the card.
        unsafe { port::read(base + READ_STATUS) };
        playing.has_interrupted = true;
        if let Some(fill) = playing.fill {
            let current = block_being_played(dma);
            if playing.is_old {
                send(base, &[PLAY_ONCE, (BLOCK - 1) as u8, 0]);
            }
            while playing.next_to_fill != current {
                fill(&mut target(playing.ring_segment, playing.next_to_fill));
                playing.next_to_fill = (playing.next_to_fill + 1) % RING_BLOCKS;
            }
        }
        if irq >= 8 {
            // SAFETY: only lets further interrupts in.
            unsafe { port::write(SECOND_PIC_COMMAND, END_OF_INTERRUPT) };
        }
        handlers::end_interrupt();
        Pass::Done
    })
}
