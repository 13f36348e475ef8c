//! A USB serial port, served by its interrupt so that a long frame never keeps the computer waiting.

use core::cell::RefCell;

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use heapless::Deque;
use pocketgrid_shell::Port;
use static_cell::StaticCell;
use usb_device::bus::UsbBusAllocator;
use usb_device::prelude::*;
use usbd_serial::{CdcAcmClass, USB_CLASS_CDC};

use crate::chip::hal::pac::{Interrupt, interrupt};
use crate::chip::hal::usb::UsbBus;

/// The pair that pid.codes sets aside for devices that are not distributed.
const IDS: UsbVidPid = UsbVidPid(0x1209, 0x0001);
const PACKET: usize = 64;
/// The most that is sent in one. An RP2040 that sends over 50 bytes can hang on a Raspberry Pi 4's
/// port (erratum RP2040-E15). A packet that is not full also needs no empty one to end it.
const SHORT_PACKET: usize = 32;

static USB: Mutex<RefCell<Option<&'static mut Usb>>> = Mutex::new(RefCell::new(None));

struct Usb {
    device: UsbDevice<'static, UsbBus>,
    serial: CdcAcmClass<'static, UsbBus>,
    unsent: Deque<u8, 512>,
    /// Room for all that a host sends during the longest frame.
    received: Deque<u8, 2048>,
}

impl Usb {
    /// Hands the controller a packet, unless it still has the last.
    fn send(&mut self) {
        let (oldest, _) = self.unsent.as_slices();
        if let Some(packet) = oldest.chunks(SHORT_PACKET).next() {
            for _ in 0..self.serial.write_packet(packet).unwrap_or(0) {
                self.unsent.pop_front();
            }
        }
    }
}

/// The board's end of the USB serial port.
pub struct UsbPort(());

impl UsbPort {
    pub fn open(bus: UsbBus) -> Self {
        static BUS: StaticCell<UsbBusAllocator<UsbBus>> = StaticCell::new();
        static STORAGE: StaticCell<Usb> = StaticCell::new();

        let bus = &*BUS.init(UsbBusAllocator::new(bus));
        let serial = CdcAcmClass::new(bus, PACKET as u16);
        let Ok(device) = UsbDeviceBuilder::new(bus, IDS)
            .device_class(USB_CLASS_CDC)
            .strings(&[StringDescriptors::default().product("Pocketgrid")])
            // Windows may fail to enumerate an RP2040 that sends its descriptor in pieces.
            .and_then(|device| device.max_packet_size_0(PACKET as u8))
        else {
            panic!("the USB descriptor is invalid");
        };
        let usb = STORAGE.init(Usb {
            device: device.build(),
            serial,
            unsent: Deque::new(),
            received: Deque::new(),
        });
        critical_section::with(|section| *USB.borrow_ref_mut(section) = Some(usb));
        // SAFETY: no critical section here depends on this interrupt's mask.
        unsafe { NVIC::unmask(Interrupt::USBCTRL_IRQ) };
        Self(())
    }
}

impl Port for UsbPort {
    fn read(&mut self) -> Option<u8> {
        with_usb(|usb| usb.received.pop_front()).flatten()
    }

    fn write(&mut self, bytes: &[u8]) {
        with_usb(|usb| {
            if usb.device.state() == UsbDeviceState::Configured {
                for &byte in bytes {
                    usb.unsent.push_back(byte).ok();
                }
                usb.send();
            }
        });
    }
}

fn with_usb<T>(action: impl FnOnce(&mut Usb) -> T) -> Option<T> {
    critical_section::with(|section| USB.borrow_ref_mut(section).as_deref_mut().map(action))
}

#[interrupt]
fn USBCTRL_IRQ() {
    with_usb(|usb| {
        usb.device.poll(&mut [&mut usb.serial]);
        // The interrupt stays raised until the packet is read, so a flood is dropped, not left.
        let mut packet = [0; PACKET];
        while let Ok(length) = usb.serial.read_packet(&mut packet) {
            for &byte in packet.iter().take(length) {
                usb.received.push_back(byte).ok();
            }
        }
        match usb.device.state() {
            UsbDeviceState::Configured => usb.send(),
            UsbDeviceState::Default => usb.unsent.clear(),
            _ => {}
        }
    });
}
