//! Writes the segments of code.
//!
//! Each function keeps its length and its inner offsets, so that assembly can rely on them. What
//! does not fit in the place of an instruction goes in a stub at the end of the segment. A far return
//! address is as long as LLVM's near one, so no frame changes.

use std::collections::BTreeMap;

use anyhow::Result;
use iced_x86::{Instruction, OpKind, Register};

use super::audit::is_bswap;
use super::elf::{Linked, Place};
use super::flow::Flow;
use super::segments::Plan;
use super::stack::Stack;
use super::sums::Sum;
use super::{PARAGRAPH, SEGMENT};

const OPERAND_SIZE: u8 = 0x66;
const LOCK: u8 = 0xF0;
/// A prefix that means nothing to a direct call. Unlike a `nop`, it costs no cycle in DOSBox.
const FILLER: u8 = 0x3E;
const NOP: u8 = 0x90;
const PUSH_CS: u8 = 0x0E;
const CALL: u8 = 0xE8;
const JUMP: u8 = 0xE9;
const FAR_CALL: u8 = 0x9A;
const FAR_JUMP: u8 = 0xEA;
const RETURN: u8 = 0xC3;
const FAR_RETURN: u8 = 0xCB;

/// A check of the stack, in front of its function: a far call to the runtime and a word for that to
/// read, and then the way in, which compares SP and may go back to the call.
const CHECK_BYTES: usize = 13;
const CHECK_ENTRY: usize = 7;
/// The most that a stub takes.
const STUB_BYTES: usize = 9;
/// The most that a segment's routines for `bswap` take.
const BSWAP_BYTES: usize = 7 * 13;

/// What the code is made from.
pub struct Source<'a> {
    pub linked: &'a Linked<'a>,
    pub stack: &'a Stack,
    pub sums: &'a [BTreeMap<usize, Sum>],
    /// The least SP that a check passes without asking the runtime, less the function's need.
    pub floor: usize,
}

/// All the segments, one after another and each on a paragraph.
pub struct Code {
    pub bytes: Vec<u8>,
    /// Where in `bytes` each segment starts.
    pub segments: Vec<usize>,
    /// Each function's segment, and its offset there.
    homes: Vec<(usize, usize)>,
    /// Where in `bytes` there is a word that counts paragraphs from the first segment.
    pub relocations: Vec<usize>,
    checks: Vec<bool>,
}

impl Source<'_> {
    /// Cuts the code up, if it passes `segment_size`.
    pub fn to_code(&self, segment_size: usize) -> Result<Code> {
        let count = self.linked.functions.len();
        if (0..count).map(|it| self.linked.functions[it].bytes.len()).sum::<usize>() <= segment_size
        {
            let code = Writer::write(self, &Plan::single(self.linked));
            if code.bytes.len() <= segment_size {
                return Ok(code);
            }
        }
        let sizes = Vec::from_iter((0..count).map(|function| self.most_bytes(function)));
        let limit = SEGMENT - BSWAP_BYTES;
        let plan = Plan::several(self.linked, &sizes, segment_size.min(limit), limit)?;
        Ok(Writer::write(self, &plan))
    }

    /// The runtime's routine, if the program has one and the function needs it.
    fn checker(&self, function: usize) -> Option<Place> {
        self.stack.has_check(function).then(|| self.linked.place("__blit13_check_stack")).flatten()
    }

    /// A function with its check, its padding and its stubs.
    fn most_bytes(&self, index: usize) -> usize {
        let function = &self.linked.functions[index];
        let flows = self.linked.flows(index);
        let stubs = flows.filter(|(_, flow)| matches!(flow, Flow::PointerCall | Flow::TailJump(_)));
        let stubs = stubs.count() + self.sums[index].len();
        let check = if self.stack.has_check(index) { CHECK_BYTES } else { 0 };
        function.alignment - 1 + check + function.bytes.len() + stubs * STUB_BYTES
    }
}

impl Code {
    /// The offset of a place in its segment.
    pub fn offset(&self, place: Place) -> u32 {
        (self.homes[place.function].1 as u32).wrapping_add(place.offset)
    }

