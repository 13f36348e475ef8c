//! QEMU's `virtio-tablet-device`, as a touch screen: the left button is the finger.

use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};

use embedded_graphics::prelude::*;

use crate::input::{Event, Queue};
use crate::screen::SIZE;

const LEFT_BUTTON: u32 = 0x110;
/// The positions across the screen, and down it.
const RANGE: u32 = 1 << 15;

static QUEUE: Queue = Queue::new();
static POSITION: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];
static IS_DOWN: AtomicBool = AtomicBool::new(false);

/// It is the second device.
pub fn start() {
    QUEUE.start(1);
}

/// Takes the events that have come, and gives the pixel that is touched.
pub fn poll() -> Option<Point> {
    while let Some(event) = QUEUE.next() {
        match event {
            Event::Key {
                code: LEFT_BUTTON,
                is_down,
            } => IS_DOWN.store(is_down, SeqCst),
            Event::Position {
                axis: axis @ (0 | 1),
                value,
            } => POSITION[axis as usize].store(value, SeqCst),
            _ => {}
        }
    }
    let pixel = |axis: usize, pixels| (POSITION[axis].load(SeqCst) * pixels / RANGE) as i32;
    (IS_DOWN.load(SeqCst)).then(|| Point::new(pixel(0, SIZE.width), pixel(1, SIZE.height)))
}
