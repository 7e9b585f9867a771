const fs = require('node:fs');
const path = require('node:path');

/** The editor calls this. The outcome goes to a file, which both editors can hand back. */
exports.run = async () => {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ ui: 'tdd', timeout: 60_000 }).addFile(path.join(__dirname, 'suite.cjs'));
  const outcome = { passed: [], failed: [] };
  await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on('pass', ({ title }) => outcome.passed.push(title))
      .on('fail', ({ title }, error) => outcome.failed.push(`${title}: ${error.message}`)),
  );
  fs.writeFileSync(process.env.ROCM_LENS_TEST_OUTCOME, JSON.stringify(outcome));
};
