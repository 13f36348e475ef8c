/* QEMU loads the image at the start of its RAM, so the first megabyte stands for flash. */
MEMORY {
  FLASH : ORIGIN = 0x80000000, LENGTH = 1M
  STACK : ORIGIN = ORIGIN(FLASH) + LENGTH(FLASH), LENGTH = 14K
  RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 256K
}

REGION_ALIAS("REGION_TEXT", FLASH);
REGION_ALIAS("REGION_RODATA", FLASH);
REGION_ALIAS("REGION_DATA", RAM);
REGION_ALIAS("REGION_BSS", RAM);
REGION_ALIAS("REGION_HEAP", RAM);
REGION_ALIAS("REGION_STACK", STACK);

/* cortex-m-rt's names for the ends of the stack and the statics, which pocketgrid-pack reads. */
_stack_end = ORIGIN(STACK);
__sdata = _sdata;
__euninit = _ebss;
