SwaggerUIBundle({ url: "/api/schema/", dom_id: "#api-browser", validatorUrl: null });
