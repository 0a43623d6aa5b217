// Why the bot gives a hint, by the server's `reason`.

import { t } from "../../lib/language.js";

export const HINT_REASONS = {
  goal: t("It reaches the goal.", "Damit kommst du ins Ziel."),
  salad: t("It gets rid of a salad.", "Damit wirst du einen Salat los."),
  gains_carrots: t("It gains carrots for the way ahead.", "Das bringt Karotten für den weiteren Weg."),
  sheds_carrots: t("It sheds carrots, since the goal takes at most 10.", "Damit wirst du Karotten los, denn ins Ziel dürfen höchstens 10."),
  progress: t("It shortens your way to the goal the most.", "Das verkürzt deinen Weg ins Ziel am meisten."),
};
