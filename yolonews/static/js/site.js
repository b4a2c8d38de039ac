// Talking to the site, and to the reader.
const TOAST_MS = 6000;
let toastTimer;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element && !event.defaultPrevented) handle(event, element);
  });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Rejects with an error that has the refusal's sentence, `code` and `status`.
async function request(url, options) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
  const headers = { "X-CSRFToken": token, ...options.headers };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error("The site can’t be reached. Try again in a moment.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ detail: "That didn’t work. Try again." }));
  throw Object.assign(new Error(refusal.detail), refusal, { status: response.status });
}

export async function api(method, url, body, extraHeaders) {
  const headers = { "Content-Type": "application/json", ...extraHeaders };
  const response = await request(url, { method, headers, body: JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

// Gets a page's HTML or, given a form, sends it and gets the fragment that results.
export async function fragment(url, form) {
  const options = form ? { method: "POST", body: new URLSearchParams(new FormData(form)) } : {};
  const response = await request(url, { ...options, headers: { "X-Requested-With": "fetch" } });
  return parse(await response.text());
}

// Runs `work` with the form's buttons off, and shows a refusal inside the form.
export async function submitting(form, work) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const buttons = form.querySelectorAll("button");
  buttons.forEach((button) => (button.disabled = true));
  form.querySelector(".refusal")?.remove();
  try {
    await work();
    const key = form.elements.idempotency_key;
    if (key) key.value = crypto.getRandomValues(new Uint32Array(3)).join("");
  } catch (error) {
    const notice = Object.assign(document.createElement("p"), { className: "notice refusal", role: "alert" });
    notice.textContent = error.message;
    form.append(notice);
  } finally {
    form.ariaBusy = null;
    buttons.forEach((button) => (button.disabled = false));
  }
}
