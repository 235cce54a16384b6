// Makes the calls that twins.py sends, one JSON object a line, and answers each.

import { createInterface } from "node:readline";
import * as cardrules from "cardrules";

await cardrules.init();
const objects = [cardrules];

function revive(_, value) {
  if (value?.$bigint) return BigInt(value.$bigint);
  return value?.$object === undefined ? value : objects[value.$object];
}

/** The value as JSON data, in which an object of the package is its number. */
function sendable(value) {
  if (Object(value) !== value) return value ?? null;
  if (value instanceof cardrules.IllegalMove) return value.toDict();
  if (value instanceof Map || Array.isArray(value)) return Array.from(value, sendable);
  const isData = value.constructor === Object && value !== cardrules.bots;
  return isData ? value : { $object: objects.push(value) - 1 };
}

function carryOut({ action, target, name, given }) {
  if (action === "get") return target[name];
  if (action === "set") return Reflect.set(target, name, given) && null;
  return action === "new" ? new target[name](...given) : target[name](...given);
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify({ result: sendable(carryOut(JSON.parse(line, revive))) }));
  } catch (error) {
    console.log(JSON.stringify({ error: { ...error, name: error.name, message: error.message } }));
  }
}