    /// The paragraphs from the first segment to a function's, over an offset in that.
    pub fn address(&self, place: Place) -> u32 {
        let paragraphs = self.segments[self.homes[place.function].0] / PARAGRAPH;
        ((paragraphs as u32) << 16).wrapping_add(self.offset(place))
    }

    /// Whether a pointer has a segment. If not, every call is near.
    pub fn has_far_pointers(&self) -> bool {
        self.segments.len() > 1
    }

    /// The bytes in front of a function that belong to it.
    pub fn check_bytes(&self, function: usize) -> u32 {
        if self.checks[function] { CHECK_BYTES as u32 } else { 0 }
    }

    /// The way into a function that goes through its check, if it has one and that is wanted.
    pub fn entry(&self, to: Place, is_checked: bool) -> Place {
        let back =
            if is_checked && self.checks[to.function] { CHECK_BYTES - CHECK_ENTRY } else { 0 };
        Place { offset: to.offset.wrapping_sub(back as u32), ..to }
    }
}

struct Writer<'a> {
    source: &'a Source<'a>,
    plan: &'a Plan,
    code: Code,
    /// The segment that is being written, and where in it the stubs that are shared lie.
    segment: Vec<u8>,
    shared_stubs: BTreeMap<Vec<u8>, usize>,
    /// Where in all the code a far pointer goes, once every segment has its place.
    far_pointers: Vec<(usize, Place)>,
}

impl<'a> Writer<'a> {
    fn write(source: &'a Source, plan: &'a Plan) -> Code {
        let functions = &source.linked.functions;
        let checks = Vec::from_iter((0..functions.len()).map(|it| source.checker(it).is_some()));
        let (mut homes, mut lengths) = (vec![(0, 0); functions.len()], Vec::new());
        for (segment, members) in plan.segments.iter().enumerate() {
            lengths.push(members.iter().fold(0, |end, &index| {
                let check = if checks[index] { CHECK_BYTES } else { 0 };
                homes[index] =
                    (segment, (end + check).next_multiple_of(functions[index].alignment));
                homes[index].1 + functions[index].bytes.len()
            }));
        }
        let code = Code {
            bytes: Vec::new(),
            segments: Vec::new(),
            homes,
            relocations: Vec::new(),
            checks,
        };
        let mut writer = Self {
            source,
            plan,
            code,
            segment: Vec::new(),
            shared_stubs: BTreeMap::new(),
            far_pointers: Vec::new(),
        };
        for (members, length) in plan.segments.iter().zip(lengths) {
            let start = writer.code.bytes.len().next_multiple_of(PARAGRAPH);
            writer.code.bytes.resize(start, NOP);
            writer.code.segments.push(start);
            (writer.segment, writer.shared_stubs) = (vec![NOP; length], BTreeMap::new());
            members.iter().for_each(|&function| writer.write_function(function));
            writer.code.bytes.append(&mut writer.segment);
        }
        let mut code = writer.code;
        for (at, place) in writer.far_pointers {
            let pointer = code.address(place).to_le_bytes();
            code.bytes[at..at + 4].copy_from_slice(&pointer);
            code.relocations.push(at + 2);
        }
        code
    }

    fn is_cut(&self) -> bool {
        self.plan.segments.len() > 1
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.segment[at..at + bytes.len()].copy_from_slice(bytes);
    }

    /// Fills in the distance from the end of a field to an offset in this segment.
    fn put_distance(&mut self, field: usize, bytes: usize, to: usize) {
        self.put(field, &to.wrapping_sub(field + bytes).to_le_bytes()[..bytes]);
    }

    fn put_pointer(&mut self, field: usize, to: Place) {
        if self.is_cut() {
            self.far_pointers.push((self.code.bytes.len() + field, to));
        } else {
            self.put(field, &self.code.offset(to).to_le_bytes());
        }
    }

    /// Puts a call or a jump of three bytes.
    fn put_branch(&mut self, at: usize, opcode: u8, to: usize) {
        self.put(at, &[opcode]);
        self.put_distance(at + 1, 2, to);
    }

