const url = new URL("../openapi.json", document.currentScript.src).pathname;
// Without a validator, the page asks no other host for anything.
SwaggerUIBundle({ url, dom_id: "#reference", validatorUrl: null });
