//! All that differs between the Pico's chip and the Pico 2's.

#[cfg(not(target_abi = "eabihf"))]
mod rp2040;
#[cfg(target_abi = "eabihf")]
mod rp2350;

#[cfg(not(target_abi = "eabihf"))]
pub use rp2040::*;
#[cfg(target_abi = "eabihf")]
pub use rp2350::*;
