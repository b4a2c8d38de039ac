// What every page has. All scripts are extras: each page works without them.
import "./forms.js";
import "./keys.js";
import { stored } from "./site.js";

// The site sets this cookie when an account is closed. Signing out keeps its drafts; closing must not.
const closed = document.cookie.match(/(?:^|; )closed=([\w-]+)/)?.[1];
if (closed) stored(() => Object.keys(localStorage).filter((key) => key.startsWith(`draft:${closed}:`)).forEach((key) => localStorage.removeItem(key)));

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
