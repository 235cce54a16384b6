// Where JavaScript differs from Python.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as cardrules from "cardrules";

const { bots, CardLottery, Client, Game, Match, RacingDemon, Table } = cardrules;
await cardrules.init();

test("a seed is a bigint, a string or a safe number", () => {
  const deal = (seed) => new RacingDemon({ seed });
  assert(deal(7n).equals(deal("7")) && deal(7n).equals(deal(7)));
  assert(deal(2n ** 256n - 1n).equals(deal(String(2n ** 256n - 1n))));
  assert(!deal(undefined).equals(deal(null)));
  for (const seed of [-1, -1n, 0.5, Number.NaN, 2 ** 53, 2n ** 256n, 2n ** 9999n, "", "0x7", "a"]) {
    assert.throws(() => deal(seed), { name: "SetupError", message: /^seed must be/ });
  }
  assert.throws(() => deal(true), TypeError);
});

test("house rules are in camel case, and a view's can be passed on", () => {
  const { options } = RacingDemon.nerts({ demonSize: 10 });
  assert.deepEqual([options.demon_size, options.call_out], [10, "manual"]);
  const changed = new RacingDemon({ ...options, demonSize: 5 }).options;
  assert.deepEqual(changed, { ...options, demon_size: 5 });
  const match = new Match(RacingDemon, { games: 2, ...options });
  match.game.stop();
  assert.equal(match.nextGame({ turnSize: 1 }), match.game);
  assert.deepEqual(match.game.options, { ...options, turn_size: 1 });
});

test("errors use JavaScript's words", () => {
  const race = new RacingDemon({ players: 2 });
  const match = new Match(RacingDemon, { games: 2 });
  const table = (options) => () => new Table(race, 0, options);
  const cases = [
    [() => new CardLottery({ pairs: 1 }), "pairs must be true or false, not 1"],
    [() => new CardLottery({ rounds: true }), /or null, not true$/],
    [() => new CardLottery({ maxStake: null }), /^maxStake must be .*, not null$/],
    [() => new CardLottery({ player: 2 }), /^unknown option 'player' \(did you mean 'players'\?\)/],
    [() => new CardLottery(4), "options must be a plain object, not 4"],
    [() => new Match(CardLottery, { targetScore: 5 }), /has a targetScore/],
    [() => new Match(CardLottery, { games: 1, growingDemon: true }), /has a growingDemon/],
    [() => new Client({ resendAfter: 0 }), "resendAfter must be above 0"],
    [() => race.events(0, 1), "since must be from 0 to the game's moveCount, 0, not 1"],
    [() => race.at(1), "n must be from 0 to the game's moveCount, 0, not 1"],
    [() => match.getGame(0), "number must be a whole number from 1 to 1, not 0"],
    [() => match.getGame(2), "number must be a whole number from 1 to 1, not 2"],
    [() => cardrules.analyse(race, 0, { playouts: 0 }), /^playouts must be a whole number from 1/],
    [() => race.view(Number.NEGATIVE_INFINITY), "seat must be from 0 to 1, not -Infinity"],
    [table({ bot_delay: 1 }), /did you mean 'botDelay'/],
    [table({ botDelay: [1] }), "botDelay must have one for each of 2 seats, not 1"],
    [table({ botDelay: { 2: 1 } }), "a seat in botDelay must be from 0 to 1, not 2"],
    [table({ moveTime: 0 }), /^moveTime must be above 0/],
    [table({ idleTime: -1 }), /^idleTime must be from 0/],
    [table({ bots: new Map() }), "bots must be a plain object, not an instance of a class"],
  ];
  for (const [call, message] of cases) assert.throws(call, { message });
});

test("parse reads a text by the position", () => {
  const seats = [{ hand: ["7h", "2c"] }, { hand: ["3h", "9h", "Qh"] }];
  const game = CardLottery.fromPosition({ seats, leader: 0 });
  game.play(0, game.parse(0, "/lead@SomeBot 7h"));
  assert.equal(game.parse(1, "9ч"), "beat 9h");
  assert.throws(() => game.parse(1, "бью"), { moves: ["beat 9h", "beat Qh"] });
  assert.throws(() => game.play(1, "кладу 3 червей"), { moves: ["undercut 3h"] });
});

