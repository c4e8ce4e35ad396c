// A client of one shard. It finds the server that has the shard, and finds it again after a
// takeover. A command that it sends again is the same one, so it is applied once.
import { Player } from "./orrery_player.js";
import { decode, encode, Reader, Schema } from "./orrery_wire.js";

export interface GameTypes {
  commands: Record<string, { fields: object; answer: unknown }>;
  events: object;
  components: object;
  resources: object;
}

export interface ClientSettings {
  /** One is enough if it has been told of the others with --servers. */
  servers: string[];
  /** Unless given, whichever answers first. */
  shard?: string;
  /** Without one, it can only read what everybody may. */
  player?: Player;
  /** How long a call keeps trying, in milliseconds. 30,000 unless given. */
  patience?: number;
}

export interface Receipt<Answer> {
  /** These two are null if a retry found the command applied too long ago. */
  tick: number | null;
  time: number | null;
  sequence: number;
  /** Why the game refused it, or null. */
  refusal: string | null;
  answer: Answer | undefined;
}

export interface Search<Name> {
  with?: Name[];
  /** In place of `with`: these components and no others. */
  exactly?: Name[];
  where?: string;
  limit?: number;
  /** The `next` of the page before. */
  after?: string;
}

export interface Found<Components> {
  entity: { index: number; generation: number };
  components: Components;
}

export interface Page<Components> {
  tick: number;
  /** The latest event's id at that tick: listen after it to miss nothing. */
  event: number;
  entities: Found<Components>[];
  next: string | null;
}

export type Told<Events> = { id: number; tick: number } & (
  | { [Type in keyof Events]-?: { type: Type; value: NonNullable<Events[Type]> } }[keyof Events]
  /** Events have been missed. */
  | { type: null }
);

/** A server's refusal. After `unknown_outcome`, the command may have been applied. */
export class Failure extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }
}

interface Health {
  state: string;
  shard: string;
  world: string;
  time: number;
  servers: string[];
}

type Outcome = { bytes: Uint8Array } | { error: string; message: string; next_sequence?: number };
type Prepared = { target: string; headers: Record<string, string>; body?: Uint8Array };
type Having<Components, Name extends keyof Components> = Components & Required<Pick<Components, Name>>;
type Fields = Record<string, unknown>;

const protobuf = "application/x-protobuf";
const longestSilence = 3000;

