// Whatever this browser still holds goes to the library before a page lists it.

import { complain } from "../parts.js";
import { moveIn } from "./items.js";
import { saveLeftovers } from "./keeper.js";

export const arrived = moveIn().then(saveLeftovers).catch(complain);
