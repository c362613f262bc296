export type { History, HistoryFilter, HistoryPage, HistoryQuery } from "./history.ts";
export { openHistory } from "./open.ts";
export type { Call, HistoryRecord, NewRecord, SeedSource } from "./record.ts";
