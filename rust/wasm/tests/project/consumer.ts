// What the types must allow, and what they must refuse. It is checked, and never run.

import {
  analyse,
  bots,
  CardLottery,
  Client,
  describe,
  type Event,
  Game,
  IllegalMove,
  Match,
  RacingDemon,
  type RefusalCode,
  review,
  Table,
  type TableMessage,
  type View,
  viewAfter,
  viewSample,
} from "cardrules";

export function cardsInSight(view: View): number {
  if (view.game === "racing-demon") return view.centre.length + view.options.demon_size;
  // @ts-expect-error: what is not the race may be a later game.
  view.hand;
  return view.game === "card-lottery" ? view.hand.length : view.seats.length;
}

export function points(event: Event): number {
  // @ts-expect-error: only some events have points.
  event.points;
  // @ts-expect-error: there is no such event.
  if (event.type === "scoredd") return 0;
  return event.type === "scored" ? event.points : event.move_number;
}

export function count(message: TableMessage): number {
  switch (message.type) {
    case "ack":
      return message.id;
    case "refused":
      return describe(message).length;
    case "snapshot":
      return cardsInSight(message.view);
    case "events":
      return message.events.map(points).length;
    case "status":
      return message.revision;
    default:
      // @ts-expect-error: a later release may send more.
      message satisfies never;
      return 0;
  }
}

const race = new RacingDemon({ players: 2, seed: 7n, demonSize: 10, handicaps: [1, 0] as const });
viewAfter(race.copy().view(0), race.events(0)).centre satisfies unknown[];
RacingDemon.fromPosition(race.toPosition(), race.options).shift();
new CardLottery({ decks: new CardLottery().decks }).view().pot satisfies number;
race.metadata = { names: ["Ann", null], round: { number: 1 } };
// @ts-expect-error: that is the other game's option.
new CardLottery({ demonSize: 10 });
// @ts-expect-error: there is no such word.
new RacingDemon({ refill: "never" });
// @ts-expect-error: a seat is a number.
race.play("0", "turn");
// @ts-expect-error: it has no constructor of its own.
new Game();

const loaded = Game.fromRecord(race.toRecord());
cardsInSight(loaded.view(null));
if (loaded instanceof CardLottery) loaded.view(0).hand satisfies string[];
race.equals(loaded);

const match = new Match(RacingDemon, { targetScore: 100, ...RacingDemon.nerts().options });
match.nextGame({ penalty: 2 }).shift();
Match.fromJson(match.toJson()).nextGame({ ante: 1 });
// @ts-expect-error: that is the other game's option.
new Match(CardLottery, { games: 2, demonSize: 10 });

match.getGame(1).at(0).shift();
// @ts-expect-error: a game has times only if it has been at a table.
race.times.length;
for (const hint of analyse(viewSample(race.view(0)), 0, { playouts: 60 })) race.play(0, hint.move);
for (const seat of review(race, { seed: 1 }).seats) {
  seat.parts.demon satisfies number;
  describe(seat);
  for (const miss of seat.missed) describe(miss, "ru");
}

const table = new Table(match, 0, { bots: { 1: "greedy", 2: bots.search({ playouts: 9 }) } });
for (const [, message] of table.tick(0)) count(message);
for (const [, text] of new Table(race, 0, { asText: true }).tick(0)) text satisfies string;
for (const [, text] of Table.fromJson("", 0, { asText: true }).tick(0)) text satisfies string;
// @ts-expect-error: a save's messages may come in either form.
for (const [, message] of Table.fromJson("").tick(0)) count(message);

for (const update of new Client().takeUpdates()) {
  if (update.type === undefined) cardsInSight(update);
  else if (update.type === "refused") update.taken_back satisfies string[];
  else points(update);
}

export function codeOf(error: unknown): RefusalCode | null {
  return error instanceof IllegalMove && describe(error) ? error.code : null;
}
