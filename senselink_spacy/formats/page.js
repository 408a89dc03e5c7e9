"use strict";
// Text from the data is only ever appended as text nodes.

const sections = new WeakMap();
let current = null;
let pinned = false;

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function sectionOf(word) {
  const section = word.closest("section");
  if (!sections.has(section)) {
    const words = [...section.querySelectorAll("span")];
    const data = JSON.parse(section.querySelector("script").textContent);
    sections.set(section, { words, data, places: new Map(words.map((each, n) => [each, n])) });
  }
  return sections.get(section);
}

function morphology(value, data) {
  const tag = value("tag");
  const feats = value("feats").replace(/^_$/, "").replaceAll("|", ", ");
  const words = data.described[tag] || [value("upos"), feats].filter(Boolean).join(", ");
  return [
    element("div", "", element("code", "", value("brno") || tag), " ", element("span", "faint", words)),
  ];
}

function sense(value, word) {
  const [wordnet, id, head, keyword, path] = value("sense") || [];
  if (!wordnet && !id) return [];
  const parts = [element("h4", "", "Sense")];
  if (id) {
    const [score, tied, listed] = value("verdict");
    const colour = [...word.classList].find((name) => /^c\d$/.test(name));
    const notes = [`score ${score}`, tied && "tied", !listed && "word not listed there"];
    parts.push(
      element("div", "", element("b", colour, head), ` ${id} `, element("em", "", keyword),
        element("span", "faint", ` · ${notes.filter(Boolean).join(" · ")}`)),
      element("div", "faint", path.join(" › ")));
  }
  if (wordnet) parts.push(element("div", "faint", "WordNet ", element("code", "", wordnet)));
  return parts;
}

// As `Edit.apply` does.
function lemmaOf(form, edit) {
  const [, spelling, start, end, ending] = edit.match(/^(.)(\d+),(\d+),(.*)/s);
  const letters = [...(spelling === "w" ? form : form.toLowerCase())];
  const stem = letters.slice(start, Math.max(letters.length - end, 0));
  const lemma = stem.join("") + ending || letters.join("");
  if (spelling === "c") return lemma.replace(/^./u, (first) => first.toUpperCase());
  return spelling === "u" ? lemma.toUpperCase() : lemma;
}

// `removers` has two hexadecimal digits for each reading of each word: 0, or a rule's number.
function rulesAt(data, place) {
  const sizes = data.set[0].map((set) => set.split("\n").length - 1);
  const first = data.set[1].slice(0, place).reduce((sum, set) => sum + sizes[set], 0);
  const digits = data.removers.slice(2 * first, 2 * (first + sizes[data.set[1][place]]));
  return (digits.match(/../g) || []).map((number) => data.rules[parseInt(number, 16) - 1]);
}

// The set is as a Doc keeps it: see `ReadingTable.encoded`.
function readings(value, data, place, form) {
  const rules = data.set ? rulesAt(data, place) : [];
  if (!rules.length) return [];
  const [[source], ...candidates] = value("set").split("\n").map((line) => line.split("\t"));
  const kept = [];
  const removed = [];
  // Two edits can give one word the same lemma.
  const distinct = new Map(candidates.map(([, tag, edit], n) => {
    const lemma = lemmaOf(form, edit);
    return [`${lemma} ${tag}`, { lemma, tag, rule: rules[n] }];
  }));
  distinct.forEach(({ lemma, tag, rule }) => {
    const isChosen = tag === value("tag") && lemma === value("lemma");
    const cells = [lemma, element("code", "", tag), rule || data.described[tag]];
    const row = element("tr", rule ? "removed" : isChosen ? "chosen" : "kept",
      ...cells.map((cell) => element("td", "", cell)));
    if (isChosen) kept.unshift(row);
    else (rule ? removed : kept).push(row);
  });
  return [
    element("h4", "", `Readings (${source}): ${kept.length} kept, ${removed.length} removed`),
    element("table", "", ...kept, ...removed),
  ];
}

function placeCard(card, word) {
  const box = word.getBoundingClientRect();
  const below = innerHeight - box.bottom - 24;
  const above = box.top - 16;
  Object.assign(card.style, { left: 0, maxHeight: "" });
  const isBelow = card.offsetHeight <= below || below >= above;
  card.style.maxHeight = `${isBelow ? below : above}px`;
  card.style.top = `${isBelow ? box.bottom + 16 : box.top - 8 - card.offsetHeight}px`;
  const rightmost = document.documentElement.clientWidth - card.offsetWidth - 8;
  card.style.left = `${Math.max(8, Math.min(box.left - 14, rightmost))}px`;
}

function show(word) {
  const card = document.getElementById("card");
  for (const marked of document.querySelectorAll(".current, .member")) {
    marked.classList.remove("current", "member");
  }
  current = word;
  card.hidden = !word;
  card.classList.toggle("pinned", pinned);
  if (!word) return;
  const { words, data, places } = sectionOf(word);
  const place = places.get(word);
  const value = (name) => data[name] && data[name][0][data[name][1][place]];
  const expressions = data.expressions.filter(([, , members]) => members.includes(place));
  for (const [, , members] of expressions) members.forEach((n) => words[n].classList.add("member"));
  word.classList.add("current");
  card.replaceChildren(
    element("h3", "", value("lemma") || word.textContent),
    ...morphology(value, data),
    ...(expressions.length ? [element("h4", "", "Expression")] : []),
    ...expressions.map(([label, lemma]) =>
      element("div", "", element("b", "", lemma), element("span", "faint", ` ${label.replaceAll("_", " ")}`))),
    ...sense(value, word),
    ...readings(value, data, place, word.textContent.normalize()));
  placeCard(card, word);
}

function neighbour(word, step) {
  const { words, places } = sectionOf(word);
  const section = word.closest("section")[step > 0 ? "nextElementSibling" : "previousElementSibling"];
  return words[places.get(word) + step]
    || [...(section?.querySelectorAll("span") ?? [])].at(step > 0 ? 0 : -1)
    || word;
}

addEventListener("mouseover", ({ target }) => pinned || show(target.closest("main span")));
addEventListener("scroll", () => current && placeCard(document.getElementById("card"), current));
addEventListener("change", ({ target }) => {
  document.body.classList.toggle(`no-${target.id}`, !target.checked);
});
addEventListener("click", ({ target }) => {
  if (target.closest("#card")) return;
  const word = target.closest("main span");
  pinned = Boolean(word) && !(pinned && word === current);
  show(word);
});
addEventListener("keydown", ({ key, altKey }) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (altKey || (!step && key !== "Escape")) return;
  const word = step && (current ? neighbour(current, step) : document.querySelector("main span"));
  pinned = Boolean(word);
  word?.scrollIntoView({ block: "nearest" });
  show(word);
});
