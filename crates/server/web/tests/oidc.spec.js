// Signing in through a real OpenID Connect issuer, on loopback.

import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

import Provider from "oidc-provider";

import { expect, expectAccessible, refused, test as base } from "./fixtures.js";
import { Server } from "./server.js";

/** Signs in whoever is named in the form. The issuer's own pages for this would load a font from the internet. */
async function interact(provider, request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const query = new URL(request.url, provider.issuer).searchParams;
  if (query.has("cancel")) return provider.interactionFinished(request, response, { error: "access_denied" });
  const accountId = query.get("login");
  if (!accountId) {
    const form = `<link rel="icon" href="data:,"><form><input name="login"><button>Go</button><button name="cancel">Cancel</button></form>`;
    return response.setHeader("content-type", "text/html; charset=utf-8").end(form);
  }
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  issuer: async ({}, use) => {
    const issuer = createServer();
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    await use(issuer);
    issuer.closeAllConnections();
    issuer.close();
  },
  server: async ({ issuer }, use) => {
    const url = `http://127.0.0.1:${issuer.address().port}`;
    // The server's address is one of its flags, so a first start finds a port.
    const flags = [];
    const server = new Server(flags);
    await server.start();
    const provider = new Provider(url, {
      clients: [{ client_id: "hall", client_secret: "the secret", redirect_uris: [`${server.url}/oidc/callback`] }],
      jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
      cookies: { keys: ["a key for the tests"] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      claims: { profile: ["name", "school"] },

      ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, name: sub.split("@")[0], school: sub.split("@")[1] }),
      }),
    });
    const serve = provider.callback();
    issuer.on("request", (request, response) =>
      request.url.startsWith("/interaction") ? interact(provider, request, response) : serve(request, response),
    );
    flags.push(
      "--oidc-issuer",
      url,
      "--oidc-client-id",
      "hall",
      "--oidc-client-secret",
      "the secret",
      "--oidc-name",
      "School",
    );
    flags.push("--public-url", server.url, "--oidc-require", "school=ours", "--private", "--registration", "closed");
    await server.restart();
    await use(server);
    await server.dispose();
  },
});

async function signIn(page, login) {
  await page.getByRole("button", { name: "Sign in with School" }).click();
  await page.locator("[name=login]").fill(login);
  await page.getByRole("button", { name: "Go" }).click();
}

test("a pupil signs in, comes back to the page that they asked for, and stays in when the issuer goes", async ({
  server,
  issuer,
  visitor,
}) => {
  const match = await server.match(["ann"], { game: "tic_tac_toe" });
  const [phone, laptop] = [await visitor(undefined, { viewport: { width: 360, height: 640 } }), await visitor()];
  await phone.goto(`/m/${match.id}`);
  await expectAccessible(phone);

  await signIn(phone, "Zoë@ours");

  await expect(phone.getByRole("banner")).toContainText("Zoë");
  await expect(phone).toHaveURL(`/m/${match.id}`);
  await laptop.goto("/account");
  await signIn(laptop, "Zoë@ours");
  await expect(laptop).toHaveURL("/");
  expect((await server.call("GET", "/admin/players", { as: server.admin })).items).toHaveLength(2);
  issuer.closeAllConnections();
  issuer.close();
  await laptop.goto("/account");
  await expect(laptop.getByRole("heading", { name: "Your account" })).toBeVisible();
  await expect(laptop.getByRole("heading", { name: "Password" })).toHaveCount(0);
});

test("someone from another school, or who cancels, is told so", async ({ visitor, expectErrors }) => {
  expectErrors(refused(403));
  const [outsider, unsure] = [await visitor(), await visitor()];
  await outsider.goto("/");
  await unsure.goto("/");

  await signIn(outsider, "Eve@theirs");
  await unsure.getByRole("button", { name: "Sign in with School" }).click();
  await unsure.getByRole("button", { name: "Cancel" }).click();

  await expect(outsider.getByRole("alert")).toContainText("not admitted here");
  await expect(unsure.getByRole("alert")).toHaveText("The sign-in was cancelled.");
  await unsure.getByRole("button", { name: "Try again" }).click();
  await expect(unsure.locator("[name=login]")).toBeVisible();
});

test("a link to someone else's sign-in signs nobody in", async ({ server, visitor, expectErrors }) => {
  expectErrors(/ERR_FAILED/);
  const [maker, other] = [await visitor(), await visitor()];
  await maker.goto("/");
  await maker.route("**/api/v1/sessions", (route) => route.abort());
  await signIn(maker, "Mal@ours");
  await expect(maker.getByRole("alert")).toContainText("cannot be reached");

  await other.goto(maker.url());

  await expect(other.getByRole("alert")).toHaveText("This sign-in did not start in this tab.");
  expect((await server.call("GET", "/admin/players", { as: server.admin })).items).toEqual([]);
  await maker.unroute("**/api/v1/sessions");
  await maker.getByRole("button", { name: "Try again" }).click();
  await expect(maker.getByRole("banner")).toContainText("Mal");
});
