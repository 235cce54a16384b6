// Our objects in other people's code: proxies, stores, logs, comparisons and copies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, isDeepStrictEqual } from "node:util";
import { runInNewContext } from "node:vm";
import * as cardrules from "cardrules";

const { bots, CardLottery, Client, Game, Match, RacingDemon, Table } = cardrules;
await cardrules.init();

const CARD = /\b[2-9TJQKA][cdhs]\b/;

function subjects(seed = 1) {
  const game = new RacingDemon({ players: 2, seed });
  const table = new Table(game, 0, { seed });
  const client = new Client();
  exchange(table, client, client.connect(0));
  const match = new Match(RacingDemon, { games: 2, seed });
  const lottery = new CardLottery({ seed });
  return { game, lottery, match, table, client, bot: bots.random({ seed }) };
}

function exchange(table, client, requests) {
  for (const request of requests) {
    for (const [seat, message] of table.receive(0, request, 0)) {
      if (seat === 0) client.receive(message, 0);
    }
  }
}

/** A proxy that wraps every object that is read through it, as reactive state does. */
function reactive(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  return new Proxy(value, { get: (...given) => reactive(Reflect.get(...given)) });
}

function getters(object) {
  const names = [];
  for (let at = object; at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(at));
    names.push(...members.filter(([, member]) => member.get).map(([name]) => name));
  }
  return names;
}

function isDeeplyFrozen(value) {
  return (
    Object(value) !== value ||
    (Object.isFrozen(value) && Object.values(value).every(isDeeplyFrozen))
  );
}

for (const [place, wrap] of [
  ["behind a proxy", reactive],
  ["in a store that freezes it", Object.freeze],
]) {
  test(`every class works ${place}`, () => {
    const all = subjects();
    for (const subject of Object.values(all)) {
      for (const name of getters(subject)) {
        assert.equal(inspect(wrap(subject)[name]), inspect(subject[name]));
      }
    }
    const [game, , match, table, client, bot] = Object.values(all).map(wrap);
    assert(game.equals(wrap(game.copy())) && match.equals(wrap(match.copy())));
    const refusal = wrap(game.whyIllegal(0, "turn"));
    assert.equal(cardrules.describe(refusal), refusal.toDict().message);
    assert.throws(
      () => game.play(0, "fly"),
      (error) => /[а-я]/.test(wrap(error).describe("ru")),
    );
    game.play(0, bot.choose(game, 0), wrap({ seen: 0 }));
    game.metadata = wrap({ names: ["Ann"] });
    assert.deepEqual(cardrules.viewAfter(client.view, wrap(game.events(0))), all.game.view(0));
    exchange(table, client, wrap(client.play("ready", 0)));
    assert.deepEqual(all.client.view, all.game.view(0));
    match.game.stop();
    assert.equal(match.nextGame().moveCount, 0);
    assert.equal(
      new Table(match, 0, wrap({ bots: { 0: bot } })).match.gameNumber,
      match.gameNumber,
    );
  });
}

test("copying one as data throws, and says what to use", () => {
  const { client, bot, ...secret } = subjects();
  const copies = [JSON.stringify, structuredClone];
  for (const copy of copies) {
    for (const subject of Object.values(secret)) {
      assert.throws(() => copy({ nested: [subject] }), /toJson\(\).*view\(\)/);
    }
    assert.throws(() => copy(client), /use its view/);
    assert.throws(() => copy(bot), /make it again/);
  }
  const fieldByField = Object.assign(Object.create(RacingDemon.prototype), secret.game);
  assert.throws(() => fieldByField.view(0), /toJson\(\)/);
  assert.equal(inspect(fieldByField), "RacingDemon {}");
});

test("different ones are never deeply equal", () => {
  const others = subjects(2);
  for (const [name, subject] of Object.entries(subjects(1))) {
    assert(!isDeepStrictEqual(subject, others[name]), name);
    assert.notDeepEqual(subject, others[name]);
  }
});

test("a log shows how things stand, and no card", () => {
  const all = subjects();
  all.game.play(0, "ready");
  assert.deepEqual(Object.values(all).map(String), [
    'RacingDemon { players: 2, phase: "ready", moveCount: 1 }',
    'CardLottery { players: 4, phase: "stake", moveCount: 0 }',
    "Match { gameNumber: 1, totals: [0,0,0,0], isOver: false }",
    "Table { gameNumber: 1, isOver: false, isSuspended: false, wakeAt: 60 }",
    "Client { gameNumber: 1, wakeAt: null }",
    'BuiltInBot { name: "random" }',
  ]);
  for (const subject of Object.values(all)) {
    assert.equal(inspect(subject), String(subject));
    assert.doesNotMatch(inspect(subject, { customInspect: false, showHidden: true }), CARD);
  }
});

test("Symbol.dispose frees", () => {
  const { bot, ...all } = subjects();
  for (const subject of Object.values(all)) {
    subject[Symbol.dispose]();
    assert.equal(inspect(subject), `${subject.constructor.name} (freed)`);
  }
  assert.throws(() => all.game.scores, /has been freed/);
});

test("a client's data is frozen, and is the same object until it changes", () => {
  const { table, client } = subjects();
  const names = ["view", "predicted", "unknown", "status"];
  const changedBy = (action) => {
    const before = names.map((name) => client[name]);
    action();
    assert(names.every((name) => isDeeplyFrozen(client[name])));
    for (const [at, name] of names.entries()) {
      assert.equal(client[name] === before[at], isDeepStrictEqual(client[name], before[at]));
    }
    return names.filter((name, at) => client[name] !== before[at]);
  };
  const idle = () => {
    exchange(table, client, [...client.tick(5), ...client.connect(5)]);
    client.receive("{", 5);
    client.takeUpdates();
    assert.throws(() => client.play("turn", 5));
  };
  assert.deepEqual(changedBy(idle), []);

  const { seats } = client.predicted;
  const requests = [];
  const play = () => requests.push(...client.play("ready", 5));
  assert.deepEqual(changedBy(play), ["predicted"]);
  assert.notEqual(client.predicted.seats[0], seats[0]);
  assert.equal(client.predicted.seats[1], seats[1]);
  assert(changedBy(() => exchange(table, client, requests)).includes("view"));
  assert.deepEqual(client.view, table.game.view(0));

  const leave = () => {
    for (const [, message] of table.leave(1, 5)) client.receive(message, 5);
  };
  assert.deepEqual(changedBy(leave), ["status"]);
});

test("bytes may be of another realm, shared, or part of a buffer", () => {
  const forms = (text) => {
    const bytes = Buffer.from(text);
    const foreign = runInNewContext("Uint8Array.from(bytes)", { bytes });
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    const padded = Uint8Array.from([255, ...bytes, 255]);
    const part = new DataView(padded.buffer, 1, bytes.length);
    return [foreign, foreign.buffer, shared, shared.buffer, part];
  };
  const { game, table } = subjects();
  for (const save of forms(game.toJson())) assert(Game.fromJson(save).equals(game));
  for (const [at, request] of forms('{"type": "sync"}').entries()) {
    const [[, snapshot]] = table.receive(0, request, 0);
    const client = new Client();
    client.receive(forms(JSON.stringify(snapshot))[at], 0);
    assert.deepEqual(client.view, game.view(0));
  }
});
