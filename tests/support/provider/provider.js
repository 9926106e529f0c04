// A real OpenID provider on loopback, at which `login_hint` is all that it takes to log in.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [port, keys] = process.argv.slice(2);
const issuer = `http://127.0.0.1:${port}`;
const provider = new Provider(issuer, {
  jwks: JSON.parse(keys),
  clients: ["android", "ios", "stranger"].map((client_id) => ({
    client_id,
    client_secret: "secret",
    redirect_uris: [`${issuer}/done`],
  })),
  claims: { openid: ["sub", "email"] },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, email: "ada@example.com" }) }),
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => false },
  cookies: { keys: ["for tests"] },
});
const serve = provider.callback();

createServer(async (request, response) => {
  if (request.url === "/jwks") console.log("keys fetched");
  if (!request.url.startsWith("/interaction/")) return serve(request, response);
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: params.login_hint, clientId: params.client_id });
  grant.addOIDCScope("openid");
  const result = { login: { accountId: params.login_hint }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}).listen(port, "127.0.0.1", () => console.log("provider ready"));
