// Nothing leaks when a caller frees nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { bots, CardLottery, Client, init, Match, RacingDemon, Table } from "cardrules";

let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const instance = await instantiate(...given);
  memory = instance.exports.memory;
  return instance;
};
await init();

/** The bytes by which the engine's memory grows in many rounds, once a few have filled it. */
async function growth(round) {
  for (let count = 0; count < 3; count++) await round();
  const before = memory.buffer.byteLength;
  for (let count = 0; count < 20; count++) await round();
  return memory.buffer.byteLength - before;
}

test("games that are dropped within one task", async () => {
  const game = new RacingDemon();
  const round = () => {
    for (let seed = 0; seed < 1000; seed++) {
      new CardLottery({ seed }).view(0);
      game.copy().play(0, "ready");
      game.sample(0);
    }
  };
  // Kept, they would take about 80 MB.
  assert((await growth(round)) < 1 << 20);
});

test("matches, tables, clients and errors, between tasks", async () => {
  const round = async () => {
    for (let count = 0; count < 300; count++) {
      const [table, client] = [new Table(new Match(RacingDemon, { games: 2 }), 0), new Client()];
      for (const [, sent] of table.receive(0, client.connect(0)[0], 0)) client.receive(sent, 0);
      assert.throws(() => table.rematch(table.match, 0));
    }
    globalThis.gc();
    await setTimeout(5);
  };
  // Kept, they would take about 40 MB.
  assert((await growth(round)) < 4 << 20);
});

test("a game that was put away is the same game", () => {
  const play = (game, moves) => {
    const bot = bots.random({ seed: 1 });
    while (game.moveCount < moves) game.play(game.toMove[0], bot.choose(game, game.toMove[0]));
    return game;
  };
  const match = new Match(RacingDemon, { games: 2, seed: 1 });
  const games = [match.game, new CardLottery({ seed: 1, variant: "tricks" })].flatMap((game) => [
    play(game, 30),
    play(game.sample(1, { seed: 1 }), 3),
  ]);
  games[0].metadata = { name: "Ann" };
  const facts = (game) => [
    game.view(1),
    game.events(1),
    game.decks,
    game.toPosition(),
    game.toRecord(),
    game.sample(1, { seed: 2 }).toJson(),
  ];
  const before = games.map(facts);
  for (let count = 0; count < 5000; count++) new CardLottery();
  assert.deepEqual(games.map(facts), before);
  games[0].stop();
  assert.deepEqual(match.totals, games[0].scores);
});

test("the memory grows in few steps, since each may cost a full garbage collection", () => {
  const sizes = new Set();
  const game = new RacingDemon({ players: 8 });
  const tables = [];
  const start = memory.buffer.byteLength;
  while (memory.buffer.byteLength < start + (32 << 20)) {
    tables.push(new Table(game, 0));
    sizes.add(memory.buffer.byteLength);
  }
  // At the allocator's own 64 kB a step, there would be 512.
  assert(sizes.size < 40, `${sizes.size} steps`);

  sizes.clear();
  const metadata = { text: "x".repeat(10_000) };
  for (const table of tables.slice(0, 4000)) {
    table.metadata = metadata;
    sizes.add(memory.buffer.byteLength);
  }
  assert(sizes.size > 1 && sizes.size < 20, `${sizes.size} steps`);
});
