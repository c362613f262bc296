export type { History, HistoryFilter, HistoryPage, HistoryQuery } from "./history.ts";
export type { Deck } from "../cards/deck.ts";
export type { FairMark } from "./change.ts";
export type { TranscriptEntry } from "./runs.ts";
export { openHistory } from "./open.ts";
export type { Call, HistoryRecord, NewRecord, SeedSource } from "./record.ts";
