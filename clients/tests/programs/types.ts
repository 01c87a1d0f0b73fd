// It is only compiled. Each marked line must be refused.

import { Boardhall, type Match } from "boardhall";

const hall = new Boardhall("http://127.0.0.1:8080");
const match: Match = await hall.request("POST", "/matches", { body: { game: "chess", options: { variant: "chess960" } } });
const status: "waiting" | "in_progress" | "completed" | "aborted" = match.status;
const pgn: string = await hall.request("GET", "/matches/{id}/pgn", { path: { id: match.id } });
for await (const item of hall.list("/matches", { query: { status } })) item.seats[0]?.player?.rating.toFixed();
const live = await hall.watch(match.id);
const tag: string | null = live.state.tag;

// @ts-expect-error
await hall.request("POST", "/matchez");
// @ts-expect-error
await hall.request("POST", "/matches", { body: { game: "chess", ratd: true } });
// @ts-expect-error
await live.offer("tea");
// @ts-expect-error
match.status === "finished";
