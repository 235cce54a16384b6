// The socket: it keeps the seat's token, numbers requests, and repeats those left unanswered.

const tokenKey = `token ${location.pathname}`;
const unanswered = new Map();
let socket;
let nextId = 1;

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function request(fields) {
  const message = { ...fields, id: nextId++ };
  unanswered.set(message.id, message);
  send(message);
}

export function connect(hear) {
  let hasSynced = false;
  socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
  socket.onopen = () =>
    send({ type: "hello", name: localStorage.name ?? "", token: localStorage[tokenKey] ?? "" });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "ping") return send({ type: "pong", nonce: message.nonce });
    if (message.token) localStorage[tokenKey] = message.token;
    if (message.has_started && !hasSynced) {
      hasSynced = true;
      send({ type: "sync" });
      // The table knows a repeat, so nothing is played twice.
      unanswered.forEach(send);
    }
    if (message.type === "snapshot") nextId = Math.max(nextId, message.next_id);
    // The same seat may be playing in another tab, whose answers come here too.
    if (message.id) nextId = Math.max(nextId, message.id + 1);
    unanswered.delete(message.id);
    hear(message);
  };
  socket.onclose = async () => {
    hear({ type: "offline" });
    const page = await fetch(location.pathname).catch(() => null);
    if (page?.redirected) location = "/#closed";
    else setTimeout(connect, 1000, hear);
  };
}
