// The types from a CommonJS file. It is compiled and run.

import { init, RacingDemon } from "cardrules";
import type * as slim from "cardrules/slim";

declare const console: { log(text: string): void };

init().then(() => {
  let kept: slim.Game;
  {
    using game = new RacingDemon({ players: 1, seed: 7n });
    game.play(0, "ready");
    console.log(JSON.stringify(game.view(0)));
    kept = game;
  }
  console.log(String(kept));
});
