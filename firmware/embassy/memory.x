MEMORY {
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
  FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 256
  STACK : ORIGIN = 0x20000000, LENGTH = 16K
  RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 256K - LENGTH(STACK)
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(RAM);

/* Where embassy-rp puts the second-stage loader. */
INCLUDE link-rp.x
