// Runs sheetgen's rules in Pyodide. The first message says where its files are, and each later one is a question.

/** @type {Promise<(question: string) => string> | undefined} */
let started;

/**
 * Start Python, and return the function that answers.
 * @param {{folder: string, bundle: string, abi: string}} runtime
 */
async function start({ folder, bundle, abi }) {
  const indexURL = new URL(folder, import.meta.url).href;
  const rules = fetch(new URL(bundle, import.meta.url)).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${indexURL}pyodide.js`);
  const core = import(`${indexURL}pyodide.asm.js`);
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule: async (/** @type {unknown} */ settings) => (await core).default(settings),
    lockFileContents: { info: { abi_version: abi }, packages: {} }, // it is to load no other package
    packageBaseUrl: indexURL,
  });
  pyodide.unpackArchive(await rules, "zip", { extractDir: "/rules" });
  return pyodide.runPython(`
    import sys
    sys.path.insert(0, "/rules")
    from sheetgen.builder.engine.published import start
    start("/rules")
  `);
}

// Some web hosts don't know what a .wasm file is, and a browser compiles only what is named as one.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "Content-Type": "application/wasm" };
  const isNamed = response.headers.get("Content-Type") === headers["Content-Type"];
  const compiling = instantiateStreaming(isNamed ? response : new Response(response.body, { headers }), imports);
  compiling.catch((error) => reportError(error)); // Pyodide would only log it, and wait for ever
  return compiling;
};

self.onmessage = async ({ data }) => {
  if (!started) {
    started = start(data);
    started.catch(() => {}); // each question reports it
    return;
  }
  let fault = "noRules";
  try {
    const answer = await started;
    fault = "failed";
    self.postMessage({ answer: answer(data) });
  } catch (error) {
    self.postMessage({ fault, cause: String(error).trim().split("\n").pop() });
  }
};
