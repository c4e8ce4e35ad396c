// A player is an Ed25519 key. Browsers offer those on https and on localhost.

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What a PKCS #8 file has before the 32 bytes of such a key. */
const keyPrefix = "302e020100300506032b657004220420";

export class Player {
  private constructor(
    /** Whoever has it is this player. Keep it to play again. */
    readonly secret: string,
    /** What the game knows them by. */
    readonly key: string,
    private readonly signer: CryptoKey,
  ) {}

  /** Without a secret, a new player. */
  static async create(secret?: string): Promise<Player> {
    const seed = secret ?? toHex(crypto.getRandomValues(new Uint8Array(32)));
    if (!/^[0-9a-f]{64}$/i.test(seed)) throw new TypeError("A secret has 64 hexadecimal digits.");
    if (!crypto.subtle) throw new Error("Signing needs a page on https or on localhost.");
    const pairs = (keyPrefix + seed).match(/../g) ?? [];
    const file = Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
    const signer = await crypto.subtle.importKey("pkcs8", file, "Ed25519", true, ["sign"]);
    const { x = "" } = await crypto.subtle.exportKey("jwk", signer);
    const open = atob(x.replace(/-/g, "+").replace(/_/g, "/"));
    return new Player(seed, toHex(Uint8Array.from(open, (one) => one.charCodeAt(0))), signer);
  }

  /** The headers that say that this player has signed the text, followed by the bytes. */
  async sign(text: string, bytes: Uint8Array = new Uint8Array()): Promise<Record<string, string>> {
    const message = Uint8Array.from([...new TextEncoder().encode(text), ...bytes]);
    const signature = await crypto.subtle.sign("Ed25519", this.signer, message);
    return { "Orrery-Player": this.key, "Orrery-Signature": toHex(new Uint8Array(signature)) };
  }
}
