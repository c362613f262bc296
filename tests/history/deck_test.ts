import { deck, fairPlay, formatCall, openHistory, transcript } from "../../mod.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { reckoner } from "../support/process.ts";
import { fieldsOf, historyTest } from "./support.ts";

historyTest("a deck outlasts its server, and every draw replays", async (start) => {
  await using first = await start();
  const created = await first.call("deck", { action: "create", cards: "standard" });
  deepEqual([created.remaining, created.seed], [52, undefined]);
  const { id, ...hand } = await first.call("deck", { action: "draw", count: 5 });
  deepEqual([new Set(hand.cards).size, hand.remaining, hand.seed_source], [5, 47, "fresh"]);
  await first.close();

  await using server = await start();
  match(await server.refusal("deck", { action: "draw", count: 48 }), /none was taken/);
  match(await server.refusal("deck", { action: "draw", session: "other" }), /no deck "default"/);
  await server.call("deck", { action: "return", cards: hand.cards.slice(0, 2) });
  const { remaining, left, out } = await server.call("deck", { action: "status" });
  deepEqual([remaining, left.length, out], [49, 49, hand.cards.slice(2)]);
  equal((await server.call("deck", { action: "shuffle" })).remaining, 52);
  deepEqual((await server.call("replay", { id })).result, hand);
  deepEqual(await server.call("replay", { session: "default" }), {
    matches: true,
    count: 4,
    mismatches: [],
  });
});

historyTest("two servers deal each card once", async (start) => {
  const servers = await Promise.all([start(), start()]);
  await servers[0].call("deck", { action: "create", cards: "tarot" });
  const draws = await Promise.all(
    Array.from({ length: 78 }, (_, n) => servers[n % 2].call("deck", { action: "draw" })),
  );
  match(await servers[1].refusal("deck", { action: "draw" }), /from the 0 left/);
  await Promise.all(servers.map((server) => server.close()));
  equal(new Set(draws.map(({ cards }) => cards[0])).size, 78);
});

historyTest("a deck is played from the command line", async (_start, path) => {
  const run = async (...words: string[]) =>
    (await reckoner(["deck", ...words, "--history", path])).stdout;
  equal(await run("create", "Island x3"), "Deck default: Created; 3 left\n");
  equal(
    await run("draw", "--count", "2", "--fair"),
    "#1 Deck default: Drew Island, Island; 1 left\n",
  );
  equal(await run("return", "island"), "#2 Deck default: Returned Island; 2 left\n");
});

Deno.test("cards are read as people list them", async () => {
  using history = await openHistory(":memory:");
  const left = async (cards: string | string[]) => {
    await deck(history, "create", { cards });
    return (await deck(history, "status")).left!;
  };
  const sizes = { "Standard": 52, "standard with jokers": 54, "tarot": 78, "standard x6": 312 };
  for (const [name, size] of Object.entries(sizes)) equal((await left(name)).length, size);
  equal(new Set(await left("standard+jokers")).size, 54);
  deepEqual(await left(["b X2", " a  ×1", "b", "Box3", "c x 2", "d x2 x1"]), [
    ...["Box3", "a", "b", "b", "b", "c", "c", "d x2"],
  ]);
  deepEqual(await left("__proto__ x2, 7"), ["7", "__proto__", "__proto__"]);
  const notes = async (cards: string[]) => (await deck(history, "create", { cards })).notes!.join();
  match(await notes(["poker"]), /the one card "poker".*replaced a deck/);
  match(await notes(["standard", "rare"]), /Read "standard" as a card/);
  match(await notes(["24x Island", "Bolt"]), /for copies write "Island x24"/);
});

Deno.test("a deck is refused past its limits, and an argument is never passed over", async () => {
  using history = await openHistory(":memory:");
  const create = (...cards: string[]) => deck(history, "create", { cards });
  equal((await create("a x2000")).remaining, 2000);
  await rejects(create("a x2000", "b"), /at most 2000 cards, not 2001/);
  await rejects(create(`a x${"9".repeat(400)}`), /at most 2000 cards/);
  equal((await create(`${"x".repeat(27)} x2000`)).remaining, 2000);
  ok((await deck(history, "draw", { count: 2000 })).text.length < 1100);
  await rejects(create(`${"x".repeat(28)} x2000`), /60000 bytes/);
  await rejects(create("a x0"), /gives no copies/);
  await rejects(create("a", " "), /Item 2 of cards is empty/);
  await rejects(create(), /create needs cards/);
  await rejects(deck(history, "draw", { cards: "a" }), /give count/);
  await rejects(deck(history, "return", { count: 2 }), /count goes with draw/);
  match((await deck(history, "shuffle", { seed: 1 })).notes![0], /seed was not used/);
});

Deno.test("cards go back all together or not at all, however they are spelt", async () => {
  using history = await openHistory(":memory:");
  await deck(history, "create", { cards: "standard" });
  await deck(history, "draw", { count: 52 });
  const back = async (...cards: string[]) => (await deck(history, "return", { cards })).cards;
  deepEqual(await back("AS", "10♥", "td", "queen  of clubs"), [
    ...["Ace of Spades", "10 of Hearts", "10 of Diamonds", "Queen of Clubs"],
  ]);
  await rejects(back("2c", "AS"), /"Ace of Spades" was not drawn/);
  await rejects(back("2c x2"), /more often than the 1 out/);
  await rejects(back("2 of Clubz"), /did you mean "2 of Clubs"/);
  equal((await deck(history, "status")).remaining, 4);
});

Deno.test("what a seed draws is frozen, and every card is as likely", async () => {
  using history = await openHistory(":memory:");
  await deck(history, "create", { cards: "standard" });
  const { cards, id } = await deck(history, "draw", { count: 3, seed: "frozen" });
  deepEqual(cards, ["6 of Hearts", "10 of Spades", "King of Hearts"]);
  match(await formatCall((await history.read(id!))!, "plaintext"), /Drew .*; 49 left$/);

  let rare = 0;
  for (let seed = 0; seed < 400; seed++) {
    await deck(history, "create", { cards: ["common x3", "rare"] });
    if ((await deck(history, "draw", { count: 2, seed })).cards![1] === "rare") rare++;
  }
  ok(Math.abs(rare - 100) < 30, `${rare} of 400`);
});

Deno.test("in a fair session every change is an entry, and an older deck is stated once", async () => {
  using history = await openHistory(":memory:");
  await deck(history, "create", { name: "old", cards: "a x2" });
  for (const _ of ["first run", "second run"]) {
    await fairPlay(history, "open");
    await deck(history, "draw", { name: "old" });
    await deck(history, "return", { name: "OLD", cards: "a" });
    await rejects(deck(history, "draw", { name: "old", count: 3 }), /none was taken/);
    await deck(history, "status", { name: "old" });
    for (const action of ["create", "draw", "shuffle", "delete"] as const) {
      await deck(history, action, action === "create" ? { cards: "tarot" } : {});
    }
    await fairPlay(history, "close");
    const entries = fieldsOf(await transcript(history));
    deepEqual(entries.map(({ result }) => result.held), [
      { left: ["a", "a"], out: [] },
      ...Array(5).fill(undefined),
    ]);
    ok(entries.every(({ seed }) => seed.length === 64));
    deepEqual(await fairPlay(history, "verify"), { valid: true, entries: 6 });
  }
});
