// Reads the tape that `src/tape.rs` writes.

import { engine, memory } from "./engine.js";

const [NULL, FALSE, TRUE, NUMBER, ARRAY, OBJECT, END] = [-1, -2, -3, -4, -5, -6, -7];

const strings: string[] = [];
/** The index of each string that the engine has sent. */
export const indexes = new Map<string, number>();
let numbers = new Float64Array(0);
let at = 0;

function stringAt(index: number): string {
  while (index >= strings.length) {
    // Using the string as a key once interns it, which makes later uses as a key quick.
    const [text] = Object.keys({ [engine().stringAt(strings.length)]: null });
    indexes.set(text, strings.push(text) - 1);
    refresh();
  }
  return strings[index];
}

/** Makes a new view of the engine's memory if that has grown, which empties the old view. */
function refresh(): void {
  if (numbers.length === 0) numbers = new Float64Array(memory());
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

/** The value on the tape at an address. */
export function read<Data>(address: number): Data {
  refresh();
  at = address / Float64Array.BYTES_PER_ELEMENT;
  return next() as Data;
}
