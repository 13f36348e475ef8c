use core::cell::Cell;

#[cfg(feature = "cortex-m")]
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use critical_section::Mutex;
use embedded_hal::delay::DelayNs;

/// A time that never comes.
pub(crate) const NEVER: u64 = u64::MAX;

static MILLISECONDS: Mutex<Cell<u64>> = Mutex::new(Cell::new(0));

/// Milliseconds since power-on, counted by [`tick`](crate::tick). Its delays sleep.
#[derive(Clone)]
pub struct Clock {
    sleep: fn(),
}

impl Clock {
    /// For a board whose own timer calls [`tick`](crate::tick) every millisecond. `sleep` waits for
    /// the next interrupt.
    pub fn new(sleep: fn()) -> Self {
        Self { sleep }
    }

    /// Starts a SysTick interrupt every millisecond on a processor that runs at `hertz`.
    #[cfg(feature = "cortex-m")]
    pub fn start(mut systick: SYST, hertz: u32) -> Self {
        systick.set_clock_source(SystClkSource::Core);
        systick.set_reload(hertz / 1000 - 1);
        systick.clear_current();
        systick.enable_interrupt();
        systick.enable_counter();
        Self::new(cortex_m::asm::wfi)
    }

    pub(crate) fn now(&self) -> u64 {
        critical_section::with(|section| MILLISECONDS.borrow(section).get())
    }

    /// Stops the processor until the next interrupt, a millisecond away at most.
    pub fn sleep(&self) {
        (self.sleep)();
    }
}

impl DelayNs for Clock {
    fn delay_ns(&mut self, nanoseconds: u32) {
        // The millisecond under way may be all but over, so it does not count.
        let last = self.now() + u64::from(nanoseconds.div_ceil(1_000_000));
        while self.now() <= last {
            self.sleep();
        }
    }
}

pub(crate) fn advance() {
    critical_section::with(|section| MILLISECONDS.borrow(section).update(|now| now + 1));
}