test("errors are classes with codes", () => {
  const game = new RacingDemon();
  const cases = [
    [() => game.play(0, "turn"), cardrules.IllegalMove, "race_not_started"],
    [() => game.play(0, "fly"), cardrules.NotationError, "unknown_verb"],
    [() => game.play(9, "turn"), cardrules.SetupError, "setup"],
    [() => Game.fromJson("{"), cardrules.LoadError, "load"],
    [() => new Match(RacingDemon, { games: 2 }).nextGame(), cardrules.CardRulesError, "state"],
  ];
  for (const [call, Class, code] of cases) {
    assert.throws(call, (error) => {
      assert(error instanceof Class && error instanceof cardrules.CardRulesError);
      assert.deepEqual([error.name, error.code], [Class.name, code]);
      assert.match(error.describe?.("ru") ?? "я", /[а-я]/);
      return true;
    });
  }
  const refusal = game.whyIllegal(0, "turn");
  assert.equal(cardrules.describe(refusal, "ru"), refusal.describe("ru"));
});

test("data is plain, and each read gives a new copy", () => {
  const game = new RacingDemon({ seed: 1 });
  const view = game.view(0);
  assert.deepEqual(view, JSON.parse(JSON.stringify(view)));
  view.seats[0].columns.pop();
  game.legalMoves(0).pop();
  assert.deepEqual([game.view(0).seats[0].columns.length, game.legalMoves(0)], [4, ["ready"]]);
});

test("metadata comes back as it went, and cannot be changed in place", () => {
  const game = new CardLottery();
  const data = JSON.parse('{"__proto__": {"a": [1.5, null, "😀\\n"]}}');
  for (const holder of [game, new Match(CardLottery, { games: 1 }), new Table(game, 0)]) {
    holder.metadata = data;
    assert.deepEqual(holder.constructor.fromJson(holder.toJson()).metadata, data);
    assert.throws(() => Object.assign(holder.metadata, { lost: true }), TypeError);
    const [inner] = Object.values(holder.metadata);
    assert.throws(() => Object.assign(inner, { lost: true }), TypeError);
    assert.throws(() => inner.a.push("lost"), TypeError);
  }
});

test("a loaded game has the class of its kind", () => {
  const race = new RacingDemon();
  for (const game of [Game.fromJson(race.toJson()), race.copy(), new Table(race, 0).game]) {
    assert(game instanceof RacingDemon && game instanceof Game);
  }
  assert.throws(() => new Game(), TypeError);
});

test("files and messages may be bytes", () => {
  const game = new RacingDemon({ players: 1 });
  assert(Game.fromRecord(Buffer.from(`\ufeff${game.toRecord()}`)).equals(game));
  assert(Game.fromJson(new TextEncoder().encode(game.toJson()).buffer).equals(game));
  const wide = Buffer.from(`\ufeff${game.toRecord()}`, "utf16le");
  assert.throws(() => Game.fromRecord(wide), { name: "LoadError", message: /UTF-8/ });
  for (const text of [game.toRecord(), game.toJson()]) {
    const unmarked = Buffer.from(`Партия\n${text}`, "utf16le");
    for (const read of [Game.fromRecord, Game.fromJson]) {
      assert.throws(() => read.call(Game, unmarked), { name: "LoadError", message: /like UTF-16/ });
    }
  }
  const [table, client] = [new Table(game, 0, { asText: true }), new Client()];
  for (const [, text] of table.receive(0, Buffer.from(JSON.stringify(client.connect(0)[0])), 0)) {
    client.receive(Buffer.from(text), 0);
  }
  assert.deepEqual(client.view, game.view(0));
});

test("objects from another realm are plain too", () => {
  const options = runInNewContext("({ players: 2, handicaps: [1, 2] })");
  assert.deepEqual(new RacingDemon(options).options.handicaps, [1, 2]);
});

test("a table seats a bot with its settings", () => {
  const seated = { 0: bots.search({ playouts: 17, oversight: 0.25 }), 1: "random" };
  const save = new Table(new RacingDemon({ players: 2 }), 0, { bots: seated }).toJson();
  assert.match(save, /"playouts":17/);
  assert.match(save, /"oversight":0.25/);
});