    /// Fills some bytes, at least five, with a call that leaves a far return address.
    fn put_far_call(&mut self, at: usize, length: usize, from: usize, to: Place) {
        self.segment[at..at + length].fill(FILLER);
        if self.plan.segment_of[from] == self.plan.segment_of[to.function] {
            // A 386 or a 486 takes under half as long over these two.
            self.put(at, &[PUSH_CS]);
            self.put_branch(at + length - 3, CALL, self.code.offset(to) as usize);
        } else {
            self.put(at + length - 5, &[FAR_CALL]);
            self.put_pointer(at + length - 4, to);
        }
    }

    fn add_stub(&mut self, bytes: &[u8]) -> usize {
        self.segment.extend(bytes);
        self.segment.len() - bytes.len()
    }

    fn write_function(&mut self, index: usize) {
        let Source { linked, stack, sums, .. } = self.source;
        let (function, start) = (&linked.functions[index], self.code.homes[index].1);
        self.put(start, function.bytes);
        if let Some(checker) = self.source.checker(index) {
            self.write_check(index, checker);
        }
        for instruction in &function.instructions {
            let site = instruction.ip() as usize;
            let flow = linked.flow(index, instruction);
            if let Some(&sum) = sums[index].get(&site) {
                self.widen(start + site, instruction, sum);
            } else if let Some(Flow::Call(to) | Flow::ShortCall(to) | Flow::TailJump(to)) = flow {
                let to = self.code.entry(to, stack.is_checked_call(index, site));
                self.aim(index, instruction, to);
            } else {
                self.fill_references(index, instruction);
                self.mend(start + site, instruction);
                if self.is_cut() {
                    self.make_far(index, instruction, flow);
                }
            }
        }
    }

    #[rustfmt::skip]
    fn write_check(&mut self, function: usize, checker: Place) {
        let (at, need) = (self.code.homes[function].1 - CHECK_BYTES, self.source.stack.need(function));
        let word = |value: usize| (value.min(0xFFFF) as u16).to_le_bytes();
        let rest = [
            &word(need)[..],
            &[0x81, 0xFC], &word(self.source.floor + need), // cmp sp, the least
            &[0x72, (CHECK_BYTES as u8).wrapping_neg()],    // jb to the call
        ];
        self.put_far_call(at, 5, function, checker);
        self.put(at + 5, &rest.concat());
    }

    /// Points a direct call or a tail jump at its target.
    fn aim(&mut self, from: usize, branch: &Instruction, to: Place) {
        let at = self.code.homes[from].1 + branch.ip() as usize;
        let bytes = if branch.op0_kind() == OpKind::NearBranch32 { 4 } else { 2 };
        let field = at + branch.len() - bytes;
        if branch.code() == iced_x86::Code::Call_rel32_32 && self.plan.is_far[to.function] {
            self.put_far_call(at, branch.len(), from, to);
        } else if self.plan.segment_of[from] == self.plan.segment_of[to.function] {
            self.put_distance(field, bytes, self.code.offset(to) as usize);
        } else {
            let stub = self.add_stub(&[FAR_JUMP, 0, 0, 0, 0]);
            self.put_pointer(stub + 1, to);
            self.put_distance(field, bytes, stub);
        }
    }

    fn fill_references(&mut self, index: usize, instruction: &Instruction) {
        let function = &self.source.linked.functions[index];
        for (field, reference) in function.references_in(instruction) {
            let (at, to) = (self.code.homes[index].1 + field, reference.to);
            if function.holds_pointer_at(field) {
                self.put_pointer(at, self.code.entry(to, self.source.stack.is_checked_pointer(to)));
            } else if reference.is_relative {
                self.put_distance(at, reference.bytes, self.code.offset(to) as usize);
            } else {
                self.put(at, &self.code.offset(to).to_le_bytes()[..reference.bytes]);
            }
        }
    }

