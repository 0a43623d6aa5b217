// Why the bot gives a hint, by the server's `reason`.

import { t } from "../../lib/language.js";

export const HINT_REASONS = {
  joins_swarm: t("It makes your heaviest swarm heavier.", "Das macht deinen schwersten Schwarm schwerer."),
  captures: t("It takes one of the other team's fish.", "Das kostet den Gegner einen Fisch."),
  closes_in: t("It draws your fish together.", "Das bringt deine Fische näher zusammen."),
};
