//! Far arrays against vectors, and the memory that they take.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use blit13::bytemuck::{bytes_of_mut, cast_slice};
use blit13::far::Pod;
use blit13::prelude::*;
use blit13::simulator::Simulator;

use crate::picture::pick;

#[blit13::pod]
#[derive(Debug, PartialEq)]
struct Star {
    at: Point,
    speed: Fixed,
    colours: [Index; 4],
}

fn any<T: Pod>(random: &mut Random) -> T {
    let mut item = T::zeroed();
    bytes_of_mut(&mut item).fill_with(|| random.bits() as u8);
    item
}

fn under(random: &mut Random, limit: usize) -> usize {
    random.bits() as usize % limit.max(1)
}

/// Runs a test with some memory, all of which must come back.
fn with_memory(bytes: u32, test: impl FnOnce(&mut Pc) -> Result<(), Error>) {
    let run = Simulator::new().free_memory(bytes).play(test);
    assert_eq!((run.exit_code, run.free_memory), (0, bytes), "{}", run.output);
}

fn behaves_as_a_vec<T: Pod + Debug + PartialEq>() {
    with_memory(900_000, |_| {
        let random = &mut Random::new(size_of::<T>() as u32);
        let (mut far, mut near) = (FarVec::<T>::new(), Vec::new());
        for step in 0..300 {
            let (item, len) = (any::<T>(random), near.len());
            let (index, start) = (under(random, len), under(random, len + 1));
            let range = start..start + under(random, len - start + 1);
            let to = under(random, len - range.len() + 1);
            match random.below(14) {
                0 => {
                    let most = pick(random, &[40, 200_000]) / size_of::<T>();
                    let len = under(random, most + 2);
                    (far.resize(len, item)?, near.resize(len, item)).0
                }
                1 => (far.push(item)?, near.push(item)).0,
                2 => assert_eq!(far.pop(), near.pop()),
                3 => (far.insert(start, item)?, near.insert(start, item)).0,
                4 => (far.fill_range(range.clone(), item), near[range.clone()].fill(item)).0,
                5 => (far.copy_within(range.clone(), to), near.copy_within(range.clone(), to)).0,
                6 => {
                    let items = Vec::from_iter(range.clone().map(|_| any(random)));
                    (far.write(start, &items), near[range.clone()].copy_from_slice(&items)).0
                }
                7 => {
                    far.copy_from(to, &FarArray::from_slice(&near)?, range.clone());
                    near.copy_within(range.clone(), to);
                }
                8 => (far.extend_from_slice(&[item; 3])?, near.extend([item; 3])).0,
                9 => {
                    let keeps = |item: &mut T| bytes_of_mut(item)[0] >= 32;
                    far.retain(keeps);
                    near.retain_mut(keeps);
                    far.shrink_to_fit();
                    assert_eq!(far.capacity(), near.len());
                }
                _ if len == 0 => assert_eq!(far.get(0), None),
                10 => assert_eq!(far.remove(index), near.remove(index)),
                11 => assert_eq!(far.swap_remove(index), near.swap_remove(index)),
                12 => (far.swap(index, len - 1), near.swap(index, len - 1)).0,
                _ => (far.set(index, item), near[index] = item).0,
            }
            let mut copy = vec![T::zeroed(); far.len()];
            far.read(0, &mut copy);
            assert!(cast_slice::<T, u8>(&copy) == cast_slice::<T, u8>(&near), "at step {step}");
            assert_eq!(far.get(index), near.get(index).copied());
            assert_eq!(far.iter().nth(start), near.get(start).copied());
            let tail = near.len().saturating_sub(9);
            assert!(far.range(tail..).rev().eq(near[tail..].iter().rev().copied()));
        }
        Ok(())
    });
}

#[test]
fn items_of_a_register_s_size_behave_as_in_a_vec() {
    behaves_as_a_vec::<u8>();
    behaves_as_a_vec::<u16>();
    behaves_as_a_vec::<u32>();
}

#[test]
fn items_of_other_sizes_behave_as_in_a_vec() {
    behaves_as_a_vec::<Rgb>();
    behaves_as_a_vec::<Star>();
    behaves_as_a_vec::<[u8; 101]>();
}

#[test]
fn arrays_are_made_changed_and_compared() -> Result<(), Error> {
    let mut array = FarArray::from_fn(3, |index| index as u16)?;
    let copy = array.try_clone()?;
    array.update_each(|item| *item *= 10);
    assert_eq!(array.update(2, |item| std::mem::replace(item, 7)), 20);
    assert_eq!(format!("{array:?} {copy:?}"), "[0, 10, 7] [0, 1, 2]");
    assert_ne!(array, copy);
    assert_eq!(FarArray::new(2)?, FarArray::filled(2, 0u32)?);
    assert_eq!(FarArray::<u8>::new(0)?, FarArray::default());
    Ok(())
}

