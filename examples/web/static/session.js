// Joins the package's Client to a host. A host is opened with a function that hears its messages,
// and gives back a function that sends it one.

import { Client, IllegalMove } from "./cardrules.js";
import { now, showClocks } from "./clocks.js";
import { openLocal } from "./hosts/local.js";
import { openRemote } from "./hosts/remote.js";
import { namesIn } from "./words.js";

/** All that the page draws. `view` has our unanswered moves made, and `confirmed` has not. */
export const state = {
  roomKey: new URLSearchParams(location.search).get("room"),
  isOffline: false,
  room: null,
  status: null,
  view: null,
  confirmed: null,
  unknown: [],
  get names() {
    return namesIn(this.room);
  },
};

let client, sendToHost, onChange, timer;

/** The listener is called after each change, with the client's updates. */
export function openSession(listener) {
  client = new Client();
  onChange = listener;
  sendToHost = state.roomKey ? openRemote(state.roomKey, hear) : openLocal(hear);
}

export const redraw = () => onChange([]);
export const redrawClocks = () => showClocks(client.statusAt(now()));
export const tellHost = (message) => sendToHost(message);
export const sayStuck = (withdraw) => send(client.stuck(now(), { withdraw }));
export const comeBack = () => send(client.join(now()));

export function play(move) {
  try {
    send(client.play(move, now()));
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    // Shown just as a refusal by the table is.
    const { code, message } = error;
    onChange([{ type: "refused", code, message, refusal: error.toDict(), taken_back: [move] }]);
  }
}

function hear(message) {
  if (message.type === "closed") return location.replace(`./#${message.why}`);
  state.isOffline = message.type === "offline";
  if (message.type === "room") state.room = message;
  // A room is announced on each new connection, which is when the client must catch up.
  send(message.has_started ? client.connect(now()) : client.receive(message, now()));
}

/** Follows every call to the client. */
function send(requests) {
  for (const request of requests) sendToHost(request);
  clearTimeout(timer);
  if (client.wakeAt !== null) {
    timer = setTimeout(() => send(client.tick(now())), (client.wakeAt - now()) * 1000);
  }
  const { status, predicted, view, unknown } = client;
  Object.assign(state, { status, view: predicted, confirmed: view, unknown });
  onChange(client.takeUpdates());
}
