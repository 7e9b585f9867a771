import fs from 'node:fs';
import path from 'node:path';

export const DEBIAN_BITCODE = '/usr/lib/x86_64-linux-gnu/amdgcn/bitcode';
const CONTROLS = ['correctly_rounded_sqrt', 'daz_opt', 'finite_only', 'unsafe_math', 'wavefrontsize64'];
const ISAS = '700 801 803 906 908 90a 940 942 950 1010 1030 1100 1201 1250 9-generic 11-generic'.split(' ');
const LIBRARIES = [
  ...['asanrtl', 'hip', 'ockl', 'ocml', 'opencl'],
  ...CONTROLS.flatMap((name) => [`oclc_${name}_on`, `oclc_${name}_off`]),
  ...[400, 500, 600].map((abi) => `oclc_abi_version_${abi}`),
  ...ISAS.map((isa) => `oclc_isa_version_${isa}`),
];

/** Builds random files under one folder, which is also the working directory of the case. */
export class Tree {
  constructor(folder, random) {
    this.folder = folder;
    this.random = random;
    fs.mkdirSync(folder, { recursive: true });
  }

  place(name) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }

  file(name, text = '', mode = 0o755) {
    fs.writeFileSync(this.place(name), text, { mode });
  }

  link(name, target) {
    fs.symlinkSync(target, this.place(name));
  }

  copy(name, source) {
    fs.copyFileSync(source, this.place(name));
    return this.place(name);
  }

  /** Empty files with the names of device libraries: complete, nearly so, half there or absent. */
  bitcode(folder) {
    const { pick, chance } = this.random;
    const share = pick([1, 1, 1, 1, 1, 0.97, 0.93, 0.5, 0]);
    const suffixes = pick([['.bc'], ['.bc'], ['.bc'], ['.amdgcn.bc'], ['.bc', '.amdgcn.bc']]);
    if (share === 0 && chance(0.5)) return;
    this.file(`${folder}/README`);
    for (const name of LIBRARIES.filter(() => chance(share))) {
      const file = `${folder}/${name}${pick(suffixes)}`;
      if (fs.lstatSync(this.place(file), { throwIfNoEntry: false })) continue;
      if (chance(0.98)) this.file(file);
      else if (chance(0.5)) this.link(file, 'nowhere');
      else fs.mkdirSync(this.place(file));
    }
    if (chance(0.05)) for (const suffix of ['.bc', '.amdgcn.bc']) this.file(`${folder}/oclc_isa_version_90c${suffix}`);
  }

  root(name) {
    const { pick } = this.random;
    const layout = pick(['plain', 'plain', 'plain', 'plain', 'linked', 'wheel', 'conda']);
    this.bitcode(
      `${name}/${{ plain: '', linked: 'lib/llvm/', wheel: 'lib/llvm/', conda: 'lib/' }[layout]}amdgcn/bitcode`,
    );
    if (layout === 'linked') this.link(`${name}/amdgcn`, 'lib/llvm/amdgcn');
  }

  /** One of the many ways to write a path, or to write it wrong. */
  spell(name) {
    const { pick, chance } = this.random;
    const absolute = path.join(this.folder, name);
    if (chance(0.18)) {
      return pick([
        '',
        '',
        '/nonexistent',
        `${absolute}/bin`,
        `${this.folder}/loop`,
        `${absolute}:${absolute}`,
        ` ${absolute}`,
        '.',
        `${this.folder}/plain`,
        `missing/../${name}`,
        `${absolute}/..`,
      ]);
    }
    return pick([
      absolute,
      absolute,
      absolute,
      `${absolute}/`,
      `${absolute}//`,
      `${absolute}/.`,
      name,
      `./${name}`,
      `../${path.basename(this.folder)}/${name}`,
      `self/${name}`,
      `${this.folder}/deep/../../${name}`,
    ]);
  }

  /** What `spell` relies on. `deep/../..` is the folder itself only if links are followed first. */
  oddities() {
    this.link('loop', 'loop');
    this.link('self', '.');
    this.file('inner/most/keep');
    this.link('deep', 'inner/most');
    this.file('plain');
  }
}
