// The API's documentation, drawn from its OpenAPI schema.

import { get, load } from "./api.js";
import { $, h, muted, table } from "./dom.js";

const referred = (type) => type.$ref?.split("/").at(-1);

function described(type, schemas) {
  const target = schemas[referred(type)];
  if (target) return target.enum ? described(target, schemas) : referred(type);
  if (type.enum) return type.enum.join(" | ");
  if (type.anyOf) return type.anyOf.map((choice) => described(choice, schemas)).join(" | ");
  if (type.prefixItems) return `[${type.prefixItems.map((item) => described(item, schemas)).join(", ")}]`;
  return type.items ? `${described(type.items, schemas)}[]` : (type.type ?? "any");
}

function documentation({ paths, components: { schemas } }) {
  const row = (name, type, required, text) => [[h("code", {}, name), !required && muted(" optional")], h("code", {}, described(type, schemas)), text];
  const fields = ({ properties = {}, required = [] }) =>
    Object.entries(properties).map(([name, type]) => row(name, type, required.includes(name), type.description));
  const json = (part) => part?.content?.["application/json"]?.schema;

  function operation(path, method, { description, parameters = [], requestBody, responses }) {
    const inputs = requestBody ? fields(schemas[referred(json(requestBody))]) : parameters.map((p) => row(p.name, p.schema, p.required, p.description));
    const answer = json(responses[200]);
    return h("section", { class: "panel operation" },
      h("h2", {}, h("span", { class: "badge" }, method.toUpperCase()), " ", h("code", {}, path), answer && muted(" → ", h("code", {}, described(answer, schemas)))),
      h("p", {}, description), inputs.length && table(null, inputs));
  }

  return [
    h("p", {}, "The page uses this JSON API, and so can your scripts. Its schema is ", h("a", { href: "/openapi.json" }, "openapi.json"), ". An error is an object whose ", h("code", {}, "detail"), " says what to do."),
    Object.entries(paths).map(([path, methods]) => Object.entries(methods).map(([method, details]) => operation(path, method, details))),
    h("section", { class: "panel operation" }, h("h3", {}, "Objects"),
      Object.entries(schemas).filter(([, type]) => type.properties).map(([name, type]) => h("details", {}, h("summary", {}, name), table(null, fields(type))))),
  ];
}

export function show() {
  load($("view-api"), async () => documentation(await get("/openapi.json")));
}
