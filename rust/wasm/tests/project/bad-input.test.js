// No input traps, or is taken for something that it is not.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as cardrules from "cardrules";

const { bots, CardLottery, CardRulesError, Client, Game, Match, RacingDemon, Table } = cardrules;
await cardrules.init();

class OwnError extends Error {}
const fail = () => {
  throw new OwnError();
};
const nest = (levels, wrap) => Array.from({ length: levels }).reduce(wrap, {});
const cycle = {};
cycle.self = cycle;
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const freed = new RacingDemon();
freed.free();

const NO_SEATS = [Number.NaN, 0.5, -1, 2 ** 31, 2 ** 32, 2 ** 53, 1e300, Number.POSITIVE_INFINITY];
const NO_NUMBERS = ["0", "", 0n, true, false, [], [0], {}, { valueOf: () => 0 }, Symbol(), fail];
const HOSTILE = [
  ...NO_SEATS,
  ...NO_NUMBERS,
  null,
  undefined,
  1,
  "\ud800",
  "\0",
  "я".repeat(20 << 20),
  { "\ud800": "\udc00" },
  cycle,
  nest(100_000, (inner) => [inner]),
  new Array(2 ** 32 - 1),
  Object.defineProperty({}, "type", { get: fail, enumerable: true }),
  new Proxy({}, new Proxy({}, { get: () => fail })),
  revoked.proxy,
  new Uint8Array([0xff, 0xfe, 0]),
  new Map(),
  new Date(),
  Object.create(RacingDemon.prototype),
  freed,
  new Client(),
  RacingDemon,
];

function subjects() {
  const game = new RacingDemon({ players: 2, seed: 1 });
  const [table, client] = [new Table(game, 0), new Client()];
  for (const [, message] of table.receive(0, client.connect(0)[0], 0)) client.receive(message, 0);
  return { game, table, client, match: new Match(RacingDemon, { games: 2 }) };
}

const assign = (holder) => (metadata) => Object.assign(holder, { metadata });
const construct =
  (Class) =>
  (...given) =>
    new Class(...given);
const method = (holder, name) => holder[name].bind(holder);

/** Every call, with good arguments. */
function calls({ game, table, client, match }) {
  const sync = { type: "sync", game_number: 1, seen: 0 };
  const times = { window: 0, botDelay: 1, moveTime: 1, idleTime: 1, maxShifts: 1, pause: 1 };
  const flags = { withViews: true, asText: true, suspendWhenEmpty: true, hold: "all" };
  const [[, snapshot]] = table.receive(0, { type: "sync" }, 0);
  const stopped = new RacingDemon({ players: 1 });
  stopped.stop();
  return [
    [construct(RacingDemon), { players: 2, seed: 1, demonSize: 5, handicaps: [0, 0] }],
    [construct(CardLottery), { decks: [[], []], variant: "tricks", pairs: true }],
    [RacingDemon.nerts, { penalty: 1 }],
    [RacingDemon.fromPosition, { seats: [{ demon: ["Ah"] }], out: null }, { players: 1 }],
    [RacingDemon.sortKey, "Ah"],
    ...[Game.fromJson, Game.fromRecord, Match.fromJson].map((load) => [load, ""]),
    ...["play", "isLegal", "whyIllegal"].map((name) => [method(game, name), 0, "out", { seen: 0 }]),
    [method(game, "legalMoves"), 0],
    [method(game, "parse"), 0, "out"],
    [method(game, "at"), 0],
    [method(game, "view"), 0],
    [method(game, "events"), 0, 0],
    [method(game, "sample"), 0, { seed: 1 }],
    [method(game, "playTogether"), { 0: "out" }, { seed: 1 }],
    [method(game, "equals"), game],
    ...[game, match, table].map((holder) => [assign(holder), { key: 1 }]),
    [construct(Match), RacingDemon, { games: 1, targetScore: 1, growingDemon: true }],
    [method(match, "nextGame"), { penalty: 2 }],
    [method(match, "getGame"), 1],
    [method(match, "equals"), match],
    ...[match, table].map((holder) => [method(holder, "toJson"), { brief: true }]),
    [construct(Table), game, 0, { bots: { 0: "random" }, ...times, ...flags }],
    [Table.fromJson, table.toJson(), 0, { asText: true }],
    [method(table, "receive"), 0, sync, 0, { roundTrip: 0 }],
    [method(table, "join"), 1, 0],
    [method(table, "leave"), 1, 0, { bot: "random" }],
    ...[table, client].map((holder) => [method(holder, "statusAt"), 0]),
    ...["tick", "suspend", "resume", "stop", "finish"].map((name) => [method(table, name), 0]),
    [method(table, "rematch"), game, 0],
    [construct(Client), { resendAfter: 1 }],
    [method(client, "receive"), { ...snapshot, view: { game: "racing-demon" } }, 0],
    [method(client, "play"), "ready", 0],
    [method(client, "stuck"), 0, { withdraw: true }],
    ...["connect", "join", "tick"].map((name) => [method(client, name), 0]),
    [bots.search, { seed: 1, playouts: 1, oversight: 0 }],
    [method(bots.greedy(), "choose"), game, 0],
    [cardrules.describe, { type: "played", seat: 0, move: "ready" }, "en", ["Ann"]],
    [cardrules.describeCard, "Ah", "en"],
    [cardrules.describeSeats, client.status, client.status, "en", ["Ann"]],
    [cardrules.viewAfter, game.view(0), []],
    [cardrules.viewSample, game.view(0), { seed: 1 }],
    [cardrules.analyse, game, 0, { playouts: 1, seed: 1 }],
    [cardrules.review, stopped, { seed: 1 }],
    [cardrules.describe, cardrules.review(stopped).seats[0], "en"],
  ];
}

