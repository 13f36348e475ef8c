//! QEMU's virtio input devices, through the legacy interface that QEMU offers by default.

use core::sync::atomic::{AtomicU16, AtomicU32, Ordering::SeqCst};

use crate::register::Register;

const LENGTH: usize = 16;

/// What a device reports, in Linux's numbers.
pub enum Event {
    Key { code: u32, is_down: bool },
    Position { axis: u32, value: u32 },
}

/// A device's events, laid out as virtio says. Every field is atomic, since the device shares it.
#[repr(C, align(16))]
pub struct Queue {
    /// For each of `events`: its address in two halves, its size, and its flags.
    descriptors: [[AtomicU32; 4]; LENGTH],
    offered: Ring<AtomicU16>,
    filled: Ring<[AtomicU32; 2]>,
    /// The type and the code of an event, then its value.
    events: [[AtomicU32; 2]; LENGTH],
}

#[repr(C, align(16))]
struct Ring<T> {
    flags: AtomicU16,
    /// How many entries have ever been added.
    count: AtomicU16,
    entries: [T; LENGTH],
}

impl Queue {
    pub const fn new() -> Self {
        // SAFETY: it is all integers.
        unsafe { core::mem::zeroed() }
    }

    /// Offers every slot to a device, by its place among those on QEMU's command line. If there is
    /// no such device, no event ever comes.
    pub fn start(&'static self, place: usize) {
        const DEVICE_WRITES: u32 = 2;
        const FOUND_AND_READY: u32 = 0b111;
        const PAGE_SIZE: usize = 0x28;
        const QUEUE_LENGTH: usize = 0x38;
        const QUEUE_ALIGNMENT: usize = 0x3C;
        const QUEUE_PAGE: usize = 0x40;
        const STATUS: usize = 0x70;
        for (slot, [address, _, size, flags]) in self.descriptors.iter().enumerate() {
            address.store((&raw const self.events[slot]).addr() as u32, SeqCst);
            size.store(size_of::<[u32; 2]>() as u32, SeqCst);
            flags.store(DEVICE_WRITES, SeqCst);
            self.offered.entries[slot].store(slot as u16, SeqCst);
        }
        self.offered.count.store(LENGTH as u16, SeqCst);

        // The first device gets the last of the machine's eight slots.
        let register = |offset| Register::<u32>::at(0x1000_8000 - place * 0x1000 + offset);
        let alignment = align_of::<Self>() as u32;
        register(PAGE_SIZE).write(alignment);
        register(QUEUE_LENGTH).write(LENGTH as u32);
        register(QUEUE_ALIGNMENT).write(alignment);
        register(QUEUE_PAGE).write((&raw const *self).addr() as u32 / alignment);
        register(STATUS).write(FOUND_AND_READY);
    }

    /// Takes the next event. The device fills the slots in turn, so they keep their order.
    pub fn next(&self) -> Option<Event> {
        const KEY: u32 = 1;
        const POSITION: u32 = 3;
        loop {
            let offered = self.offered.count.load(SeqCst);
            if offered.wrapping_sub(LENGTH as u16) == self.filled.count.load(SeqCst) {
                return None;
            }
            let [head, value] = &self.events[usize::from(offered) % LENGTH];
            let (head, value) = (head.load(SeqCst), value.load(SeqCst));
            self.offered.count.store(offered.wrapping_add(1), SeqCst);
            match (head & 0xFFFF, head >> 16) {
                (KEY, code) => {
                    return Some(Event::Key {
                        code,
                        is_down: value != 0,
                    });
                }
                (POSITION, axis) => return Some(Event::Position { axis, value }),
                _ => {}
            }
        }
    }
}
