// Voting, hiding and saving without leaving the page.
import { api, on, toast } from "./site.js";
import { gettext } from "./words.js";

function show(votes, item) {
  votes.querySelector(".score").textContent = item.score;
  for (const button of votes.querySelectorAll("button")) {
    const value = button.matches(".up") ? 1 : -1;
    button.setAttribute("aria-pressed", item.my_vote === value);
    button.value = item.my_vote === value ? 0 : value;
  }
}

// The second half of a double click would undo the first.
function onPress(selector, act) {
  on("click", selector, (event, button) => {
    event.preventDefault();
    if (event.detail < 2) act(button).catch(toast);
  });
}

async function toggle(button, path, doLabel, undoLabel) {
  const isOn = button.value !== "0";
  await api(isOn ? "PUT" : "DELETE", path);
  Object.assign(button, { value: isOn ? 0 : 1, textContent: isOn ? undoLabel : doLabel });
  return isOn;
}

onPress(".votes button", async (button) => {
  const votes = button.parentElement;
  show(votes, await api("PUT", votes.dataset.api.replace("/api/", ""), { value: Number(button.value) }));
});

onPress(".post .hide", async (button) => {
  const row = button.closest(".post");
  row.classList.toggle("hidden", await toggle(button, `posts/${row.id.slice(1)}/hidden/`, gettext("hide"), gettext("unhide")));
});

onPress("[data-save]", (button) =>
  toggle(button, `comments/${button.closest(".comment").id.slice(1)}/saved/`, gettext("save"), gettext("unsave")),
);
