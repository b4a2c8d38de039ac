// What every page has for a signed-in member.
import "./back.js";
import "./drafts.js";
import "./images.js";
import "./votes.js";
import { listen } from "./live.js";
import { api } from "./site.js";

const showUnread = ({ count }) => (document.getElementById("unread-threads").textContent = count || "");
listen(`user/${document.body.dataset.userId}`, { dashboard: showUnread }, async () => showUnread(await api("GET", "me/unread/")));