/** The value with one part replaced, in each way, down to a depth. */
function* damaged(value, hostile, depth) {
  yield hostile;
  if (depth === 0 || ![Array, Object].includes(value?.constructor)) return;
  for (const key of Object.keys(value)) {
    for (const part of damaged(value[key], hostile, depth - 1)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part });
    }
  }
}

function assertClear(error) {
  const isOurs = error instanceof CardRulesError && typeof error.code === "string";
  const isNamed = error instanceof TypeError && /must be|position|revoked/.test(error.message);
  assert(isOurs || isNamed || error instanceof OwnError, error);
  assert(error.message.length < 600 && !/\b(None|True|False)\b/.test(error.message), error);
}

test("any value in any place gives a clear error or a result", () => {
  const all = subjects();
  const before = all.game.toRecord();
  let refused = 0;
  for (const [call, ...good] of calls(all)) {
    for (const [at, argument] of good.entries()) {
      for (const bad of HOSTILE.flatMap((hostile) => [...damaged(argument, hostile, 1)])) {
        try {
          call(...good.with(at, bad));
        } catch (error) {
          assertClear(error);
          refused += 1;
        }
      }
    }
  }
  assert(refused > 4000, `only ${refused} were refused`);
  all.game.metadata = {};
  assert.equal(all.game.toRecord(), before);
});

test("a bad seat or count is never taken for 0", () => {
  const { game, table } = subjects();
  const uses = [
    (seat) => game.legalMoves(seat),
    (seat) => game.play(seat, "ready"),
    (seat) => game.view(seat),
    (seat) => game.events(seat),
    (count) => game.events(0, count),
    (seen) => game.isLegal(0, "ready", { seen }),
    (seat) => game.sample(seat),
    (seat) => bots.random().choose(game, seat),
    (seat) => table.receive(seat, "{}", 0),
    (seat) => table.join(seat, 0),
    (seat) => table.leave(seat, 0),
    (players) => new RacingDemon({ players }),
  ];
  const byKey = [
    (seat) => game.playTogether({ [seat]: "ready" }),
    (seat) => new Table(game, 0, { bots: { [seat]: "random" } }),
    (seat) => new Table(game, 0, { botDelay: { [seat]: 1 } }),
  ];
  for (const use of [...uses, ...byKey]) {
    for (const bad of NO_SEATS) assert.throws(() => use(bad), cardrules.SetupError);
  }
  for (const use of uses) for (const bad of NO_NUMBERS) assert.throws(() => use(bad), TypeError);
  assert.throws(() => table.receive(undefined, "{}", 0), TypeError);
  assert.equal(game.moveCount, 0);
});

