// Reads a JSON list of Argdown documents on stdin, and prints what Argdown's own parser finds in each.
const argdown = require("@argdown/core");

function parse(input) {
  const app = new argdown.ArgdownApplication();
  app.addPlugin(new argdown.ParserPlugin(), "parse-input");
  app.addPlugin(new argdown.DataPlugin(), "build-model");
  app.addPlugin(new argdown.ModelPlugin(), "build-model");
  const found = app.run({ input, process: ["parse-input", "build-model"], logExceptions: false });
  const errors = [found.lexerErrors, found.parserErrors, found.exceptions].flat().filter(Boolean);
  if (errors.length) return { errors: errors.map((error) => error.message) };
  const conclusionOf = (end) => found.arguments[end.argumentTitle].pcs[end.conclusionIndex].title;
  const name = (end) => (end.type === "inference" ? conclusionOf(end) : end.title);
  const textOf = (statement) => argdown.IEquivalenceClass.getCanonicalMemberText(statement);
  return {
    errors: [],
    front: found.frontMatter,
    statements: Object.values(found.statements).map((one) => [one.title, textOf(one)]),
    arguments: Object.values(found.arguments).map((one) => one.pcs.map((statement) => statement.title)),
    relations: found.relations.map((one) => [name(one.from), one.relationType, name(one.to)]),
  };
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(parse)));
