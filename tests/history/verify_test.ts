import {
  callTool,
  deck,
  fairPlay,
  openHistory,
  type Transcript,
  transcript,
  verifyTranscript,
} from "../../mod.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { reckoner } from "../support/process.ts";
import { type Json, ROOT } from "../support/server.ts";
import { fieldsOf, hmac, REFUSED_AFTER_DRAWING, relinked, sha256 } from "./support.ts";

/** Entries: 1 join, 2 roll, 3 refusal, 4 and 5 draws from an older deck, 6 roll. */
async function playRun(): Promise<Transcript> {
  using history = await openHistory(":memory:");
  const roll = (expression: string) =>
    callTool(history, { tool: "roll_dice", input: { expression } });
  await deck(history, "create", { cards: "standard" });
  await deck(history, "draw", { count: 2 });
  await fairPlay(history, "open");
  await fairPlay(history, "join", { playerSeed: "owlbear" });
  await roll("10d1000");
  await rejects(roll(REFUSED_AFTER_DRAWING), /#3 /);
  await deck(history, "draw", { count: 5 });
  await deck(history, "draw", { count: 5 });
  await roll("10d1000");
  await fairPlay(history, "close");
  return await transcript(history);
}

const RUN = await playRun();
const LAST_LINK = RUN.entries[5].link;

async function expectBad(run: Transcript | string, seq: number, reason: RegExp, seen = {}) {
  const verdict = await verifyTranscript(run, seen);
  deepEqual([verdict.valid, verdict.first_bad], [false, seq], verdict.reason);
  match(verdict.reason!, reason);
}

/** The run up to an entry, which a forger has changed and re-linked. */
function forged(seq: number, change: (entry: Json) => unknown): Transcript {
  return relinked(RUN, (entries) => {
    entries.length = seq;
    change(entries[seq - 1]);
  });
}

Deno.test("entries that are dropped, swapped or edited are found", async () => {
  const { entries } = RUN;
  deepEqual(await verifyTranscript(RUN), { valid: true, entries: 6 });
  await expectBad({ ...RUN, entries: entries.toSpliced(2, 1) }, 3, /missing, repeated or out/);
  await expectBad({ ...RUN, entries: entries.with(3, entries[4]).with(4, entries[3]) }, 4, /order/);
  for (const [i, { text, link }] of entries.entries()) {
    const edited = entries.with(i, { text: text.replace(/}$/, " }"), link });
    await expectBad({ ...RUN, entries: edited }, i + 1, /link is not the hash/);
  }
});

Deno.test("a forger who re-links is found by the seed or by running the call again", async () => {
  await expectBad(relinked(RUN, (all) => all[0].player_seed = "x"), 2, /seed does not follow/);
  const dropped = relinked(RUN, (all) => {
    all.splice(1, 1);
    all.forEach((entry, i) => entry.seq = i + 1);
  });
  await expectBad(dropped, 2, /seed does not follow/);
  const forgeries: [number, (entry: Json) => unknown, RegExp][] = [
    [6, ({ result }) => result.total++, /for "total"/],
    [6, ({ result }) => result.text = "1d20 [20] = 20", /for "text"/],
    [6, ({ result }) => delete result.total, /has no total/],
    [6, ({ result }) => result.formatted = "20", /no entry holds/],
    [6, ({ result }) => result.critical = true, /for "critical"/],
    [6, ({ input }) => input.seed = 1, /seed of its own/],
    [6, ({ input }) => input.expression = "1d", /cannot be run again/],
    [6, (entry) => entry.tool = "simplify", /does not draw/],
    [6, (entry) => entry.tool = "toString", /Unknown tool/],
    [6, (entry) => entry.input = null, /not a call/],
    [6, (entry) => entry.player_seed = "x", /neither/],
    [6, (entry) => [delete entry.result, entry.refusal = "No"], /claims a refusal/],
    [3, (entry) => [delete entry.refusal, entry.result = { total: 20 }], /is refused/],
    [3, (entry) => entry.refusal = "It rolled 77", /is refused/],
    [1, (entry) => entry.player_seed = {}, /not text/],
  ];
  for (const [seq, change, reason] of forgeries) await expectBad(forged(seq, change), seq, reason);
});

