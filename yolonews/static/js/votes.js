import { api, on, toast } from "./site.js";

function show(votes, item) {
  votes.querySelector(".score").textContent = item.score;
  for (const button of votes.querySelectorAll("button")) {
    const value = button.matches(".up") ? 1 : -1;
    button.setAttribute("aria-pressed", item.my_vote === value);
    button.value = item.my_vote === value ? 0 : value;
  }
}

export function enhanceVotes() {
  on("click", ".votes button", async (event, button) => {
    event.preventDefault();
    const votes = button.parentElement;
    try {
      show(votes, await api("PUT", votes.dataset.api, { value: Number(button.value) }));
    } catch (error) {
      toast(error.message);
    }
  });
}
