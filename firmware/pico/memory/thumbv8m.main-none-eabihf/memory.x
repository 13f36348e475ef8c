/* The stack lies below the statics, so that an overflow faults instead of corrupting them. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 1792K /* The saves follow: see src/flash. */
  STACK : ORIGIN = 0x20000000, LENGTH = 15K
  RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 512K - LENGTH(STACK)
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(RAM);

/* The boot ROM looks for the image's description in the first 4 KiB of flash. */
EXTERN(IMAGE_DEF)
SECTIONS {
  .start_block : ALIGN(4) { KEEP(*(.start_block)); } > FLASH
} INSERT AFTER .vector_table;
_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);
