// The game's bundled studies. Under the lab's house rules, each is a before-and-after.

import { get } from "../api.js";
import { $, fill, h, icon } from "../dom.js";
import { percent } from "../format.js";
import { download } from "../parts.js";
import { errand } from "./errand.js";
import { inThisTab } from "./session.js";

/** The job of the last study under each game and rules. The server keeps its result. */
const done = inThisTab("studies");

export function studiesView() {
  const work = errand($("#studies-result"), () => $("#studies-list button").focus());
  let all, asked;

  const view = {
    /** The id of the study that was last run. */
    study: null,
    stop() {}, // A study has fighters of its own, so it outlasts a mistake in the lab's.
    async ask({ rules }, game) {
      const key = JSON.stringify([game.id, rules]);
      if (key === asked) return;
      [asked, view.study] = [key, null];
      work.clear();
      all ??= get("/studies");
      const studies = (await all).studies.filter((study) => study.game === game.id);
      const changed = Object.keys(rules).length > 0 || game.house_rules;
      const run = (study) => {
        view.study = study.id;
        work.run("/playtest", { study: study.id, rules, report: true }, (found, job) => (done.set(key, { study: study.id, job }), report(found, job)));
      };
      const row = (study) =>
        h("li", h("div", h("b", study.name), h("p.muted.small", study.about)),
          h("button", { type: "button", "aria-label": `Run ${study.name}`, onclick: () => run(study) }, icon("play"), "Run"));
      fill($("#studies-list"),
        h("p.muted", changed
          ? "Each study runs twice, before and after your house rules."
          : "A study tests the game's balance over many fighters. Change a house rule, and it becomes a before-and-after."),
        studies.length ? h("ul", studies.map(row)) : h("p.empty", `${game.title} comes with no studies.`));
      const { study, job } = done.get(key) ?? {};
      const result = job && (await get(`/jobs/${job}`).catch(() => ({}))).result;
      if (!result || key !== asked || view.study) return;
      view.study = study;
      work.clear(report(result, job));
    },
  };
  return view;
}

const fileOf = (name, fields) => () => download(name, JSON.stringify(fields, null, 2), "application/json");

function strongest({ hunt, strongest: builds }) {
  const build = (one) =>
    h(".row.spread",
      h("div", h("b", `${percent(one.win, 0)}: ${one.name}`), h("p.small", one.story)),
      h("button", { type: "button", "aria-label": `Save fighter ${one.name}`, onclick: fileOf(one.file.replace(/^.*\/|toml$/g, "") + "json", one.fighter) }, icon("download"), "Save fighter"));
  return h("details.finding", { open: true },
    h("summary", h("b", "The strongest builds")),
    h(".stack.tight", h("p", hunt.headline), builds.map(build), h("p.muted.small", hunt.method)));
}

function fixes(found) {
  const file = fileOf("fixes.json", { game: found.game, name: `Fixes for ${found.name}`, ...found.mended_rules });
  return h("details.finding", { open: true },
    h("summary", h("b", "Problems, and what to change")),
    h(".stack.tight",
      h("ol.stack.tight", found.fixes.map((fix) => h("li", fix.sentence))),
      h("p", found.verdict),
      Object.keys(found.mended_rules).length > 0 && h(".row", h("button", { type: "button", onclick: file }, icon("download"), "Save as house rules"))));
}

function report(found, id) {
  const finding = (one, place) =>
    h("details.finding", { open: place === 0 && !found.hunt },
      h("summary", h("b", one.question), one.before && h("span.tag", "changed")),
      h(".stack.tight",
        one.note && h("p.muted", one.note),
        h("p", one.headline),
        one.before && h("p.muted", h("b", "Before: "), one.before.headline),
        one.trials.map((trial) => h("p.muted", h("b", `${trial.name}: `), trial.headline)),
        h("img", { src: `data:image/svg+xml,${encodeURIComponent(one.svg)}`, alt: `Chart: ${one.headline}` }),
        h("ul.small", one.details.map((line) => h("li", line)))));
  return [
    h(".row.spread", h("h3.verdict", found.name),
      h(".row",
        id && h("a.button", { href: `/lab/reports/${id}`, target: "_blank", rel: "noopener" }, icon("eye"), "Open the report"),
        h("button.primary", { type: "button", onclick: () => download(`${found.name.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.html`, found.html, "text/html") }, icon("download"), "Download"))),
    found.house_rules && h("p", found.summary[0]?.sentence),
    h("div", found.verdict && fixes(found), found.hunt && strongest(found), found.findings.map(finding)),
    found.notes.map((note) => h("p.muted.small", note)),
  ];
}
