// A live page polls, less often while the server is away, and is never redrawn under somebody's thumb.

let missedPolls = 0;
let nextPoll = 0;
let folds = [];

const busy = () =>
  outbox().length ||
  find("#main :is([data-touched], [data-opened] form, .problem, .htmx-request:not([hidden]))") ||
  find("#main :is(input, select, textarea):focus");

on("toggle", ({ target }) => target.toggleAttribute("data-opened", target.open));

on("htmx:beforeRequest", (event) => {
  const { elt } = event.detail;
  const resting = elt.matches("[data-poll]") && (document.hidden || Date.now() < nextPoll);
  if (resting || (elt.matches("[data-refresh]") && busy())) event.preventDefault();
});

on("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("[data-poll]")) return;
  const away = !xhr.status || xhr.status >= 400;
  if (!away && missedPolls) send();
  if (!away && find("[data-saved-copy]") && !busy()) location.reload();
  missedPolls = away ? missedPolls + 1 : 0;
  // Spread out, so that a whole club does not greet a restarted server in the same instant.
  nextPoll = away ? Date.now() + Math.min(1000 * 2 ** missedPolls, 20000) * (1 + Math.random() / 2) : 0;
  drawTray();
});

on("htmx:beforeSwap", ({ detail }) => {
  if (!detail.requestConfig.elt.matches("[data-refresh]")) return;
  if (busy() || detail.xhr.status !== 200) detail.shouldSwap = false;
  folds = findAll("#main details[open] > summary").map(textOf);
});

// What somebody had unfolded to read stays unfolded.
on("htmx:afterSwap", ({ target }) => {
  if (target.id !== "main") return;
  for (const summary of findAll("summary", target)) summary.parentElement.open ||= folds.includes(textOf(summary));
});

function pollSoon() {
  nextPoll = 0;
}

addEventListener("online", pollSoon);
on("visibilitychange", pollSoon);
on("htmx:beforeHistoryUpdate", () => (missedPolls = nextPoll = 0));
