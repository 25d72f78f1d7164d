// boardgame.io in memory: twelve characters in 6 KB of state, and a view for each player.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const character = (_, n) => ({
  name: `Character ${n}`,
  owner: String(n % 5),
  vigor: 1_000_000,
  at: [n, n],
  conditions: [],
  attributes: { brawn: 1, grace: 2, intellect: 0, bearing: 3 },
  skills: { arms: 2, awareness: 1, stealth: 0, fieldcraft: 1, sway: 2 },
  gear: ["bow", "knife", "salve"].map((name) => ({ name, count: 1, text: name.repeat(12) })),
  secret: { ward: 12, ap: 3 },
});

const table = {
  name: "table",
  // Both of these spare it work: no undo stack, and whole states, which it sends faster than patches.
  disableUndo: true,
  deltaState: Boolean(process.env.DELTA_STATE),
  setup: () => ({ characters: Array.from({ length: 12 }, character), last: "" }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    strike: ({ G }, target, note) => {
      G.characters[target].vigor -= 1;
      G.last = note;
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    characters: G.characters.map((c) => (c.owner === playerID ? c : { ...c, secret: undefined })),
  }),
};

const { app, run } = Server({ games: [table], origins: false });
const listen = app.listen.bind(app);
app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
run(Number(process.argv[2]));