#[test]
fn whatever_is_out_of_range_panics_and_says_so() {
    type Misuse = fn(&mut FarVec<u32>);
    let misuses: [(Misuse, &str); 11] = [
        (|vec| _ = vec.at(3), "index 3"),
        (|vec| vec.set(1 << 30, 0), "index 1073741824"),
        (|vec| _ = vec.insert(4, 0), "index 4"),
        (|vec| _ = vec.remove(3), "index 3"),
        (|vec| _ = vec.swap_remove(3), "index 3"),
        (|vec| vec.fill_range(..=3, 0), "0..4"),
        (|vec| _ = vec.range(4..), "4..3"),
        (|vec| vec.read(2, &mut [0; 2]), "2..4"),
        (|vec| vec.write(4, &[]), "4..4"),
        (|vec| vec.copy_within(..2, 2), "2..4"),
        (|vec| vec.copy_from(0, &FarArray::new(9).unwrap(), 5..), "0..4"),
    ];
    for (misuse, culprit) in misuses {
        let mut vec = FarVec::with_capacity(100).unwrap();
        vec.extend_from_slice(&[1, 2, 3]).unwrap();
        let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut vec))).unwrap_err();
        let expected = format!("{culprit} is out of range for a far array of 3 items");
        assert_eq!(panic.downcast_ref(), Some(&expected));
        assert!(vec.iter().eq([1, 2, 3]) && vec.get(3).or(vec.get(usize::MAX)).is_none());
    }
}

#[test]
fn a_vec_grows_to_all_of_memory_and_then_gives_an_error() {
    with_memory(400_000, |pc| {
        let (free, mut vec) = (pc.free_memory(), FarVec::new());
        let error = (0u32..).find_map(|item| vec.push(item).err()).unwrap();
        assert_eq!((error.kind(), vec.len() as u32), (ErrorKind::OutOfMemory, free / 4));
        assert!(vec.iter().eq(0..free / 4));
        for len in [1 << 30, usize::MAX] {
            assert!(vec.resize(len, 0).is_err() && FarArray::<u32>::new(len).is_err());
        }
        vec.truncate(1000);
        let array = FarArray::from(vec);
        assert_eq!((array.len(), pc.free_memory()), (1000, free - 4016));
        Ok(())
    });
}

#[test]
fn free_memory_may_be_in_pieces() {
    with_memory(300_048, |pc| {
        let mut first = FarVec::from(FarArray::filled(100_000, 5u8)?);
        let middle = FarArray::<u8>::new(100_000)?;
        assert!(first.push(6).is_err(), "it can neither grow nor move");
        drop(first);
        assert_eq!(pc.free_memory(), 100_000);
        assert!(FarArray::<u8>::new(100_001).is_err());
        drop(middle);
        FarArray::<u8>::new(300_032).map(drop)
    });
}

#[test]
fn arrays_go_to_files_and_come_back() {
    let run = Simulator::new().free_memory(448 * 1024).file("ODD.BIN", [0; 7]).play(|pc| {
        let array = FarArray::from_fn(50_000, |index| Rgb(index as u8, (index >> 8) as u8, 9))?;
        pc.files.create("A.BIN")?.write_items(&array, 1..)?;
        let read = pc.files.open("A.BIN")?.read_array::<Rgb>()?;
        assert!(read.iter().eq(array.range(1..)));

        let mut bytes = FarArray::filled(6, 77u8)?;
        pc.files.open("A.BIN")?.read_items(&mut bytes, 1..5)?;
        assert!(bytes.iter().eq([77, 1, 0, 9, 2, 77]));
        let short = pc.files.open("ODD.BIN")?.read_items(&mut FarArray::<u32>::new(2)?, ..);
        assert_eq!(short.unwrap_err().to_string(), "ODD.BIN is cut short.");
        pc.files.open("ODD.BIN")?.read_array::<u16>().map(drop)
    });
    assert!(
        run.output.starts_with("ODD.BIN ends part of the way through an item"),
        "{}",
        run.output
    );
    assert_eq!(run.files["A.BIN"].len(), 3 * 49_999);
}

#[test]
fn built_in_arrays_take_no_free_memory_and_can_be_copied() {
    const STAR: Star = Star { at: Point::new(1, 2), speed: Fixed::ONE, colours: [Index(3); 4] };
    const NONE: &[u16] = &[];
    blit13::far_array! {
        static STARS: FarArray<Star> = [STAR; 9000];
        static EMPTY: FarArray<u16> = NONE;
    }
    blit13::include_far_array!(static PACK: FarArray<[u8; 1]> = "../art/VERSION1.PAK");
    with_memory(0, |_| {
        assert_eq!((STARS.len(), STARS.at(8999), EMPTY.get(0)), (9000, STAR, None));
        assert!(PACK.iter().flatten().eq(*include_bytes!("../art/VERSION1.PAK")));
        Ok(())
    });
    let mut copy = STARS.try_clone().unwrap();
    copy.update(5, |star| star.at.x = 8);
    assert_eq!((copy.at(5).at.x, STARS.at(5).at.x), (8, 1));
}
