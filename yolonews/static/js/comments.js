// Replying and editing in place.
import { dropDraft, hasDraft, restoreDraft } from "./drafts.js";
import { fragment, on, submitting, toast } from "./site.js";

async function openForm(link) {
  const part = link.closest(".own-part");
  const form = (await fragment(link.pathname)).querySelector("form.compose");
  part.querySelector("form")?.remove();
  part.append(form);
  restoreDraft(form);
  return form;
}

function countOneMore() {
  const heading = document.getElementById("comment-count");
  if (!heading) return;
  const count = Number(heading.textContent.replace(/\D/g, "")) + 1;
  heading.textContent = `${count.toLocaleString("en")} comment${count === 1 ? "" : "s"}`;
}

function place(comment, form) {
  const part = form.closest(".own-part");
  if (!form.action.endsWith("/edit")) countOneMore();
  if (!part) {
    document.getElementById("thread").prepend(comment);
    form.reset();
    form.querySelector(".preview").replaceChildren();
  } else if (form.action.endsWith("/edit")) {
    part.querySelector(".prose").replaceWith(comment.querySelector(".prose"));
    form.remove();
  } else {
    part.after(comment);
    form.remove();
  }
}

export function enhanceComments() {
  if (!document.body.dataset.user) return;
  on("click", "a[data-compose]", async (event, link) => {
    event.preventDefault();
    await openForm(link).then((form) => form.elements.text.focus(), (error) => toast(error.message));
  });
  on("click", ".own-part [data-cancel]", (event, link) => {
    event.preventDefault();
    dropDraft(link.closest("form"));
    link.closest("form").remove();
  });
  if (!document.querySelector(".thread")) return;
  on("submit", "form.compose", (event, form) => {
    event.preventDefault();
    submitting(form, async () => {
      const comment = (await fragment(form.action, form)).firstElementChild;
      dropDraft(form);
      place(comment, form);
    });
  });
  for (const link of document.querySelectorAll("a[data-compose]")) {
    if (hasDraft(link.pathname)) openForm(link);
  }
}
