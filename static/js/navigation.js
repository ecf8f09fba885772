// What a browser does by itself for a whole page, done for a boosted one: history, scroll, focus.

const address = (url) => url.pathname + url.search;
const scrolls = new Map();
// During Back and Forward, `location` is already the next page's.
let shown = new URL(location);
let place = history.state?.place ?? Math.random();
let latestRequest;
let focused;

history.replaceState({ place }, "");
addEventListener("pageshow", () => setTimeout(() => (history.scrollRestoration = "manual")));
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));

// Twenty purchases on one page are one step back, not twenty.
on("htmx:beforeHistoryUpdate", ({ detail: { history: update, requestConfig } }) => {
  const next = new URL(update.path, location);
  const stays = requestConfig.verb === "post" ? next.pathname === shown.pathname : address(next) === address(shown);
  if (stays || update.type === "replace") {
    history.replaceState({ place }, "", next);
  } else {
    scrolls.set(place, scrollY);
    place = Math.random();
    history.pushState({ place }, "", next);
  }
  shown = next;
});

// Fetched afresh, and not reloaded: without signal a reload would lose the page in hand.
addEventListener("popstate", async ({ state }) => {
  const next = new URL(location);
  if (address(next) === address(shown)) return;
  const before = shown;
  scrolls.set(place, scrollY);
  place = state?.place ?? Math.random();
  shown = next;
  const [source, headers] = [make("div", "unseen"), { "HX-Boosted": "true" }];
  document.body.append(source);
  try {
    await htmx.ajax("get", address(next), { source, headers, target: "body", replace: "true" });
    if (!source.isConnected && latestRequest.source === source) scrollTo(0, scrolls.get(place) ?? 0);
  } catch {
    shown = before;
    history.pushState({ place }, "", before);
  }
});

const inBackground = (element) => element.matches("[data-poll], [data-refresh]");

// A slow answer must not replace the page that was asked for after it.
on("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "get") return;
  if (!inBackground(elt)) latestRequest = { xhr, source: elt };
  const overtaken = () => (inBackground(elt) ? !elt.isConnected : latestRequest.xhr !== xhr);
  elt.addEventListener("htmx:beforeOnLoad", (event) => overtaken() && event.preventDefault(), { once: true });
});

const NO_ANSWER = "The server did not answer. Check your signal, then try again.";

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  focused = document.activeElement;
  // A proxy's error page has no way back, and a blank one says nothing.
  const foreign = [502, 504].includes(xhr.status) || (xhr.status >= 400 && !xhr.response);
  if (!foreign || inBackground(requestConfig.elt) || requestConfig.elt === tray()) return;
  detail.shouldSwap = false;
  tell("error", NO_ANSWER);
});

for (const failure of ["htmx:timeout", "htmx:sendError"]) {
  on(failure, ({ detail: { elt } }) => inBackground(elt) || elt === tray() || tell("error", NO_ANSWER));
}

function focusOn(element) {
  if (!element) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// The control that stands where `old` did, on a page that was redrawn in place.
function twinOf(old) {
  if (!old?.matches("a, button, summary")) return null;
  const mark = (each) => `${each.name} ${each.getAttribute("href") ?? (each.value || each.textContent)}`;
  return findAll(`main ${old.tagName}`).find((each) => mark(each) === mark(old));
}

function arrive({ xhr, requestConfig }) {
  const fault = xhr.status >= 400 && find("main .field .problem, main .question .problem");
  const refusal = find("#messages .error") || fault || (xhr.status >= 400 && find("main .notice.error"));
  if (refusal && !inBackground(requestConfig.elt)) {
    (refusal.closest(".field, .question") ?? refusal).scrollIntoView({ block: "center" });
    focusOn(refusal);
  } else if (document.activeElement === document.body) {
    const inPlace = inBackground(requestConfig.elt) || scrollY > 0;
    focusOn((inPlace && twinOf(focused)) || (!inBackground(requestConfig.elt) && find("main h1")));
  }
}

// htmx scrolls just after this event, and the refusal must have the last word.
on("htmx:afterSettle", ({ target, detail }) => {
  if (target.matches("body, main, #messages")) queueMicrotask(() => arrive(detail));
});
