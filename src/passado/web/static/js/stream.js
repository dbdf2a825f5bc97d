// Following a fight live.

import { $ } from "./dom.js";

/** Calls `onNews` with each event, and says in #offline when the server is gone. Gives a function to stop.
 * `onRefused` takes over if the server will not have the viewer back. */
export function follow(path, onNews, onRefused) {
  let source, retry;
  const say = (text) => ($("#offline").textContent = text);

  function close() {
    clearTimeout(retry);
    source?.close();
  }

  // A browser allows a server only six connections, so a hidden tab gives its own up.
  function connect() {
    close();
    if (document.hidden) return;
    source = new EventSource(`/api/v1${path}`);
    source.onmessage = (event) => (say(""), onNews(JSON.parse(event.data)));
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      if (refused && onRefused) return onRefused();
      say(refused ? "This fight is no longer here to follow." : "Reconnecting… Nothing is lost.");
      if (refused) retry = setTimeout(connect, 5000);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => (close(), say(""), document.removeEventListener("visibilitychange", connect));
}
