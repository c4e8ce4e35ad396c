// Runs beside tally's generated client, while the test kills the server.
import { Failure } from "./orrery_client.js";
import { Player } from "./orrery_player.js";
import { connect, Sample } from "./tally.js";

declare const process: { env: { SERVER: string } };

function expectEqual(found: unknown, wanted: unknown): void {
  const [first, second] = [found, wanted].map((value) =>
    JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}n` : part)),
  );
  if (first !== second) throw new Error(`expected ${second}, and found ${first}`);
}

async function main(): Promise<void> {
  // The first test vector of RFC 8032.
  const player = await Player.create(
    "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
  );
  expectEqual(player.key, "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  const client = await connect({ servers: [process.env.SERVER], player });

  const sample: Sample = {
    flag: true,
    small: -128,
    large: 18446744073709551615n,
    below: -9007199254740993n,
    ratio: 0.1,
    text: "\ufeffhé",
    suit: "clubs",
    maybe: 0,
    rows: [[1, -2], []],
    holes: [null, { size: 2.5 }],
    pair: [1.5, -3],
    hands: [["north", ["hearts", 9]]],
    either: { Int32: -4 },
    when: 1800000000123,
    span: -1500,
  };
  expectEqual((await client.send("Sample", sample)).answer, sample);
  expectEqual((await client.send("Sample")).answer?.small, 7);
  expectEqual((await client.send("Add", { amount: -1 })).refusal, "It only goes up.");
  expectEqual(
    await client.send("Sample", { small: 300 }).catch((one: Failure) => one.code),
    "malformed",
  );

  const unfit = await client.send("Add", { amount: 1.5 }).catch((one: Failure) => one.message);
  expectEqual(`${unfit}`.split(":")[0], "amount");
  const refused = await new Promise<Failure>((fail) => client.listen(console.log, -1, fail));
  expectEqual(refused.code, "malformed");

  // Another tab of the same player gives the very same command.
  const twin = await connect({ servers: [process.env.SERVER], player });
  await twin.send("Add", { amount: 0, note: "heron" });
  expectEqual((await client.send("Add", { amount: 0, note: "heron" })).answer?.count, 2);
  const page = await client.query({ with: ["Secret"] });
  expectEqual(page.entities[0].components.Secret.note, "heron");
  const weights: number[] = [];
  for await (const { components } of client.all({
    with: ["Stone", "Mossy"],
    where: "Stone.weight > 0",
    limit: 3,
  })) {
    weights.push(components.Stone.weight);
  }
  expectEqual(weights, [5, 10, 15, 20]);

  const amounts = Array.from({ length: 200 }, (_, i) => i + 1);
  const heard: number[] = [];
  const allHeard = new Promise<void>((done) => {
    const stop = client.listen((told) => {
      if (told.type === "Added" && heard.push(told.value.amount) === amounts.length) done(stop());
    }, page.event);
  });
  console.log("adding");
  const reused = { amount: 0 };
  const receipts = await Promise.all(
    amounts.map((amount) => client.send("Add", Object.assign(reused, { amount }))),
  );
  expectEqual(
    receipts.map(({ answer }) => answer?.count),
    amounts.map((amount) => amount + 2),
  );
  await allHeard;
  expectEqual(heard, amounts);
  console.log("heard 200 in order");

  // @ts-expect-error
  void (() => client.send("Add", { amount: "one" }));
  // @ts-expect-error
  void (() => client.send("Ping"));
}

void main();
