//! The extended DOS error codes that the library tells apart.

pub const NO_FILE: u16 = 0x02;
pub const NO_FOLDER: u16 = 0x03;
pub const TOO_MANY_OPEN: u16 = 0x04;
pub const DENIED: u16 = 0x05;
pub const NO_ROOM: u16 = 0x08;
pub const WRITE_PROTECTED: u16 = 0x13;
pub const NOT_READY: u16 = 0x15;
pub const DISK_FULL: u16 = 0x27;
/// Not one of DOS's own: the name opened a device.
pub const IS_DEVICE: u16 = 0x100;
