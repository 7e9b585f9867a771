import { application } from './application';
import { apptainer } from './apptainer';
import { buildArguments } from './build-arguments';
import { cmake } from './cmake';
import { conda } from './conda';
import { containerExec } from './container-exec';
import { cutList } from './cut-list';
import { dockerBuild } from './docker-build';
import { dockerRun } from './docker-run';
import { eachFile } from './each-file';
import { easybuild } from './easybuild';
import type { ProgramHandler } from './handler';
import { kubectl } from './kubectl';
import { launchers } from './launchers';
import { modules } from './modules';
import { pip } from './pip';
import { python } from './python';
import { pythonProjects } from './python-projects';
import { spack } from './spack';
import { ssh } from './ssh';
import { systemctl } from './systemctl';
import { script } from './script';

/** Each reads the command in turn, until one gives an outcome. */
export const HANDLERS: readonly ProgramHandler[] = [
  dockerRun,
  dockerBuild,
  containerExec,
  kubectl,
  ssh,
  systemctl,
  launchers,
  apptainer,
  modules,
  spack,
  easybuild,
  cmake,
  eachFile,
  buildArguments,
  pip,
  pythonProjects,
  conda,
  script,
  python,
  application,
  cutList,
];
