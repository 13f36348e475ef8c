//! UF2, the format that a Pico's boot drive accepts: blocks of 512 bytes that each stand alone.

const BLOCK: usize = 512;
/// A Pico takes exactly one page of flash from each block.
const PAGE: usize = 256;

const FIRST_MAGIC: u32 = 0x0A32_4655;
const SECOND_MAGIC: u32 = 0x9E5D_5157;
const LAST_MAGIC: u32 = 0x0AB1_6F30;
const HAS_FAMILY: u32 = 0x2000;

/// The file that writes `flash` at the address `origin`, on a chip of this family.
pub fn encode(family: u32, origin: u32, flash: &[u8]) -> Vec<u8> {
    let pages = flash.chunks(PAGE);
    let count = pages.len() as u32;
    let mut file = Vec::new();
    for (number, page) in (0..).zip(pages) {
        let header = [
            FIRST_MAGIC,
            SECOND_MAGIC,
            HAS_FAMILY,
            origin + number * PAGE as u32,
            PAGE as u32,
            number,
            count,
            family,
        ];
        let end = file.len() + BLOCK;
        file.extend(header.into_iter().flat_map(u32::to_le_bytes));
        file.extend(page);
        file.resize(end - size_of_val(&LAST_MAGIC), 0);
        file.extend(LAST_MAGIC.to_le_bytes());
    }
    file
}
