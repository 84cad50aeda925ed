//! The deepest chains of calls.

use std::collections::BTreeSet;

use super::elf::Linked;
use super::frame::{Call, Frame};

/// A function's share of the deepest chain of some kind that starts at it.
#[derive(Clone, Copy, Default)]
pub struct Step {
    own: usize,
    pub total: usize,
    callee: Option<usize>,
}

/// The direct calls of a program, with no cycle.
pub struct CallGraph {
    pub frames: Vec<Frame>,
    /// Each function comes after its callees.
    pub order: Vec<usize>,
    /// What a call through a pointer may take with no check.
    pub allowance: usize,
}

/// For each function, the deepest chain from it, and the deepest that ends in a call through a pointer.
pub struct Depths {
    pub to_leaf: Vec<Option<Step>>,
    pub to_pointer: Vec<Option<Step>>,
}

/// The functions of a chain of calls, outermost first.
#[derive(Clone, Debug, Default)]
pub struct Chain(Vec<Link>);

#[derive(Clone, Copy, Debug)]
struct Link {
    function: usize,
    bytes: usize,
    is_through_pointer: bool,
}

impl Chain {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|link| link.bytes).sum()
    }

    /// A line for each frame that is at least a fiftieth of it, and one for the rest.
    pub fn lines(&self, linked: &Linked) -> String {
        let (large, small): (Vec<_>, _) =
            self.0.iter().partition(|it| it.bytes * 50 >= self.bytes());
        let rest =
            (!small.is_empty()).then(|| format!("\n{:>8}  smaller frames", Self(small).bytes()));
        let line = |&Link { function, bytes, is_through_pointer }| {
            let way = if is_through_pointer { ", which a pointer may lead to" } else { "" };
            format!("\n{bytes:>8}  {}{way}", linked.functions[function].name())
        };
        large.iter().map(line).chain(rest).collect()
    }

    /// The same with the deepest of the chains from some functions after it, if there is one.
    fn and_deepest(
        &self,
        starts: impl Iterator<Item = usize>,
        steps: &[Option<Step>],
    ) -> Option<Self> {
        let starts = starts.filter_map(|function| Some((steps[function]?.total, function)));
        let (mut chain, mut next) = (self.clone(), Some(starts.max()?.1));
        while let Some((function, step)) =
            next.and_then(|function| Some((function, steps[function]?)))
        {
            let is_through_pointer = chain.0.len() == self.0.len() && !self.0.is_empty();
            chain.0.push(Link { function, bytes: step.own, is_through_pointer });
            next = step.callee;
        }
        Some(chain)
    }
}

impl CallGraph {
    /// Leaves out the functions of a chain.
    pub fn depths(&self, taken: &Chain) -> Depths {
        let taken = BTreeSet::from_iter(taken.0.iter().map(|link| link.function));
        let mut depths = Depths {
            to_leaf: vec![None; self.frames.len()],
            to_pointer: vec![None; self.frames.len()],
        };
        for &function in self.order.iter().filter(|function| !taken.contains(function)) {
            let Frame { peak, calls, at_pointer, .. } = &self.frames[function];
            let deepest = |steps: &[Option<Step>], own: Option<usize>| {
                let chains = calls.iter().filter_map(|&Call { to, in_use, .. }| {
                    let total = in_use + steps[to.function]?.total;
                    Some(Step { own: in_use, total, callee: Some(to.function) })
                });
                let alone = own.map(|own| Step { own, total: own, callee: None });
                chains.chain(alone).max_by_key(|step| step.total)
            };
            let own = at_pointer.map_or(0, |in_use| in_use + self.allowance).max(*peak);
            depths.to_leaf[function] = deepest(&depths.to_leaf, Some(own));
            depths.to_pointer[function] = deepest(&depths.to_pointer, *at_pointer);
        }
        depths
    }

    /// The deepest chain of direct calls, wherever it starts.
    pub fn direct_chain(&self) -> Chain {
        let none = Chain::default();
        none.and_deepest(0..self.frames.len(), &self.depths(&none).to_leaf).unwrap_or(none)
    }

    /// The same from some roots through up to so many pointers, if each could lead to any of the
    /// targets. No function comes twice, and the search ends when only small frames are left.
    pub fn chain_through(
        &self,
        roots: &[usize],
        targets: &BTreeSet<usize>,
        pointers: usize,
    ) -> Chain {
        const WORTH_ADDING: usize = 256;
        let (mut deepest, none) = (self.direct_chain(), Chain::default());
        let mut start = none.and_deepest(roots.iter().copied(), &self.depths(&none).to_pointer);
        for _ in 0..pointers {
            let Some(chain) = start else { break };
            let depths = self.depths(&chain);
            let whole = chain.and_deepest(targets.iter().copied(), &depths.to_leaf);
            deepest = whole.filter(|whole| whole.bytes() > deepest.bytes()).unwrap_or(deepest);
            start = chain.and_deepest(targets.iter().copied(), &depths.to_pointer);
            start = start.filter(|longer| longer.bytes() >= chain.bytes() + WORTH_ADDING);
        }
        deepest
    }
}
