// The WebAssembly module, once `start.ts` has started it.

import { CardRulesError } from "./errors.js";
import type * as Native from "./generated/native.js";

interface Limits {
  depth: number;
  messageBytes: number;
  requestBytes: number;
}

let started: { native: typeof Native; limits: Limits; memory: WebAssembly.Memory } | undefined;
/** A view of the whole memory, which becomes empty when the memory grows. */
let numbers = new Float64Array(0);

export function setEngine(native: typeof Native, memory: WebAssembly.Memory): void {
  started = { native, limits: JSON.parse(native.limits()), memory };
}

function running(): NonNullable<typeof started> {
  if (!started) throw new CardRulesError("cardrules has not started: `await init()` first");
  return started;
}

/**
 * If the memory has just grown, grows it by a further quarter. Rust's allocator asks for 64 kB at a
 * time, and each request may start a full garbage collection, which would take quadratic time.
 */
export function growMemoryAhead(): void {
  if (numbers.length > 0) return;
  const { native, memory } = running();
  native.reserveMemory(memory.buffer.byteLength / 4);
  numbers = new Float64Array(memory.buffer);
}

/** The engine's memory, which is good until the next call to the engine. */
export function memoryAsNumbers(): Float64Array {
  growMemoryAhead();
  return numbers;
}

export function limits(): Limits {
  return running().limits;
}

export function engine(): typeof Native {
  growMemoryAhead();
  return running().native;
}
