import { expect, test } from 'vitest';
import { ProblemStore } from '../../src/server/problem-store';

const problem = (file, foundIn, more) => ({
  finding: { rule: 'r', kind: 'r', at: { file, start: 0, end: 1 }, foundIn, severity: 'error', identity: 'a', ...more },
});

test("a script's finding stands for its build's in another file, for as long as it is there", () => {
  const store = new ProblemStore(() => false);
  const counts = () => ['/build.sh', '/CMakeLists.txt'].map((file) => store.problemsIn(file).length);
  const inScript = (...problems) => store.replace('file:/build.sh', problems);
  store.replace('audit:/', [problem('/CMakeLists.txt', 'build')]);
  expect(inScript(problem('/build.sh', 'file'))).toContain('/CMakeLists.txt');
  expect(counts()).toEqual([1, 0]);
  expect(inScript()).toContain('/CMakeLists.txt');
  expect(counts()).toEqual([0, 1]);
  for (const other of [{ identity: 'b' }, { severity: 'info' }]) {
    inScript(problem('/build.sh', 'file', other));
    expect(counts()).toEqual([1, 1]);
  }
});
