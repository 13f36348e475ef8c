//! QEMU's `virtio-keyboard-device`.

use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

use pocketgrid_shell::Button;

use crate::input::{Event, Queue};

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

static QUEUE: Queue = Queue::new();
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

/// It is the first device.
pub fn start() {
    QUEUE.start(0);
}

/// Takes the events that have come.
pub fn poll() -> Down {
    let mut down = DOWN.load(SeqCst);
    while let Some(event) = QUEUE.next() {
        if let Event::Key { code, is_down } = event
            && let Some(bit) = KEYS.iter().position(|key| key.0 == code)
        {
            down = down & !(1 << bit) | u32::from(is_down) << bit;
        }
    }
    DOWN.store(down, SeqCst);
    Down(down)
}
