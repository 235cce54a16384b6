// Shows the table's clocks. Only the table acts on them.

const WARNING_SECONDS = 10;

export const now = () => performance.now() / 1000;

/** Writes the time left in each element whose `data-clock` is a seat, "idle" or "deal". */
export function showClocks(status) {
  const shared = { idle: status?.idle_time_left, deal: status?.next_game_in };
  for (const element of document.querySelectorAll("[data-clock]")) {
    const { clock } = element.dataset;
    const left = shared[clock] ?? status?.seats[clock]?.time_left ?? null;
    // Less a hair, lest rounding errors make a full minute 1:01.
    const seconds = Math.max(0, Math.ceil(left - 0.001));
    const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    if (left !== null && element.textContent !== text) element.textContent = text;
    element.classList.toggle("urgent", left !== null && seconds <= WARNING_SECONDS);
  }
}
