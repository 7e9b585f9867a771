import { test } from 'vitest';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('apptainer-hides-gpu');
const run = (text) => ({ 'run.sh': `singularity exec ${text} python train.py\n` });

test('a contained /dev has no GPU', () => {
  rule.fires(run('«-C» -B /data rocm-torch.sif'), { mentions: ['Add --rocm'] });
  rule.fires(run('--nv «--compat» docker://rocm/pytorch'), { mentions: ['Replace --nv with --rocm'] });
  rule.fires({ ...run('«--contain» --nv app.sif'), 'app.def': 'Bootstrap: docker\nFrom: rocm/pytorch\n' });
  rule.quiet(run('rocm-torch.sif'));
  rule.quiet(run('-C --rocm rocm-torch.sif'));
  rule.quiet(run('-C -B /dev/kfd,/dev/dri rocm-torch.sif'));
  rule.quiet(run('-C $OPTIONS rocm-torch.sif'));
  rule.quiet(run('-C --nv /rocm/cuda-torch.sif'));
  rule.quiet({ 'run.sh': 'apptainer exec -C rocm-dev.sif make' });
});

test('--nv alone only does nothing', () => rule.notes(run('--nv rocm-torch.sif'), [/does nothing/]));

test('an image that is pulled from a ROCm one, or runs a tool of ROCm', () => {
  const pulled = (from: string, run: string) => ({ 'a.sh': `apptainer pull a.sif docker://${from}\n${run}\n` });
  rule.fires(pulled('rocm/pytorch', 'apptainer run «--containall» a.sif python train.py'));
  rule.quiet(pulled('python:3.12', 'apptainer run --containall a.sif python train.py'));
  rule.fires({ 'a.sh': 'singularity exec «-C» a.sif rocminfo\n' });
  rule.quiet({ 'a.sh': 'singularity exec -C --rocm a.sif rocminfo\n' });
});
