// What every page has for a signed-in member.
import "./back.js";
import "./drafts.js";
import "./images.js";
import "./votes.js";
import { listen } from "./live.js";
import { api, stored } from "./site.js";

const showUnread = ({ count }) => (document.getElementById("unread-threads").textContent = count || "");
listen(`inbox/${document.body.dataset.userId}`, { inbox: showUnread }, async () => showUnread({ count: (await api("GET", "me/unread/")).notifications }));

const zones = document.querySelector("[name=time_zone][data-unchosen]");
// A browser may use a city's former name.
const nameOf = (timeZone) => stored(() => Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone);
const ownZone = zones && nameOf();
const ownOption = zones && [...zones.options].find(({ value }) => nameOf(value) === ownZone);
if (ownOption) ownOption.selected = true;
