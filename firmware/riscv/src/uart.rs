use core::fmt;

use pocketgrid_shell::Port;

use crate::register::Register;

const DATA: Register<u8> = Register::at(0x1000_0000);
const FIFO_CONTROL: Register<u8> = Register::at(0x1000_0002);
const STATUS: Register<u8> = Register::at(0x1000_0005);
const RECEIVED: u8 = 1 << 0;
const ROOM_TO_SEND: u8 = 1 << 5;

/// The 16550 UART, polled. QEMU holds back what its FIFO has no room for.
pub struct Uart;

impl Uart {
    pub fn open() -> Self {
        FIFO_CONTROL.write(0xC1); // On, and taking 14 bytes at a time.
        Self
    }
}

impl Port for Uart {
    fn read(&mut self) -> Option<u8> {
        (STATUS.read() & RECEIVED != 0).then(|| DATA.read())
    }

    fn write(&mut self, bytes: &[u8]) {
        // QEMU stalls the UART while no one reads the other end.
        for &byte in bytes {
            if (0..1000).any(|_| STATUS.read() & ROOM_TO_SEND != 0) {
                DATA.write(byte);
            }
        }
    }
}

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}
