// Conveniences only: every form works without this file.
"use strict";

const on = (type, listener) => document.addEventListener(type, listener, true);

function notify(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  const messages = document.getElementById("messages");
  messages.replaceChildren(notice);
  messages.scrollIntoView({ block: "nearest" });
}

// A question shows only while the one that it depends on is showing and has the right answer.
function showWhatApplies(form) {
  const questions = new Map([...form.querySelectorAll("[data-key]")].map((q) => [q.dataset.key, q]));
  const answers = new FormData(form);
  for (const question of form.querySelectorAll("[data-when]")) {
    const { when, is } = question.dataset;
    if (!form.elements[when]) continue;
    const wanted = is.split("|");
    question.hidden = questions.get(when)?.hidden || !answers.getAll(when).some((a) => wanted.includes(a));
  }
}

on("htmx:load", () => [...document.forms].forEach(showWhatApplies));

on("input", ({ target: { form } }) => {
  if (!form) return;
  form.dataset.touched = "";
  showWhatApplies(form);
});

on("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) {
    const input = step.parentElement.querySelector("input");
    input.stepUp(Number(step.dataset.step));
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// A live refresh waits while somebody is filling in a form, or has opened one.
on("toggle", ({ target }) => target.toggleAttribute("data-opened", target.open));
const busy = () =>
  document.querySelector("#main :is([data-touched], [data-opened] form, .problem, .htmx-request:not([hidden]))");

on("htmx:beforeRequest", (event) => {
  const { poll, refresh } = event.detail.elt.dataset;
  if ((poll !== undefined && document.hidden) || (refresh !== undefined && busy())) event.preventDefault();
});

on("htmx:beforeSwap", ({ detail }) => {
  const { refresh } = detail.requestConfig.elt.dataset;
  if (refresh !== undefined && (busy() || detail.xhr.status !== 200)) detail.shouldSwap = false;
});

for (const failure of ["htmx:timeout", "htmx:sendError"]) {
  on(failure, ({ detail }) => {
    if (!detail.elt.hidden) notify("The server did not answer. What you entered is still here: try again.");
  });
}
