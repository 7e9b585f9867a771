import { expect, test } from 'vitest';
import { rocmMachine } from '../support/check';
import { hoverAt } from './hovers';

const PYTORCH = 'https://download.pytorch.org/whl';
const lastLine = (markdown) => markdown.split('\n').at(-1);

test("one of PyTorch's indexes", () => {
  expect(hoverAt('a.sh', `pip install torch --index-url ${PYTORCH}/ro‸cm6.2`))
    .toBe(`**PyTorch's index (rocm6.2)**: builds for ROCm 6.2.

- **Systems:** Linux
- **torch versions:** 2.5.0, 2.5.1
- **Python:** 3.9–3.12
- **GPUs:** gfx900 (RX Vega 64), gfx906 (MI50), gfx908 (MI100), gfx90a (MI250X), gfx942 (MI300X), gfx1030 (RX 6900 XT), gfx1100 (RX 7900 XTX)`);
});

test.each([
  ['webui-user.sh', `export TORCH_COMMAND="pip install torch --index-url ${PYTORCH}/ro‸cm6.2"`],
  ['webui-user.bat', `set TORCH_COMMAND=pip install torch --index-url ${PYTORCH}/ro‸cm6.2\r\n`],
  ['a.ps1', `$index = '${PYTORCH}/ro‸cm6.2/'`],
  ['pyproject.toml', `[[tool.uv.index]]\nname = "a"\nurl = "${PYTORCH}/ro‸cm6.2"`],
  ['README.md', `See [the index](${PYTORCH}/ro‸cm6.2).`],
  ['a.sh', `INDEX=\${INDEX:-${PYTORCH}/ro‸cm6.2}`],
  ['a.sh', `V=6.2\npip install torch -i "${PYTORCH}/ro‸cm$V"`],
])('in %s: %s', (name, marked) => {
  expect(hoverAt(name, marked)).toContain("**PyTorch's index (rocm6.2)**: builds for ROCm 6.2.");
});

test.each([
  [`${PYTORCH}/rocm6.4.1`, `(rocm6.4.1)** does not exist.\n\nThe nearest is \`${PYTORCH}/rocm6.4\`.`],
  [`${PYTORCH}/rocm6.1`, '; torch 2.4.0–2.5.1 lacks gfx1101'],
  [`${PYTORCH}/rocm99.1`, '- **torch versions:** unknown\n- **Python:** unknown\n- **GPUs:** unknown'],
  [`${PYTORCH}/cu121`, "**PyTorch's index (cu121)**: builds for CUDA."],
  [
    'https://rocm.nightlies.amd.com/v2/gfx110X-dgpu/',
    'It is retired and gets no new builds. Use `https://rocm.nightlies.amd.com/v2/gfx110X-all`.',
  ],
  [
    'https://stable.repo.amd.com/rocm/whl-next/',
    'only by an extra: `device-all`, `device-gfx900`, or likewise 906, 908, ',
  ],
  ['https://repo.radeon.com/rocm/manylinux/rocm-rel-6.4.1/', 'which only `--find-links` reads'],
  [
    `${PYTORCH}/rocm6.2/torch-2.5.1%2Brocm6.2-cp311-cp311-linux_x86_64.whl`,
    "**torch 2.5.1+rocm6.2**: a wheel for ROCm 6.2, from PyTorch's index (rocm6.2).\n\n- **Systems:** Linux\n- **Python:** 3.11\n- **GPUs:** gfx900",
  ],
])('%s', (url, expected) => {
  expect(hoverAt('notes.md', `‸${url}`)).toContain(expected);
});

test.each([
  'https://SECRET:SECRET@download.pytorch.org/whl/rocm6.4?key=SECRET#SECRET',
  'https://me:SEC/RET@SECRET.example/whl/rocm6.4',
  'https://mirror.example/SECRET/whl/rocm6.4',
  'https://wheels.vllm.ai/rocm/SECRET',
  'https://SECRET@files.example/SECRET/torch-2.5.1+rocm6.2-cp311-cp311-linux_x86_64.whl?a=/SECRET-1-a-b-c.whl',
])('shows no secret of %s', (url) => {
  for (const marked of [`pip install torch -i "‸${url}"`, `pip install "‸${url}"`]) {
    expect(hoverAt('a.sh', marked)).toContain('ROCm');
    expect(hoverAt('a.sh', marked)).not.toMatch(/sec|ret\b/i);
  }
  expect(hoverAt('a.sh', `pip install tor‸ch -i "${url}"`)).not.toMatch(/sec|ret\b/i);
});

test.each([
  'https://example.com/‸simple',
  'https://example.com/‸six-1.0-py3-none-any.whl',
  `pip install torch -i ${PYTORCH}/ro‸cm$1`,
])('is quiet on %s', (marked) => {
  expect(hoverAt('a.sh', marked)).toBeUndefined();
});

const install = (folder) => `pip install torch -i ‸${PYTORCH}/${folder}\n`;
const override = (value) => `export HSA_OVERRIDE_GFX_VERSION=${value}\n`;

test.each([
  ['gfx1100', install('rocm6.4'), 'Your **gfx1100** is among them.'],
  [
    'RX 6700 XT',
    install('rocm6.4'),
    'Your **Radeon RX 6700 XT (gfx1031)** is not among them, but runs the gfx1030 code with `HSA_OVERRIDE_GFX_VERSION=10.3.0`.',
  ],
  [
    'gfx1031',
    override('10.3.0') + install('rocm6.4'),
    'Your **gfx1031** is among them, since the override presents it as gfx1030.',
  ],
  [
    'gfx1201',
    override('11.0.0') + install('rocm6.4'),
    'Your **gfx1201** is among them, once `HSA_OVERRIDE_GFX_VERSION` no longer presents it as gfx1100.',
  ],
  ['gfx1201', install('rocm6.2'), 'Your **gfx1201** is not among them, and no override is known to help.'],
  ['gfx1151', install('rocm7.0'), 'Whether it has code for your **gfx1151** is unknown.'],
  ['gfx1100', install('cpu'), 'This build does not use your **gfx1100**.'],
  ['gfx1151', '‸https://stable.repo.amd.com/rocm/whl-next', 'Your **gfx1151** needs the extra `device-gfx1151`.'],
])('with %s bound, %j', (gpu, marked, expected) => {
  expect(lastLine(hoverAt('a.sh', marked, { gpu }))).toBe(expected);
});

test('advises no override on Windows', () => {
  const family = 'pip install torch -i ‸https://rocm.nightlies.amd.com/v2/gfx1151/';
  expect(lastLine(hoverAt('a.bat', family, { gpu: 'gfx1150' }))).toBe(
    'Your **gfx1150** is not among them, and no override is known to help on Windows.',
  );
  expect(lastLine(hoverAt('a.bat', install('rocm6.4'), { gpu: 'gfx1100' }))).toBe(
    'It has nothing for your **gfx1100** on Windows.',
  );
});

test("judges a bound machine's discrete GPU", () => {
  const machine = rocmMachine('6.4.3', ['gfx1100']);
  expect(lastLine(hoverAt('a.sh', install('rocm6.4'), { machine }))).toBe('Your **gfx1100** is among them.');
});
