import { api, on, submitting } from "./site.js";

export function enhancePreviews() {
  on("click", "button[name=preview]", (event, { form }) => {
    event.preventDefault();
    submitting(form, async () => {
      const { html } = await api("POST", "/api/preview/", { text: form.elements.text.value });
      form.querySelector(".preview").innerHTML = html;
    });
  });
}
