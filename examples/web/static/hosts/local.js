// A host in the page itself, for a game against bots. It answers as the server's rooms.py does.

import { Table } from "../cardrules.js";
import { now } from "../clocks.js";
import { recall, remember, settings } from "../storage.js";
import { newMatch, newTable } from "./choices.js";

const SEAT = 0;

/** A new table if the address has choices, and otherwise the saved one. */
function findTable() {
  if (location.search) {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    const choices = { ...query, players: Number(query.players) };
    const table = newTable(choices, now());
    table.metadata = choices;
    // From here on a reload resumes the game.
    if (remember("table", table.toJson())) history.replaceState(null, "", location.pathname);
    return table;
  }
  try {
    const table = Table.fromJson(recall("table"), now(), { asText: false });
    const { players } = newMatch(table.metadata).game;
    if (players !== table.game.players) throw new Error("The choices do not fit the table.");
    return table;
  } catch (error) {
    remember("table", null);
    throw error;
  }
}

export function openLocal(hear) {
  // Like a socket's, an answer comes only after the call that asked for it has returned.
  const post = (message) => queueMicrotask(() => hear(message));
  const whyNone = location.search ? "closed" : recall("table") === null ? "" : "damaged";
  let table, timer, lastAnnouncement;
  try {
    table = findTable();
  } catch {
    post({ type: "closed", why: whyNone });
    return () => {};
  }
  let lastSave = recall("table");

  function announce() {
    const { game } = table;
    const { players, end, history } = game;
    const room = {
      type: "room",
      choices: table.metadata,
      names: Array.from({ length: players }, (_, seat) => (seat === SEAT ? settings.name : null)),
      has_started: true,
      went_out: end === "out" ? history.at(-1)[0] : null,
      finished_game: game.isOver ? game.toJson() : null,
      seat: SEAT,
    };
    if (JSON.stringify(room) !== lastAnnouncement) post(room);
    lastAnnouncement = JSON.stringify(room);
  }

  function publish(mail) {
    // Two tabs would overwrite each other's moves, so this one gives way if another has saved.
    if (![lastSave, null].includes(recall("table"))) return post({ type: "closed", why: "moved" });
    remember("table", table.toJson({ brief: true }));
    lastSave = recall("table");
    announce();
    for (const [seat, message] of mail) if (seat === SEAT) post(message);
    clearTimeout(timer);
    if (table.wakeAt === null) return;
    timer = setTimeout(() => publish(table.tick(now())), (table.wakeAt - now()) * 1000);
  }

  function obey(message) {
    const { isSuspended, isOver } = table;
    switch (message.type) {
      case "name":
        return [];
      case "pause":
        return isSuspended || isOver ? [] : table.suspend(now());
      case "resume":
        return isSuspended ? table.resume(now()) : [];
      case "rematch":
        return isOver ? table.rematch(newMatch(table.metadata), now()) : [];
      default:
        return table.receive(SEAT, message, now());
    }
  }

  // A table with nobody at it stands still, so the bots do not play on behind a hidden tab.
  document.onvisibilitychange = () => {
    lastAnnouncement = null;
    publish(document.hidden ? table.leave(SEAT, now()) : table.join(SEAT, now()));
  };
  document.onvisibilitychange();
  return (message) => publish(obey(message));
}
