document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);
SwaggerUIBundle({ url: "/api/schema/", dom_id: "#api-browser", validatorUrl: null });
