// Plays Realm through the generated client. The player's secret stays in this browser.
import { Player } from "./orrery_player.js";
import { element, Panel } from "./panel.js";
import { connect, Land, OrreryClient } from "./realm.js";
import { Scene, Thing } from "./scene.js";

function pause(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

class Visit {
  private client!: OrreryClient;
  private land: Land | undefined;
  private stopListening: (() => void) | undefined;
  private readonly clients = new Map<string, OrreryClient>();
  private readonly panel = new Panel((item) => this.give(this.client.send("Use", { item })));
  private readonly scene: Scene;
  private nextSearch = 0;

  constructor(private readonly player: Player) {
    this.scene = new Scene(element("land"), player.key);
    element("land").onclick = (event): void => {
      const { place, mob } = this.scene.pointedAt(event);
      this.give(
        mob ? this.client.send("Attack", { target: mob }) : this.client.send("Walk", { to: place }),
      );
    };
    element("join").onsubmit = (event): void => {
      event.preventDefault();
      this.give(this.client.send("Join", { name: element<HTMLInputElement>("name").value }));
    };
    element("say").onsubmit = (event): void => {
      event.preventDefault();
      const words = element<HTMLInputElement>("words");
      const text = words.value;
      if (text === "") return;
      words.value = "";
      this.give(this.client.send("Say", { text }), () => (words.value ||= text));
    };
  }

  async run(): Promise<never> {
    for (;;) {
      try {
        if (!this.land) await this.enter(await this.clientOf(undefined));
        await this.look();
      } catch (problem) {
        console.warn(problem);
        this.panel.notice("A land is out of reach. Trying again…");
      }
      await pause(70);
    }
  }

  private give(sent: Promise<{ refusal: string | null }>, undo?: () => void): void {
    void sent
      .catch((problem: Error) => ({ refusal: problem.message }))
      .then(({ refusal }) => {
        if (refusal === null) return;
        this.panel.notice(refusal);
        undo?.();
      });
  }

  private async clientOf(shard: string | undefined): Promise<OrreryClient> {
    const servers = this.land ? [...this.client.servers] : [location.origin];
    const settings = { servers, shard, player: this.player, patience: 2000 };
    const client = this.clients.get(shard ?? "") ?? (await connect(settings));
    this.clients.set(client.shard ?? "", client);
    return client;
  }

  private async enter(client: OrreryClient): Promise<void> {
    const { Land } = await client.resources();
    if (!Land?.name) return;
    [this.client, this.land] = [client, Land];
    this.scene.enter(Land);
    this.stopListening?.();
    const { event } = await client.query({ limit: 1 });
    this.stopListening = client.listen((told) => {
      if (told.type === "Struck")
        this.scene.showBlow(told.value.attacker, told.value.target, told.value.damage);
      if (told.type === "Said") this.panel.tell(told.value.text, told.value.name);
      if (told.type === "Fell")
        this.panel.tell("has fallen, and wakes at the well.", told.value.hero);
      if (told.type === "Looted") this.panel.tell(`You find a ${told.value.item}.`);
      if (told.type === "Crossed") this.panel.tell(`You cross into the ${told.value.to}.`);
    }, event);
  }

  private async look(): Promise<void> {
    if (!this.land) return;
    const things: Thing[] = [];
    for await (const thing of this.client.all({ with: ["OrreryPosition"], limit: 1000 }))
      things.push(thing);
    this.scene.show(things);
    element("place").textContent = `In the ${this.land.name}`;
    const own = things.find((thing) => thing.components.OrreryPlayerKey?.hex === this.player.key);
    if (own) {
      this.panel.showHero(own.components);
      element("join").hidden = true;
    } else if (Date.now() >= this.nextSearch) {
      await this.search(this.land);
    }
  }

  /** The hero is beyond the gate, on the way, or not born. */
  private async search(land: Land): Promise<void> {
    const isNew = element("sheet").hidden;
    this.nextSearch = Date.now() + (isNew ? 1000 : 0);
    try {
      if (!land.gate_is_open) return;
      const beyond = await this.clientOf(land.beyond);
      const { entities } = await beyond.query({ where: `PlayerKey.hex = "${this.player.key}"` });
      if (entities.length > 0 || (isNew && land.beyond === "meadow")) await this.enter(beyond);
    } finally {
      // Also while the marsh is out of reach.
      element("join").hidden = !isNew || this.land !== land || land.name !== "meadow";
    }
  }
}

Player.create(localStorage.getItem("realm secret") ?? undefined).then(
  (player) => {
    localStorage.setItem("realm secret", player.secret);
    return new Visit(player).run();
  },
  (problem: Error) => (element("place").textContent = problem.message),
);
