// Why the bot gives a hint, by the server's `reason`.

import { t } from "../../lib/language.js";

export const HINT_REASONS = {
  income: t("It adds the most useful income.", "Das bringt die nützlichsten Erträge."),
  harbour: t("It gains a harbour.", "Das bringt einen Hafen."),
  new_site: t("It leads to a site for a settlement.", "Das führt zu einem Bauplatz für eine Siedlung."),
  longest_road: t("It works towards Longest Road.", "Das bringt dich der Längsten Straße näher."),
  largest_army: t("It works towards Largest Army.", "Das bringt dich der Größten Rittermacht näher."),
  frees_hex: t("It drives the robber off your hex.", "Das vertreibt den Räuber von deinem Feld."),
  takes_cards: t("It takes cards from the others.", "Das nimmt den anderen Karten weg."),
  development_card: t("A development card is the best use of these cards.", "In einer Entwicklungskarte sind diese Karten am besten angelegt."),
  robs_leader: t("It robs the seat that is likeliest to win.", "Das trifft den, der die besten Siegchancen hat."),
  blocks_income: t("It costs the others the most income.", "Das kostet die anderen die meisten Erträge."),
  for_city: t("It brings cards for a city.", "Das bringt Karten für eine Stadt."),
  for_settlement: t("It brings cards for a settlement.", "Das bringt Karten für eine Siedlung."),
  for_development_card: t("It brings cards for a development card.", "Das bringt Rohstoffe für eine Entwicklungskarte."),
  for_road: t("It brings cards for a road.", "Das bringt Karten für eine Straße."),
  hand_limit: t("It leaves fewer cards for a 7 to take.", "So kann dir eine 7 weniger Karten nehmen."),
  keeps_best: t("It keeps the cards that you need most.", "So behältst du die Karten, die du am meisten brauchst."),
  saves_cards: t("Your cards are worth more later.", "Deine Karten sind später mehr wert."),
  cannot_pay: t("Your cards pay for nothing else.", "Für etwas anderes reichen deine Karten nicht."),
  good_trade: t("This trade is worth it for you.", "Dieser Handel lohnt sich für dich."),
  bad_trade: t("This trade is not worth it for you.", "Dieser Handel lohnt sich für dich nicht."),
  rival_near_win: t("The other seat is too close to winning.", "Dein Gegenüber ist dem Sieg zu nah."),
};
