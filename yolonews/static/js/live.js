// One stream for all that a page listens to. While it can't be reached, the page polls.
import { api, me, toast } from "./site.js";

const RETRY_MS = 4000;
const LINGER_MS = 2000;
const subscriptions = [];
let lastId = document.body.dataset.pushId;
let source, retry, opening, isOver;

// `events` maps names to handlers; `refresh` gets up to date without them.
export function listen(channel, events, refresh) {
  subscriptions.push({ channel, events, refresh });
}

// Nothing is worth asking for again once the session has ended.
function stopIfSignedOut(error) {
  if (error.status !== 401 || !me || isOver) return;
  isOver = true;
  close();
  toast(error);
}

// The event that asked for it won't come again, so one that can't reach the site is tried until it does.
const failed = new Set();
export function quietly(refresh) {
  if (isOver) return;
  return refresh().catch((error) => {
    stopIfSignedOut(error);
    if (error.status < 500 || failed.has(refresh)) return;
    failed.add(refresh);
    setTimeout(() => failed.delete(refresh) && quietly(refresh), RETRY_MS);
  });
}

const refreshAll = () => subscriptions.forEach(({ refresh }) => quietly(refresh));

function close() {
  clearTimeout(retry);
  source?.close();
  opening = null;
  delete document.body.dataset.live;
}

function fallBack() {
  close();
  if (isOver) return;
  document.body.dataset.live = "polling";
  refreshAll();
  retry = setTimeout(open, RETRY_MS * (0.5 + Math.random()));
}

function dispatch({ type, data, lastEventId }) {
  lastId = lastEventId;
  if (type === "reload") return refreshAll();
  const content = JSON.parse(data);
  for (const { channel, events } of subscriptions) {
    if (channel === content.channel) events[type]?.(content);
  }
}

async function open() {
  if (isOver) return;
  const channels = [...new Set(subscriptions.map(({ channel }) => channel))];
  const attempt = (opening = api("GET", `stream/?channels=${channels}`).catch(stopIfSignedOut));
  const stream = await attempt;
  if (attempt !== opening) return;
  if (!stream) return fallBack();
  source = new EventSource(`${stream.url}&last_event_id=${lastId}`);
  source.onopen = () => (document.body.dataset.live = "streaming");
  source.onerror = fallBack;
  for (const name of ["reload", ...subscriptions.flatMap(({ events }) => Object.keys(events))]) {
    source.addEventListener(name, dispatch);
  }
}

// By then every script has said what it listens to.
document.addEventListener("DOMContentLoaded", () => {
  if (!subscriptions.length) return;
  // Browsers allow few connections to one host, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => {
    close();
    if (!document.hidden) open();
  });
  addEventListener("online", refreshAll);
  // Most pages are left before anything could happen on them.
  if (!document.hidden) retry = setTimeout(open, document.querySelector(".chat") ? 0 : LINGER_MS);
});
