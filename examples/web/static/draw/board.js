// The board of either game, for the table or for a replay.

import { drawLottery } from "./lottery.js";
import { drawRace } from "./race.js";

/**
 * A scene has the fields of the session's `state`, but a replay's has no `status`. The transfers
 * are those of the latest moves.
 */
export function drawBoard(scene, transfers) {
  return scene.view.game === "racing-demon" ? drawRace(scene) : drawLottery(scene, transfers);
}

/** Gives the element around a board what the styles need to size its cards. */
export function fitTo(frame, { game, players, seat }) {
  frame.className = `${game} seats-${players}`;
  frame.style.setProperty("--players", players);
  frame.style.setProperty("--others", seat === null ? players : players - 1);
}
