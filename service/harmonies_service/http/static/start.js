const url = new URL("../openapi.json", document.currentScript.src).pathname;
const page = document.querySelector("nav a");

/** Links to a game that was made or joined here. Its tokens go in the fragment, which is not sent. */
function linkToGame(answer) {
  const { game, tokens = [], token, host_token, invite } = answer.body ?? {};
  if (!page || !game?.id) return answer;
  const secrets = [...tokens, token, host_token, invite].filter(Boolean);
  page.hash = ["/seat", game.id, ...secrets].join("/");
  page.textContent = "Open this game in the browser";
  page.closest("nav").style = "position: sticky; top: 0; z-index: 9; background: #fdeab8";
  return answer;
}

// Without a validator, the page asks no other host for anything.
SwaggerUIBundle({ url, dom_id: "#reference", validatorUrl: null, responseInterceptor: linkToGame });
