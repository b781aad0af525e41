// npm's ml-naivebayes as a protocol program. It wants the labels 0, 1, 2..., and gives only labels.
const { GaussianNB } = require("ml-naivebayes");

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, rows, labels, queries } = JSON.parse(line);
  const classes = [...new Set(labels)].sort();
  try {
    if ([...rows, ...queries].flat().includes(null)) throw new Error("no missing cells");
    const model = new GaussianNB();
    model.train(rows, labels.map((label) => classes.indexOf(label)));
    const predictions = queries.map((query) => classes[model.predict([query])[0]] ?? null);
    console.log(JSON.stringify({ id, predictions }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: String(error) }));
  }
});
