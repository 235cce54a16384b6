// The last finished game and our misses in it. The page keeps them while the next game is played.

import { Game, review } from "./cardrules.js";

/** It is fixed, so that a reload finds the same misses. */
const SEED = 0;

/** The game, its save, the room as it was then, and our `misses`, which are null until found. */
export let lastGame = null;

/** What a bot missed while it stood in for us is not ours. */
function ownMisses({ game, room }, { seats }) {
  const { history, byBot } = game;
  const lastOwnMove = ({ move_count }) =>
    history.findLastIndex(([seat], index) => seat === room.seat && index <= move_count);
  return seats[room.seat].missed.filter((miss) => !byBot?.[lastOwnMove(miss)]);
}

/** Keeps the room's finished game, if it has a new one, and calls back once it is reviewed. */
export function keepFinishedGame(room, onReviewed) {
  const save = room.finished_game;
  if (!save || save === lastGame?.save) return;
  const finished = { game: Game.fromJson(save), save, room, misses: null };
  lastGame = finished;
  if (room.seat === null) return;

  const worker = new Worker("review-worker.js", { type: "module" });
  function finish(found) {
    worker.terminate();
    finished.misses = ownMisses(finished, found);
    onReviewed();
  }
  worker.onmessage = ({ data }) => finish(data);
  // With no network, the worker's script cannot be fetched.
  worker.onerror = () => finish(review(finished.game, { seed: SEED }));
  worker.postMessage({ save, seed: SEED });
}
