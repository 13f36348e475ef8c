/* The stack lies below the statics, so that an overflow faults instead of corrupting them. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  STACK : ORIGIN = 0x20000000, LENGTH = 8K + 320
  RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 64K - LENGTH(STACK)
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(RAM);
