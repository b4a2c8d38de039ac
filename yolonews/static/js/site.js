// Talking to the site, and to the reader.
import { gettext } from "./words.js";

const TOAST_MS = 8000;
let toastTimer;

export const me = document.body.dataset.user;

// A browser may refuse storage, or have none left; the page then does without.
export function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const tabStorage = stored(() => sessionStorage) ?? {};

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target && !event.defaultPrevented) handle(event, target);
  });
}

export function unfoldTo(part) {
  for (let fold = part.closest(".fold"); fold; fold = fold.parentElement.closest(".fold")) fold.open = true;
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// A sentence or an error, with the way on if the session has ended.
export function explain(problem) {
  if (problem.status !== 401) return [problem.message ?? problem];
  const href = `/login?next=${encodeURIComponent(location.pathname + location.search)}`;
  return [gettext("You have been signed out."), " ", element("a", { href }, gettext("Sign in again"))];
}

export function toast(problem) {
  const box = document.getElementById("toast");
  box.replaceChildren(...explain(problem));
  clearTimeout(toastTimer);
  if (problem.status !== 401) toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}

export const unreachable = () => new Error(gettext("The site can’t be reached. Try again in a moment."));

const tokenIn = (page) => page.querySelector("#act [name=csrfmiddlewaretoken]");
const reach = (url, options) => fetch(url, options).catch(() => Promise.reject(unreachable()));

export async function send(url, options = {}) {
  const attempt = () => reach(url, { ...options, headers: { "X-CSRFToken": tokenIn(document)?.value ?? "", ...options.headers } });
  options.body?.delete?.("csrfmiddlewaretoken");
  let response = await attempt();
  if ((options.method ?? "GET") === "GET") return response;
  // Signing in again in another tab outdates this page's token.
  if (response.status === 403 && me) {
    const page = new DOMParser().parseFromString(await (await reach("/rules")).text(), "text/html");
    if (page.body.dataset.user !== me) return response;
    document.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((field) => (field.value = tokenIn(page).value));
    response = await attempt();
  }
  if (response.ok) dispatchEvent(new Event("wrote"));
  return response;
}

// Rejects with an error that has the refusal's sentence, `code` and `status`.
async function request(url, options) {
  const response = await send(url, options);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ detail: gettext("That didn’t work. Try again.") }));
  throw Object.assign(new Error(refusal.detail), refusal, { status: response.status });
}

export async function api(method, path, body, headers = {}) {
  if (!(body instanceof FormData)) [body, headers["Content-Type"]] = [JSON.stringify(body), "application/json"];
  const response = await request(`/api/${path}`, { method, headers, body });
  return response.status === 204 ? null : response.json();
}

// Gets a page's HTML or, given a form, sends it and gets the fragment that results.
export async function fragment(url, form) {
  const options = form ? { method: "POST", body: new URLSearchParams(new FormData(form)) } : {};
  const response = await request(url, { ...options, headers: { "X-Requested-With": "fetch" } });
  return parse(await response.text());
}