    /// Has a `lea` call a `mov` of the whole sum. Neither changes the flags.
    fn widen(&mut self, at: usize, lea: &Instruction, sum: Sum) {
        let load = 0xB8 + lea.op0_register().number() as u8;
        let stub = self.add_stub(&[OPERAND_SIZE, load, 0, 0, 0, 0, RETURN]);
        match sum {
            Sum::Number(number) => self.put(stub + 2, &number.to_le_bytes()),
            Sum::Code(place) => self.put_pointer(stub + 2, place),
        }
        self.segment[at..at + lea.len()].fill(FILLER);
        self.put_branch(at + lea.len() - 3, CALL, stub);
    }

    /// Replaces what LLVM should not have written for this machine.
    fn mend(&mut self, at: usize, instruction: &Instruction) {
        if is_bswap(instruction) {
            let routine = bswap_routine(instruction.op0_register());
            let stub = self.shared_stubs.get(&routine[..]).copied();
            let stub = stub.unwrap_or_else(|| self.add_stub(&routine));
            self.shared_stubs.insert(routine.to_vec(), stub);
            self.put_branch(at, CALL, stub);
        } else if instruction.has_lock_prefix() {
            // DOSBox takes LOCK for an instruction, and so forgets the prefixes before it.
            let bytes = &mut self.segment[at..at + instruction.len()];
            let lock = bytes.iter().position(|&byte| byte == LOCK).unwrap_or(0);
            bytes[..=lock].rotate_right(1);
        }
    }

    /// Changes a return, or a call or a jump through a pointer, for code in several segments.
    fn make_far(&mut self, function: usize, instruction: &Instruction, flow: Option<Flow>) {
        let (site, length) = (instruction.ip() as usize, instruction.len());
        let at = self.code.homes[function].1 + site;
        let push = [OPERAND_SIZE, 0x50 + instruction.op0_register().number() as u8, FAR_RETURN];
        match (flow, instruction.op0_kind()) {
            (Some(Flow::Return), _) if self.plan.is_far[function] => {
                let popped = instruction.try_immediate(0).map(|bytes| (bytes as u16).to_le_bytes());
                self.segment[at..at + length].fill(NOP);
                match popped {
                    Ok([low, high]) => self.put(at, &[FAR_RETURN - 1, low, high]),
                    Err(_) => self.put(at, &[FAR_RETURN]),
                }
            }
            (Some(Flow::PointerCall | Flow::PointerJump | Flow::TableJump), OpKind::Memory) => {
                let bytes = &mut self.segment[at..at + length];
                let opcode = bytes.iter().position(|&byte| byte == 0xFF).unwrap_or(0);
                // Naming the segment that it uses anyway takes the place of the operand's size.
                let segment = segment_prefix(instruction.memory_segment());
                let prefixes = bytes[..opcode].iter_mut();
                prefixes.filter(|byte| **byte == OPERAND_SIZE).for_each(|byte| *byte = segment);
                // The far form is the next operation. A table's labels need only their offsets.
                bytes[opcode + 1] += if flow == Some(Flow::TableJump) { 0 } else { 1 << 3 };
            }
            (Some(Flow::PointerJump), _) => self.put(at, &push),
            (Some(Flow::PointerCall), _) => {
                let push_return_address = [OPERAND_SIZE, 0x68, 0, 0, 0, 0];
                let stub = self.add_stub(&[&push_return_address[..], &push].concat());
                self.put_pointer(stub + 2, Place { function, offset: (site + length) as u32 });
                self.put_branch(at, JUMP, stub);
            }
            _ => {}
        }
    }
}

fn segment_prefix(segment: Register) -> u8 {
    [0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65][segment.number()]
}

/// Reverses the bytes of `register` and, like `bswap`, leaves the flags alone.
#[rustfmt::skip]
fn bswap_routine(register: Register) -> [u8; 13] {
    let operand = 0xC0 + register.number() as u8;
    [
        0x9C,                    // pushf
        0xC1, operand, 8,        // rol r16, 8
        0x66, 0xC1, operand, 16, // rol r32, 16
        0xC1, operand, 8,        // rol r16, 8
        0x9D,                    // popf
        RETURN,
    ]
}
