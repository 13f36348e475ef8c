/* The stack lies below the statics, so that an overflow faults instead of corrupting them. */
MEMORY {
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
  FLASH : ORIGIN = 0x10000100, LENGTH = 1792K - 256 /* The saves follow: see src/flash. */
  STACK : ORIGIN = 0x20000000, LENGTH = 15K
  RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 256K - LENGTH(STACK)
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(RAM);

/* The boot ROM runs the first 256 bytes of flash, which set the flash chip up. */
EXTERN(BOOT2)
SECTIONS {
  .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
