// Plays through the types that openapi-typescript makes of openapi.yaml.

import createClient from "openapi-fetch";

import type { components, paths } from "./api.js";

const api = createClient<paths>({ baseUrl: process.argv[2] });

async function signUp() {
  const { data } = await api.POST("/api/v1/players", { body: {} });
  return { authorization: `Bearer ${data!.token}` };
}

const seats = [await signUp(), await signUp()];
let match = (await api.POST("/api/v1/matches", { headers: seats[0], body: { game: "chess", options: { draws: "claim" } } })).data!;
const params = { path: { id: match.id } };
match = (await api.POST("/api/v1/matches/{id}/join", { headers: seats[1], params })).data!;
for (const move of ["f3", "e5", "g4", "Qh4"])
  match = (await api.POST("/api/v1/matches/{id}/moves", { headers: seats[match.turn!], params, body: { move } })).data!;
console.log(match.result?.reason);

const frame: components["schemas"]["ClientFrame"] = { type: "move", id: 1, match_id: match.id, move: "e4" };
// @ts-expect-error
match.status === "finished";
