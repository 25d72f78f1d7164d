// Colyseus in memory: twelve characters, one view for all, and a patch on every command.
const { Room, Server } = require("@colyseus/core");
const { schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");

const Character = schema({ name: "string", vigor: "number", ward: "number", ap: "number" });
const State = schema({ characters: [Character], last: "string", moves: "number" });

class Table extends Room {
  onCreate() {
    this.state = new State().assign({ last: "", moves: 0 });
    for (let n = 0; n < 12; n++) {
      const sheet = { name: `Character ${n}`, vigor: 1_000_000, ward: 12, ap: 3 };
      this.state.characters.push(new Character().assign(sheet));
    }
    this.setPatchRate(null);
    this.onMessage("strike", (_, note) => {
      this.state.characters[this.state.moves++ % 12].vigor -= 1;
      this.state.last = `${note} ${this.state.moves}`;
      this.broadcastPatch();
    });
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define("table", Table);
server.listen(Number(process.argv[2]), "127.0.0.1");
