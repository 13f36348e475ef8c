//! The app under embassy, on a Pico with the Pico-LCD-1.3. Each strip goes out by DMA while other
//! tasks may run, and there is no framebuffer.

#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_futures::select::{Either, select, select_array};
use embassy_rp::gpio::{Input, Level, Output, Pull};
use embassy_rp::spi::{self, Spi};
use embassy_rp::{bind_interrupts, clocks::RoscRng, dma, peripherals::DMA_CH0};
use embassy_time::{Delay, Instant, Timer};
use embedded_graphics::pixelcolor::{Rgb565, raw::ToBytes};
use embedded_graphics::prelude::*;
use embedded_hal_bus::spi::ExclusiveDevice;
use lcd_async::options::{ColorInversion, Orientation, Rotation};
use lcd_async::{Builder, interface::SpiInterface, models::ST7789};
use panic_halt as _;
use pocketgrid_core::screens::{self, App, Button, Strip};

const SIZE: Size = Size::new(240, 240);

bind_interrupts!(struct Interrupts { DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>; });

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let chip = embassy_rp::init(Default::default());
    let mut buttons = [
        (Button::Up, Input::new(chip.PIN_2, Pull::Up)),
        (Button::Down, Input::new(chip.PIN_18, Pull::Up)),
        (Button::Left, Input::new(chip.PIN_16, Pull::Up)),
        (Button::Right, Input::new(chip.PIN_20, Pull::Up)),
        (Button::A, Input::new(chip.PIN_15, Pull::Up)),
        (Button::B, Input::new(chip.PIN_17, Pull::Up)),
    ];

    let mut config = spi::Config::default();
    config.frequency = 62_500_000;
    let (clock, out) = (chip.PIN_10, chip.PIN_11);
    let spi = Spi::new_txonly(chip.SPI1, clock, out, chip.DMA_CH0, Interrupts, config);
    let Ok(spi) = ExclusiveDevice::new_no_delay(spi, Output::new(chip.PIN_9, Level::High));
    let bus = SpiInterface::new(spi, Output::new(chip.PIN_8, Level::Low));
    let mut lcd = Builder::new(ST7789, bus)
        .reset_pin(Output::new(chip.PIN_12, Level::High))
        .display_size(SIZE.width as u16, SIZE.height as u16)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut Delay)
        .await
        .expect("the LCD's set-up is valid");
    let mut backlight = Output::new(chip.PIN_13, Level::Low);

    let mut storage = [0; screens::words(SIZE)];
    let mut app = App::new(&mut storage, SIZE, RoscRng.next_u64()).expect("the storage fits");
    let mut pixels = [[0; 2]; Strip::<Rgb565>::MAX_PIXELS];
    loop {
        let wake = app.update(Instant::now().as_millis());

        let mut frame = app.frame::<Rgb565>();
        while let Some(strip) = frame.next_strip() {
            let pixels = &mut pixels[..strip.colors().len()];
            for (bytes, color) in pixels.iter_mut().zip(strip.colors()) {
                *bytes = color.to_be_bytes();
            }
            let (Point { x, y }, Size { width, height }) =
                (strip.area().top_left, strip.area().size);
            let [x, y, width, height] = [x as u16, y as u16, width as u16, height as u16];
            let sent = lcd.show_raw_data(x, y, width, height, pixels.as_flattened());
            sent.await.expect("SPI cannot fail");
        }
        backlight.set_high();

        // To stay short, this misses a press made during a frame. A real board would watch its
        // buttons in a task of their own.
        let due = Timer::at(wake.map_or(Instant::MAX, Instant::from_millis));
        let presses = buttons
            .each_mut()
            .map(|(button, pin)| pressed(*button, pin));
        if let Either::First((button, _)) = select(select_array(presses), due).await {
            app.press(button, Instant::now().as_millis());
        }
    }
}

/// Waits for the pin to fall, and to be low still once it has stopped bouncing.
async fn pressed(button: Button, pin: &mut Input<'_>) -> Button {
    loop {
        pin.wait_for_falling_edge().await;
        Timer::after_millis(8).await;
        if pin.is_low() {
            return button;
        }
    }
}
