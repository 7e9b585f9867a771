import { apptainerDefinition } from './apptainer';
import { batch } from './batch';
import { cmakeCache } from './cmake-cache';
import { cmakeLists } from './cmake-lists';
import { cmakePresets } from './cmake-presets';
import { compileCommands } from './compile-commands';
import { devcontainer } from './devcontainer';
import { julia, llvmIr, mlir } from './device-code';
import { dockerfile } from './dockerfile';
import { dotenv } from './dotenv';
import { easyconfig } from './easyconfig';
import type { Format } from './format';
import { jobScript } from './job-script';
import { makefile } from './makefile';
import { luaModulefile, tclModulefile } from './modulefile';
import { nix } from './nix';
import { notebook, notebookCells } from './notebook';
import { packageSources } from './package-sources';
import { powershell } from './powershell';
import { python } from './python';
import { lockFile, pythonProject } from './python-project';
import { quadlet } from './quadlet';
import { rpmSpec, shellRecipe } from './recipes';
import { requirements } from './requirements';
import { shellScript } from './shell-script';
import { systemdUnit } from './systemd';
import { vscodeLaunch, vscodeSettings, vscodeTasks } from './vscode';
import { yaml } from './yaml';

/** The first match wins, so those known by their ending come before those known by their start (`Dockerfile.sh`). */
export const FORMATS: readonly Format[] = [
  shellScript,
  python,
  notebook,
  notebookCells,
  yaml,
  powershell,
  batch,
  llvmIr,
  mlir,
  julia,
  cmakeLists,
  cmakeCache,
  cmakePresets,
  compileCommands,
  devcontainer,
  vscodeLaunch,
  vscodeTasks,
  vscodeSettings,
  requirements,
  pythonProject,
  lockFile,
  dotenv,
  nix,
  packageSources,
  quadlet,
  systemdUnit,
  jobScript,
  luaModulefile,
  easyconfig,
  rpmSpec,
  shellRecipe,
  apptainerDefinition,
  dockerfile,
  makefile,
  tclModulefile,
];

const NEVER_CONFIGURATION = /\.(?:md|rst|html|orig|rej|bak|swp|patch|diff|dockerignore|j2|jinja2?|am)$/;

export function formatOfPath(written: string): Format | undefined {
  const path = written.replace(/\.[A-Z\d]+$/, (ending) => ending.toLowerCase());
  return NEVER_CONFIGURATION.test(path) ? undefined : FORMATS.find((format) => format.path.test(path));
}

export function formatOfText(text: string): Format | undefined {
  return FORMATS.find(({ firstLine }) => firstLine?.test(text.slice(0, 200)));
}
