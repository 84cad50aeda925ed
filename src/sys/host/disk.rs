//! The simulated disks: what they hold, and how a path finds it.

use std::collections::{BTreeMap, BTreeSet};

use blit13_formats::dos_path;

use crate::sys::dos_error::{DENIED, NO_FILE, NO_FOLDER};

const CURRENT_FOLDER: &str = "C:";

/// A drive, then the names on the way down from it, in upper case.
pub type Key = Vec<String>;

pub struct Node {
    /// The path that put it there, which is how a test will ask for it.
    pub spelling: String,
    /// `None` for a folder.
    pub contents: Option<Vec<u8>>,
}

pub struct Handle {
    /// `None` once the file has been deleted or renamed. What DOS then reads is anyone's guess.
    pub key: Option<Key>,
    pub position: usize,
    /// For a file that was created, how many of its bytes would outlive a power cut.
    pub committed: Option<usize>,
}

pub struct Disk {
    pub nodes: BTreeMap<Key, Node>,
    pub handles: BTreeMap<u16, Handle>,
    pub free: usize,
    /// Before the power is cut.
    pub calls_left: Option<u32>,
    pub is_off: bool,
}

impl Default for Disk {
    fn default() -> Self {
        let root = Node { spelling: String::new(), contents: None };
        Self {
            nodes: [(vec![CURRENT_FOLDER.to_owned()], root)].into(),
            handles: BTreeMap::new(),
            free: usize::MAX,
            calls_left: None,
            is_off: false,
        }
    }
}

impl Disk {
    /// The key that a path leads to. The folders on the way must be there.
    pub fn resolve(&self, path: &str) -> Result<Key, u16> {
        let (root, names) = path.split_at(dos_path::root_length(path.as_bytes()));
        let mut key = vec![root.get(..2).unwrap_or(CURRENT_FOLDER).to_uppercase()];
        for name in names.split_terminator(['\\', '/']) {
            match name {
                _ if !self.is_folder(&key) => return Err(NO_FOLDER),
                ".." if key.len() == 1 => return Err(NO_FOLDER),
                ".." => _ = key.pop(),
                "." => {}
                _ => key.push(name.to_uppercase()),
            }
        }
        Ok(key)
    }

    pub fn is_folder(&self, key: &[String]) -> bool {
        self.nodes.get(key).is_some_and(|node| node.contents.is_none())
    }

    pub fn children(&self, folder: &[String]) -> impl Iterator<Item = (&String, &Node)> {
        self.nodes.iter().filter_map(move |(key, node)| {
            key.split_last().filter(|(_, parent)| *parent == folder).map(|(name, _)| (name, node))
        })
    }

    /// The key of a file that is there.
    pub fn find_file(&self, path: &str) -> Result<Key, u16> {
        let key = self.resolve(path)?;
        match self.nodes.get(&key) {
            _ if path.ends_with(['\\', '/']) => Err(NO_FOLDER),
            Some(Node { contents: Some(_), .. }) => Ok(key),
            Some(_) => Err(DENIED),
            None => Err(NO_FILE),
        }
    }

    /// Adds a file or a folder where there is none.
    pub fn add(&mut self, path: &str, contents: Option<Vec<u8>>) -> Result<Key, u16> {
        let key = self.resolve(path)?;
        if self.nodes.contains_key(&key) || (contents.is_some() && path.ends_with(['\\', '/'])) {
            return Err(DENIED);
        }
        self.nodes.insert(key.clone(), Node { spelling: path.to_uppercase(), contents });
        Ok(key)
    }

    pub fn remove(&mut self, key: &Key) -> Option<Vec<u8>> {
        self.handles.values_mut().for_each(|handle| _ = handle.key.take_if(|open| open == key));
        self.nodes.remove(key)?.contents
    }

    /// Sets up a file or a folder for a test, with all that leads to it.
    pub fn put(&mut self, path: &str, contents: Option<Vec<u8>>) {
        assert!(
            dos_path::check(path.as_bytes()).is_ok(),
            "DOS would cut, change or refuse {path:?}: give it 8.3 names, such as LEVEL1.DAT"
        );
        let root = dos_path::root_length(path.as_bytes());
        let slashes = path.match_indices(['\\', '/']).map(|(at, _)| at).filter(|&at| at >= root);
        [root].into_iter().chain(slashes).for_each(|end| _ = self.add(&path[..end], None));
        if let Ok(old) = self.find_file(path) {
            self.remove(&old);
        }
        let is_there = contents.is_none() && self.resolve(path).is_ok_and(|it| self.is_folder(&it));
        assert!(is_there || self.add(path, contents).is_ok(), "{path:?} has no place on the disk");
    }

    pub fn cut_power(&mut self) {
        self.is_off = true;
        for Handle { key, committed, .. } in self.handles.values() {
            let node = key.as_ref().and_then(|key| self.nodes.get_mut(key));
            if let (Some(Node { contents: Some(bytes), .. }), &Some(length)) = (node, committed) {
                bytes.truncate(length);
            }
        }
    }

    /// The files and the folders.
    pub fn into_contents(self) -> (BTreeMap<String, Vec<u8>>, BTreeSet<String>) {
        let (mut files, mut folders) = (BTreeMap::new(), BTreeSet::new());
        for Node { spelling, contents } in self.nodes.into_values() {
            match contents {
                Some(bytes) => _ = files.insert(spelling, bytes),
                None if spelling.is_empty() => {}
                None => _ = folders.insert(spelling),
            }
        }
        (files, folders)
    }
}
