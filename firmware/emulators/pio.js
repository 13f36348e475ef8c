// Runs a chip's first PIO state machine by the board's clock, which neither emulator does by itself.

const NANOS_PER_CYCLE = 8;

/** @param {any} chip */
export function clockPio(chip) {
  const [pio] = chip.pio;
  const [machine] = pio.machines;
  const isRp2350 = "remainingDelay" in machine;
  const period = () => (isRp2350 ? machine.clockDiv / 256 : machine.clockDivInt) * NANOS_PER_CYCLE;

  /** Runs an instruction, and gives its cycles. */
  const step = () => {
    const before = machine.cycles;
    machine.curClockPhase = machine.clockDiv;
    machine.step();
    if (!isRp2350) return machine.cycles - before;
    const delay = machine.remainingDelay;
    machine.remainingDelay = 0;
    return 1 + delay;
  };
  /** Takes all but the last turn of a `jmp x--` or `jmp y--` to itself at once. */
  const skipLoop = () => {
    const address = isRp2350 ? machine.nextPC : machine.pc;
    const counter = { [0x40 + address]: "x", [0x80 + address]: "y" }[
      pio.instructions[address] & 0xe0ff
    ];
    if (!counter) return 0;
    const turns = machine[counter];
    machine[counter] = 0;
    return turns;
  };

  let isIdle = true;
  const alarm = chip.clock.createAlarm(() => {
    const cycles = machine.enabled ? skipLoop() + step() : 0;
    pio.checkChangedPins();
    isIdle = !machine.enabled || machine.waiting;
    if (!isIdle) alarm.schedule(cycles * period());
  });
  pio.run = () => {};
  const write = pio.writeUint32.bind(pio);
  pio.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => {
    write(offset, value);
    pio.checkChangedPins();
    if (isIdle) alarm.schedule(period());
    isIdle = false;
  };
}
