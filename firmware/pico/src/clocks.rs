use crate::chip::hal::clocks::ClocksManager;
use crate::chip::hal::fugit::HertzU32;
use crate::chip::hal::pac::{CLOCKS, PLL_SYS, PLL_USB, RESETS, XOSC};
use crate::chip::hal::pll::common_configs::PLL_USB_48MHZ;
use crate::chip::hal::pll::{PLLConfig, setup_pll_blocking};
use crate::chip::hal::xosc::setup_xosc_blocking;

/// The frequency of the processor and the peripherals. A Pico 2 could run at 150 MHz, but the
/// fastest SPI clock that an LCD can take would then be 37.5 MHz, not 62.5.
pub const FREQUENCY: HertzU32 = HertzU32::MHz(125);
const CRYSTAL: HertzU32 = HertzU32::MHz(12);

/// Starts the crystal, and from it the clocks of the processor and of USB.
pub fn start(
    (crystal, clocks, system, usb): (XOSC, CLOCKS, PLL_SYS, PLL_USB),
    resets: &mut RESETS,
) -> Option<ClocksManager> {
    let config = PLLConfig {
        vco_freq: FREQUENCY * 6 * 2,
        refdiv: 1,
        post_div1: 6,
        post_div2: 2,
    };
    let crystal = setup_xosc_blocking(crystal, CRYSTAL).ok()?;
    let mut clocks = ClocksManager::new(clocks);
    let system = setup_pll_blocking(system, CRYSTAL, config, &mut clocks, resets).ok()?;
    let usb = setup_pll_blocking(usb, CRYSTAL, PLL_USB_48MHZ, &mut clocks, resets).ok()?;
    clocks.init_default(&crystal, &system, &usb).ok()?;
    Some(clocks)
}
