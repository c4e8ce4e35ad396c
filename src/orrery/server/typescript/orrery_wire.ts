// Protobuf, by a game's schema. A time is in milliseconds, and a 64-bit integer is a bigint.

export interface Field {
  name: string;
  number: number;
  label: "optional" | "nullable" | "repeated";
  type: string;
}

export interface Message {
  shape: "record" | "one_of" | "wrapper" | "pair" | "enumeration";
  fields: Field[];
}

type Names = Record<string, string>;

/** What a server's /schema gives. */
export interface Schema {
  game: string;
  commands: Names;
  answers: Names;
  events: Names;
  components: Names;
  resources: Names;
  messages: Record<string, Message>;
}

type Fields = Record<string, unknown>;
type Item = { number: number; form: number; bits: bigint; bytes: Uint8Array };

const varint = 0;
const eightBytes = 1;
const sized = 2;
const fourBytes = 5;
const timestamp = "google.protobuf.Timestamp";
const duration = "google.protobuf.Duration";

function formOf(schema: Schema, type: string): number {
  if (type === "float") return fourBytes;
  if (type === "double") return eightBytes;
  const isWhole = type === "bool" || /^[su]int\d\d$/.test(type);
  return isWhole || schema.messages[type]?.shape === "enumeration" ? varint : sized;
}

class Writer {
  readonly bytes: number[] = [];

  constructor(private readonly schema: Schema) {}

  varint(value: bigint | number): void {
    let rest = BigInt.asUintN(64, BigInt(value));
    for (; rest >= 0x80n; rest >>= 7n) this.bytes.push(Number(rest & 0x7fn) | 0x80);
    this.bytes.push(Number(rest));
  }

  sized(number: number, bytes: Iterable<number> & { length: number }): void {
    this.varint(number * 8 + sized);
    this.varint(bytes.length);
    for (const byte of bytes) this.bytes.push(byte);
  }

  number(type: string, value: unknown): void {
    const enumerators = this.schema.messages[type]?.fields;
    if (type === "float" || type === "double") {
      const view = new DataView(new ArrayBuffer(type === "float" ? 4 : 8));
      view[type === "float" ? "setFloat32" : "setFloat64"](0, value as number, true);
      this.bytes.push(...new Uint8Array(view.buffer));
    } else if (enumerators) {
      const named = enumerators.find((one) => one.name === value);
      if (!named && typeof value !== "number") throw new TypeError(`${type} has no ${value}.`);
      this.varint(named ? named.number : -1 - (value as number));
    } else {
      const whole = BigInt(value as number);
      const signed = type.startsWith("s");
      if (whole !== (signed ? BigInt.asIntN : BigInt.asUintN)(64, whole)) {
        throw new RangeError(`${value} does not fit in ${type}.`);
      }
      this.varint(signed ? (whole << 1n) ^ (whole >> 63n) : whole);
    }
  }

  element(field: Field, value: unknown): void {
    const form = formOf(this.schema, field.type);
    if (form === sized) return this.sized(field.number, encode(this.schema, field.type, value));
    this.varint(field.number * 8 + form);
    this.number(field.type, value);
  }

  field(field: Field, value: unknown): void {
    if (value === undefined || (value === null && field.label !== "optional")) return;
    if (field.label !== "repeated") return this.element(field, value);
    for (const one of value as unknown[]) this.element(field, one);
  }

  time(type: string, milliseconds: number): void {
    const seconds = (type === timestamp ? Math.floor : Math.trunc)(milliseconds / 1000);
    const nanos = Math.round((milliseconds - seconds * 1000) * 1e6);
    for (const part of [1 * 8, seconds, 2 * 8, Math.max(-999999999, Math.min(nanos, 999999999))]) {
      this.varint(part);
    }
  }
}

export function encode(schema: Schema, type: string, value: unknown): Uint8Array {
  if (type === "string") return new TextEncoder().encode(value as string);
  const writer = new Writer(schema);
  if (type === timestamp || type === duration) writer.time(type, value as number);
  const message = schema.messages[type];
  message?.fields.forEach((field, place) => {
    try {
      if (message.shape === "wrapper") writer.field(field, value);
      else writer.field(field, (value as Fields)[message.shape === "pair" ? place : field.name]);
    } catch (problem) {
      throw new TypeError(`${field.name}: ${(problem as Error).message}`);
    }
  });
  return Uint8Array.from(writer.bytes);
}

export class Reader {
  at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** It throws a RangeError if the bytes end too soon, as `varint` does. */
  take(size: number): Uint8Array {
    if (this.at + size > this.bytes.length) throw new RangeError("A message is cut short.");
    return this.bytes.subarray(this.at, (this.at += size));
  }

  varint(): bigint {
    for (let value = 0n, shift = 0n; ; shift += 7n) {
      const byte = this.take(1)[0] ?? 0;
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  item(number: number, form: number): Item {
    const bits = form === varint || form === sized ? this.varint() : 0n;
    const size = form === sized ? Number(bits) : form === fourBytes ? 4 : form === varint ? 0 : 8;
    return { number, form, bits, bytes: this.take(size) };
  }
}

function elementOf(schema: Schema, type: string, item: Item): unknown {
  const { form, bits, bytes } = item;
  if (form === sized) return decode(schema, type, bytes);
  if (form !== varint) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return form === fourBytes ? view.getFloat32(0, true) : view.getFloat64(0, true);
  }
  if (type === "bool") return bits !== 0n;
  const enumerators = schema.messages[type]?.fields;
  if (enumerators) {
    const number = Number(BigInt.asIntN(64, bits));
    return enumerators.find((one) => one.number === number)?.name ?? -1 - number;
  }
  const whole = type.startsWith("s") ? (bits >> 1n) ^ -(bits & 1n) : bits;
  return type.endsWith("64") ? whole : Number(whole);
}

function fieldOf(schema: Schema, field: Field, items: Item[]): unknown {
  const form = formOf(schema, field.type);
  const values: unknown[] = [];
  for (const item of items) {
    if (item.number !== field.number) continue;
    if (item.form !== sized || form === sized) {
      values.push(elementOf(schema, field.type, item));
      continue;
    }
    for (const packed = new Reader(item.bytes); !packed.done;) {
      values.push(elementOf(schema, field.type, packed.item(item.number, form)));
    }
  }
  if (field.label === "repeated") return values;
  return values.length === 0 && field.label === "nullable" ? null : values.pop();
}

/** Fields that the schema lacks are passed over. */
export function decode(schema: Schema, type: string, bytes: Uint8Array): unknown {
  if (type === "string") return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const items: Item[] = [];
  for (const reader = new Reader(bytes); !reader.done;) {
    const tag = Number(reader.varint());
    items.push(reader.item(Math.floor(tag / 8), tag % 8));
  }
  const message = schema.messages[type];
  if (!message) {
    const part = (number: number): number =>
      Number(BigInt.asIntN(64, items.find((item) => item.number === number)?.bits ?? 0n));
    return part(1) * 1000 + part(2) / 1e6;
  }
  const values = message.fields.map((field) => fieldOf(schema, field, items));
  if (message.shape === "wrapper") return values[0];
  if (message.shape === "pair") return values;
  const pairs = message.fields.map((field, place) => [field.name, values[place]]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}
