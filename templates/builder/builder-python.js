// Puts questions to Python: over the local server, or in a worker on a published site.

/** @typedef {(question: Question) => Promise<Answer>} Ask */

/**
 * Return the function that asks. It fails with an Error whose message is fit to show.
 * @param {Setup} setup
 * @returns {Ask}
 */
export function connect(setup) {
  return setup.runtime ? inWorker(setup) : (question) => overServer(question, setup);
}

/**
 * @param {Question} question
 * @param {Setup} setup
 */
async function overServer(question, setup) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  const response = await fetch(location.pathname, request).catch(() => null);
  if (!response) throw new Error(setup.labels.noServer);
  if (!response.ok) throw new Error(`${setup.labels.failed} ${await response.text()}`);
  return response.json();
}

/**
 * Start Pyodide in a worker, which answers questions in the order that they come.
 * @param {Setup} setup
 * @returns {Ask}
 */
function inWorker(setup) {
  const worker = new Worker(new URL("builder-worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error(setup.labels.noRules));
  });
  worker.postMessage(setup.runtime);
  return (question) => {
    const answered = new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        if (data.answer) resolve(JSON.parse(data.answer));
        else reject(new Error(`${setup.labels[data.fault]} ${data.cause}`));
      };
    });
    worker.postMessage(JSON.stringify(question));
    return Promise.race([answered, broken]);
  };
}
