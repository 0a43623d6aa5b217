// A club that is set up without a browser.

/** Each of `names` becomes a member, whose id is that name in lower case. */
export async function foundClub(server, names) {
  const { id, tokens } = await server.call("clubs", { body: { name: "Thursday Circle" } });
  for (const name of names) {
    const member = name.toLowerCase().replace(/\W/g, "");
    tokens[member] = (await server.call(`clubs/${id}/players/${member}`, { method: "PUT", token: tokens.owner, body: { name } })).token;
  }
  return {
    id,
    tokens,
    linkOf: (holder) => `${server.origin}/#/clubs/${id}?token=${tokens[holder]}`,
    /** A race that the first of `players` opens, or that the owner starts at once. */
    race: (holder, players, name) =>
      server.call("games", { token: tokens[holder], body: { kind: "hase-und-igel", club: id, name, seats: players.map((player) => ({ player })) } }),
    async move(game, player) {
      const { moves } = await server.call(`games/${game.id}/legal-moves`, { token: tokens[player] });
      await server.call(`games/${game.id}/moves`, { token: tokens[player], body: moves[0] });
    },
    resign: (game, player) => server.call(`games/${game.id}/resign`, { token: tokens[player], body: {} }),
  };
}
