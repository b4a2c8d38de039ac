// Solves the sign-up's ALTCHA challenge while the form is being filled in.
import { api } from "./site.js";

const field = document.querySelector("[name=altcha]");
const question = document.getElementById("without-proof") ?? {};
const AT_ONCE = 500;

async function hash(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function solve() {
  const { maxnumber, ...task } = await api("GET", "auth/challenge/");
  for (let start = 0; start <= maxnumber; start += AT_ONCE) {
    const hashes = await Promise.all(Array.from({ length: AT_ONCE }, (_, n) => hash(task.salt + (start + n))));
    if (hashes.includes(task.challenge)) return btoa(JSON.stringify({ ...task, number: start + hashes.indexOf(task.challenge) }));
  }
}

question.hidden = true;
let isBusy = true;
const solved = solve().then((proof) => (field.value = proof), () => (question.hidden = false)).finally(() => (isBusy = false));

field.form.addEventListener("submit", (event) => {
  if (!isBusy) return;
  event.preventDefault();
  event.stopPropagation();
  solved.then(() => field.form.requestSubmit());
});
