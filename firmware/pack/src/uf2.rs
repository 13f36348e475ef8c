//! UF2, the format that a Pico's boot drive accepts: blocks of 512 bytes that each stand alone.

const BLOCK: usize = 512;
/// A Pico takes exactly one page of flash from each block.
const PAGE: usize = 256;

const FIRST_MAGIC: u32 = 0x0A32_4655;
const SECOND_MAGIC: u32 = 0x9E5D_5157;
const LAST_MAGIC: u32 = 0x0AB1_6F30;
const HAS_FAMILY: u32 = 0x2000;
const HAS_EXTENSIONS: u32 = 0x8000;

const RP2350: u32 = 0xE48B_FF59;
/// The family of blocks that go to their address whatever partitions there are.
const ABSOLUTE: u32 = 0xE48B_FF57;

/// The file that writes `flash` at the address `origin`, on a chip of this family.
pub fn encode(family: u32, origin: u32, flash: &[u8]) -> Vec<u8> {
    let pages = flash.chunks(PAGE);
    let count = pages.len() as u32;
    let mut file = Vec::new();
    if family == RP2350 {
        file.extend(absolute_block());
    }
    for (number, page) in (0..).zip(pages) {
        let address = origin + number * PAGE as u32;
        file.extend(block(HAS_FAMILY, address, [number, count], family, page));
    }
    file
}

/// An A2 chip that holds a partition table ignores a file unless it starts with this (erratum
/// RP2350-E10). It is half of a file for the flash's last page, so the chip does not restart.
fn absolute_block() -> Vec<u8> {
    const LAST_PAGE: u32 = 0x10FF_FF00;
    /// The extension that tells later chips to skip the block.
    const IGNORE: u32 = 0x9957_E304;
    let data = [&[0xEF; PAGE][..], &IGNORE.to_le_bytes()].concat();
    block(
        HAS_FAMILY | HAS_EXTENSIONS,
        LAST_PAGE,
        [0, 2],
        ABSOLUTE,
        &data,
    )
}

fn block(flags: u32, address: u32, [number, count]: [u32; 2], family: u32, data: &[u8]) -> Vec<u8> {
    let header = [
        FIRST_MAGIC,
        SECOND_MAGIC,
        flags,
        address,
        PAGE as u32,
        number,
        count,
        family,
    ];
    let mut block: Vec<_> = header.into_iter().flat_map(u32::to_le_bytes).collect();
    block.extend(data);
    block.resize(BLOCK - size_of_val(&LAST_MAGIC), 0);
    block.extend(LAST_MAGIC.to_le_bytes());
    block
}
