//! A colour LCD on SPI, and its buttons.

mod backlight;
mod bus;
mod screen;
mod touch;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation};
use mipidsi::{Builder, interface::Interface, models::Model};
use pocketgrid_core::screens;
use pocketgrid_shell::Light;

use crate::buttons::{self, Buttons};
use crate::pico::{LARGEST, Pico};
use crate::wiring::{self, Checked, Output, Taken};
use backlight::Backlight;
use bus::{FASTEST, LcdBus, controller};
use screen::Screen;
pub use touch::{Axis, Xpt2046};

/// What tells one LCD from another. It needs no framebuffer, and may have up to 320×240 pixels.
pub struct Lcd<M> {
    /// mipidsi's driver for the controller.
    pub controller: M,
    /// The glass's columns and rows, before it is turned.
    pub size: (u16, u16),
    /// The column and the row of the controller's memory that the glass starts at, before it is
    /// turned.
    pub offset: (u16, u16),
    /// How it is turned.
    pub orientation: Orientation,
    /// Whether the glass shows the opposite of what it is sent.
    pub inversion: ColorInversion,
    /// The order of its subpixels.
    pub color_order: ColorOrder,
    /// The SPI clock: 62,500,000 divided by a whole number.
    pub hertz: u32,
    /// Further commands that this glass needs, with their arguments: its voltages and gamma.
    pub tuning: &'static [(u8, &'static [u8])],
    /// Where it is wired.
    pub pins: LcdPins,
    /// Where the buttons are wired.
    pub buttons: Buttons,
}

/// An LCD's GPIOs. Any will do, except that `clock` and `data` are a pair of SPI0's or of SPI1's.
pub struct LcdPins {
    /// SCK, CLK or SCL: 2, 6, 18 or 22 on SPI0, and 10, 14 or 26 on SPI1.
    pub clock: u8,
    /// MOSI, SDI, DIN or SDA: 3, 7 or 19 on SPI0, and 11, 15 or 27 on SPI1.
    pub data: u8,
    /// CS.
    pub select: u8,
    /// DC or RS.
    pub command: u8,
    /// RESET or RST.
    pub reset: u8,
    /// BL or LED, which is high for light.
    pub backlight: u8,
}

impl<M: Model<ColorFormat = Rgb565>> Lcd<M> {
    /// Makes sure that the description can work.
    ///
    /// # Panics
    ///
    /// If it cannot, with the reason.
    pub const fn checked(self) -> Checked<Self> {
        self.check();
        Checked(self)
    }

    /// As [`checked`](Self::checked), for an LCD with a touch screen.
    ///
    /// # Panics
    ///
    /// If the description cannot work, with the reason.
    pub const fn checked_with(self, touch: Xpt2046) -> Checked<(Self, Xpt2046)> {
        touch.check(self.check());
        Checked((self, touch))
    }

    const fn check(&self) -> Taken {
        let ((columns, rows), memory) = (self.size, M::FRAMEBUFFER_SIZE);
        assert!(
            self.offset.0 + columns <= memory.0 && self.offset.1 + rows <= memory.1,
            "the size and the offset reach beyond the controller's memory"
        );
        let (width, height) = match self.orientation.rotation.is_vertical() {
            true => (rows as u32, columns as u32),
            false => (columns as u32, rows as u32),
        };
        assert!(
            width >= 128
                && height >= 64
                && screens::words(Size::new(width, height)) <= screens::words(LARGEST),
            "an LCD has from 128×64 to 320×240 pixels"
        );
        assert!(
            self.hertz > FASTEST / 256,
            "the slowest SPI clock is 245 kHz"
        );
        let LcdPins {
            clock,
            data,
            select,
            command,
            reset,
            backlight,
        } = self.pins;
        assert!(
            clock % 4 == 2 && data % 4 == 3 && controller(clock) == controller(data),
            "the LCD's clock and data are not the SCK and TX of one SPI controller"
        );
        buttons::gpios(self.buttons).and(&[clock, data, select, command, reset, backlight])
    }

    fn start(self) -> (Pico, Screen<M>) {
        let (mut pico, mut spare) = Pico::start();
        buttons::wire(self.buttons);
        let (pins, resets) = (&self.pins, &mut spare.resets);
        let backlight = Backlight::new(spare.pwm, resets, pins.backlight);
        let bus = LcdBus::new(spare.spi, spare.dma, resets, pins, self.hertz);

        // After a crash the controller is still awake, and a reset then takes it 120 ms: longer
        // than mipidsi waits for some.
        let mut reset: Output = wiring::claim(pins.reset);
        let Ok(()) = reset.set_low();
        pico.clock.delay_ms(1);
        let Ok(()) = reset.set_high();
        pico.clock.delay_ms(120);
        let Ok(mut display) = Builder::new(self.controller, bus)
            .reset_pin(reset)
            .display_size(self.size.0, self.size.1)
            .display_offset(self.offset.0, self.offset.1)
            .orientation(self.orientation)
            .invert_colors(self.inversion)
            .color_order(self.color_order)
            .init(&mut pico.clock)
        else {
            panic!("the LCD's set-up is invalid");
        };
        // The controller's memory is noise at power-on.
        let Ok(()) = display.clear(Rgb565::BLACK);
        // SAFETY: these commands change nothing that mipidsi keeps track of.
        let bus = unsafe { display.dcs() };
        for (command, arguments) in self.tuning {
            let Ok(()) = bus.send_command(*command, arguments);
        }
        bus.drain();

        let mut screen = Screen {
            display,
            backlight,
            clock: pico.clock.clone(),
        };
        screen.set_light(Light::Full);
        (pico, screen)
    }
}

impl<M: Model<ColorFormat = Rgb565>> Checked<Lcd<M>> {
    /// Starts the board, and plays until the power goes.
    pub fn run(self) -> ! {
        let (pico, mut screen) = self.0.start();
        pico.run(
            &mut screen,
            &mut Screen::flush,
            &mut Screen::set_light,
            |extras| extras,
        )
    }
}

impl<M: Model<ColorFormat = Rgb565>> Checked<(Lcd<M>, Xpt2046)> {
    /// Starts the board, and plays until the power goes.
    pub fn run(self) -> ! {
        let Self((lcd, touch)) = self;
        let (pico, mut screen) = lcd.start();
        touch.start(screen.size());
        pico.run(
            &mut screen,
            &mut Screen::flush,
            &mut Screen::set_light,
            |extras| extras.touch(),
        )
    }
}
