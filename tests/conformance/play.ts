// Plays a game of each kind, and runs a club, with nothing but the generated types. Its argument is the server's URL.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Game = Schemas["Game"];

const api = createClient<paths>({ baseUrl: process.argv[2] });

function answer<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  assert(data !== undefined, error?.detail);
  return data;
}

function byOwner(game: Schemas["CreatedGame"]) {
  return { params: { path: { id: game.id } }, headers: { Authorization: `Bearer ${game.tokens.owner}` } };
}

async function create(body: Schemas["NewGame"]) {
  return answer(await api.POST("/v1/games", { body }));
}

async function move(game: Schemas["CreatedGame"], body: Schemas["Move"]) {
  const moved = answer(await api.POST("/v1/games/{id}/moves", { ...byOwner(game), body }));
  assert("state" in moved);
  return moved;
}

async function playOut(created: Schemas["CreatedGame"]): Promise<Game> {
  let game: Game = created;
  while (game.status === "running") {
    const hint = answer(await api.GET("/v1/games/{id}/hint", byOwner(created)));
    game = await move(created, hint.move);
  }
  return game;
}

async function haseUndIgel() {
  const created = await create({ kind: "hase-und-igel", seed: 7, options: { think_ms: 1 } });
  const { error } = await api.POST("/v1/games/{id}/moves", { ...byOwner(created), body: { type: "fall_back" } });
  assert.equal(error?.code, "cannot_fall_back");

  const { moves } = answer(await api.GET("/v1/games/{id}/legal-moves", byOwner(created)));
  const advance = moves.find((legal) => legal.type === "advance");
  assert(advance);
  const moved = await move(created, advance);
  assert(moved.kind === "hase-und-igel");
  assert.equal(moved.state.hares[0]?.position, advance.distance);

  const game = await playOut(created);
  assert(game.kind === "hase-und-igel" && game.result);
  assert.deepEqual(
    game.result.scores.map((score) => score.position),
    game.state.hares.map((hare) => hare.position),
  );
  return game;
}

async function catan() {
  const seats = [{ name: "Ada" }, {}, {}];
  const game = await playOut(
    await create({ kind: "catan", seed: 7, seats, options: { points_to_win: 5, think_ms: 1 } }),
  );
  assert(game.kind === "catan" && game.result);
  const winner = game.state.players.find((player) => player.seat === game.result?.winner);
  assert(winner && winner.points >= game.options.points_to_win);
  return game;
}

async function island() {
  const created = await create({ kind: "catan-island", seed: 7 });
  await move(created, { seat: "red", type: "build_settlement", intersection: 9 });
  await move(created, { seat: "red", type: "build_road", path: [9, 19] });
  const game = await move(created, { seat: "red", type: "build_city", intersection: 9 });
  assert(game.kind === "catan-island");
  assert.deepEqual(game.state.players[0], { seat: "red", points: 2, longest_road: 1 });

  const params = { path: { id: game.id }, query: { roll: 8 } };
  const { yields } = answer(await api.GET("/v1/games/{id}/yields", { params }));
  assert.deepEqual(yields["red"], { lumber: 2 });

  // A state serves for a position.
  const copy = await create({ kind: game.kind, position: game.state });
  assert.deepEqual(copy.state, game.state);
  return game;
}

async function club() {
  const { id, tokens } = answer(await api.POST("/v1/clubs", { body: { name: "Friday Club" } }));
  const [path, headers] = [{ club: id }, { Authorization: `Bearer ${tokens.owner}` }];
  const seats = [{ player: "anna" }, { player: "ben" }];
  for (const { player } of seats) {
    const params = { path: { ...path, player } };
    assert(answer(await api.PUT("/v1/clubs/{club}/players/{player}", { params, headers, body: {} })).token);
  }
  const game = answer(await api.POST("/v1/games", { headers, body: { kind: "hase-und-igel", club: id, seats } }));
  const query = { club: id, player: "anna", to_move: true };
  assert.equal(answer(await api.GET("/v1/games", { params: { query }, headers })).games[0]?.id, game.id);
  answer(await api.POST("/v1/games/{id}/resign", { params: { path: { id: game.id } }, headers, body: { seat: "two" } }));

  const { events } = answer(await api.GET("/v1/clubs/{club}/events", { params: { path }, headers }));
  const end = events.find(({ type }) => type === "game.finished");
  assert(end?.kind === "hase-und-igel");
  assert.deepEqual(end.result?.scores.map(({ rank, position }) => [rank, position]), [[1, 0], [2, 0]]);
  const { standings } = answer(await api.GET("/v1/clubs/{club}/standings", { params: { path }, headers }));
  assert.deepEqual(standings.map(({ player, wins }) => [player, wins]), [["anna", 1], ["ben", 0]]);
  const members = answer(await api.GET("/v1/clubs/{club}/players", { params: { path }, headers }));
  assert.deepEqual(members.players.map((member) => ({ player: member.id })), seats);
  console.log(`a club: ${events.length} events`);
}

async function blokus() {
  const created = await create({ kind: "blokus", seed: 7, options: { think_ms: 1 } });
  assert(created.kind === "blokus");
  const moved = await move(created, { type: "place", kind: created.state.start_piece, position: { x: 0, y: 0 } });
  assert(moved.kind === "blokus" && moved.state.last_move?.type === "place");
  assert.equal(moved.state.last_move.cells?.length, moved.state.colors.blue.points);
  return playOut(created);
}

async function piranhas() {
  const created = await create({ kind: "piranhas", seed: 7, options: { think_ms: 1 } });
  const moved = await move(created, { type: "swim", from: { x: 0, y: 1 }, direction: "right" });
  assert(moved.kind === "piranhas");
  assert.equal(moved.state.board[1]?.[0], "empty");
  return playOut(created);
}

const players: Record<Game["kind"], () => Promise<Game>> = {
  "hase-und-igel": haseUndIgel,
  catan,
  "catan-island": island,
  piranhas,
  blokus,
};
for (const { kind } of answer(await api.GET("/v1/kinds")).kinds) {
  const game = await players[kind]();
  console.log(`${kind}: ${game.status} after ${game.version} moves`);
}
await club();
