// Reads the buffer that `value_buffer/src/lib.rs` writes.

import { engine, memoryAsNumbers } from "./engine.js";

const NULL = -1;
const FALSE = -2;
const TRUE = -3;
const NUMBER = -4;
const ARRAY = -5;
const OBJECT = -6;
const END = -7;

const strings: string[] = [];
/** The index of each string that the engine has sent. */
export const indexes = new Map<string, number>();
let numbers: Float64Array = new Float64Array(0);
let at = 0;

function stringAt(index: number): string {
  while (index >= strings.length) {
    // Using the string as a key once interns it, which makes later uses as a key quick.
    const [text] = Object.keys({ [engine().stringAt(strings.length)]: null });
    indexes.set(text, strings.length);
    strings.push(text);
    numbers = memoryAsNumbers();
  }
  return strings[index];
}

function next(): unknown {
  const mark = numbers[at++] | 0;
  switch (mark) {
    case NULL:
      return null;
    case FALSE:
      return false;
    case TRUE:
      return true;
    case NUMBER: {
      // Return a small integer as one, since JavaScript engines need not allocate those.
      const number = numbers[at++];
      return (number | 0) === number ? number | 0 : number;
    }
    case ARRAY: {
      const array = [];
      while (numbers[at] !== END) array.push(next());
      at++;
      return array;
    }
    case OBJECT: {
      const object: Record<string, unknown> = {};
      while (numbers[at] !== END) object[stringAt(numbers[at++] | 0)] = next();
      at++;
      return object;
    }
    default:
      return stringAt(mark);
  }
}

/** The value in the buffer at an address. */
export function read<Data>(address: number): Data {
  numbers = memoryAsNumbers();
  at = address / Float64Array.BYTES_PER_ELEMENT;
  return next() as Data;
}
