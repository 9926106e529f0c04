// Without a validator, the page asks no other host for anything.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", validatorUrl: null });
