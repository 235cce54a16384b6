// The manual's React component, which test_package.py writes to moves.js, follows a client.

const { Client, init, RacingDemon, Table } = require("cardrules");
const { createElement, Profiler, StrictMode } = require("react");
const { createRoot } = require("react-dom/client");
const { act } = require("react-dom/test-utils");
const { Moves, redraw } = require("./moves.js");

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
beforeAll(init);

test("it draws each change once, and nothing else", () => {
  const complaints = jest.spyOn(console, "error");
  const table = new Table(new RacingDemon({ players: 1, seed: 7 }), 0);
  const client = new Client();
  const requests = client.connect(0);
  const deliver = () => {
    for (const request of requests.splice(0)) {
      for (const [seat, message] of table.receive(0, request, 0)) {
        if (seat === 0) client.receive(message, 0);
      }
    }
    redraw();
  };
  const onRender = jest.fn();
  const page = document.createElement("div");
  const labels = () => [...page.querySelectorAll("button")].map((button) => button.textContent);
  const moves = createElement(Moves, { client, send: (request) => requests.push(request) });
  const profiled = createElement(Profiler, { id: "moves", onRender }, moves);

  act(() => createRoot(page).render(createElement(StrictMode, null, profiled)));
  expect(labels()).toEqual([]);
  act(deliver);
  expect(labels()).toEqual(["ready"]);
  act(() => page.querySelector("button").click());
  expect(labels()).not.toContain("ready");
  act(deliver);
  expect(labels()).toEqual(table.game.legalMoves(0));

  onRender.mockClear();
  requests.push(...client.connect(0));
  act(deliver);
  expect(onRender).not.toHaveBeenCalled();
  expect(complaints).not.toHaveBeenCalled();
});