Deno.test("a stacked deck is found from the transcript alone", async () => {
  const { held } = fieldsOf(RUN)[3].result;
  deepEqual([held.left.length, held.out.length], [50, 2]);
  await expectBad(forged(4, ({ result }) => delete result.held), 4, /Nothing says what the deck/);
  await expectBad(forged(4, ({ result }) => result.held.left.fill("Ace")), 4, /for "cards"/);
  await expectBad(forged(5, ({ result }) => result.held = held), 5, /states afresh/);
  await expectBad(forged(5, ({ result }) => result.cards[0] = held.out[0]), 5, /for "cards"/);
  const reordered = forged(4, ({ result }) => {
    const mirror = (card: string) => held.left.at(-1 - held.left.indexOf(card));
    result.held.left.reverse();
    result.cards = result.cards.map(mirror);
  });
  await expectBad(reordered, 4, /for "cards"/);
});

Deno.test("what the player saw catches a transcript that was swapped or cut short", async () => {
  const seen = { commitment: ` ${RUN.commitment.toUpperCase()}\n`, link: LAST_LINK };
  deepEqual(await verifyTranscript(RUN, seen), { valid: true, entries: 6 });
  await expectBad({ ...RUN, entries: RUN.entries.slice(0, 4) }, 5, /cut short/, seen);
  await expectBad(await playRun(), 0, /another run/, seen);
  match((await verifyTranscript(RUN, { link: RUN.entries[1].link })).notes![0], /entry 2/);
  await expectBad({ ...RUN, secret: undefined }, 0, /no secret/);
  await expectBad({ ...RUN, secret: "0".repeat(64) }, 0, /not the one committed to/);
  await rejects(verifyTranscript(RUN, { link: "abc" }), /64 hexadecimal digits/);
});

Deno.test("text that is no transcript is not valid, wherever it stops", async () => {
  for (const text of ["", "null", "[]", "{}", "hello", '{"entries":[]}', "[".repeat(100_000)]) {
    await expectBad(text, 0, /not/);
  }
  await expectBad({ ...RUN, entries: [null as never] }, 1, /no text/);
  const json = JSON.stringify(RUN);
  for (let end = json.indexOf("["); end < json.length; end += 37) {
    const whole = RUN.entries.filter(({ link }) => json.slice(0, end).includes(`${link}"`));
    await expectBad(json.slice(0, end), whole.length + 1, /cut short/);
  }
});

Deno.test("the verify command reads a transcript as editors save it, and needs no history", async () => {
  const input = `\ufeff${JSON.stringify(RUN, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  const flags = ["--commitment", RUN.commitment, "--link", LAST_LINK];
  const outcome = await reckoner(["verify", ...flags], { input });
  deepEqual(outcome, { code: 0, stdout: "Valid: 6 entries\n", stderr: "" });
  const cheat = JSON.stringify(forged(2, ({ result }) => result.total = 1));
  const { code, stdout } = await reckoner(["verify"], { input: cheat });
  deepEqual([code, stdout.split(".")[0]], [1, "The transcript is not valid at entry 2"]);
  equal(JSON.parse((await reckoner(["verify", "--json"], { input: cheat })).stdout).first_bad, 2);
});

Deno.test("the manual's worked example is right", async () => {
  const page = Deno.readTextFileSync(`${ROOT}docs/fair-play.md`);
  const [secret, text1, text2] = ["secret", "text1", "text2"]
    .map((name) => new RegExp(`^${name}='?(.*?)'?$`, "m").exec(page)![1]);
  const commitment = sha256(Uint8Array.fromHex(secret));
  const link1 = sha256(`${commitment}\n${text1}`);
  const link2 = sha256(`${link1}\n${text2}`);
  for (const shown of [commitment, link1, hmac(secret, link1), link2]) {
    ok(page.includes(`# ${shown}`), shown);
  }
  const entries = [{ text: text1, link: link1 }, { text: text2, link: link2 }];
  equal((await verifyTranscript({ session: "", commitment, secret, entries })).valid, true);
});
