/* An RP2040's addresses, for its emulator. There is no boot loader: these are never flashed. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 64K
  RAM   : ORIGIN = 0x20000000, LENGTH = 8K
}
