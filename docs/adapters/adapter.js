// A program that `refnb verify` can question. Put your own classifier in `logScores`.
const readline = require("node:readline");

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// A multinomial naive Bayes over vectors of counts.
function logScores(rows, labels, query, alpha) {
  const scores = [...new Set(labels)].map((label) => {
    const own = rows.filter((_, i) => labels[i] === label);
    const counts = query.map((_, word) => sum(own.map((row) => row[word])));
    const total = sum(counts) + alpha * counts.length;
    const logs = query.map((times, word) => times * Math.log((counts[word] + alpha) / total));
    return [label, Math.log(own.length / rows.length) + sum(logs)];
  });
  return Object.fromEntries(scores);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, model, alpha, rows, labels, queries } = JSON.parse(line);
  const reply = { id };
  if (model !== "multinomial") {
    reply.unsupported = true;
  } else {
    try {
      reply.log_scores = queries.map((query) => logScores(rows, labels, query, alpha));
    } catch (error) {
      reply.error = String(error);
    }
  }
  console.log(JSON.stringify(reply));
});
