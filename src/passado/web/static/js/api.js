// Talking to /api/v1.

/** A refusal, with the API's `field`, `problem` and `rule`. Status 0 means that the server did not answer. */
export class Problem extends Error {
  constructor(status, { error, ...details }) {
    super(error);
    Object.assign(this, { status, field: details.field, problem: details.problem, rule: details.rule });
  }
}

export async function request(method, path, body, { signal, headers, keepalive } = {}) {
  const isFile = body instanceof Blob;
  const options = {
    method,
    signal,
    keepalive,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", ...headers },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await fetch(`/api/v1${path}`, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok && answer) return answer;
  if (answer) throw new Problem(response.status, answer);
  throw new Problem(0, { error: "Passado is not answering. Is it still running?" });
}

export const get = (path, options) => request("GET", path, undefined, options);
export const post = (path, body = {}, options) => request("POST", path, body, options);

/** The result of work done in a worker process. Aborting the signal, or leaving the page, cancels it. */
export async function job(path, body, { signal, onProgress, onProvisional } = {}) {
  let state = await post(`${path}?wait=false`, body);
  const address = `/jobs/${state.id}`;
  const cancel = () => request("DELETE", address, undefined, { keepalive: true }).catch(() => {});
  addEventListener("pagehide", cancel);
  try {
    while (state.status === "waiting" || state.status === "running") {
      signal?.throwIfAborted();
      onProgress?.(state.stage, state.done, state.id);
      if (state.provisional) onProvisional?.(state.provisional);
      state = await get(address, { signal });
    }
    signal?.throwIfAborted();
  } catch (error) {
    cancel();
    throw error;
  } finally {
    removeEventListener("pagehide", cancel);
  }
  if (state.status === "cancelled") throw new DOMException("The job was cancelled.", "AbortError");
  if (state.status === "failed") throw new Problem(422, state);
  return state.result;
}

/** For a question that a newer one replaces: each call gives a fresh signal, and aborts the one before. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

export const uniqueKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const wasAborted = (error) => error.name === "AbortError";
