window.ui = window.SwaggerUIBundle({
  "url": "../openapi.json",
  "dom_id": "#swagger-ui",
  "deepLinking": true,
  "displayRequestDuration": true,
  // With a validator, Swagger UI would send the spec's address to another host.
  "validatorUrl": "none",
});
