// The strip that stays in view and says what is waiting, what was sent and whether there is signal.

const tray = () => find("#tray");
let notes = [];
let drawn;

// A note lasts until the next page or form, unless it is `lasting`. Good news fades.
function tell(level, text, lasting = false) {
  const note = { level, text, lasting };
  notes = [...notes.filter((other) => other.text !== text), note];
  if (level === "success") setTimeout(() => dismiss(note), 5000);
  drawTray();
}

function dismiss(note) {
  notes = notes.filter((other) => other !== note);
  drawTray();
}

function hush() {
  notes = notes.filter(({ lasting }) => lasting);
  drawTray();
}

function withdraw({ id, label }) {
  changeOutbox((all) => all.filter((entry) => entry.id !== id));
  unwritten.delete(id);
  tell("warning", `“${label}” will not be sent again. If it had already arrived, it stands.`);
}

const line = (className, text, ...rest) => make("div", `spread unbroken ${className}`, make("span", "", text), ...rest);

function waitingList(entries) {
  const [first] = entries;
  const title = make("b", "", entries.length > 1 ? `${entries.length} waiting to send` : `Waiting to send: ${first.label}`);
  const advice = entries.every(({ body }) => body)
    ? "Kept on this device. It goes by itself when signal returns."
    : "Keep this page open. It goes by itself when signal returns.";
  const rows = entries.map((entry) => line("", entry.label, button("Don’t send", () => withdraw(entry))));
  const list = make("details", "notice warning", make("summary", "", title, make("small", "", advice)), ...rows);
  list.append(button("Try now", () => send()));
  list.open = !!find("details[open]", tray());
  return list;
}

function drawTray() {
  if (!tray()) return;
  const all = outbox();
  const waiting = all.some(({ delayed }) => delayed) || sending?.slow ? all : [];
  const cutOff = missedPolls > 1 && !waiting.length && !notes.length && !find("[data-saved-copy]");
  // Drawing the same again would make a screen reader say it again.
  const state = JSON.stringify([waiting.map(({ id }) => id), notes, cutOff]);
  if (state === drawn) return;
  drawn = state;
  tray().replaceChildren(
    ...(waiting.length ? [waitingList(waiting)] : []),
    ...notes.map((note) => line(`notice ${note.level}`, note.text, button("Close", () => dismiss(note)))),
    ...(cutOff ? [line("notice", "No signal, so this page may be out of date.")] : []),
  );
}

on("htmx:beforeHistoryUpdate", hush);
onPage(drawTray);
