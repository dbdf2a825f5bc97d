// Slow work, shown in one place: its progress and a way to cancel it, and then its result or its error.

import { job, latestOnly, wasAborted } from "../api.js";
import { patiently } from "../connection.js";
import { fill, h } from "../dom.js";
import { capital } from "../format.js";
import { progress } from "../parts.js";

/** `onCancel` hears when the user stops the work. */
export function errand(place, onCancel) {
  const nextSignal = latestOnly();
  const clear = (...content) => (nextSignal(), fill(place, content));
  return {
    clear,
    /** Show `draw(result, id)` for a job's result, and give that result; or nothing, if it fails or is replaced. `drawEarly(found)` shows a provisional one meanwhile. */
    async run(path, body, draw, drawEarly) {
      const [signal, meter] = [nextSignal(), progress(() => (clear(), onCancel?.()))];
      let id;
      const onProgress = (stage, done, jobId) => ((id = jobId), meter.update(stage, done));
      const early = h(".stack.tight");
      const onProvisional = (found) => drawEarly && fill(early, drawEarly(found));
      fill(place, drawEarly && early, meter.element);
      try {
        const result = await patiently(() => (signal.throwIfAborted(), job(path, body, { signal, onProgress, onProvisional })));
        fill(place, draw(result, id));
        return result;
      } catch (error) {
        if (error.status === undefined && !wasAborted(error)) throw error;
        if (!signal.aborted) fill(place, h("p.notice.bad", { role: "alert" }, capital(error.message)));
      }
    },
  };
}
