//! Panics and faults leave a note in RAM and reset the processor.
//!
//! The board then starts as it always does, and shows the note. So no driver is ever used in the
//! state in which a crash left it, and a new board needs no crash code of its own. On some chips,
//! the RP2040 among them, this reset spares the peripherals: start-up must reset those it uses.

use core::arch::{global_asm, naked_asm};
use core::fmt;
use core::panic::PanicInfo;
use core::ptr;

use cortex_m::peripheral::SCB;

const CAPACITY: usize = 128;
/// Tells a note from what RAM holds at power-on.
const UNREAD: u32 = 0xDEAD_6A1D;

// Start-up does not clear this section. To Rust, a static of its own there would be uninitialised,
// and reading it undefined. One that is defined outside Rust holds whatever the RAM does.
global_asm!(
    ".pushsection .uninit.POCKETGRID_CRASH, \"aw\", %nobits",
    ".global POCKETGRID_CRASH",
    ".balign {align}",
    "POCKETGRID_CRASH: .space {size}",
    ".popsection",
    align = const align_of::<Note>(),
    size = const size_of::<Note>(),
);

unsafe extern "C" {
    static mut POCKETGRID_CRASH: Note;
}

/// What went wrong, in printable ASCII.
#[repr(C)]
pub(crate) struct Note {
    mark: u32,
    length: usize,
    text: [u8; CAPACITY],
}

impl Note {
    const BLANK: Self = Self {
        mark: 0,
        length: 0,
        text: [0; CAPACITY],
    };

    /// The note that the last run left, if it crashed. It is given once.
    pub(crate) fn take() -> Option<Self> {
        let mut note = Self::BLANK;
        note.swap();
        (note.mark == UNREAD).then_some(note)
    }

    pub(crate) fn text(&self) -> &str {
        let text = self.text.get(..self.length).unwrap_or_default();
        str::from_utf8(text).unwrap_or_default()
    }

    /// Appends as much as fits.
    fn push(&mut self, text: &[u8]) {
        for (slot, &byte) in self.text.iter_mut().skip(self.length).zip(text) {
            *slot = if byte.is_ascii_graphic() { byte } else { b' ' };
            self.length += 1;
        }
    }

    /// Spares a small image the 2 KiB of `core::fmt`.
    fn push_number(&mut self, number: u32, radix: u32) {
        if number >= radix {
            self.push_number(number / radix, radix);
        }
        self.push(&[b"0123456789abcdef"[(number % radix) as usize]]);
    }

    /// Exchanges this note with the one that outlives a reset.
    fn swap(&mut self) {
        let (here, kept) = (ptr::from_mut(self), &raw mut POCKETGRID_CRASH);
        for at in 0..size_of::<Self>() {
            // SAFETY: both are notes, which have no padding and allow every bit pattern. The only
            // other user is a crash, which never returns here. The write is volatile because
            // only the next run reads it.
            unsafe {
                let (here, kept) = (here.cast::<u8>().add(at), kept.cast::<u8>().add(at));
                kept.write_volatile(here.replace(kept.read_volatile()));
            }
        }
    }
}

impl fmt::Write for Note {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

fn crash(describe: &dyn Fn(&mut Note)) -> ! {
    cortex_m::interrupt::disable();
    let mut note = Note::BLANK;
    note.mark = UNREAD;
    describe(&mut note);
    note.swap();
    if note.mark == UNREAD {
        // The board crashed again before it could show the last note. Resetting would never end.
        loop {
            cortex_m::asm::wfi();
        }
    }
    SCB::sys_reset()
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    crash(&|note| {
        note.push(b"panic at ");
        note.push(file.as_bytes());
        note.push(b":");
        note.push_number(line, 10);
        #[cfg(feature = "panic-messages")]
        fmt::write(note, format_args!(": {}", info.message())).ok();
    })
}

/// The stack may be what failed, so this starts it afresh before any Rust runs.
#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".HardFault.user")]
extern "C" fn HardFault() -> ! {
    naked_asm!(
        "mov r0, sp",
        "ldr r1, =_stack_end",
        "ldr r2, =_stack_start",
        "mov sp, r2",
        "bl {fault}",
        ".ltorg",
        fault = sym fault,
    )
}

/// `frame` is where the processor pushed r0–r3, r12, lr, pc and xPSR, or tried to.
extern "C" fn fault(frame: *const [u32; 8], stack_end: usize) -> ! {
    // A push that faults leaves the stack pointer where it was, and the frame may still fit there.
    const LONGEST_PUSH: usize = 14 * 4;
    if frame.addr() + size_of::<[u32; 8]>() < stack_end + LONGEST_PUSH || hit_stack_limit() {
        crash(&|note| note.push(b"stack overflow"));
    }
    // SAFETY: the frame lies within the stack. Only this function's own few words, at the far end
    // of the stack, have been written since.
    let [.., address, _] = unsafe { frame.read_volatile() };
    crash(&|note| {
        note.push(b"hard fault at 0x");
        note.push_number(address, 16);
    })
}

/// Whether an Armv8-M processor refused to move the stack pointer past its limit register.
fn hit_stack_limit() -> bool {
    const FAULT_STATUS: *const u32 = 0xE000_ED28_usize as _;
    const STACK_OVERFLOW: u32 = 1 << 20;
    // SAFETY: every Cortex-M that has atomics has this register, and reading it changes nothing.
    cfg!(target_has_atomic = "32") && unsafe { FAULT_STATUS.read_volatile() } & STACK_OVERFLOW != 0
}
