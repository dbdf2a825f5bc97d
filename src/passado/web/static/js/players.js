// The players' view. All that it knows comes from /api/v1/players, which holds no enemy's numbers.

import { get } from "./api.js";
import { given } from "./dom.js";
import { follow } from "./stream.js";
import { drawFight } from "./watching.js";

const LOOK_FOR_A_NEW_FIGHT = 3000;

const watch = (id) => follow(`/players/${encodeURIComponent(id)}/stream`, drawFight);

async function watchTheLatest(watched = { id: null }) {
  const { id } = await get("/players").catch(() => watched);
  if (id !== watched.id) {
    watched.stop?.();
    if (!id) drawFight(null);
    watched = { id, stop: id && watch(id) };
  }
  setTimeout(watchTheLatest, LOOK_FOR_A_NEW_FIGHT, watched);
}

if (given.id) watch(given.id);
else watchTheLatest();
