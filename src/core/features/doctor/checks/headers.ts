import { isInside, join } from '../../../../base/paths';
import { missingCxxHeaders } from '../../../machine/cxx-headers';
import { hipVersionIn } from '../../../machine/hip-headers';
import type { Machine } from '../../../machine/machine';
import { exists } from '../../../machine/search';
import type { Advice } from '../advice';
import { distributionOf } from './driver-state';
import { differ, isSeparate } from './installs';

/** Clang searches these before the include folder of its ROCm, which it adds last. */
const SYSTEM_INCLUDES = ['/usr/local/include', '/usr/include'];

export function checkHeaders(machine: Machine): Advice[] {
  return [...checkHidden(machine), ...checkCxx(machine)];
}

function checkHidden({ files, installs }: Machine): Advice[] {
  const install = installs.find((each) => isSeparate(each) || each.layout === 'wheel-devel');
  if (!install || !exists(files, join(install.root, 'include/hip'))) return [];
  const include = SYSTEM_INCLUDES.find((folder) =>
    ['hip_runtime.h', 'hip_version.h'].some((name) => exists(files, `${folder}/hip/${name}`)),
  );
  const real = include && (files.realPath(`${include}/hip/hip_runtime.h`) ?? files.realPath(`${include}/hip`));
  if (!include || !real || isInside(install.root, real)) return [];
  const theirs = hipVersionIn(files, include);
  const own = hipVersionIn(files, join(install.root, 'include')) ?? install.version;
  // A profile of version 1 has not kept the header's text.
  if (theirs ? !differ(theirs, own) : files.kind(`${include}/hip/hip_version.h`) !== 'missing') return [];
  const message = `${include}/hip holds the headers of ${theirs ? `HIP ${theirs}` : 'another HIP'}. Clang finds them before those of ${install.root}, so builds mix two releases. Remove the package that owns them (libamdhip64-dev on Debian and Ubuntu), or pass -isystem ${install.root}/include.`;
  return [{ id: 'headers-hidden', severity: 'warning', message }];
}

function checkCxx(machine: Machine): Advice[] {
  const missing = missingCxxHeaders(machine, distributionOf(machine.system())?.cxxHeaders);
  return missing ? [{ id: 'cxx-headers-missing', severity: 'warning', message: missing.message }] : [];
}
