import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { chapter, legend } from "../../lib/rules.js";
import { SQUID, SWARM, fishArt } from "./artwork.js";

const ON_THE_BOARD = t("On the board", "Auf dem Spielfeld");

const things = () => legend([
  {
    name: t("Fish", "Fisch"), art: fishArt("one", 1), ground: "#c6e8f2",
    rule: t("Weighs 1, 2 or 3. It swims as many fields as there are fish on its whole line.", "Wiegt 1, 2 oder 3. Er schwimmt so viele Felder, wie Fische auf seiner ganzen Linie sind."),
  },
  { name: t("Squid", "Krake"), art: SQUID, ground: "#c6e8f2", rule: t("Fish may pass it, but not land on it.", "Fische dürfen über ihn schwimmen, aber nicht auf ihm landen.") },
  {
    name: t("Swarm", "Schwarm"), art: SWARM,
    rule: t("Fish of one team that touch, also at corners. Only the heaviest counts; it is shaded.", "Fische einer Farbe, die sich berühren, auch über Eck. Nur der schwerste zählt; er ist hinterlegt."),
  },
]);

export const rules = () => [
  chapter(t("Who wins", "Wer gewinnt"),
    t("Gather your fish. The game ends after the round in which a team has all its fish in one swarm, or else after round 30. Then the heavier swarm wins, even against a united team.",
      "Sammle deine Fische. Das Spiel endet nach der Runde, in der eine Farbe alle ihre Fische in einem Schwarm hat, sonst nach Runde 30. Dann gewinnt der schwerere Schwarm, auch gegen eine vereinte Farbe."),
    t("Red starts each round, so Blue has one move to break up a union. If a union ends the game and the swarms weigh the same, the team that was united first wins.",
      "Rot beginnt jede Runde, Blau hat also einen Zug, um einen vereinten Schwarm zu trennen. Endet das Spiel durch eine Vereinigung und wiegen die Schwärme gleich viel, gewinnt, wer zuerst vereint war."),
    t("A team that cannot move ends the game, and loses unless a team is united.", "Wer nicht ziehen kann, beendet das Spiel und verliert, außer eine Farbe ist vereint.")),
  chapter(t("Moving", "Ziehen"),
    t("Move one fish along a row, a column or a diagonal. Count the fish on that whole line, of both teams and on both sides, this one included: it swims exactly that many fields.",
      "Zieh einen Fisch waagerecht, senkrecht oder diagonal. Zähl die Fische auf dieser ganzen Linie, von beiden Farben, auf beiden Seiten und ihn selbst: Genau so viele Felder schwimmt er."),
    t("It may pass your own fish and squids, but no fish of the other team. It lands on an empty field, or on a fish of the other team and eats it, whatever that weighs.",
      "Er darf über eigene Fische und Kraken schwimmen, aber nicht über Fische des Gegners. Er landet auf einem leeren Feld oder auf einem Fisch des Gegners und frisst ihn, egal wie schwer der ist.")),
  chapter(ON_THE_BOARD),
  things(),
];

export const reference = () => h("details", { class: "panel", open: true }, h("summary", {}, ON_THE_BOARD), things());
