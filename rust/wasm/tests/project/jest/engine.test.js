// Jest runs this with no setting, in its Node environment and in jsdom.

const { readFileSync } = require("node:fs");
const cardrules = require("cardrules");
const slim = require("cardrules/slim");

const { Client, Game, RacingDemon, Table } = cardrules;
beforeAll(cardrules.init);

test("a random deal is played, saved and loaded", () => {
  const game = new RacingDemon({ players: 1 });
  game.play(0, "ready");
  expect(Game.fromJson(game.toJson()).view(0)).toStrictEqual(game.view(0));
  expect(() => game.play(0, "ready")).toThrow(cardrules.IllegalMove);
});

test("every character crosses whole", () => {
  const game = new RacingDemon();
  const text = "\ufeffa%41 \0\n\u2028Борис ♠ 😀";
  game.metadata = { text };
  expect(game.metadata).toEqual({ text });
  expect(cardrules.describeCard("дама пик", "ru")).toBe("Д♠");
  expect(() => game.play(0, "\ud800")).toThrow(cardrules.NotationError);
});

test("Node's bytes, which are of another realm, are read", () => {
  const game = new RacingDemon({ players: 1 });
  expect(Game.fromRecord(Buffer.from(`\ufeff${game.toRecord()}`)).equals(game)).toBe(true);
  expect(() => Game.fromRecord(Buffer.from([0xc0, 0x80]))).toThrow(/not UTF-8/);
  const request = Buffer.from(JSON.stringify(new Client().connect(0)[0]));
  const buffer = request.buffer.slice(request.byteOffset, request.byteOffset + request.length);
  const [[, answer]] = new Table(game, 0).receive(0, buffer, 0);
  expect(answer.type).toBe("snapshot");
});

test("different deals are not equal, and the failure shows no card", () => {
  const [one, other] = [1, 2].map((seed) => new RacingDemon({ seed }));
  expect(one).toStrictEqual(one);
  expect(one).not.toStrictEqual(other);
  expect(one).not.toEqual(other);
  expect(() => expect(one).toEqual(other)).toThrow(/toJson\(\)/);
  expect(() => expect(one).toEqual(other)).not.toThrow(/\b[2-9TJQKA][cdhs]\b/);
});

test("the slim entry starts from the file's bytes", async () => {
  await slim.init(readFileSync(require.resolve("cardrules/cardrules.wasm")));
  expect(new slim.RacingDemon({ seed: 1 }).toJson()).toBe(new RacingDemon({ seed: 1 }).toJson());
});
