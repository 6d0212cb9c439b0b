window.ui = window.SwaggerUIBundle({
  "url": "../openapi.json",
  "dom_id": "#swagger-ui",
  // Swagger UI would rewrite a link to one of the page's errors, which then would not show.
  "deepLinking": !document.getElementById(location.hash.slice(1)),
  "displayRequestDuration": true,
  // With a validator, Swagger UI would send the spec's address to another host.
  "validatorUrl": "none",
});