function sleep(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

/** Its signal fires unless `feed` is called often enough. */
class Watchdog extends AbortController {
  private timer = setTimeout(() => this.abort(), longestSilence);

  feed(): void {
    this.stop();
    this.timer = setTimeout(() => this.abort(), longestSilence);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}

export class Client<Game extends GameTypes> {
  shard: string | undefined;
  private world = "";
  private server: string | null = null;
  private readonly servers: Set<string>;
  private clockAhead = 0;
  private nextSequence: number | null = null;
  private sending: Promise<unknown> = Promise.resolve();

  private constructor(private readonly schema: Schema, private readonly settings: ClientSettings) {
    this.shard = settings.shard;
    this.servers = new Set(settings.servers.map((url) => url.replace(/\/$/, "")));
  }

  static async connect<Game extends GameTypes>(
    schema: Schema,
    settings: ClientSettings,
  ): Promise<Client<Game>> {
    const client = new Client<Game>(schema, settings);
    await client.request(async () => ({ target: "/health", headers: {} }));
    return client;
  }

  /** Commands are applied in the order of these calls. Fields left out have the game's defaults. */
  send<Type extends keyof Game["commands"] & string>(
    type: Type,
    fields: Partial<Game["commands"][Type]["fields"]> = {},
  ): Promise<Receipt<Game["commands"][Type]["answer"]>> {
    const sent = this.sending.then(() => this.sendNow(type, fields));
    this.sending = sent.catch(() => undefined);
    return sent;
  }

  async query<Name extends keyof Game["components"] & string = never>(
    search: Search<Name> = {},
  ): Promise<Page<Having<Game["components"], Name>>> {
    const given = Object.entries(search).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    const page = await this.readPage(given.length > 0 ? `/entities?${query}` : "/entities");
    return { ...page, tick: Number(page.tick), event: Number(page.event) } as never;
  }

  /** Every page in turn. Each is of its own tick. */
  async *all<Name extends keyof Game["components"] & string = never>(
    search: Search<Name> = {},
  ): AsyncIterable<Found<Having<Game["components"], Name>>> {
    for (let page = await this.query(search); ; ) {
      yield* page.entities;
      if (page.next === null) return;
      page = await this.query({ ...search, after: page.next });
    }
  }

  async resources(): Promise<Game["resources"]> {
    return (await this.readPage("/resources")).resources as Game["resources"];
  }

  /** Hears each event once and in order, across breaks, until the function it gives is called. */
  listen(hear: (told: Told<Game["events"]>) => void, after?: number): () => void {
    let watchdog: Watchdog | undefined;
    let listening = true;
    const take = (bytes: Uint8Array): void => {
      const told = decode(this.schema, "OrreryEvent", bytes) as Fields;
      const place = { id: (after = Number(told.id)), tick: Number(told.tick) };
      const [type, value] = Object.entries(told.event ?? {})[0] ?? [null];
      // Apart, so that what `hear` throws is reported and is not taken for a break.
      if (type !== null || told.gap) {
        queueMicrotask(() => listening && hear({ ...place, type, value } as never));
      }
    };
    void (async (): Promise<void> => {
      for (; listening; await sleep(200)) {
        try {
          const server = await this.find();
          const target = after === undefined ? "/events" : `/events?after=${after}`;
          await this.stream(server, await this.signRead(target), (watchdog = new Watchdog()), take);
        } catch {
          this.server = null;
        }
        watchdog?.stop();
      }
    })();
    return () => {
      listening = false;
      watchdog?.abort();
    };
  }

  private async stream(
    server: string,
    { target, headers }: Prepared,
    watchdog: Watchdog,
    take: (message: Uint8Array) => void,
  ): Promise<void> {
    const response = await fetch(server + target, { headers, signal: watchdog.signal });
    if (!response.ok || !response.body) throw new Failure("unavailable", response.statusText);
    const source = response.body.getReader();
    for (let rest = new Uint8Array(); ; watchdog.feed()) {
      const { value } = await source.read();
      if (!value) return;
      const joined = new Uint8Array(rest.length + value.length);
      joined.set(rest);
      joined.set(value, rest.length);
      const reader = new Reader(joined);
      try {
        for (;;) {
          rest = joined.subarray(reader.at);
          take(reader.take(Number(reader.varint())));
        }
      } catch (problem) {
        if (!(problem instanceof RangeError)) throw problem;
      }
    }
  }

  /** The first server to say that it has the shard. */
  private async find(): Promise<string> {
    const known = this.servers.size;
    const ask = async (server: string): Promise<[string, Health]> => {
      const watchdog = new Watchdog();
      const response = await fetch(`${server}/health`, { signal: watchdog.signal }).finally(() =>
        watchdog.stop(),
      );
      const health = (await response.json()) as Health;
      for (const other of health.servers) this.servers.add(other);
      if (health.state !== "serving" || health.shard !== (this.shard ?? health.shard)) {
        throw new Failure("unavailable", health.state);
      }
      return [server, health];
    };
    if (this.server !== null) return this.server;
    const found = await Promise.any([...this.servers].map(ask)).catch(() => null);
    if (found === null && this.servers.size > known) return this.find();
    if (found === null) throw new Failure("unavailable", "No server has the shard.");
    const [server, { shard, world, time }] = found;
    if (world !== this.world) this.nextSequence = null;
    [this.server, this.shard, this.world] = [server, shard, world];
    this.clockAhead = time / 1000 - Date.now();
    return server;
  }

  /** Tries until a server gives an answer that stands. `doubt` hears of a try whose fate is unknown. */
  private async request(prepare: () => Promise<Prepared>, doubt?: () => void): Promise<Outcome> {
    const latest = Date.now() + (this.settings.patience ?? 30000);
    for (let rest = 50; ; rest = Math.min(2 * rest, 500)) {
      let trouble: unknown;
      const server = await this.find().catch((problem) => void (trouble = problem));
      if (server !== undefined) {
        const { target, headers, body } = await prepare();
        const watchdog = new Watchdog();
        try {
          const how = body ? { method: "POST", body } : {};
          const response = await fetch(server + target, { ...how, headers, signal: watchdog.signal });
          watchdog.stop();
          const bytes = new Uint8Array(await response.arrayBuffer());
          if (response.ok || response.headers.get("Content-Type") === protobuf) return { bytes };
          const refusal = JSON.parse(new TextDecoder().decode(bytes));
          if (response.status < 500 && ![421, 429].includes(response.status)) return refusal;
          if (refusal.error === "unknown_outcome") doubt?.();
          trouble = new Failure(refusal.error, refusal.message);
        } catch (problem) {
          watchdog.stop();
          doubt?.();
          trouble = problem;
        }
        this.server = null;
      }
      if (Date.now() > latest) {
        throw trouble instanceof Failure ? trouble : new Failure("unavailable", String(trouble));
      }
      await sleep(rest);
    }
  }

  private async signRead(target: string): Promise<Prepared> {
    const time = Math.round((Date.now() + this.clockAhead) / 1000);
    const signed = await this.settings.player?.sign(`orrery read 1\n${this.world}\n${time}\n${target}`);
    const headers = { Accept: protobuf, "Orrery-World": this.world, "Orrery-Time": `${time}` };
    return { target, headers: { ...headers, ...signed } };
  }

  private async read(target: string): Promise<Uint8Array> {
    const outcome = await this.request(() => this.signRead(target));
    if ("error" in outcome) throw new Failure(outcome.error, outcome.message);
    return outcome.bytes;
  }

  private async readPage(target: string): Promise<Fields> {
    return decode(this.schema, "OrreryPage", await this.read(target)) as Fields;
  }

  private async sendNow(type: string, fields: object): Promise<Receipt<never>> {
    const { player } = this.settings;
    const message = this.schema.commands[type];
    if (!player) throw new Failure("unauthenticated", "Connect with a player to send commands.");
    if (!message) throw new Failure("unknown_command", `The game has no command ${type}.`);
    const body = encode(this.schema, message, fields);
    for (;;) {
      const sequence: number =
        this.nextSequence ??
        JSON.parse(new TextDecoder().decode(await this.read("/account"))).sequence + 1;
      const prepare = async (): Promise<Prepared> => {
        const text = `orrery command 1\n${this.world}\n${sequence}\n${type}\nprotobuf\n`;
        const plain = { Accept: protobuf, "Content-Type": protobuf, "Orrery-World": this.world };
        const headers = { ...plain, "Orrery-Sequence": `${sequence}`, ...(await player.sign(text, body)) };
        return { target: `/commands/${encodeURIComponent(type)}`, headers, body };
      };
      let inDoubt = false;
      this.nextSequence = null;
      const outcome = await this.request(prepare, () => (inDoubt = true)).catch((problem) => {
        throw inDoubt ? new Failure("unknown_outcome", problem.message) : problem;
      });
      if ("error" in outcome) {
        if (outcome.next_sequence === undefined) throw new Failure(outcome.error, outcome.message);
        this.nextSequence = outcome.next_sequence;
        if (outcome.error !== "repeated" || !inDoubt) continue;
        return { tick: null, time: null, sequence, refusal: null, answer: undefined };
      }
      this.nextSequence = sequence + 1;
      const receipt = decode(this.schema, "OrreryReceipt", outcome.bytes) as Fields;
      // With no try in doubt, it is the like of this command, from elsewhere under the same key.
      if (receipt.repeated && !inDoubt) continue;
      const { time, refusal, answer } = receipt;
      const [value] = Object.values(answer as Fields);
      return { tick: Number(receipt.tick), time, sequence, refusal, answer: value } as never;
    }
  }
}
