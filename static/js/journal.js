// Conveniences only: every form works without the scripts. They are served as one, in one scope.

const on = (type, listener) => document.addEventListener(type, listener, true);
const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const button = (label, onclick) =>
  Object.assign(make("button", "button quiet nowrap", label), { type: "button", onclick });

// What this browser keeps between pages. `set` is false when there is no room.
const kept = {
  get: (key) => JSON.parse(localStorage.getItem(key)),
  drop: (key) => localStorage.removeItem(key),
  keys: (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)),
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

// Runs when the page has loaded, and again whenever it is redrawn.
function onPage(listener) {
  on("DOMContentLoaded", listener);
  on("htmx:afterSettle", ({ target }) => target.matches("body, main") && listener());
}

// A question shows only while the one that it depends on is showing and has the right answer.
function showWhatApplies(form) {
  const questions = new Map(findAll("[data-key]", form).map((q) => [q.dataset.key, q]));
  const answers = new FormData(form);
  for (const question of findAll("[data-when]", form)) {
    const { when, is } = question.dataset;
    if (!form.elements[when]) continue;
    const wanted = is.split("|");
    question.hidden = questions.get(when)?.hidden || !answers.getAll(when).some((a) => wanted.includes(a));
  }
}

function touch(form) {
  form.dataset.touched = "";
  showWhatApplies(form);
}

onPage(() => findAll("form").forEach(showWhatApplies));
on("input", ({ target: { form } }) => form && touch(form));

on("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) {
    const input = find("input", step.parentElement);
    input.stepUp(Number(step.dataset.step));
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }
  const copy = target.closest("[data-copy]");
  if (copy) {
    document.getElementById(copy.dataset.copy).select();
    // Plain HTTP has no clipboard API.
    copy.nextElementSibling.textContent = document.execCommand("copy") ? "Copied." : "Selected: copy it yourself.";
  }
  for (const menu of findAll(".menu[open]")) menu.open = menu.contains(target);
});

on("keydown", ({ key }) => {
  const menu = key === "Escape" && find(".menu[open]");
  if (!menu) return;
  menu.open = false;
  find("summary", menu).focus();
});
