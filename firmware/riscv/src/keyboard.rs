//! QEMU's `virtio-keyboard-device`, through the legacy interface that QEMU offers by default.

use core::sync::atomic::{AtomicU16, AtomicU32, Ordering::SeqCst};

use pocketgrid_shell::Button;

use crate::register::Register;

/// The first device on the command line gets the last of the machine's eight slots.
const DEVICE: usize = 0x1000_8000;
const PAGE_SIZE: Register<u32> = Register::at(DEVICE + 0x28);
const QUEUE_LENGTH: Register<u32> = Register::at(DEVICE + 0x38);
const QUEUE_ALIGNMENT: Register<u32> = Register::at(DEVICE + 0x3C);
const QUEUE_PAGE: Register<u32> = Register::at(DEVICE + 0x40);
const STATUS: Register<u32> = Register::at(DEVICE + 0x70);

const LENGTH: usize = 16;
const KEY_EVENT: u32 = 1;

/// Linux's codes for the arrows, then Enter and Space, and Esc and Backspace.
const KEYS: [(u32, Button); 8] = [
    (103, Button::Up),
    (108, Button::Down),
    (105, Button::Left),
    (106, Button::Right),
    (28, Button::A),
    (57, Button::A),
    (1, Button::B),
    (14, Button::B),
];

/// The queue of events, laid out as virtio says. Every field is atomic, since the device shares it.
#[repr(C, align(16))]
struct Queue {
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

// SAFETY: it is all integers.
static QUEUE: Queue = unsafe { core::mem::zeroed() };
/// A bit for each of `KEYS` that is down.
static DOWN: AtomicU32 = AtomicU32::new(0);

/// The keys that are down.
pub struct Down(u32);

impl Down {
    pub fn has(&self, button: Button) -> bool {
        (0..)
            .zip(KEYS)
            .any(|(bit, key)| key.1 == button && self.0 >> bit & 1 == 1)
    }
}

/// Offers the device every slot of the queue.
pub fn start() {
    const DEVICE_WRITES: u32 = 2;
    const FOUND_AND_READY: u32 = 0b111;
    for (slot, [address, _, size, flags]) in QUEUE.descriptors.iter().enumerate() {
        address.store((&raw const QUEUE.events[slot]).addr() as u32, SeqCst);
        size.store(size_of::<[u32; 2]>() as u32, SeqCst);
        flags.store(DEVICE_WRITES, SeqCst);
        QUEUE.offered.entries[slot].store(slot as u16, SeqCst);
    }
    QUEUE.offered.count.store(LENGTH as u16, SeqCst);

    let alignment = align_of::<Queue>() as u32;
    PAGE_SIZE.write(alignment);
    QUEUE_LENGTH.write(LENGTH as u32);
    QUEUE_ALIGNMENT.write(alignment);
    QUEUE_PAGE.write((&raw const QUEUE).addr() as u32 / alignment);
    STATUS.write(FOUND_AND_READY);
}

/// Takes the events that have come. The device fills the slots in turn, so they keep their order.
pub fn poll() -> Down {
    let (mut down, mut offered) = (DOWN.load(SeqCst), QUEUE.offered.count.load(SeqCst));
    while offered.wrapping_sub(LENGTH as u16) != QUEUE.filled.count.load(SeqCst) {
        let [kind_and_code, value] = &QUEUE.events[usize::from(offered) % LENGTH];
        let is_this_key =
            |&(code, _): &(u32, Button)| kind_and_code.load(SeqCst) == KEY_EVENT | code << 16;
        if let Some(bit) = KEYS.iter().position(is_this_key) {
            down = down & !(1 << bit) | u32::from(value.load(SeqCst) != 0) << bit;
        }
        offered = offered.wrapping_add(1);
    }
    QUEUE.offered.count.store(offered, SeqCst);
    DOWN.store(down, SeqCst);
    Down(down)
}
