// Why the bot gives a hint, by the server's `reason`.

import { t } from "../../lib/language.js";

export const HINT_REASONS = {
  new_corners: t("It gives you more corners to build from.", "Das gibt dir mehr Ecken zum Anlegen."),
  blocks_corners: t("It takes corners from the other team.", "Das nimmt dem Gegner Ecken weg."),
  large_piece: t("It places a large piece while there is room.", "So liegt ein großer Stein, solange noch Platz ist."),
};
