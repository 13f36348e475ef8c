//! A colour LCD on SPI and its buttons, on the pins of the Waveshare Pico-LCD-1.3.

mod bus;
mod screen;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{OutputPin, PinState};
use embedded_hal::spi::MODE_0;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation};
use mipidsi::{Builder, interface::Interface, models::Model};
use pocketgrid_shell::{Button, Light};

use crate::chip::hal::{Spi, fugit::HertzU32, gpio::FunctionSpi, pwm::Slices};
use crate::pico::Pico;
use crate::{buttons, clocks};
use bus::LcdBus;
use screen::{FULL, Screen};

/// What tells one LCD from another. It needs no framebuffer, and may have up to 320×240 pixels.
pub struct Lcd<M> {
    /// mipidsi's driver for the controller.
    pub controller: M,
    /// The glass's columns and rows, before it is turned.
    pub size: (u16, u16),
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
}

impl<M: Model<ColorFormat = Rgb565>> Lcd<M> {
    /// Starts the board, and plays until the power goes.
    pub fn run(self) -> ! {
        let (mut pico, mut spare) = Pico::start();
        let pins = spare.pins;
        buttons::wire(Button::Up, pins.gpio2);
        buttons::wire(Button::Down, pins.gpio18);
        buttons::wire(Button::Left, pins.gpio16);
        buttons::wire(Button::Right, pins.gpio20);
        buttons::wire(Button::A, pins.gpio15);
        buttons::wire(Button::A, pins.gpio3); // The joystick, pressed in.
        buttons::wire(Button::B, pins.gpio17);

        let mut pwm = Slices::new(spare.pwm, &mut spare.resets).pwm6;
        // An output is high while the count is below its duty cycle, so `FULL` never blinks.
        pwm.set_top(FULL - 1);
        pwm.enable();
        let mut backlight = pwm.channel_b;
        backlight.output_to(pins.gpio13);

        let clock = pins.gpio10.into_function::<FunctionSpi>();
        let out = pins.gpio11.into_function::<FunctionSpi>();
        let select = pins.gpio9.into_push_pull_output_in_state(PinState::High);
        let data = pins.gpio8.into_push_pull_output();
        let rate = HertzU32::Hz(self.hertz);
        let (spi, _pins) = Spi::<_, _, _>::new(spare.spi1, (out, clock))
            .init(&mut spare.resets, clocks::FREQUENCY, rate, MODE_0)
            .free();
        let (select, data) = (select.into_dyn_pin(), data.into_dyn_pin());
        let bus = LcdBus::new(spi, spare.dma, &mut spare.resets, select, data);

        // After a crash the controller is still awake, and a reset then takes it 120 ms: longer
        // than mipidsi waits for some.
        let mut reset = pins.gpio12.into_push_pull_output_in_state(PinState::Low);
        pico.clock.delay_ms(1);
        let Ok(()) = reset.set_high();
        pico.clock.delay_ms(120);
        let Ok(mut display) = Builder::new(self.controller, bus)
            .reset_pin(reset.into_dyn_pin())
            .display_size(self.size.0, self.size.1)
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
        pico.run(&mut screen, &mut Screen::flush, &mut Screen::set_light)
    }
}
