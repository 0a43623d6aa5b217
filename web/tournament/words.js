// What several parts say about a tournament.

import { CLUB_REASONS, memberName } from "../club/words.js";
import { h } from "../lib/dom.js";
import { FACES } from "../lib/faces.js";
import { t, verbatim } from "../lib/language.js";
import { figure } from "../lib/words.js";
/** @import { Standing, Summary } from "./api.js" */

const GONE = t(
  "This tournament has been deleted, or your link is incomplete or has been replaced.",
  "Dieses Turnier wurde gelöscht, oder dein Link ist unvollständig oder wurde ersetzt.");

export const TOURNAMENT_REASONS = { ...CLUB_REASONS, not_found: GONE, unauthorized: GONE };

export const NOT_YET = t(
  "In a tournament, exporting a game and playing on from one of its steps have to wait for its end.",
  "Im Turnier lässt sich ein Spiel erst nach seinem Ende exportieren oder von einem Schritt aus weiterspielen.");

/** @param {string} kind */
export const kindTitle = (kind) => FACES[kind]?.title ?? verbatim(kind);

/** @param {Summary} tournament */
export const tournamentName = ({ name, kind }) => (name ? verbatim(name) : t(`${kindTitle(kind)} tournament`, `Turnier: ${kindTitle(kind)}`));

/** @param {Summary} tournament */
export const progressOf = ({ played, total }) => t(`${figure(played)} of ${figure(total)} games`, `${figure(played)} von ${figure(total)} Spielen`);

/** @param {Standing} standing */
export const playerName = ({ player, name }) => memberName({ id: player, name });

/** @param {Standing} standing */
export const nameTag = (standing) => h("bdi", {}, playerName(standing));
