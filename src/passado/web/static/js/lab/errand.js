// Slow work, shown in one place: its progress and a way to cancel it, and then its result or its error.

import { job, latestOnly, wasAborted } from "../api.js";
import { patiently } from "../connection.js";
import { $, fill, h } from "../dom.js";
import { capital } from "../format.js";
import { progress } from "../parts.js";

/** `onCancel(soFar)` hears when the user stops the work. What it had found by then stays on show. */
export function errand(place, onCancel) {
  const nextSignal = latestOnly();
  const clear = (...content) => (nextSignal(), fill(place, content));
  return {
    clear,
    /** Show `draw(result, id)` for a job's result, and give that result; or nothing, if it fails or is replaced. `drawEarly(found, stopped)` shows a provisional one meanwhile. */
    async run(path, body, draw, drawEarly) {
      let id, soFar;
      const kept = () => soFar && drawEarly(soFar, true);
      const [signal, meter] = [nextSignal(), progress(() => (clear(kept()), onCancel?.(soFar)))];
      const onProgress = (stage, done, jobId) => ((id = jobId), meter.update(stage, done));
      const early = h(".stack.tight.early", { "aria-busy": true });
      const onProvisional = (found) => {
        if (!drawEarly || JSON.stringify(found) === JSON.stringify(soFar)) return;
        fill(early, drawEarly((soFar = found), false));
        $("button", meter.element).textContent = "Stop";
      };
      fill(place, meter.element, early);
      try {
        const result = await patiently(() => (signal.throwIfAborted(), job(path, body, { signal, onProgress, onProvisional })));
        fill(place, draw(result, id));
        return result;
      } catch (error) {
        if (error.status === undefined && !wasAborted(error)) throw error;
        if (!signal.aborted) fill(place, h("p.notice.bad", { role: "alert" }, capital(error.message)), kept());
      }
    },
  };
}
