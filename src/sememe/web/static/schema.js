// The API's documentation, drawn from its OpenAPI schema, with an example of each call.

import { query } from "./address.js";
import { get, load, request } from "./api.js";
import { $, count, h, muted, prose, table } from "./dom.js";
import { labels } from "./features.js";

const LONGEST_ANSWER = 3000;
const LIMITS = { minimum: "at least #", maximum: "at most #", exclusiveMaximum: "below #", minLength: "at least # characters", maxLength: "at most # characters", maxItems: "at most # items" };

const referred = (type) => type.$ref?.split("/").at(-1);
const code = (text) => h("code", {}, text);
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function described(type, schemas) {
  const target = schemas[referred(type)];
  if (target) return target.enum ? described(target, schemas) : referred(type);
  if (type.enum) return type.enum.join(" | ");
  if (type.anyOf) return type.anyOf.map((choice) => described(choice, schemas)).join(" | ");
  if (type.prefixItems) return `[${type.prefixItems.map((item) => described(item, schemas)).join(", ")}]`;
  if (type.format === "binary") return "file";
  return type.items ? `${described(type.items, schemas)}[]` : (type.type ?? "any");
}

/** The default and the limits. Those of 64-bit numbers would tell nobody anything. */
function terms(type) {
  const all = Object.assign({}, type, ...(type.anyOf ?? []));
  const limits = Object.entries(LIMITS).filter(([name]) => all[name] < 2 ** 53).map(([name, text]) => text.replace("#", count(all[name])).replace(/\b(1 \w+)s$/, "$1"));
  return [String(type.default ?? "") && `default ${JSON.stringify(type.default)}`, ...limits].filter(Boolean).join(", ");
}

function exampleOf(name, type, schemas) {
  const target = schemas[referred(type)] ?? type;
  const usual = { reviewer: "Anna", id: labels.keys().next().value }[name];
  return type.examples?.[0] ?? usual ?? target.enum?.[0] ?? { integer: 1, number: 1, array: [], boolean: true }[target.type] ?? "a";
}

/** A command that makes the call, and for a GET its address. */
function exampleCall(path, method, inputs, media, schemas) {
  const values = Object.fromEntries(inputs.filter(({ type, required }) => required || type.examples).map(({ name, type }) => [name, exampleOf(name, type, schemas)]));
  const inPath = (name) => path.includes(`{${name}}`);
  const inBody = new Set(inputs.filter((input) => input.inBody).map(({ name }) => name));
  const some = (test) => Object.fromEntries(Object.entries(values).filter(([name]) => test(name)));
  const [asked, body] = [some((name) => !inPath(name) && !inBody.has(name)), some((name) => inBody.has(name))];
  const url = `${location.origin}${path.replace(/\{(\w+)\}/g, (_, name) => values[name])}?${query(asked)}`.replace(/\?$/, "");
  const options = media === "application/json"
    ? ["-H 'Content-Type: application/json' -d", quoted(JSON.stringify(body))]
    : media ? Object.entries(body).map((pair) => `-F ${quoted(pair.join("="))}`) : method === "get" ? [] : ["-X", method.toUpperCase()];
  return { url, command: ["curl", quoted(url), ...options].join(" ") };
}

function documentation({ paths, components: { schemas } }) {
  const row = ({ name, type, required, text = type.description }) =>
    [[code(name), !required && muted(" optional")], [code(described(type, schemas)), " ", muted(terms(type))], prose(text)];
  const fields = ({ properties = {}, required = [] }) => Object.entries(properties).map(([name, type]) => ({ name, type, required: required.includes(name), inBody: true }));

  function operation(path, method, { description, parameters = [], requestBody, responses }) {
    const [media, { schema: body } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
    const inputs = [...parameters.map((p) => ({ name: p.name, type: p.schema, required: p.required, text: p.description })), ...fields(body ? schemas[referred(body)] ?? body : {})];
    const answer = (responses[200] ?? responses[202])?.content?.["application/json"]?.schema;
    const { url, command } = exampleCall(path, method, inputs, media, schemas);
    const output = h("div");
    const attempt = () => load(output, async (signal) => {
      const text = JSON.stringify(await (await request(url, { signal })).json(), null, 1);
      return h("pre", {}, text.slice(0, LONGEST_ANSWER), text.length > LONGEST_ANSWER && "\n…");
    });
    return h("section", { class: "panel operation" },
      h("h2", {}, h("span", { class: "badge" }, method.toUpperCase()), " ", code(path), answer && muted(" → ", code(described(answer, schemas)))),
      h("p", {}, prose(description)), inputs.length && table(null, inputs.toSorted((a, b) => b.required - a.required).map(row)),
      h("div", { class: "row" }, h("pre", { class: "grow" }, command), method === "get" && answer && h("button", { onclick: attempt }, "Try it")), output);
  }

  const all = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, details]) => [path, method, details]));
  const script = `import requests\n\nanswer = requests.post("${location.origin}/api/tag", json={"text": "The sailors left the ship."}).json()\n` +
    'for token in answer["tokens"]:\n    print(token["text"], [feature["label"] for feature in token["features"]])';
  return [
    h("section", { class: "panel" },
      h("p", {}, "The page uses this JSON API, and so can your scripts on this machine. Its schema is ", h("a", { href: "/openapi.json" }, "openapi.json"),
        ". An error is an object whose ", code("detail"), " says what to do. A request’s body may have 256 KB, unless it is an upload."),
      h("pre", {}, script)),
    all.toSorted(([a], [b]) => a.includes("/review") - b.includes("/review")).map((each) => operation(...each)),
    h("section", { class: "panel operation" }, h("h3", {}, "Objects"),
      Object.entries(schemas).filter(([, type]) => type.properties).map(([name, type]) => h("details", {}, h("summary", {}, name), table(null, fields(type).map(row))))),
  ];
}

export function show() {
  load($("view-api"), async (signal) => documentation(await get("/openapi.json", {}, signal)));
}
