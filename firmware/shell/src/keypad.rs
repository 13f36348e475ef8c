//! Turns the buttons' raw state, sampled each millisecond, into presses.

use core::cell::RefCell;

use critical_section::Mutex;
use heapless::Deque;
use pocketgrid_core::screens::Button;

/// How long the contacts must stay as they are to be believed.
pub(crate) const DEBOUNCE_MS: u16 = 8;
/// How long a button is down before it counts as held.
const HOLD_MS: u16 = 400;
/// The time between two repeats of a held direction.
const REPEAT_MS: u16 = 100;

/// The button that each bit of a sample stands for.
const BUTTONS: [Button; 6] = [
    Button::Up,
    Button::Down,
    Button::Left,
    Button::Right,
    Button::A,
    Button::B,
];

static KEYPAD: Mutex<RefCell<Keypad>> = Mutex::new(RefCell::new(Keypad::new()));

/// The keys that a board has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    /// Four directions, A and B.
    Six,
    /// Four directions and A. A tap of A is A, and holding it is B.
    Five,
}

struct Keypad {
    /// The latest sample, and the milliseconds for which it has not changed.
    sample: u8,
    steady: u16,
    /// The buttons that are down, debounced.
    down: u8,
    /// The latest button to go down, if it still is, and the milliseconds until holding it acts.
    latest: Option<(Button, u16)>,
    presses: Deque<Button, 8>,
}

impl Keypad {
    const fn new() -> Self {
        Self {
            sample: 0,
            steady: 0,
            down: 0,
            latest: None,
            presses: Deque::new(),
        }
    }

    fn tick(&mut self, keys: Keys, sample: u8) {
        if sample != self.sample {
            (self.sample, self.steady) = (sample, 0);
        } else if sample != self.down {
            self.steady += 1;
            if self.steady == DEBOUNCE_MS {
                self.settle(keys);
            }
        }
        self.hold(keys);
    }

    fn settle(&mut self, keys: Keys) {
        let changed = self.down ^ self.sample;
        self.down = self.sample;
        for (bit, button) in BUTTONS.into_iter().enumerate() {
            if changed & (1 << bit) == 0 {
                continue;
            }
            let went_down = self.down & (1 << bit) != 0;
            if went_down || self.latest.is_some_and(|(latest, _)| latest == button) {
                // A lone A has been tapped if it comes up, or another key goes down, in time.
                if let (Keys::Five, Some((Button::A, _))) = (keys, self.latest.take()) {
                    self.press(Button::A);
                }
            }
            if went_down {
                self.latest = Some((button, HOLD_MS));
                if (keys, button) != (Keys::Five, Button::A) {
                    self.press(button);
                }
            }
        }
    }

    fn hold(&mut self, keys: Keys) {
        self.latest = match self.latest {
            Some((button, wait @ 2..)) => Some((button, wait - 1)),
            Some((button, _)) if button.repeats() => {
                // Repeats never pile up behind a slow frame, to play on after the release.
                if self.presses.is_empty() {
                    self.press(button);
                }
                Some((button, REPEAT_MS))
            }
            Some((Button::A, _)) if keys == Keys::Five => {
                self.press(Button::B);
                None
            }
            _ => None,
        };
    }

    fn press(&mut self, button: Button) {
        // No hand fills the queue within one frame.
        self.presses.push_back(button).ok();
    }
}

pub(crate) fn sample(keys: Keys, is_down: impl Fn(Button) -> bool) {
    let sample = BUTTONS
        .iter()
        .rfold(0, |bits, &button| bits << 1 | u8::from(is_down(button)));
    critical_section::with(|section| KEYPAD.borrow_ref_mut(section).tick(keys, sample));
}

/// The oldest press that has not been taken yet.
pub(crate) fn take_press() -> Option<Button> {
    critical_section::with(|section| KEYPAD.borrow_ref_mut(section).presses.pop_front())
}

/// Whether `button` is down, debounced.
pub(crate) fn is_down(button: Button) -> bool {
    let down = critical_section::with(|section| KEYPAD.borrow_ref(section).down);
    (BUTTONS.iter().enumerate()).any(|(bit, &other)| other == button && down & (1 << bit) != 0)
}

/// Keeps the button that is down from repeating.
pub(crate) fn forget_hold() {
    critical_section::with(|section| KEYPAD.borrow_ref_mut(section).latest = None);
}
