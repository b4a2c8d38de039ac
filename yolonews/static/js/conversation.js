// A private conversation, live.
import { remainder, saveDraft, sendKeepingDraft } from "./drafts.js";
import { whileBusy } from "./forms.js";
import { listen, quietly } from "./live.js";
import { fragment, on } from "./site.js";

const letters = document.getElementById("letters");

function show(page) {
  const latest = document.getElementById("latest");
  const isAtEnd = latest.getBoundingClientRect().top < innerHeight;
  for (const letter of [...page.querySelectorAll(".letter")]) {
    const shown = document.getElementById(letter.id);
    if (!shown) letters.append(letter);
    else if (!letter.querySelector(".prose")) shown.replaceWith(letter);
  }
  document.getElementById("closing").replaceWith(page.getElementById("closing"));
  if (isAtEnd) document.getElementById("answer").scrollIntoView({ block: "nearest" });
}

// Asking for it marks it as read, so a hidden tab doesn't.
const refresh = async () => document.hidden || show(await fragment(location.pathname));

if (letters.dataset.channel) {
  listen(letters.dataset.channel, { private_message: () => quietly(refresh) }, refresh);
  on("submit", "#answer", (event, form) => {
    event.preventDefault();
    const { text } = form.elements;
    const sent = text.value;
    whileBusy(form, async () => {
      show(await sendKeepingDraft(form, () => fragment(form.action, form)));
      Object.assign(text, { defaultValue: "", value: remainder(sent, text.value) });
      form.querySelector(".preview").replaceChildren();
      saveDraft(form);
      text.focus();
    });
  });
}
