// The accuracy and agreement figures, and the export.

import { load } from "./api.js";
import { $, count, h, notify, panel, percent, table, word } from "./dom.js";
import { ready } from "./inventory.js";
import { ask, saveFile } from "./reviewer.js";

const DICTIONARIES = { lift: "Your dictionary, as LIFT", sfm: "Your dictionary, for Toolbox" };

const note = (text) => h("p", { class: "muted" }, text);

function figures({ words, domains, pairs }) {
  if (!Object.keys(words).length) return h("p", { class: "panel empty" }, "Figures appear once words are reviewed.");
  const accuracy = (row) => [word(row.domain), percent(row.acc), percent(row.domain_acc), count(row.features), count(row.bad)];
  const agreement = ({ reviewers: [first, second], verdicts, agreed, kappa }) =>
    [[word(first), " and ", word(second)], count(verdicts), percent(agreed), kappa?.toFixed(2) ?? "undefined"];
  return [
    panel("Accuracy of the suggestions",
      table(["Domain", "Accuracy", "Domain accuracy", "Features", "Ever rejected"], domains.map(accuracy)),
      note("Accuracy is the share of ticked features that were kept. Domain accuracy forgives a feature that the reviewer kept for another word of the domain.")),
    panel("Agreement", pairs.length
      ? table(["Reviewers", "Shared verdicts", "The same", "Cohen’s κ"], pairs.map(agreement))
      : note("This needs two reviewers on the same words. The second chooses the queue “Second opinions”.")),
    panel("Reviewers", table(["Name", "Words"], Object.entries(words).map(([name, number]) => [word(name), count(number)]))),
  ];
}

async function download(event) {
  event.preventDefault();
  notify(null);
  event.submitter.disabled = true;
  try {
    await saveFile("export", Object.fromEntries(new FormData($("export"))));
  } catch (error) {
    notify(error.message);
  }
  event.submitter.disabled = false;
}

/** A project that was drafted from a field dictionary goes back into it, unless another format is chosen. */
function offer(dictionary) {
  const formats = $("export").elements.format;
  if (!dictionary || formats.querySelector(`[value=${dictionary}]`)) return;
  formats.prepend(h("option", { value: dictionary }, DICTIONARIES[dictionary]));
  formats.value = dictionary;
}

export function setUp({ credit, licence, lexicon, usas }) {
  if (licence) $("terms").textContent = `The file is bound by the licence of ${lexicon}: ${licence}. It credits ${credit || lexicon}.`;
  if (usas) $("export").querySelector("[value=tsv]").textContent = "USAS table, for PyMUSAS";
  $("export").addEventListener("submit", download);
}

export function show() {
  load($("figures"), async () => {
    offer((await ready()).dictionary);
    return figures(await ask("figures"));
  });
}
