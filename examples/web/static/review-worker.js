// Reviews a finished game away from the page's thread, since a lottery's review takes seconds.

import { Game, init, review } from "./cardrules.js";

self.onmessage = async ({ data: { save, seed } }) => {
  await init();
  postMessage(review(Game.fromJson(save), { seed }));
};
