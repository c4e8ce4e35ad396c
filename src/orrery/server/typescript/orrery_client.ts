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
  tick: number;
  time: number;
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
  constructor(
    readonly code: string,
    message: string,
  ) {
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

type Refusal = { error: string; message: string; next_sequence?: number };
type Outcome = { bytes: Uint8Array } | Refusal;
type Prepared = { target: string; headers: Record<string, string>; body?: Uint8Array };
type Having<Components, Name extends keyof Components> = Components &
  Required<Pick<Components, Name>>;
type Fields = Record<string, unknown>;

const protobuf = "application/x-protobuf";
const longestSilence = 3000;
/** What a server says when it has not taken a command. A gateway's failure says nothing. */
const untaken = ["standby", "stalled", "ending", "busy"];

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

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** The body's chunks. It throws when the server has been silent for too long. */
async function* chunksOf(response: Response, watchdog: Watchdog): AsyncIterable<Uint8Array> {
  for (const source = response.body?.getReader(); source; watchdog.feed()) {
    const { value } = await source.read();
    if (!value) return;
    yield value;
  }
}

async function fetchWhole(url: string, how: RequestInit = {}): Promise<[Response, Uint8Array]> {
  const watchdog = new Watchdog();
  try {
    const response = await fetch(url, { ...how, signal: watchdog.signal });
    let bytes = new Uint8Array();
    for await (const chunk of chunksOf(response, watchdog)) bytes = joined(bytes, chunk);
    return [response, bytes];
  } finally {
    watchdog.stop();
  }
}

/**
 * Eight random bytes as field 15, which no command has. So the receipt of a repeated command is
 * this one's, also where a browser has sent it twice unasked, and not another tab's.
 */
function uniqueField(): Uint8Array {
  return Uint8Array.of(15 * 8 + 1, ...crypto.getRandomValues(new Uint8Array(8)));
}

function jsonIn<Shape>(bytes: Uint8Array): Shape {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** Whether another try may fare better: at another server, or with the server's time read anew. */
function mayPass(status: number): boolean {
  return status > 500 || [401, 421, 429].includes(status);
}

export class Client<Game extends GameTypes> {
  shard: string | undefined;
  private world = "";
  private server: string | null = null;
  /** All that it has learnt of. Give them to a client of another shard. */
  readonly servers: Set<string>;
  private clockAhead = 0;
  private nextSequence: number | null = null;
  private sending: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly schema: Schema,
    private readonly settings: ClientSettings,
  ) {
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
    let body: Uint8Array;
    try {
      const message = this.schema.commands[type];
      if (!message) throw new TypeError(`The game has no command ${type}.`);
      body = joined(encode(this.schema, message, fields), uniqueField());
    } catch (problem) {
      return Promise.reject(new Failure("malformed", (problem as Error).message));
    }
    const sent = this.sending.then(() => this.sendNow(type, body));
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
    for (let page = await this.query(search); ;) {
      yield* page.entities;
      if (page.next === null) return;
      page = await this.query({ ...search, after: page.next });
    }
  }

  async resources(): Promise<Game["resources"]> {
    return (await this.readPage("/resources")).resources as Game["resources"];
  }

  /**
   * Hears each event once and in order, across breaks, until the function that it gives is called.
   * If the server refuses the stream, it ends with a call of `fail`.
   */
  listen(
    hear: (told: Told<Game["events"]>) => void,
    after?: number,
    fail: (failure: Failure) => void = console.error,
  ): () => void {
    let watchdog: Watchdog | undefined;
    let listening = true;
    let world = this.world;
    // Apart, so that what `hear` throws is reported and is not taken for a break.
    const tell = (told: Fields): void => queueMicrotask(() => listening && hear(told as never));
    const take = (bytes: Uint8Array): void => {
      const told = decode(this.schema, "OrreryEvent", bytes) as Fields;
      const [type, value] = Object.entries(told.event ?? {})[0] ?? [null];
      after = Number(told.id);
      if (type !== null || told.gap) tell({ id: after, tick: Number(told.tick), type, value });
    };
    void (async (): Promise<void> => {
      for (; listening; await sleep(200)) {
        try {
          const server = await this.find();
          if (world !== this.world) tell({ id: (after = 0), tick: 0, type: null });
          world = this.world;
          const request = await this.signRead(
            after === undefined ? "/events" : `/events?after=${after}`,
          );
          if (!listening) return;
          const refusal = await this.stream(server, request, (watchdog = new Watchdog()), take);
          if (refusal) return fail(new Failure(refusal.error, refusal.message));
        } catch {
          this.server = null;
        } finally {
          watchdog?.stop();
        }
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
  ): Promise<Refusal | undefined> {
    const response = await fetch(server + target, { headers, signal: watchdog.signal });
    if (!response.ok) {
      const refusal = (await response.json()) as Refusal;
      if (mayPass(response.status)) throw new Failure(refusal.error, refusal.message);
      return refusal;
    }
    let rest = new Uint8Array();
    for await (const chunk of chunksOf(response, watchdog)) {
      const bytes = joined(rest, chunk);
      const reader = new Reader(bytes);
      try {
        for (;;) {
          rest = bytes.subarray(reader.at);
          take(reader.take(Number(reader.varint())));
        }
      } catch (problem) {
        if (!(problem instanceof RangeError)) throw problem;
      }
    }
    return undefined;
  }

  /** The first server to say that it has the shard. */
  private async find(): Promise<string> {
    if (this.server !== null) return this.server;
    const known = this.servers.size;
    const heard: string[] = [];
    const ask = async (server: string): Promise<[string, Health]> => {
      try {
        const health = jsonIn<Health>((await fetchWhole(`${server}/health`))[1]);
        for (const other of health.servers) this.servers.add(other);
        if (health.state !== "serving") throw new Error(health.state);
        if (health.shard !== (this.shard ?? health.shard)) throw new Error(`has ${health.shard}`);
        return [server, health];
      } catch (problem) {
        heard.push(`${server}: ${(problem as Error).message}`);
        throw problem;
      }
    };
    const found = await Promise.any([...this.servers].map(ask)).catch(() => null);
    if (found === null && this.servers.size > known) return this.find();
    if (found === null) {
      throw new Failure(
        "unavailable",
        `No server has ${this.shard ?? "a shard"} (${heard.join("; ")}).`,
      );
    }
    const [server, { shard, world, time }] = found;
    if (world !== this.world) this.nextSequence = null;
    [this.server, this.shard, this.world] = [server, shard, world];
    this.clockAhead = time / 1000 - Date.now();
    return server;
  }

  /** Tries until an answer stands. `doubt` hears of each try whose fate is unknown. */
  private async request(prepare: () => Promise<Prepared>, doubt?: () => void): Promise<Outcome> {
    const latest = Date.now() + (this.settings.patience ?? 30000);
    for (let rest = 50; ; rest = Math.min(2 * rest, 500)) {
      let trouble: unknown;
      const server = await this.find().catch((problem) => void (trouble = problem));
      if (server !== undefined) {
        const { target, headers, body } = await prepare();
        try {
          const how = body ? { method: "POST", body, headers } : { headers };
          const [response, bytes] = await fetchWhole(server + target, how);
          if (response.ok || response.headers.get("Content-Type") === protobuf) return { bytes };
          const refusal = jsonIn<Refusal>(bytes);
          if (!mayPass(response.status)) return refusal;
          if (response.status > 500 && !untaken.includes(refusal.error)) doubt?.();
          trouble = new Failure(refusal.error, refusal.message);
        } catch (problem) {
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
    const signed = await this.settings.player?.sign(
      `orrery read 1\n${this.world}\n${time}\n${target}`,
    );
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

  private async sendNow(type: string, body: Uint8Array): Promise<Receipt<never>> {
    const { player } = this.settings;
    if (!player) throw new Failure("unauthenticated", "Connect with a player to send commands.");
    for (;;) {
      const sequence: number =
        this.nextSequence ?? jsonIn<{ sequence: number }>(await this.read("/account")).sequence + 1;
      const prepare = async (): Promise<Prepared> => {
        const text = `orrery command 1\n${this.world}\n${sequence}\n${type}\nprotobuf\n`;
        const plain = { Accept: protobuf, "Content-Type": protobuf, "Orrery-World": this.world };
        const headers = {
          ...plain,
          "Orrery-Sequence": `${sequence}`,
          ...(await player.sign(text, body)),
        };
        return { target: `/commands/${encodeURIComponent(type)}`, headers, body };
      };
      let inDoubt = false;
      this.nextSequence = null;
      const outcome = await this.request(prepare, () => (inDoubt = true)).catch((problem) => {
        throw inDoubt ? new Failure("unknown_outcome", problem.message) : problem;
      });
      if ("error" in outcome) {
        this.nextSequence = outcome.next_sequence ?? null;
        const isNotApplied = !inDoubt || outcome.error.startsWith("sequence_");
        if (isNotApplied && this.nextSequence !== null) continue;
        throw new Failure(isNotApplied ? outcome.error : "unknown_outcome", outcome.message);
      }
      this.nextSequence = sequence + 1;
      const receipt = decode(this.schema, "OrreryReceipt", outcome.bytes) as Fields;
      const { time, refusal, answer } = receipt;
      const [value] = Object.values(answer as Fields);
      return { tick: Number(receipt.tick), time, sequence, refusal, answer: value } as never;
    }
  }
}
