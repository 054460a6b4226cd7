// Tidy makes a call of each risk: it reads the sessions, renames one, and asks
// to delete one.
import { followLanguage, lang, words } from "./words.js";

const { invoke } = interlock.desktop;
const day = 24 * 60 * 60 * 1000;
const mostShown = 100;

const idle = /** @type {HTMLSelectElement} */ (document.getElementById("idle"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const list = /** @type {HTMLElement} */ (document.getElementById("sessions"));
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("session"));

/** @param {Interlock.SessionDetail} session A title that nobody gave may yet be replaced by the agent. */
const named = ({ title, autoTitle }) => title !== "" && !autoTitle;

async function refresh() {
  try {
    const { sessions } = await invoke({ operation: "session/list" });
    const oldest = sessions.slice(-mostShown);
    const details = await Promise.all(oldest.map(({ id }) => invoke({ operation: "session/get", args: { sessionId: id } })));
    const stale = details
      .filter((session) => Date.now() - Date.parse(session.updated) >= Number(idle.value) * day)
      .sort((a, b) => Date.parse(a.updated) - Date.parse(b.updated));
    list.replaceChildren(...stale.map(row));
    status.textContent = stale.length > 0 ? words.found(stale.length, sessions.length) : words.none;
  } catch (error) {
    const { code, message } = /** @type {Interlock.CallError} */ (error);
    list.replaceChildren();
    status.textContent = code === "PERMISSION_DENIED" ? words.noGrant : message;
  }
}

/** @param {Interlock.SessionDetail} session */
async function name({ id, number }) {
  const { entries } = await invoke({ operation: "session/getTranscript", args: { sessionId: id, count: 1 } });
  const title = [...(entries[0].text ?? "").trim().split("\n")[0]].slice(0, 60).join("");
  // The list is as old as its last refresh, so look again at the last moment.
  if (named(await invoke({ operation: "session/get", args: { sessionId: id } }))) return words.hasTitle(number);
  await invoke({ operation: "session/rename", args: { sessionId: id, title } });
  return words.named(number);
}

/** @param {Interlock.SessionDetail} session */
async function remove({ id, number }) {
  status.textContent = words.asking(number);
  // confirm is this plugin's answer. The user's comes next, and may well be no.
  await invoke({ operation: "session/delete", args: { sessionId: id }, confirm: true });
  return words.deleted(number);
}

/** @param {Interlock.SessionDetail} session */
function row(session) {
  const item = document.importNode(template.content, true);
  const [title, detail, nameButton, deleteButton] = /** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("strong, small, button"));
  const days = Math.round((Date.parse(session.updated) - Date.now()) / day);
  // Anyone may have written a title, so it goes in as text.
  title.textContent = `#${session.number} ${session.title || words.untitled}`;
  detail.textContent = `${new Intl.RelativeTimeFormat(lang, { numeric: "auto" }).format(days, "day")} · ${words.entries(session.entries)}`;
  bind(nameButton, words.name, session, name);
  bind(deleteButton, words.delete, session, remove);
  nameButton.hidden = named(session) || session.entries === 0;
  return item;
}

/**
 * @param {HTMLElement} button
 * @param {string} label
 * @param {Interlock.SessionDetail} session
 * @param {(session: Interlock.SessionDetail) => Promise<string>} action gives the words for what it did
 */
function bind(button, label, session, action) {
  let busy = false;
  button.textContent = label;
  button.ariaLabel = `${label} #${session.number}`;
  button.onclick = async () => {
    if (busy) return; // a double click must not ask twice
    busy = true;
    try {
      const done = await action(session);
      await refresh();
      status.textContent = done;
      status.focus();
    } catch (error) {
      status.textContent = /** @type {Interlock.CallError} */ (error).message;
    }
    busy = false;
  };
}

idle.onchange = refresh;
document.getElementById("refresh")?.addEventListener("click", refresh);
followLanguage(() => {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = String(words[/** @type {keyof typeof words} */ (element.getAttribute("data-text"))]);
  }
  refresh();
});