test("no message throws", () => {
  const { table, client } = subjects();
  const { view } = client;
  for (const message of HOSTILE) {
    const [[, answer]] = table.receive(0, message, 0);
    assert.match(answer.code, /^(malformed|too_large)$/);
    assert.deepEqual(client.receive(message, 0), []);
  }
  assert.deepEqual(client.view, view);
});

test("a snapshot or events with any number changed do not trap", () => {
  const numbers = /(?<=[:,[])-?\d+/g;
  for (const game of [new RacingDemon({ players: 2, seed: 1 }), new CardLottery({ seed: 1 })]) {
    const bot = bots.greedy();
    const step = () => game.play(game.toMove[0], bot.choose(game, game.toMove[0]));
    for (let moves = 0; moves < 9; moves++) step();
    const [seat] = game.toMove;
    const [view, move] = [game.view(seat), game.legalMoves(seat)[0]];
    step();
    const text = JSON.stringify([view, game.events(seat, 9)]);
    for (const { index, 0: digits } of text.matchAll(numbers)) {
      for (const number of [255, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -(2 ** 53)]) {
        const changed = text.slice(0, index) + number + text.slice(index + digits.length);
        const [[view, events], client] = [JSON.parse(changed), new Client()];
        const news = { type: "events", game_number: 1, since: 9, move_count: 10, events };
        for (const call of [
          () => client.receive({ type: "snapshot", game_number: 1, view, next_id: 1 }, 0),
          () => client.play(move, 0),
          () => [client.predicted, client.receive(news, 0), client.predicted],
          () => cardrules.viewAfter(view, events),
          () => [view, ...events].map((subject) => cardrules.describe(subject, "ru")),
        ]) {
          try {
            call();
          } catch (error) {
            assertClear(error);
          }
        }
      }
    }
  }
});

test("a getter may play on the game that is being called, or free it", () => {
  const game = new RacingDemon({ players: 2 });
  const after = (act) => Object.defineProperty({}, "seen", { get: act, enumerable: true });
  game.play(
    0,
    "ready",
    after(() => game.play(1, "ready")),
  );
  assert.equal(game.phase, "race");
  const freeing = after(() => game.free());
  assert.throws(() => game.play(0, "turn", freeing), { message: "this game has been freed" });
});

test("what has been freed says so, and may be freed again", () => {
  const all = subjects();
  const tries = calls(all).filter(([call]) => call.name.startsWith("bound "));
  for (const subject of [...Object.values(all), ...Object.values(all)]) subject.free();
  const reads = [() => all.game.scores, () => all.table.wakeAt, () => all.client.view];
  for (const [call, ...given] of [...tries, ...reads.map((read) => [read])]) {
    assert.throws(() => call(...given), { code: "state", message: /has been freed/ });
  }
});

test("a small graph that is a huge tree is refused", () => {
  const graph = nest(60, (inner) => ({ left: inner, right: inner }));
  assert.throws(() => assign(new RacingDemon())(graph), { name: "SetupError", message: /limit/ });
});

test("the start of a long text does not pass for a move", () => {
  const move = `ready${" ".repeat(1 << 20)}now`;
  assert.throws(() => new RacingDemon().play(0, move), { name: "NotationError" });
});

test("a file past the limit is refused", () => {
  for (const huge of ["x".repeat(2 ** 28 + 1), new Uint8Array(2 ** 28 + 1)]) {
    assert.throws(() => Game.fromRecord(huge), { name: "LoadError", message: /256 MiB/ });
  }
});
